"""The handheld's own program on the computer, with stand-ins for what the chip provides."""

from host_tools.simulator.handheld import Handheld

__all__ = ["Handheld"]
