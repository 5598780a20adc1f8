// The page's own words, in the browser's language. The games bring theirs.

import TEXTS from "page-texts";

/** The browser's first choice among these codes, or English. */
export function bestOf(codes) {
  const wanted = [...navigator.languages, navigator.language];
  return wanted.map((tag) => tag.split("-")[0]).find((code) => codes.includes(code)) ?? "en";
}

const language = bestOf(Object.keys(TEXTS));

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
