// The display, on a canvas. It is always mounted as the driver expects, so it needs only the
// commands that say where pixels go, how they are coded, and whether they show.

const SLPIN = 0x10;
const SLPOUT = 0x11;
const CASET = 0x2a;
const RASET = 0x2b;
const RAMWR = 0x2c;
const COLMOD = 0x3a;
const COLMOD_12_BITS = 3;

/** A level of so many bits, stretched to 8. */
function level(code, bits) {
  const value = code & ((1 << bits) - 1);
  return (value << (8 - bits)) | (value >> (2 * bits - 8));
}

/** Every word that can come over the wire, as a canvas holds its colour. */
function colourTable([red, green, blue], isSwapped) {
  return new Uint32Array(1 << (red + green + blue)).map((_, word) => {
    const code = isSwapped ? (word >> 8) | ((word & 0xff) << 8) : word;
    const rgb =
      level(code >> (green + blue), red) |
      (level(code >> blue, green) << 8) |
      (level(code, blue) << 16);
    return 0xff000000 | rgb;
  });
}

export class Panel {
  constructor(canvas, board) {
    this.board = board;
    this.canvas = canvas;
    canvas.width = board.width;
    canvas.height = board.height;
    this.context = canvas.getContext("2d", { alpha: false });
    this.image = this.context.createImageData(board.width, board.height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.colours = [];
    this.isAwake = false;
    this.hasChanged = false;
    this.lastCommand = 0;
    this.left = this.top = this.y = 0;
  }

  command(byte) {
    this.lastCommand = byte;
    if (byte === RAMWR) {
      this.y = this.top;
    } else if (byte === SLPIN || byte === SLPOUT) {
      this.isAwake = byte === SLPOUT;
    }
  }

  data(bytes) {
    const first = (bytes[0] << 8) | bytes[1];
    if (this.lastCommand === CASET) {
      this.left = first - this.board.x_offset;
    } else if (this.lastCommand === RASET) {
      this.top = first - this.board.y_offset;
    } else if (this.lastCommand === COLMOD && (bytes[0] & 7) === COLMOD_12_BITS) {
      this.colours = colourTable([4, 4, 4], false);
    } else if (this.lastCommand === COLMOD) {
      this.colours = colourTable([5, 6, 5], this.board.swap_bytes);
    }
  }

  /** The kernel of the firmware's thumb.py: the band's rows, each pair of pixels by the table. */
  pump({ bytes, halfwords, words }, band, table, job) {
    const [stride, width, rows] = words.subarray(job / 4, job / 4 + 3);
    const { pixels, colours } = this;
    for (let row = 0; row < rows; row++) {
      let to = this.y++ * this.board.width + this.left;
      for (let byte = 0; byte < width; byte++) {
        const entry = (table >> 1) + 2 * bytes[band + row * stride + byte];
        pixels[to++] = colours[halfwords[entry]];
        pixels[to++] = colours[halfwords[entry + 1]];
      }
    }
    this.hasChanged = true;
  }

  /** Show what has been sent. */
  show() {
    if (this.hasChanged) this.context.putImageData(this.image, 0, 0);
    this.hasChanged = false;
  }

  /** The backlight, from 0 to 1. A monitor is dimmer, so the usual setting is shown at full. */
  light(level) {
    this.canvas.style.opacity = Math.min(1, (level / 0.6) ** 0.3);
  }
}
