// The keys are those of the simulator's window.

const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Enter: "confirm",
  " ": "confirm",
  Backspace: "back",
  Escape: "back",
  PageUp: "previous",
  PageDown: "next",
};

export function listenToKeys(letters, buttons, isPlaying) {
  addEventListener("keydown", (event) => {
    if (event.metaKey) buttons.releaseAll(); // macOS tells of no release while Command is down
    const action = KEYS[event.key] ?? letters[event.key?.toLowerCase()];
    const isAltGr = event.getModifierState("AltGraph"); // which some letters need
    if (!isPlaying() || ((event.ctrlKey || event.metaKey || event.altKey) && !isAltGr)) return;
    if (document.body.matches(".typing") && event.key?.length === 1) {
      event.preventDefault();
      return buttons.point("type", event.key);
    }
    if (!action) return;
    // Whoever went to a button with Tab means that button.
    if (KEYS[event.key] === "confirm" && event.target.closest?.("button")) return;
    event.preventDefault();
    if (!event.repeat) buttons.press(`key ${event.code}`, action);
  });
  addEventListener("keyup", (event) => buttons.release(`key ${event.code}`));
}
