"""Which sprite shows a gum or a symbol. The sheets follow the rules' own numbering."""

from firmware.names import sprite
from firmware.ui.scene import NO_PICTURE
from shared_rules.gumgum import layout as at

# Add a gum, or a switch's number.
GUM = sprite("gumgum.gum") - at.RED
LARGE_GUM = sprite("gumgum.gum_large") - at.RED
NUMBER = sprite("gumgum.number") - 1
LARGE_NUMBER = sprite("gumgum.number_large") - 1

# Each of these sheets has NOTHING, the parts, and then the pairs of colours.
SYMBOL = sprite("gumgum.symbol")
LARGE_SYMBOL = sprite("gumgum.symbol_large")
MARK = sprite("gumgum.mark")


def of_gum(gum: int) -> int:
    return GUM + gum if at.RED <= gum <= at.LID else NO_PICTURE


def of_symbol(symbol: int, first: int = SYMBOL) -> int:
    if symbol < at.CHECK:
        return NO_PICTURE if symbol == at.UNSEEN else first + symbol
    lower, higher = sorted(divmod(symbol - at.CHECK, 8))
    return first + at.SPINNER + (higher - 1) * (higher - 2) // 2 + lower
