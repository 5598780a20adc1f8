// Gamepads, by the standard layout's numbers. A browser tells nothing unless it is asked.

const BUTTONS = {
  0: "confirm",
  1: "back",
  2: "previous",
  3: "next",
  4: "previous", // the shoulders
  5: "next",
  9: "back", // Start, which pauses
  12: "up",
  13: "down",
  14: "left",
  15: "right",
};
// A stick must come well back before it counts again, or a shaking thumb would press twice.
const PUSHED = 0.6;
const RETURNED = 0.35;

export class Gamepads {
  constructor(buttons) {
    this.buttons = buttons;
    this.held = new Map();
    this.leaning = {}; // each stick's direction
    this.centred = new Set(); // the axes that have been seen at rest in the middle
    this.isAnyKnown = false; // asking costs time in every frame, so it waits for the first
    addEventListener("gamepadconnected", () => {
      this.isAnyKnown = true;
    });
  }

  poll() {
    if (!this.isAnyKnown) return;
    const held = new Map();
    for (const pad of connected()) {
      for (const [number, action] of Object.entries(BUTTONS)) {
        if (pad.buttons[number]?.pressed) held.set(`pad ${pad.index} ${number}`, action);
      }
      const direction = this.direction(pad);
      if (direction) held.set(`pad ${pad.index} ${direction}`, direction);
    }
    for (const holder of this.held.keys()) {
      if (!held.has(holder)) this.buttons.release(holder);
    }
    for (const [holder, action] of held) {
      if (!this.held.has(holder)) this.buttons.press(holder, action);
    }
    this.held = held;
  }

  direction({ index, axes }) {
    // A trigger, a pedal or a missing stick rests at one end, and means nothing.
    const [x, y] = [0, 1].map((axis) => {
      if (Math.abs(axes[axis]) < RETURNED) this.centred.add(`${index} ${axis}`);
      return this.centred.has(`${index} ${axis}`) ? axes[axis] : 0;
    });
    const reach = { left: -x, right: x, up: -y, down: y };
    if (!(reach[this.leaning[index]] > RETURNED)) {
      const furthest = Math.max(PUSHED, Math.abs(x), Math.abs(y));
      this.leaning[index] = Object.keys(reach).find((way) => reach[way] === furthest);
    }
    return this.leaning[index];
  }
}

function connected() {
  try {
    return [...navigator.getGamepads()].filter(Boolean);
  } catch {
    return []; // some browsers refuse them to a page that is not on https, or is in a frame
  }
}
