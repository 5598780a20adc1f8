// Starts the page, and runs the handheld for as long as each of the browser's frames lasts.

import { install, keepLit, whyFailed } from "./browser.js";
import { Buttons } from "./buttons.js";
import { fitButtons } from "./case.js";
import { ask, isAsking } from "./dialog.js";
import { followFinger, showOffers } from "./finger.js";
import { pollGamepads } from "./gamepad.js";
import { Handheld } from "./handheld.js";
import { listenToKeys } from "./keyboard.js";
import { fitPicture } from "./layout.js";
import { Panel } from "./panel.js";
import { Saves } from "./saves.js";
import { findSpeaker, sound } from "./speaker.js";
import { preference } from "./store.js";
import { FIRST_LANGUAGE, text, translatePage } from "./texts.js";
import { say, turnVoice } from "./voice.js";

/** After a hold-up the game goes on from where it was, so that no secret is skipped. */
const LONGEST_FRAME_MS = 48;
/** By then the title has been painted, and no finger has come yet. */
const LULL_MS = 200;

const find = (id) => document.getElementById(id);
const isPlaying = () => !document.hidden && !isAsking();
const isOff = (id) => find(id).getAttribute("aria-pressed") === "false";

/** A button that is on or off, and is remembered. */
function fitSwitch(id, onChange) {
  const set = (isOn, isChosen) => {
    find(id).setAttribute("aria-pressed", isOn);
    if (isChosen) preference.set(id, isOn);
    onChange(isOn, isChosen);
  };
  set(preference.get(id), false);
  find(id).addEventListener("click", () => set(isOff(id), true));
}

function fitTools(handheld, fit) {
  fitSwitch("speak", turnVoice);
  fitSwitch("case", (isOn) => {
    document.body.classList.toggle("cased", isOn);
    fit();
  });
  // The games' own setting is the only one. An earlier page kept a second, which is taken over.
  find("mute").addEventListener("click", () => handheld.take("mute", isOff("mute")));
  if (preference.get("muted")) {
    handheld.take("mute", true);
    preference.set("muted", false);
  }
  find("full-screen").hidden = !document.fullscreenEnabled;
  find("full-screen").addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
}

function play(handheld, buttons, saves) {
  let before = null;
  const pause = () => {
    before = null;
    buttons.releaseAll();
    sound(0);
    keepLit(false);
  };
  const run = (now) => {
    sound(handheld.run(Math.min(now - (before ?? now), LONGEST_FRAME_MS)));
    before = now;
    if (handheld.takeChange()) saves.keep();
    keepLit(handheld.panel.isAwake); // the games go dark by themselves when nobody plays
    document.body.classList.toggle("asleep", !handheld.panel.isAwake);
  };
  const frame = (now) => {
    try {
      pollGamepads(buttons);
      if (isPlaying()) run(Math.round(now));
      else pause();
      requestAnimationFrame(frame);
    } catch (error) {
      pause();
      fail(error);
    }
  };
  document.addEventListener("visibilitychange", pause); // a hidden tab gets no more frames
  addEventListener("blur", () => buttons.releaseAll()); // and one without focus no key's release
  requestAnimationFrame(frame);
}

async function fail(error) {
  console.error(error);
  if (await ask([text(whyFailed()), String(error)], ["reload"])) location.reload();
}

async function start() {
  find("blocked").remove();
  translatePage(FIRST_LANGUAGE);
  const [shell, settings] = [find("shell"), JSON.parse(find("settings").textContent)];
  const panel = new Panel(find("picture"), settings.board);
  const handheld = await Handheld.make(settings, panel, {
    light: (level) => panel.light(level),
    language: translatePage,
    muted: (isMuted) => find("mute").setAttribute("aria-pressed", isMuted),
    offers: showOffers,
    speech: say,
  });
  const buttons = new Buttons(settings, handheld, isPlaying);
  fitButtons(shell, settings, buttons);
  // Storage is read no sooner: Chromium may give a file that is still opening an empty one.
  const saves = new Saves(handheld, settings.archive, find("saves"), find("picker"));
  saves.start();
  listenToKeys(settings.letters, buttons, handheld);
  followFinger(shell, panel.canvas, handheld);
  shell.hidden = false;
  fitTools(handheld, fitPicture(find("room"), panel.canvas));
  document.body.classList.add("on");
  performance.mark("title"); // for the benchmark
  play(handheld, buttons, saves);
  setTimeout(findSpeaker, LULL_MS);
  install();
}

start().catch(fail);
