// Runs a UF2 on npm's rp2350js, for rp2350.py. Each line in is a request, and gets one line back.
// Arguments: the package's folder, the UF2, and the wiring as JSON.
"use strict";

const readline = require("node:readline");
const { mend } = require("./rp2350_mends.js");

const [packageFolder, uf2, wiring] = process.argv.slice(2);
const { RP2350, USBCDC, GPIOPinState } = require(packageFolder);
const { spi: busNumber, pins, usb } = JSON.parse(wiring);

const NS_PER_CYCLE = 8;
const ROM_TABLE_POINTER = 0x14;
const ARM_SECURE = 4; // the flag of a ROM function's entry for our processor

const chip = new RP2350({ coreArch: "arm" });
const { clock } = chip;
const core = chip.core[0]; // MicroPython leaves the other asleep
const processor = mend(packageFolder, chip, core);
const ignore = () => {};
chip.logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };
chip.loadFirmware(uf2);

// The boot ROM's table: a code, flags, and then an address for each flag that is set.
function romFunction(code) {
  const countBits = (bits) => bits.toString(2).replaceAll("0", "").length;
  for (let at = chip.readUint16(ROM_TABLE_POINTER); chip.readUint16(at); ) {
    const flags = chip.readUint16(at + 2);
    if (String.fromCharCode(chip.readUint8(at), chip.readUint8(at + 1)) === code) {
      return chip.readUint16(at + 4 + 2 * countBits(flags & (ARM_SECURE - 1))) & ~1;
    }
    at += 4 + 2 * countBits(flags);
  }
  throw new Error(`the boot ROM has no function ${code}`);
}

// rp2350js has no flash chip to write to, so these stand in for the ROM's two functions.
const ERASE = romFunction("RE");
const PROGRAM = romFunction("RP");

function writeFlash(pc) {
  const [offset, second, third] = core.regs.r;
  if (pc === ERASE) {
    chip.flash.fill(0xff, offset, offset + second);
  } else {
    for (let n = 0; n < third; n++) chip.flash[offset + n] &= chip.readUint8(second + n);
  }
  core.regs.pc = core.regs.lr & ~1;
}

// What crosses the panel's wires, in order: moves of a pin, and runs of words.
let events = [];
const bus = chip.spi[busNumber];
const wordSent = clock.createAlarm(() => bus.completeTransmit(0));
bus.onTransmit = (word) => {
  const duration = (bus.dataBits * 1e9) / bus.clockFrequency;
  let run = events.at(-1);
  if (run?.bits !== bus.dataBits) {
    run = { bits: bus.dataBits, start: clock.nanos, words: [] };
    events.push(run);
  }
  run.words.push(word);
  run.end = clock.nanos + duration;
  wordSent.schedule(duration);
};
const LEVELS = { [GPIOPinState.Low]: false, [GPIOPinState.High]: true };
for (const [name, pin] of Object.entries(pins)) {
  chip.gpio[pin].addListener((state) => {
    events.push({ pin: name, level: LEVELS[state] ?? null, start: clock.nanos });
  });
}

let output = [];
const typed = [];
const serial = usb && new USBCDC(chip.usbCtrl);
if (serial) serial.onSerialData = (bytes) => output.push(...bytes);

function run(ms) {
  while (typed.length && !serial.txFIFO.full) serial.sendSerialByte(typed.shift());
  let running = true;
  clock.createAlarm(() => (running = false)).schedule(ms * 1e6);
  while (running) {
    if (processor.isAsleep()) {
      clock.tick(clock.nanosToNextAlarm);
      continue;
    }
    const pc = core.regs.pc & ~1;
    if (pc === ERASE || pc === PROGRAM) writeFlash(pc);
    clock.tick(processor.execute() * NS_PER_CYCLE);
  }
  for (const event of events) {
    if (event.words) event.words = Buffer.from(Uint16Array.from(event.words).buffer).toString("hex");
  }
  const reply = { events, output };
  [events, output] = [[], []];
  return reply;
}

const requests = {
  run,
  type: (hex) => typed.push(...Buffer.from(hex, "hex")),
  drive: (pin, level) => chip.gpio[pin].setInputValue(level) ?? null,
  flash: (offset, size) => Buffer.from(chip.flash.buffer, offset, size).toString("hex"),
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, ...values] = JSON.parse(line);
  console.log(JSON.stringify(requests[name](...values)));
});
