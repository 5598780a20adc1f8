// The two kernels of firmware/thumb.py. Their arguments are addresses in MicroPython's memory.

/** Copy rows of pixel pairs into the band, keeping what is under colour 0. */
export function blit({ bytes, halfwords, words }, band, pixels, masks, job) {
  const [target, source, width, rows, sourceStride, targetStride, flip] = words.subarray(
    job / 4,
    job / 4 + 7,
  );
  for (let row = 0; row < rows; row++) {
    const to = band + target + row * targetStride;
    const from = pixels + source + row * sourceStride;
    for (let byte = 0; byte < width; byte++) {
      const pair = bytes[from + byte];
      const mask = halfwords[masks / 2 + pair];
      bytes[to + byte] = (bytes[to + byte] & mask) | (pair ^ ((mask >> 8) & flip));
    }
  }
}

/** Send rows of the band to the panel, each pair of pixels through the table. */
export function pump({ bytes, halfwords, words }, panel, band, table, job) {
  const [stride, width, rows] = words.subarray(job / 4, job / 4 + 3);
  for (let row = 0; row < rows; row++) {
    const from = band + row * stride;
    for (let byte = 0; byte < width; byte++) {
      const entry = table / 2 + 2 * bytes[from + byte];
      panel.pixel(halfwords[entry]);
      panel.pixel(halfwords[entry + 1]);
    }
  }
}
