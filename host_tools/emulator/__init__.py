"""The official MicroPython on an emulated RP2040. `Chip` is the way in. Needs rp2040py."""

from host_tools.emulator.chip import Chip, ChipError

__all__ = ["Chip", "ChipError"]
