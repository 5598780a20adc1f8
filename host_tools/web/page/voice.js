// Gives the words of firmware/ui/narrator.py to screen readers, and on request reads them aloud.

import { ask } from "./dialog.js";
import { text } from "./texts.js";

const speech = globalThis.speechSynthesis;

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

export class Voice {
  constructor(region) {
    this.region = region;
    this.isOn = false;
    speech?.getVoices(); // some browsers only now begin to list them
    document.addEventListener("visibilitychange", () => this.isOn && speech?.cancel());
  }

  /** `isChosen` just now, and not remembered. An iPhone speaks only if a touch begins it. */
  turn(isOn, isChosen) {
    this.isOn = isOn;
    if (!isChosen) return;
    speech?.cancel();
    if (isOn && !ownVoice()) ask([text("noVoice")], ["close"]);
    else this.say(this.region.textContent, false);
  }

  say(words, interrupts) {
    this.region.textContent = words;
    const voice = this.isOn && ownVoice();
    if (!voice) return;
    if (interrupts) speech.cancel();
    speech.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }));
  }
}
