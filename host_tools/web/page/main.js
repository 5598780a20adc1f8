// Starts the page, and runs the handheld for as long as each of the browser's frames lasts.

import { unzipSync } from "fflate";
import { Buttons } from "./buttons.js";
import { fromBase64 } from "./bytes.js";
import { ask, isAsking } from "./dialog.js";
import { Gamepads } from "./gamepad.js";
import { Handheld } from "./handheld.js";
import { listenToKeys } from "./keyboard.js";
import { fitPicture } from "./layout.js";
import { Panel } from "./panel.js";
import { Saves } from "./saves.js";
import { Speaker } from "./speaker.js";
import { preference } from "./store.js";
import { text, translatePage } from "./texts.js";
import { fitButtons, showPress } from "./touch.js";

/** After a hold-up the game goes on from where it was, so that no secret is skipped. */
const LONGEST_FRAME_MS = 48;

const find = (id) => document.getElementById(id);
const isPlaying = () => !document.hidden && !isAsking();

function fitMute(button, speaker) {
  const mute = (isMuted) => {
    speaker.isMuted = isMuted;
    button.setAttribute("aria-pressed", isMuted);
  };
  mute(preference.get("muted"));
  button.addEventListener("click", () => {
    mute(!speaker.isMuted);
    preference.set("muted", speaker.isMuted);
  });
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
    speaker.sound(0);
  };
  const run = (now) => {
    const ms = Math.min(now - (before ?? now), LONGEST_FRAME_MS);
    before = now;
    for (const { pin, isDown } of buttons.takeEdges(handheld.now)) {
      if (!handheld.hasCrashed) handheld.setButton(pin, isDown);
      else if (isDown) handheld.powerOn(handheld.saves());
    }
    handheld.run(ms);
    if (handheld.takeChange()) saves.keep();
    speaker.sound(handheld.tone);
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
  if (await ask([text("failed"), String(error)], ["reload"])) location.reload();
}

async function start() {
  const settings = JSON.parse(find("settings").textContent);
  const shell = find("shell");
  const panel = new Panel(find("picture"), settings.board);
  const buttons = new Buttons(settings, (action, isDown) => showPress(shell, action, isDown));
  const gamepads = new Gamepads(buttons);
  const speaker = new Speaker();
  translatePage();
  fitButtons(shell, settings, buttons);
  fitMute(find("mute"), speaker);
  fitFullScreen(find("full-screen"));
  fitPicture(find("room"), panel.canvas);
  listenToKeys(settings.letters, buttons, isPlaying);

  const files = unzipSync(fromBase64(find("files").textContent));
  const handheld = await Handheld.make(files, settings, panel);
  const saves = new Saves(handheld, settings.archive, find("saves"), find("picker"));
  saves.start();
  buttons.releaseAll();
  document.body.classList.add("on");
  performance.mark("title"); // for the benchmark
  play(handheld, buttons, gamepads, speaker, saves);
}

start().catch(fail);
