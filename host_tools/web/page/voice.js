// Gives the words of firmware/ui/narrator.py to screen readers, and on request reads them aloud.

import { ask } from "./dialog.js";
import { text } from "./texts.js";

const speech = globalThis.speechSynthesis;
const region = document.getElementById("said");
let isReading = false;
speech?.getVoices(); // some browsers only now begin to list them
document.addEventListener("visibilitychange", () => isReading && speech?.cancel());

/** Only one of the device's own: any other would send the family's names to a server. */
function ownVoice() {
  const language = document.documentElement.lang;
  const voices = speech?.getVoices().filter((voice) => voice.localService) ?? [];
  const tag = (voice) => voice.lang.toLowerCase().replace("_", "-");
  const fitting = voices.filter((voice) => tag(voice).split("-")[0] === language.split("-")[0]);
  const preferred = [language, navigator.language.toLowerCase()];
  const rank = (voice) => 2 * preferred.includes(tag(voice)) + voice.default;
  return fitting.sort((one, other) => rank(other) - rank(one))[0];
}

/** `isChosen` just now, and not remembered. An iPhone speaks only if a touch begins it. */
export function turnVoice(isOn, isChosen) {
  isReading = isOn;
  if (!isChosen) return;
  speech?.cancel();
  if (isOn && !ownVoice()) ask([text("noVoice")], ["close"]);
  else say([region.textContent, false]);
}

export function say([words, interrupts]) {
  region.textContent = words;
  const voice = isReading && ownVoice();
  if (!voice) return;
  if (interrupts) speech.cancel();
  speech.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }));
}
