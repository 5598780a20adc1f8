// The keys are those of the simulator's window.

const KEYS = {
  ...{ ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" },
  ...{ Enter: "confirm", " ": "confirm", Backspace: "back", Escape: "back" },
  ...{ PageUp: "previous", PageDown: "next" },
};

export function listenToKeys(letters, buttons, handheld) {
  addEventListener("keydown", (event) => {
    if (event.metaKey) buttons.releaseAll(); // macOS tells of no release while Command is down
    const isAltGr = event.getModifierState("AltGraph"); // which some letters need
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !isAltGr;
    // Whoever went to a button with Tab means that button.
    const isForButton = KEYS[event.key] === "confirm" && event.target.closest?.("button");
    if (!buttons.isPlaying() || isShortcut || isForButton) return;
    const isTyped = event.key?.length === 1 && handheld.take("type", event.key);
    const action = !isTyped && (KEYS[event.key] ?? letters[event.key?.toLowerCase()]);
    if (isTyped || action) event.preventDefault();
    if (action && !event.repeat) buttons.set(`key ${event.code}`, action);
  });
  addEventListener("keyup", (event) => buttons.set(`key ${event.code}`, null));
}
