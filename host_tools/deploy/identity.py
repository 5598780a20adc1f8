"""What a board is, and whether the games can run on it."""

from dataclasses import dataclass

from host_tools.errors import UserError
from host_tools.uf2 import picos
from host_tools.uf2.image import dotted

MPY_FORMAT = (6, 3)  # what the pinned mpy-cross writes; native code needs both numbers to match
RISC_V = 11  # the processor, as `sys.implementation._mpy` numbers them

# In words that any version, and CircuitPython, understands.
QUESTION = """\
import os, sys
_i = sys.implementation
try:
    from network import WLAN as _radio
except ImportError:
    _radio = None
_machine = getattr(_i, '_machine', 0) or os.uname()[4]
sys.stdout.write(repr((_i.name, _i.version[:3], _machine, getattr(_i, '_mpy', 0), bool(_radio))))
"""

BOOTSEL = (
    "unplug the board, hold its BOOTSEL button while you plug it in again "
    "(PicoSystem: hold X while you switch on), and run `pocketgames deploy`. "
    "That installs MicroPython with the games, and erases the files on the board."
)


@dataclass(frozen=True)
class Identity:
    name: str
    version: tuple[int, ...]
    machine: str
    mpy: int
    has_radio: bool = False

    def __str__(self) -> str:
        name = "MicroPython" if self.name == "micropython" else self.name
        return f"{name} {dotted(self.version)} on {self.machine}"

    @property
    def chip(self) -> picos.Chip:
        for chip in picos.CHIPS:
            if chip.name in self.machine.upper():
                return chip
        raise UserError(
            f"This board is a {self.machine}. The games need an RP2040 or an RP2350, "
            "as on a Raspberry Pi Pico or Pico 2. Nothing was written."
        )

    @property
    def pico(self) -> picos.Pico:
        """The Pico that its MicroPython was made for, or is most like."""
        return picos.matching(self.chip, self.has_radio)

    def check(self) -> None:
        """Refuse a board that could not run what we would write."""
        oldest = self.chip.oldest
        if self.name != "micropython":
            fault = "which is not MicroPython"
        elif "RISCV" in self.machine or self.mpy >> 10 & 0xF == RISC_V:
            fault = "which is the RISC-V build: the games need the Arm build"
        elif self.version < oldest:
            fault = f"which is too old: the games need {dotted(oldest)} or later"
        elif (self.mpy & 0xFF, self.mpy >> 8 & 3) != MPY_FORMAT:
            fault = f"which does not load .mpy files of format {dotted(MPY_FORMAT)}"
        else:
            return
        raise UserError(
            f"This board runs {self}, {fault}. Nothing was written.\n"
            "- To keep its files, hold its BOOTSEL button while you plug it in, drag "
            f"{self.pico.release.file} from micropython.org onto its drive, and deploy again. "
            "Another maker's board needs its own MicroPython.\n"
            "- Or run `pocketgames deploy` in BOOTSEL mode, which does it all but erases them."
            if self.name == "micropython"
            else f"This board runs {self}, {fault}. Nothing was written. To replace it, {BOOTSEL}"
        )
