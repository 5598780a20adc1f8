"""What a board is, and whether the games can run on it."""

from typing import NamedTuple

from host_tools.errors import UserError
from host_tools.uf2 import picos
from host_tools.uf2.image import dotted

MPY_FORMAT = (6, 3)  # what the pinned mpy-cross writes; native code needs both numbers to match
RISC_V = 11  # the processor, as `sys.implementation._mpy` numbers them
PROVEN_HEAP = 205_440 - 20 * 1024  # a Pico W's, less what the survival tests withhold

# A line for each field of Identity, in words that any version, and CircuitPython, understands.
QUESTION = """\
import gc, os, sys
_i = sys.implementation
try: from network import WLAN as _radio
except ImportError: _radio = None
for _x in (_i.name, _i.version[:3], getattr(_i, '_machine', 0) or os.uname()[4],
  getattr(_i, '_mpy', 0), bool(_radio), gc.mem_alloc() + gc.mem_free()):
 sys.stdout.write(repr(_x) + '\\n')
"""

BOOTSEL = (
    "unplug the board, hold its BOOTSEL button while you plug it in again "
    "(PicoSystem: hold X while you switch on), and run `pocketgames deploy`. "
    "That installs MicroPython with the games, and erases the files on the board."
)


class Identity(NamedTuple):
    name: str
    version: tuple[int, ...]
    machine: str
    mpy: int
    has_radio: bool
    heap: int

    def __str__(self) -> str:
        name = "MicroPython" if self.name == "micropython" else self.name
        return f"{name} {dotted(self.version)} on {self.machine}"

    @property
    def pico(self) -> picos.Pico:
        """The Pico that its MicroPython was made for, or is most like."""
        for chip in picos.CHIPS:
            if chip.name in self.machine.upper():
                return picos.matching(chip, self.has_radio)
        raise UserError(
            f"This board is a {self.machine}. The games need an RP2040 or an RP2350, "
            "as on a Raspberry Pi Pico or Pico 2. Nothing was written."
        )

    def check(self) -> None:
        """Refuse a board that could not run what we would write."""
        oldest, cure = self.pico.chip.oldest, self._cure()
        if self.name != "micropython":
            fault, cure = "is not MicroPython", f"To replace it, {BOOTSEL}"
        elif "RISCV" in self.machine or self.mpy >> 10 & 0xF == RISC_V:
            fault = "is the RISC-V build: the games need the Arm build"
        elif self.version < oldest:
            fault = f"is too old: the games need {dotted(oldest)} or later"
        elif (self.mpy & 0xFF, self.mpy >> 8 & 3) != MPY_FORMAT:
            fault = f"does not load .mpy files of format {dotted(MPY_FORMAT)}"
        else:
            return
        raise UserError(f"This board runs {self}, which {fault}. Nothing was written.\n{cure}")

    def heap_warning(self) -> str | None:
        if self.heap >= PROVEN_HEAP:
            return None
        return (
            f"This MicroPython leaves {self.heap:,} bytes of heap, and the games are proven with "
            f"{PROVEN_HEAP:,}. They may run out of memory.\n{self._cure()}"
        )

    def _cure(self) -> str:
        # An RP2350's UF2 has a block for erratum E10, which version A2 writes to the flash's end.
        files = "keeps the files if they lie where that MicroPython expects them"
        if self.pico.chip == picos.RP2350:
            files = "can damage the files: an RP2350 of version A2 overwrites their last 4 KB"
        return (
            "To change MicroPython, first run `pocketgames saves backup` and copy any files of "
            f"your own. Then {BOOTSEL} `pocketgames saves restore` brings the saves back.\n"
            f"Dragging {self.pico.release.file} from micropython.org onto the drive instead "
            f"{files}. Another maker's board may need its own MicroPython."
        )
