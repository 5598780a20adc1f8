"""What a board is, and whether the games can run on it."""

from dataclasses import dataclass

from host_tools.errors import UserError
from host_tools.uf2.image import OLDEST

MPY_FORMAT = (6, 3)  # what the pinned mpy-cross writes; native code needs both numbers to match

# Asked before anything else is sent, in words that any version, and CircuitPython, understands.
QUESTION = """\
import os, sys
i = sys.implementation
print((i.name, i.version[:3], getattr(i, '_machine', 0) or os.uname()[4], getattr(i, '_mpy', 0)))
"""

BOOTSEL = (
    "unplug the board, hold its BOOTSEL button while you plug it in again "
    "(PicoSystem: hold X while you switch on), and run `pocketgames deploy`. "
    "That installs MicroPython with the games, and erases the files on the board."
)


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def wrong_chip(name: str) -> UserError:
    return UserError(
        f"This board is {name}. The games need an RP2040, as on the first Raspberry Pi Pico. "
        "Nothing was written."
    )


@dataclass(frozen=True)
class Identity:
    name: str
    version: tuple[int, ...]
    machine: str
    mpy: int

    def __str__(self) -> str:
        name = "MicroPython" if self.name == "micropython" else self.name
        return f"{name} {dotted(self.version)} on {self.machine}"

    def check(self) -> None:
        """Refuse a board that could not run what we would write."""
        if "RP2040" not in self.machine.upper():
            raise wrong_chip(f"a {self.machine}")
        if self.name != "micropython":
            fault = "which is not MicroPython"
        elif self.version < OLDEST:
            fault = f"which is too old: the games need {dotted(OLDEST)} or later"
        elif (self.mpy & 0xFF, self.mpy >> 8 & 3) != MPY_FORMAT:
            fault = f"which does not load .mpy files of format {dotted(MPY_FORMAT)}"
        else:
            return
        raise UserError(
            f"This board runs {self}, {fault}. Nothing was written. To replace it, {BOOTSEL}"
        )
