// The board's buttons, and the queue in which every input waits for the next frame.

/** The firmware takes a quicker change for a bouncing contact, so each level lasts this long. */
const SHORTEST_MS = 20;

export class Buttons {
  /** `onChange(action, isDown)` shows a press at once, before the firmware has it. */
  constructor({ buttons, nearest }, onChange) {
    this.buttons = buttons;
    this.nearest = nearest;
    this.onChange = onChange;
    this.holders = new Map(); // who holds which action: a finger, a key or a gamepad's button
    this.inputs = []; // ["edge", pin, level], or a call of firmware/ui/pointer.py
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
    this.inputs = this.inputs.filter(([what, , level]) => what === "edge" && level);
    this.inputs.push(["cancel"]);
  }

  point(...call) {
    this.inputs.push(call);
  }

  /** The inputs that the handheld may have at this time of its own, in their order. */
  *due(now) {
    while (this.inputs.length) {
      const [what, pin] = this.inputs[0];
      if (what === "edge" && this.freeAt[pin] > now) return;
      if (what === "edge") this.freeAt[pin] = now + SHORTEST_MS;
      yield this.inputs.shift();
    }
  }

  isDown(action) {
    return [...this.holders.values()].includes(action);
  }

  change(action, isDown) {
    this.inputs.push(["edge", this.buttons[action].pin, isDown ? 0 : 1]);
    this.onChange(action, isDown);
  }
}
