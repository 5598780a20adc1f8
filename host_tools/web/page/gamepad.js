// Gamepads, by the standard layout's numbers. A browser tells nothing unless it is asked.

const BUTTONS = {
  ...{ 0: "confirm", 1: "back", 2: "previous", 3: "next" },
  ...{ 4: "previous", 5: "next", 9: "back" }, // the shoulders, and Start, which pauses
  ...{ 12: "up", 13: "down", 14: "left", 15: "right" },
};
// A stick must come well back before it counts again, or a shaking thumb would press twice.
const PUSHED = 0.6;
const RETURNED = 0.35;

const held = {}; // by each button or stick
const centred = new Set(); // the axes that have been seen at rest in the middle
let isAnyKnown = false; // asking costs time in every frame, so it waits for the first
addEventListener("gamepadconnected", () => {
  isAnyKnown = true;
});

export function pollGamepads(buttons) {
  if (!isAnyKnown) return;
  const now = {};
  for (const pad of [...navigator.getGamepads()].filter(Boolean)) {
    for (const [number, action] of Object.entries(BUTTONS)) {
      if (pad.buttons[number]?.pressed) now[`pad ${pad.index} ${number}`] = action;
    }
    now[`stick ${pad.index}`] = direction(pad, held[`stick ${pad.index}`]);
  }
  for (const holder of Object.keys({ ...held, ...now })) {
    if (held[holder] !== now[holder]) buttons.set(holder, now[holder]);
    held[holder] = now[holder];
  }
}

function direction({ index, axes }, leaning) {
  // A trigger, a pedal or a missing stick rests at one end, and means nothing.
  const [x, y] = [0, 1].map((axis) => {
    if (Math.abs(axes[axis]) < RETURNED) centred.add(`${index} ${axis}`);
    return centred.has(`${index} ${axis}`) ? axes[axis] : 0;
  });
  const reach = { left: -x, right: x, up: -y, down: y };
  if (reach[leaning] > RETURNED) return leaning;
  const furthest = Math.max(PUSHED, Math.abs(x), Math.abs(y));
  return Object.keys(reach).find((way) => reach[way] === furthest);
}
