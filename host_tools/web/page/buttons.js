// The board's buttons. Fingers, keys and gamepads all press them through here.

export class Buttons {
  constructor({ buttons, nearest }, handheld, isPlaying) {
    Object.assign(this, { buttons, nearest, handheld, isPlaying });
    this.holders = new Map(); // who holds which action: a finger, a key or a gamepad's button
  }

  /** Say what a holder holds from now on, if anything. A button is up when the last lets go. */
  set(holder, wanted) {
    const before = new Set(this.holders.values());
    this.holders.delete(holder);
    if (wanted && this.isPlaying()) this.holders.set(holder, this.nearest[wanted]);
    const after = new Set(this.holders.values());
    for (const action of new Set([...before, ...after])) {
      if (before.has(action) === after.has(action)) continue;
      document.querySelector(`[data-action="${action}"]`).classList.toggle("down");
      this.handheld.take("edge", this.buttons[action].pin, after.has(action) ? 0 : 1);
    }
  }

  releaseAll() {
    for (const holder of [...this.holders.keys()]) this.set(holder, null);
  }
}
