// Makes the picture as large as `room`, which is what the style sheet leaves beside the buttons.

/** Each pixel is a whole number of the screen's own, if the picture then still fills this much. */
const ENOUGH = 0.9;

export function fitPicture(room, canvas) {
  document.body.style.setProperty("--shape", canvas.width / canvas.height);
  const fit = () => {
    const box = room.getBoundingClientRect();
    const within = (width, height) =>
      Math.min(width / canvas.width, height / canvas.height) * devicePixelRatio;
    const most = within(box.width, box.height);
    const whole = Math.floor(most + 0.001);
    const isEnough = whole >= ENOUGH * within(innerWidth, innerHeight) || whole >= 0.97 * most;
    const scale = (isEnough ? whole : most) / devicePixelRatio;
    // Layout rounds to its own grid, and would make a row or two uneven. A transform is exact.
    const exact = (length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
    const left = exact(box.left + (box.width - canvas.width * scale) / 2);
    const top = exact(box.top + (box.height - canvas.height * scale) / 2);
    canvas.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  };
  new ResizeObserver(fit).observe(room);
  addEventListener("resize", fit); // which may move the room without changing its size
  return fit;
}
