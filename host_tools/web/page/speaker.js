// The piezo's square wave.

const VOLUME = 0.05;
const FADE_SECONDS = 0.002; // without it, every note would click

let context, wave, loudness;
let sounding = 0;

// A browser makes no sound until the player has touched the page.
for (const kind of ["pointerup", "keydown", "gamepadconnected"]) addEventListener(kind, wake);

/** Best before the first touch: the browser stops everything while it looks for a speaker. */
export function findSpeaker() {
  if (globalThis.AudioContext) context ??= new AudioContext();
}

function wake() {
  findSpeaker();
  if (!context) return;
  if (!wave) {
    // An iPhone in silent mode then sounds too, so that the one switch tells the truth.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    wave = new OscillatorNode(context, { type: "square" });
    loudness = new GainNode(context, { gain: 0 });
    wave.connect(loudness).connect(context.destination);
    wave.start();
  }
  if (context.state !== "running") context.resume().catch(() => {});
}

/** Hold a note, or with 0 be silent. */
export function sound(frequency) {
  if (!wave || frequency === sounding) return;
  sounding = frequency;
  if (frequency) wave.frequency.setValueAtTime(frequency, context.currentTime);
  loudness.gain.setTargetAtTime(frequency ? VOLUME : 0, context.currentTime, FADE_SECONDS);
}
