// Starts the page, and runs the handheld for as long as each of the browser's frames lasts.

import { install, keepLit, whyFailed } from "./browser.js";
import { Buttons } from "./buttons.js";
import { fitButtons, showPress } from "./case.js";
import { ask, isAsking } from "./dialog.js";
import { followFinger, showOffers } from "./finger.js";
import { Gamepads } from "./gamepad.js";
import { Handheld } from "./handheld.js";
import { listenToKeys } from "./keyboard.js";
import { fitPicture } from "./layout.js";
import { Panel } from "./panel.js";
import { Saves } from "./saves.js";
import { Speaker } from "./speaker.js";
import { preference } from "./store.js";
import { FIRST_LANGUAGE, text, translatePage } from "./texts.js";
import { Voice } from "./voice.js";

/** After a hold-up the game goes on from where it was, so that no secret is skipped. */
const LONGEST_FRAME_MS = 48;

const find = (id) => document.getElementById(id);
const isPlaying = () => !document.hidden && !isAsking();

/** A button that is on or off, and is remembered. */
function fitSwitch(name, onChange) {
  const set = (isOn, isChosen) => {
    find(name).setAttribute("aria-pressed", isOn);
    onChange(isOn, isChosen);
  };
  set(preference.get(name));
  find(name).addEventListener("click", () => {
    const isOn = find(name).getAttribute("aria-pressed") === "false";
    preference.set(name, isOn);
    set(isOn, true);
  });
}

/** The games' own setting is the only one. An earlier page kept a second, which is taken over. */
function fitMute(button, handheld) {
  button.addEventListener("click", () => {
    handheld.firmware.mute(button.getAttribute("aria-pressed") === "false");
  });
  if (preference.get("muted")) {
    handheld.firmware.mute(true);
    preference.set("muted", false);
  }
}

function fitFullScreen(button) {
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
}

function play(handheld, buttons, gamepads, speaker, saves) {
  let before = null;
  const pause = () => {
    before = null;
    buttons.releaseAll();
    speaker.pause(true);
    keepLit(false);
  };
  const run = (now) => {
    const ms = Math.min(now - (before ?? now), LONGEST_FRAME_MS);
    before = now;
    for (const input of buttons.due(handheld.now)) handheld.take(input);
    handheld.run(ms);
    if (handheld.takeChange()) saves.keep();
    speaker.pause(false);
    keepLit(handheld.panel.isAwake); // the games go dark by themselves when nobody plays
    document.body.classList.toggle("asleep", !handheld.panel.isAwake);
  };
  const frame = (now) => {
    try {
      gamepads.poll();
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
  const settings = JSON.parse(find("settings").textContent);
  const shell = find("shell");
  const panel = new Panel(find("picture"), settings.board);
  const buttons = new Buttons(settings, (action, isDown) => showPress(shell, action, isDown));
  const gamepads = new Gamepads(buttons);
  const speaker = new Speaker();
  const voice = new Voice(find("said"));
  find("blocked").remove();
  shell.hidden = false;
  fitButtons(shell, settings, buttons);
  translatePage(FIRST_LANGUAGE);
  fitFullScreen(find("full-screen"));
  listenToKeys(settings.letters, buttons, isPlaying);
  followFinger(shell, panel.canvas, buttons);

  const handheld = await Handheld.make(settings, panel, {
    tone: (frequency) => speaker.sound(frequency),
    light: (level) => panel.light(level),
    language: translatePage,
    offers: showOffers,
    speech: ([words, interrupts]) => voice.say(words, interrupts),
    typing: (takesLetters) => document.body.classList.toggle("typing", takesLetters),
    muted: (isMuted) => find("mute").setAttribute("aria-pressed", isMuted),
  });
  // Storage is read no sooner: Chromium may give a file that is still opening an empty one.
  const saves = new Saves(handheld, settings.archive, find("saves"), find("picker"));
  saves.start();
  const fit = fitPicture(find("room"), panel.canvas);
  fitSwitch("case", (isOn) => {
    document.body.classList.toggle("cased", isOn);
    fit();
  });
  fitSwitch("speak", (isOn, isChosen) => voice.turn(isOn, isChosen));
  fitMute(find("mute"), handheld);
  buttons.releaseAll();
  document.body.classList.add("on");
  performance.mark("title"); // for the benchmark
  play(handheld, buttons, gamepads, speaker, saves);
  install();
}

start().catch(fail);
