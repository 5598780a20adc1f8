// The board's buttons. Fingers, keys and gamepads all press them through here.

/** The firmware takes a quicker change for a bouncing contact, so each level lasts this long. */
const SHORTEST_MS = 20;

export class Buttons {
  /** `onChange(action, isDown)` shows a press at once, before the firmware has it. */
  constructor({ buttons, nearest }, onChange) {
    this.buttons = buttons;
    this.nearest = nearest;
    this.onChange = onChange;
    this.holders = new Map(); // who holds which action: a finger, a key or a gamepad's button
    this.edges = [];
    this.freeAt = {};
  }

  press(holder, wanted) {
    if (this.holders.has(holder)) return;
    const action = this.nearest[wanted];
    if (!this.isDown(action)) this.change(action, true);
    this.holders.set(holder, action);
  }

  release(holder) {
    const action = this.holders.get(holder);
    if (this.holders.delete(holder) && !this.isDown(action)) this.change(action, false);
  }

  /** Let go of everything, and forget presses that the firmware has not had yet. */
  releaseAll() {
    for (const holder of [...this.holders.keys()]) this.release(holder);
    this.edges = this.edges.filter((edge) => !edge.isDown);
  }

  /** The edges that the handheld may have at this time of its own, in their order. */
  takeEdges(now) {
    const due = [];
    while (this.edges.length && (this.freeAt[this.edges[0].pin] ?? 0) <= now) {
      const edge = this.edges.shift();
      this.freeAt[edge.pin] = now + SHORTEST_MS;
      due.push(edge);
    }
    return due;
  }

  isDown(action) {
    return [...this.holders.values()].includes(action);
  }

  change(action, isDown) {
    this.edges.push({ pin: this.buttons[action].pin, isDown });
    this.onChange(action, isDown);
  }
}
