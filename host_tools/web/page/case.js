// The buttons on the case, for fingers, a mouse and a screen reader.

/** Fit the case with the board's buttons, and let them be pressed. */
export function fitButtons(shell, { buttons: fitted, corners }, buttons) {
  for (const [action, corner] of Object.entries(corners)) {
    const side = shell.querySelector(corner.endsWith("left") ? "#steps" : "#face");
    const element = shell.querySelector(`[data-action="${action}"]`);
    side.classList.add("column");
    side.insertBefore(element, corner.startsWith("top") ? side.firstChild : null);
  }
  shell.classList.toggle("has-stick", "up" in fitted);
  for (const element of shell.querySelectorAll("[data-action]")) {
    const { action } = element.dataset;
    if (!(action in fitted)) {
      element.remove();
      continue;
    }
    element.dataset.label = element.querySelector("b") ? fitted[action].label : "";
    element.querySelector("b")?.append(fitted[action].label);
    element.addEventListener("pointerdown", (event) => {
      if (event.button === 0) buttons.set(`pointer ${event.pointerId}`, action);
    });
    element.addEventListener("click", (event) => {
      if (event.detail > 0) return; // or else no pointer made it: a key did, or a screen reader
      buttons.set(element, action);
      buttons.set(element, null);
    });
  }
  // A touch that is not cancelled can still zoom on iOS, when it is the second of a quick pair.
  // And any browser makes a mouse's events of it, which hold up the picture.
  for (const element of shell.querySelectorAll("[data-action], canvas")) {
    element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }
  for (const kind of ["pointerup", "pointercancel"]) {
    addEventListener(kind, (event) => buttons.set(`pointer ${event.pointerId}`, null));
  }
  shell.addEventListener("pointerdown", () => focus()); // in a frame, the keys now come here
  // No pinch on iOS, no menu after a long press, and no focus for the mouse: Enter is the game's.
  for (const kind of ["gesturestart", "contextmenu", "mousedown"]) {
    shell.addEventListener(kind, (event) => event.preventDefault());
  }
}
