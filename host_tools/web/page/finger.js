// Hands a finger or a mouse to firmware/ui/pointer.py, and shows the large buttons that it offers.

const MIDDLE = 120; // of the games' picture, which lies in the middle of a wide panel
/** In the pointer's order: tick, back, pause, up, down and faster. */
const SIGNS = [
  "M4 13l5 5L20 6",
  "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  "M8 5v14M16 5v14",
  "M5 15l7-7 7 7",
  "M5 9l7 7 7-7",
  "M5 6l6 6-6 6M13 6l6 6-6 6",
];
const offers = document.querySelectorAll(".offer");

export function followFinger(shell, canvas, handheld) {
  let finger = null; // the latest, so that a thumb that rests on the edge blocks nothing
  // After a flick, Chromium would take the next tap as stopping a scroll, and give it no click.
  const keep = (event) => finger !== null && event.preventDefault();
  shell.addEventListener("touchmove", keep, { passive: false });
  const tell = (what, { clientX, clientY }) => {
    const box = canvas.getBoundingClientRect();
    const from = (offset) => Math.floor((offset * canvas.width) / box.width + MIDDLE);
    const [x, y] = [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2];
    handheld.take(what, from(x), from(y));
  };
  shell.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || event.target.closest("button")) return;
    finger = event.pointerId;
    tell("down", event);
  });
  addEventListener("pointermove", (event) => event.pointerId === finger && tell("move", event));
  for (const kind of ["pointerup", "pointercancel"]) {
    addEventListener(kind, (event) => {
      if (event.pointerId !== finger) return;
      finger = null;
      tell(kind === "pointerup" ? "up" : "cancel", event);
    });
  }
  for (const button of offers) {
    button.addEventListener("click", () => handheld.take("press", Number(button.dataset.offer)));
  }
}

/** `shown` has a sign and words by the number of each button. */
export function showOffers([shown, lit]) {
  for (const button of offers) {
    const offer = shown[button.dataset.offer];
    button.disabled = !offer;
    button.classList.toggle("lit", lit === Number(button.dataset.offer));
    if (!offer || button.dataset.shown === String(offer)) continue; // the same would cost a layout
    button.dataset.shown = offer;
    button.querySelector("path").setAttribute("d", SIGNS[offer[0]]);
    button.querySelector("span").textContent = offer[1];
  }
}
