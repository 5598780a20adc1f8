"""Erasing and programming the flash, in place of the boot ROM's two functions that do it.

Each takes the time that is typical of the Pico's flash chip, so a power cut can land inside one.
"""

import dataclasses
import functools
import struct
from collections.abc import Callable
from typing import Any

from host_tools.emulator.processor import Processor
from host_tools.emulator.wire import MS
from host_tools.uf2.blocks import ERASED, PAGE, SECTOR

ERASE_MS = 45.0  # a sector
PROGRAM_MS = 0.4  # a page

_ROM_TABLE_POINTER = 0x14


@dataclasses.dataclass(frozen=True)
class FlashWrite:
    kind: str  # "erase" or "program"
    offset: int  # from the start of the flash
    size: int
    start_ms: float
    end_ms: float


class Flash:
    def __init__(self, mcu: Any, processor: Processor, begun: Callable[[FlashWrite], None]) -> None:
        self._mcu = mcu
        self._processor = processor
        self._begun = begun
        self._under_way: tuple[FlashWrite, bytes] | None = None
        self._done = mcu.clock.create_alarm(functools.partial(self._apply, 1.0))
        processor.watch(self._rom_function(b"RE"), self._erase)
        processor.watch(self._rom_function(b"RP"), self._program)

    def cut_power(self) -> None:
        """Leave a write that is under way done as far as it got."""
        if self._under_way:
            write = self._under_way[0]
            elapsed = max(self._mcu.clock.nanos / MS - write.start_ms, 0)
            self._apply(elapsed / (write.end_ms - write.start_ms))

    def _rom_function(self, code: bytes) -> int:
        rom = bytes(self._mcu.bootrom)
        (table,) = struct.unpack_from("<H", rom, _ROM_TABLE_POINTER)
        entries = (struct.unpack_from("<2sH", rom, at) for at in range(table, len(rom), 4))
        return next(address for name, address in entries if name == code)

    def _erase(self) -> None:
        registers = self._mcu.core.registers
        offset, size = registers[0], registers[1]
        self._begin("erase", offset, ERASED * size, size / SECTOR * ERASE_MS)

    def _program(self) -> None:
        mcu = self._mcu
        offset, source, size = (mcu.core.registers[n] for n in range(3))
        # Programming can only clear bits.
        result = bytes(mcu.read_uint8(source + n) & mcu.flash[offset + n] for n in range(size))
        self._begin("program", offset, result, size / PAGE * PROGRAM_MS)

    def _begin(self, kind: str, offset: int, result: bytes, duration_ms: float) -> None:
        core, now_ms = self._mcu.core, self._mcu.clock.nanos / MS
        core.pc = core.lr & ~1
        self._processor.empty_cache()  # as the caller goes on to do
        if result:
            write = FlashWrite(kind, offset, len(result), now_ms, now_ms + duration_ms)
            self._under_way = write, result
            self._processor.stalled = True
            self._done.schedule(round(duration_ms * MS))
            self._begun(write)

    def _apply(self, share: float) -> None:
        if self._under_way:
            write, result = self._under_way
            done = result[: int(len(result) * share)]
            self._mcu.flash[write.offset : write.offset + len(done)] = done
        self._under_way = None
        self._processor.stalled = False
