"""For `play --chip`: the real UF2 on the emulated RP2040, used as `Simulated` is."""

import sys
import time
from pathlib import Path

from host_tools import uf2
from host_tools.boards import Board
from host_tools.build import build
from host_tools.emulator import Chip, ChipError
from host_tools.panel import Panel
from host_tools.paths import CRASH_LOG
from host_tools.simulator import saves

SLICE_MS = 1
BUSY_SECONDS = 0.04  # the longest that the window waits for the chip


class Emulated:
    def __init__(self, board: Board, folder: Path, machine: Path | None) -> None:
        self._board, self._machine = board, machine
        self._folder = saves.Folder(folder)
        self.has_crashed = False
        self._switch_on()

    def _switch_on(self) -> None:
        image = uf2.make(build(self._board, self._machine) | self._folder.files)
        self.chip = Chip(self._board, image)
        self.error = ""
        self._faults_told = 0

    @property
    def panel(self) -> Panel:
        return self.chip.panel

    @property
    def brightness(self) -> float:
        return self.chip.backlight

    @property
    def tone(self) -> int:
        return self.chip.tones[-1][1] if self.chip.tones and not self.error else 0

    def set_button(self, action: str, is_down: bool) -> None:
        (self.chip.hold if is_down else self.chip.release)(action)

    def point(self, what: str, *values: int | str) -> bool:
        return False

    def run(self, ms: int) -> float:
        if self.error:
            return ms
        chip = self.chip
        start, give_up = chip.now_ms, time.monotonic() + BUSY_SECONDS
        try:
            while chip.now_ms - start < ms and time.monotonic() < give_up:
                chip.run(SLICE_MS)
        except ChipError as error:
            self.error, self.has_crashed = f"The emulated chip stopped: {error}", True
        chip.bursts.clear()  # nobody reads this log, which grows with each frame
        for fault in chip.faults[self._faults_told :]:
            print(f"pocketgames: a real panel would object: {fault}", file=sys.stderr)
        self._faults_told = len(chip.faults)
        if chip.flash_writes and chip.flash_writes[-1].end_ms <= chip.now_ms:
            chip.flash_writes.clear()
            self._keep_saves()
        return chip.now_ms - start

    def rebuild(self, in_place: bool) -> str:
        self._switch_on()
        return "Reloaded, as after a deploy. The title offers the saved game."

    def _keep_saves(self) -> None:
        log_before = self._folder.files.get(CRASH_LOG)
        self._folder.update(self.chip.files())
        log = self._folder.files.get(CRASH_LOG)
        if log and log != log_before:  # the chip shows its own crash screen, and runs on
            self.has_crashed = True
            print(log.decode(errors="replace"), file=sys.stderr)
