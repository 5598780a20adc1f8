// Six faults of rp2350js 2.0.1 that MicroPython runs into, mended from outside.
"use strict";

const SIO_OUTPUT = 0xd0000010;
const TO_OUTPUT_ENABLE = 0x20;
const [PUT, SET, CLEAR, TOGGLE] = [0, 8, 16, 24]; // offsets from either

// It decodes the GPIO coprocessor's instructions wrongly, so that no pin ever moves.
function mendGpio(coprocessors, chip) {
  const { coprocessorExecute } = coprocessors;
  coprocessors.coprocessorExecute = (core, first, second) => {
    if (second & 0xf00) return coprocessorExecute(core, first, second);
    const value = core.regs.r[second >> 12];
    const register = SIO_OUTPUT + (second & 4 ? TO_OUTPUT_ENABLE : 0);
    const isMcrr = (first & 0xfff0) === 0xec40;
    const operation = isMcrr ? (second >> 4) & 15 : (first >> 5) & 7;
    const writesLowPins = !(first & 0x10) && !(second & 11);
    if (isMcrr && operation === 4) {
      chip.writeUint32(register + (core.regs.r[first & 15] & 1 ? SET : CLEAR), 1 << value);
    } else if (writesLowPins && operation < 4) {
      chip.writeUint32(register + [PUT, TOGGLE, SET, CLEAR][operation], value);
    } else {
      throw new Error(`GPIO instruction ${first.toString(16)} ${second.toString(16)} is missing`);
    }
    return 1;
  };
}

// It miscounts the registers of the pins' interrupts, so that no button is ever heard.
function mendPinInterrupts(chip) {
  const [FIRST, RAW, ENABLE, STATUS, GROUP_SIZE] = [0x230, 0, 1, 3, 0x18];
  const io = chip.findPeripheral(0x40028000);
  const [read, write] = [io.readUint32.bind(io), io.writeUint32.bind(io)];
  const locate = (offset) => {
    const firstPin = ((offset - FIRST) % GROUP_SIZE) * 2; // eight pins to a word
    return [Math.floor((offset - FIRST) / GROUP_SIZE), chip.gpio.slice(firstPin, firstPin + 8)];
  };
  io.readUint32 = (offset) => {
    const [group, pins] = locate(offset);
    const field = {
      [RAW]: (pin) => pin.irqStatus,
      [ENABLE]: (pin) => pin.irqEnableMask,
      [STATUS]: (pin) => pin.irqStatus & pin.irqEnableMask,
    }[group];
    return field ? pins.reduce((word, pin, n) => word | (field(pin) << (4 * n)), 0) : read(offset);
  };
  io.writeUint32 = (offset, value) => {
    const [group, pins] = locate(offset);
    if (group !== RAW && group !== ENABLE) return write(offset, value);
    for (const [n, pin] of pins.entries()) {
      if (group === RAW) pin.updateIRQValue((io.rawWriteValue >> (4 * n)) & 15);
      else pin.irqEnableMask = (value >> (4 * n)) & 15;
    }
    chip.updateIOInterrupt();
  };
}

// It cannot restart the second core, whose answer MicroPython waits for at a soft reset.
function mendSecondCore(chip) {
  const [FORCE_OFF, SECOND_CORE, FIFO_WRITE] = [4, 1 << 24, 0x54];
  const power = chip.findPeripheral(0x40018000);
  const write = power.writeUint32.bind(power);
  power.writeUint32 = (offset, value) => {
    if (offset !== FORCE_OFF) return write(offset, value);
    if (power.frceOff & ~value & SECOND_CORE) chip.sio.writeUint32(FIFO_WRITE, 0, 1);
    power.frceOff = value;
  };
}

// Its VLDR and VSTR garble a 64-bit integer, which leaks the timer's alarms until none is left.
function mendWideMoves(fpu, chip, core) {
  const { fpuExecute } = fpu;
  const words = new Uint32Array(core.regs.s.buffer);
  fpu.fpuExecute = (_, first, second) => {
    if ((first & 0xff60) !== 0xed00 || !(second & 0x100)) return fpuExecute(core, first, second);
    const address = (core.regs.r[first & 15] & ~3) + (second & 255) * (first & 0x80 ? 4 : -4);
    for (const half of [0, 1]) {
      const word = 2 * (second >> 12) + half;
      if (first & 0x10) words[word] = chip.readUint32(address + 4 * half);
      else chip.writeUint32(address + 4 * half, words[word]);
    }
    return 3;
  };
}

// A wide ADR does not round the program counter down, so that a `switch` jumps astray.
function mendAdr(chip, core, pc) {
  const opcode = chip.readUint16(pc) & 0xfbff;
  if ((opcode === 0xf20f || opcode === 0xf2af) && core.regs.pc === pc + 4) {
    core.regs.r[(chip.readUint16(pc + 2) >> 8) & 15] -= 2;
  }
}

exports.mend = (packageFolder, chip, core) => {
  const sources = `${packageFolder}/dist/cjs/cortex-m33`;
  mendGpio(require(`${sources}/coprocessor.js`), chip);
  mendPinInterrupts(chip);
  mendSecondCore(chip);
  mendWideMoves(require(`${sources}/execute-fpu.js`), chip, core);
  return {
    // An interrupt that comes while they are masked does not wake it, as `lightsleep` needs.
    isAsleep() {
      if (!core.waiting) return false;
      const { nvicPending, nvicEnabled } = core.ppb();
      core.waiting = !(nvicPending[0] & nvicEnabled[0] || nvicPending[1] & nvicEnabled[1]);
      return core.waiting;
    },
    // Returns the cycles.
    execute() {
      const pc = core.regs.pc & ~1;
      const cycles = core.executeInstruction();
      if (pc & 2) mendAdr(chip, core, pc);
      return cycles;
    },
  };
};
