// The page's one dialog. The game stands still while it is open.

import { text } from "./texts.js";

const dialog = document.querySelector("dialog");
let answer = () => {};
dialog.addEventListener("close", () => {
  if (dialog.open) return; // the next question is there already
  answer(null);
  document.activeElement.blur(); // the keys are the game's again
});

export function isAsking() {
  return dialog.open;
}

/**
 * Show sentences, and resolve to the chosen answer: the name of a text, or an object with a `label`.
 * Resolves to null if the player escapes, or if another question takes this one's place.
 */
export function ask(sentences, choices) {
  answer(null);
  return new Promise((resolve) => {
    answer = resolve;
    const element = (tag, textContent) =>
      Object.assign(document.createElement(tag), { textContent });
    const buttons = choices.map((choice) => {
      const button = element("button", choice.label ?? text(choice));
      button.addEventListener("click", () => {
        resolve(choice);
        dialog.close();
      });
      return button;
    });
    dialog.querySelector("#message").replaceChildren(...sentences.map((s) => element("p", s)));
    dialog.querySelector("#answers").replaceChildren(...buttons);
    if (!dialog.open) dialog.showModal();
    buttons[0].focus();
  });
}
