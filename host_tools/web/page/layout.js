// Sizes the picture so that each of its pixels is a whole number of the screen's own.

/** `room` is as large as the picture may be: the style sheet knows what the buttons need. */
export function fitPicture(room, canvas) {
  const fit = () => {
    const { width, height } = room.getBoundingClientRect();
    const most = Math.min(width / canvas.width, height / canvas.height) * devicePixelRatio;
    const scale = (most < 1 ? most : Math.floor(most + 0.001)) / devicePixelRatio;
    const { style } = document.documentElement;
    style.setProperty("--picture-width", `${canvas.width * scale}px`);
    style.setProperty("--picture-height", `${canvas.height * scale}px`);
    // Layout rounds to its own grid, and would make a row or two uneven. A transform is exact.
    const frame = canvas.parentElement.getBoundingClientRect();
    const whole = (length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
    const left = whole(frame.left + (frame.width - canvas.width * scale) / 2);
    const top = whole(frame.top + (frame.height - canvas.height * scale) / 2);
    canvas.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  };
  new ResizeObserver(fit).observe(room);
  addEventListener("resize", fit); // a window that moves to another monitor
  fit();
}
