// The page's own words. They follow the language of the games.

import TEXTS from "page-texts";

export const LANGUAGES = Object.keys(TEXTS); // in the order of the games' own numbers

/** The browser's first choice that we have. "pt-BR" takes "pt-br", else "pt", else "pt-pt". */
function browsersLanguage() {
  const matches = [...navigator.languages, navigator.language].flatMap((tag) => {
    const [base] = tag.toLowerCase().split("-");
    return [tag.toLowerCase(), base, LANGUAGES.find((code) => code.startsWith(`${base}-`))];
  });
  return matches.find((code) => LANGUAGES.includes(code)) ?? "en";
}

export const FIRST_LANGUAGE = browsersLanguage();

export function text(name) {
  return TEXTS[document.documentElement.lang][name];
}

export function translatePage(language) {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = text(element.dataset.text);
  }
  for (const element of document.querySelectorAll("[data-name]")) {
    const { label, name } = element.dataset;
    element.setAttribute("aria-label", label ? `${label}: ${text(name)}` : text(name));
    if (element.matches(".tool")) element.title = text(name);
  }
}
