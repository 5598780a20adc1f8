"""Which sprite shows a gum, a symbol or a number, at each size.

The sheets follow the rules' own numbering; a test compares the names of their frames with it.
"""

from firmware.names import sprite
from firmware.ui.scene import NO_PICTURE
from shared_rules.gumgum import layout as at

# Sizes.
SMALL = 0  # in a stack, or as a mark
USUAL = 1  # as it lies in the machine
LARGE = 2

_GUMS = (sprite("gumgum.gum_small"), sprite("gumgum.gum"), sprite("gumgum.gum_large"))
_PARTS = (sprite("gumgum.mark.gear"), sprite("gumgum.symbol"), sprite("gumgum.symbol_large"))
_CHECKS = (sprite("gumgum.check_mark"), sprite("gumgum.check"), sprite("gumgum.check_large"))
_NUMBERS = (sprite("gumgum.slider.one"), sprite("gumgum.number"), sprite("gumgum.number_large"))


def gum(kind: int, size: int = USUAL) -> int:
    return _GUMS[size] + kind - at.RED if at.RED <= kind <= at.LID else NO_PICTURE


def symbol(kind: int, size: int = USUAL) -> int:
    if kind >= at.CHECK:
        return pair(kind >> 3 & 7, kind & 7, size)
    return _PARTS[size] + kind - at.GEAR if at.GEAR <= kind <= at.SPINNER else NO_PICTURE


def pair(one: int, other: int, size: int = USUAL) -> int:
    """Two different colours."""
    lower, higher = min(one, other) - at.RED, max(one, other) - at.RED
    return _CHECKS[size] + higher * (higher - 1) // 2 + lower


def number(value: int, size: int = USUAL) -> int:
    return _NUMBERS[size] + value - 1


def under_gum(kind: int) -> int:
    """The large picture of what a lifted gum shows, which may be nothing."""
    return symbol(kind, LARGE) or sprite("gumgum.nothing")
