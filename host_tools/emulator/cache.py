"""The cache through which the RP2040 reads its flash. thumb.c does the same, on the same lines.

It holds 16 KB, in sets of two lines of 8 bytes, and replaces the line that was used longer ago.
A miss stalls the processor. Instructions and loads go through it; DMA and vector fetches do not.
"""

import ctypes
from typing import Any

from host_tools.uf2.blocks import FLASH_END, FLASH_START

SETS = 1024
LINE_SHIFT = 3
MISS_CYCLES = 50  # 400 ns, as measured on a real Pico

Lines = ctypes.c_uint32 * 2 * SETS  # each set's line numbers, the more recently used first

_FIRST_WIDE_OPCODE = 0xE800
_LOAD_SCALES = {0b01101: 4, 0b01111: 1, 0b10001: 2}  # LDR, LDRB and LDRH, by their first 5 bits


class FlashCache:
    def __init__(self, mcu: Any, lines: Any) -> None:
        self._mcu = mcu
        self._lines = lines

    def flush(self) -> None:
        ctypes.memset(self._lines, 0, ctypes.sizeof(self._lines))

    def fetch(self) -> int:
        """The cycles that the next instruction must wait. Unless that is 0, ask again."""
        pc = self._mcu.core.pc & ~1
        is_wide = self._mcu.read_uint16(pc) >= _FIRST_WIDE_OPCODE
        return self._read(pc) or (self._read(pc + 2) if is_wide else 0)

    def load(self) -> int:
        """The cycles that the next instruction will wait for what it loads."""
        core = self._mcu.core
        pc = core.pc & ~1
        return sum(map(self._read, _loaded_by(self._mcu.read_uint16(pc), pc, core.registers)))

    def _read(self, address: int) -> int:
        address &= 0xFFFF_FFFF
        if not FLASH_START <= address < FLASH_END:
            return 0
        line = address >> LINE_SHIFT
        ways = self._lines[line % SETS]
        recent, older = ways
        if line != recent:
            ways[:] = line, recent
        return 0 if line in (recent, older) else MISS_CYCLES


def _loaded_by(opcode: int, pc: int, registers: Any) -> list[int]:
    """The addresses that an instruction reads. The stack is left out: it is never in flash."""
    kind, base = opcode >> 11, registers[opcode >> 3 & 7]
    if kind in _LOAD_SCALES:
        return [base + (opcode >> 6 & 31) * _LOAD_SCALES[kind]]
    if 0x5600 <= opcode < 0x6000:  # a load with its offset in a register
        return [base + registers[opcode >> 6 & 7]]
    if kind == 0b01001:  # a literal
        return [(pc + 4 & ~3) + (opcode & 255) * 4]
    if kind == 0b11001:  # LDM
        return [registers[opcode >> 8 & 7] + 4 * n for n in range((opcode & 255).bit_count())]
    return []
