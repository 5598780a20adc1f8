// The page's own words, in the browser's language. The games bring theirs.

import TEXTS from "./texts.json";

/** The player's languages, best first, without their regions. */
export const languages = (
  navigator.languages?.length ? navigator.languages : [navigator.language ?? "en"]
).map((tag) => tag.split("-")[0].toLowerCase());

const language = languages.find((code) => Object.hasOwn(TEXTS, code)) ?? "en";

export function text(name) {
  return TEXTS[language][name];
}

export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = text(element.dataset.text);
  }
  for (const element of document.querySelectorAll("[data-name]")) {
    element.setAttribute("aria-label", text(element.dataset.name));
    if (element.matches(".tool")) element.title = text(element.dataset.name);
  }
}
