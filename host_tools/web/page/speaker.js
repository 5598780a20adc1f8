// The piezo's square wave.

const VOLUME = 0.05;
const FADE_SECONDS = 0.002; // without it, every note would click

export class Speaker {
  constructor() {
    // An iPhone in silent mode then sounds too, so that the one switch tells the truth.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    this.wanted = this.frequency = 0;
    this.isPaused = false;
    // A browser makes no sound until the player has touched the page.
    for (const kind of ["pointerup", "keydown", "gamepadconnected"]) {
      addEventListener(kind, () => this.wake());
    }
  }

  wake() {
    if (!this.context && globalThis.AudioContext) {
      this.context = new AudioContext();
      this.wave = new OscillatorNode(this.context, { type: "square" });
      this.loudness = new GainNode(this.context, { gain: 0 });
      this.wave.connect(this.loudness).connect(this.context.destination);
      this.wave.start();
    }
    if (this.context && this.context.state !== "running") this.context.resume().catch(() => {});
  }

  pause(isPaused) {
    this.isPaused = isPaused;
    this.sound(this.wanted);
  }

  /** Hold a note, or with 0 be silent. */
  sound(wanted) {
    this.wanted = wanted;
    const frequency = this.isPaused ? 0 : wanted;
    if (!this.context || frequency === this.frequency) return;
    this.frequency = frequency;
    const now = this.context.currentTime;
    if (frequency) this.wave.frequency.setValueAtTime(frequency, now);
    this.loudness.gain.setTargetAtTime(frequency ? VOLUME : 0, now, FADE_SECONDS);
  }
}
