// The handheld's electronics: MicroPython, its files, and the wires that rig.py is handed.

import { loadMicroPython } from "micropython";
import { viperLoops } from "viper-loops";
import { bestOf } from "./texts.js";

/** No further step of the firmware begins after so much of a frame. */
const LAST_STEP_MS = 2;

/** The runtime reads its table anew at most calls, to check a copy. That took a fifth of its time. */
function rememberEntries(table) {
  const entries = new Array(table.length);
  const read = table.get.bind(table);
  table.get = (index) => {
    entries[index] ??= read(index);
    return entries[index];
  };
}

/** Start the runtime from bytes. It keeps its memory to itself, so catch that on the way. */
async function startMicroPython(wasm) {
  const streaming = WebAssembly.instantiateStreaming;
  let memory;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const result = await WebAssembly.instantiate(wasm, imports);
    memory = result.instance.exports.memory;
    rememberEntries(result.instance.exports.__indirect_function_table);
    return result;
  };
  try {
    return [await loadMicroPython({ url: "data:,", pystack: 8192, heapsize: 3 << 20 }), memory];
  } finally {
    WebAssembly.instantiateStreaming = streaming;
  }
}

export class Handheld {
  /** `files` holds the runtime and the program, by their paths. */
  static async make({ "micropython.wasm": wasm, ...files }, settings, panel) {
    const [python, memory] = await startMicroPython(wasm);
    return new Handheld(python, memory, files, settings, panel);
  }

  constructor(python, memory, files, { board, archive, languages }, panel) {
    this.fs = python.FS;
    this.board = board;
    this.panel = panel;
    this.savesFolder = archive.folder;
    this.language = bestOf(languages); // until the player picks one
    this.now = 0; // how long it has run, by its own clock
    this.write(files);
    this.watchFiles();

    let views = { bytes: [] };
    const heap = () => {
      // Memory that has grown has a new buffer, and leaves the old views empty.
      if (!views.bytes.length) {
        const { buffer } = memory;
        views = {
          bytes: new Uint8Array(buffer),
          halfwords: new Uint16Array(buffer),
          words: new Int32Array(buffer),
        };
      }
      return views;
    };
    python.registerJsModule("page", {
      ...viperLoops(heap),
      pump: (band, table, job) => panel.pump(heap(), band, table, job),
      is_late: () => performance.now() - this.frameBegan > LAST_STEP_MS,
      spi: (isData, at, count) => {
        const bytes = heap().bytes.subarray(at, at + count);
        if (isData) panel.data(bytes);
        else for (const byte of bytes) panel.command(byte);
      },
      randomise: (at, count) => heap().bytes.set(crypto.getRandomValues(new Uint8Array(count)), at),
    });
    this.rig = python.pyimport("rig");
  }

  /** Switch on with these saves and no others. */
  powerOn(saves) {
    for (const path of Object.keys(this.saves())) this.fs.unlink(`/${path}`);
    this.write(saves);
    this.hasWritten = false;
    const { dc, backlight, speaker } = this.board;
    // Each look-up on a Python object makes a new proxy, so take the methods once.
    const { drive, run, tone, brightness } = this.rig.Handheld(
      this.language,
      dc,
      backlight,
      speaker,
    );
    this.firmware = { drive, run, tone, brightness };
    this.run(0);
  }

  setButton(pin, isDown) {
    this.firmware.drive(pin, isDown ? 0 : 1);
  }

  run(ms) {
    this.frameBegan = performance.now();
    const passed = this.firmware.run(ms);
    this.hasCrashed = passed === null;
    this.now += passed ?? ms;
    this.tone = this.firmware.tone();
    this.panel.show(this.firmware.brightness());
  }

  /** Every file in the saves folder, by its path on a board. */
  saves(folder = this.savesFolder) {
    const found = {};
    if (!this.fs.analyzePath(`/${folder}`).exists) return found;
    for (const name of this.fs.readdir(`/${folder}`).sort()) {
      const path = `${folder}/${name}`;
      if (name === "." || name === "..") continue;
      if (this.fs.isDir(this.fs.stat(`/${path}`).mode)) Object.assign(found, this.saves(path));
      else found[path] = this.fs.readFile(`/${path}`);
    }
    return found;
  }

  /** Whether the firmware has changed a file since this was last asked. */
  takeChange() {
    const { hasWritten } = this;
    this.hasWritten = false;
    return hasWritten;
  }

  write(files) {
    const folders = Object.keys(files).map((path) => path.slice(0, path.lastIndexOf("/")));
    for (const folder of new Set(folders)) this.fs.mkdirTree(`/${folder}`);
    for (const [path, content] of Object.entries(files)) this.fs.writeFile(`/${path}`, content);
  }

  watchFiles() {
    for (const call of ["write", "rename", "unlink"]) {
      const plain = this.fs[call];
      this.fs[call] = (...values) => {
        this.hasWritten = true;
        return plain.apply(this.fs, values);
      };
    }
  }
}
