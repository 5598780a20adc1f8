"""The peak of the live heap, found without disturbing the program.

Before each allocation that could set a new peak, the RAM is copied to a second chip, and
MicroPython's own collector runs there.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.rp2040 import RP2040

from host_tools.bench.inspector import Inspector
from host_tools.bench.runtime import AREA_POOL, AREA_TABLE_SIZE, BLOCK
from host_tools.emulator import ChipError
from host_tools.emulator.chip import RAM_START, Silence
from host_tools.emulator.processor import Processor
from host_tools.emulator.wire import MS
from host_tools.uf2.blocks import FLASH_START

TOLERANCE = 128  # the peak may be this much higher than measured

_RETURN_OFFSET = 0xFF_0000  # unused flash, where the collector returns to a breakpoint
_BREAKPOINT = b"\x00\xbe"
_HEAD = 1  # in the heap's table, where 0 is a free block


class HeapMeter:
    def __init__(self, inspector: Inspector) -> None:
        self.peak = 0
        self.peak_stack: list[str] = []
        self.peak_owners: Counter[str] = Counter()  # who allocated what was live then
        self._inspector = inspector
        self._bound = len(inspector.chip.mcu.sram)  # the live heap cannot be larger than this
        self._copy = RP2040()
        self._copy.logger = Silence()
        self._copy.load_bootrom(BOOTROM_B1)
        self._copy.flash[:] = inspector.chip.mcu.flash
        self._copy.flash[_RETURN_OFFSET : _RETURN_OFFSET + 2] = _BREAKPOINT
        self._processor = Processor(self._copy, fast=True, flash_cache=False)
        self._copy.on_break = lambda _: self._processor.stop()
        self._owners: dict[int, str] = {}
        self._asking = "MicroPython itself"
        self._heads: NDArray[np.bool_] | None = None
        self._importing = ((0, 0), "")
        self._track_owners = False

    def live(self) -> int:
        """How many bytes a collection would keep now. Ask while the chip sleeps."""
        return int(np.count_nonzero(self._collect_on_copy())) * BLOCK

    def largest_gap(self) -> int:
        """The most bytes that could be asked for at once. Ask while the chip sleeps."""
        used = np.flatnonzero(np.r_[1, self._collect_on_copy(), 1])
        return int(np.diff(used).max() - 1) * BLOCK

    def follow(self, track_owners: bool = False) -> None:
        """From now on, keep `peak` up to date."""
        inspector = self._inspector
        self._track_owners = track_owners
        inspector.chip.watch(inspector.runtime.allocate, self._allocates)
        if track_owners:
            inspector.chip.watch(inspector.runtime.import_module, self._imports)

    def restart(self) -> None:
        """Forget the peak so far."""
        self.peak = 0

    def _allocates(self) -> None:
        inspector = self._inspector
        if inspector.is_heap_locked():
            return
        if self._track_owners:
            self._note_owner()
        wanted = -(-inspector.argument(0) // BLOCK) * BLOCK
        self._bound += wanted
        if self._bound <= self.peak + TOLERANCE:
            return
        live = self._collect_on_copy()
        self._bound = int(np.count_nonzero(live)) * BLOCK + wanted
        if self._bound > self.peak:
            self.peak, self.peak_stack = self._bound, inspector.stack()
            if self._track_owners:
                self._note_peak_owners(live, wanted)

    def _collect_on_copy(self) -> NDArray[np.uint8]:
        mcu, core = self._inspector.chip.mcu, self._copy.core
        self._copy.sram[:] = mcu.sram
        for register in range(14):
            core.registers[register] = mcu.core.registers[register]
        core.lr = FLASH_START + _RETURN_OFFSET + 1
        core.pc = self._inspector.runtime.collect & ~1
        self._processor.run(200 * MS)
        if core.pc != FLASH_START + _RETURN_OFFSET + 2:
            raise ChipError("the collector did not finish on the copy of the heap")
        return self._blocks(self._copy.sram)

    def _blocks(self, ram: memoryview | bytearray) -> NDArray[np.uint8]:
        area, word = self._inspector.runtime.heap_area, self._inspector.word
        table = np.frombuffer(ram, np.uint8, word(area + AREA_TABLE_SIZE), word(area) - RAM_START)
        return np.ravel(table[:, None] >> np.arange(0, 8, 2, dtype=np.uint8) & np.uint8(3))

    def _imports(self) -> None:
        inspector = self._inspector
        name = inspector.text(inspector.word(inspector.argument(1)))
        self._importing = (inspector.place(), name)

    def _note_owner(self) -> None:
        """Whatever is new in the heap belongs to whoever asked last."""
        heads = self._blocks(self._inspector.chip.mcu.sram) == _HEAD
        fresh = heads if self._heads is None else heads & ~self._heads
        self._owners.update(dict.fromkeys(np.flatnonzero(fresh).tolist(), self._asking))
        self._heads = heads
        place, module = self._importing
        if place == self._inspector.place():
            self._asking = f"code of {module}"
        else:
            self._asking = (self._inspector.stack(1) or ["MicroPython"])[0].split()[0]

    def _note_peak_owners(self, live: NDArray[np.uint8], wanted: int) -> None:
        heads = np.flatnonzero(live == _HEAD)
        sizes = np.add.reduceat((live != 0) * BLOCK, heads).tolist() if len(heads) else []
        pool = self._inspector.word(self._inspector.runtime.heap_area + AREA_POOL)
        names = np.array([at for at in self._inspector.name_storage() if at >= pool], np.int64)
        for index in np.unique(np.searchsorted(heads, (names - pool) // BLOCK, "right")):
            self._owners[int(heads[index - 1])] = "interned names"
        self.peak_owners = Counter({self._asking: wanted})
        for head, size in zip(heads.tolist(), sizes, strict=True):
            self.peak_owners[self._owners.get(head, "unknown")] += size
