"""Words and numbers on the canvas, in our own font.

The build has already broken each entry into lines and measured them. An entry is its number of
lines and then, for each line, its width, its length and its characters.

The font is halfwords: for each character from the space on, where its columns start, and then
the columns, each with its top pixel in the lowest bit.
"""

import micropython

from firmware.graphics import assets
from firmware.graphics.assets import cache
from firmware.graphics.canvas import BOTTOM, LEFT, RIGHT, STRIDE, TOP, band, clip, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.names import Object

LINE = 16
FIRST_CHARACTER = 32
DIGIT_WIDTH = 8

# How many halves of its width a line reaches to the left of `x`.
FROM_LEFT = 0
CENTRED = 1
FROM_RIGHT = 2

_font = assets.read(assets.FONT)
_digits = b"0123456789"


def write(words: int, x: int, y: int, colour: int, align: int = FROM_LEFT, big: int = 0) -> int:
    """Write an entry with its top at `y`, doubled if `big`. Returns its last line's width."""
    if y >= clip[BOTTOM]:
        return 0
    at = assets.load(words)
    width = 0
    for _ in range(cache[at]):
        width, length = cache[at + 1] << big, cache[at + 2]
        _line(cache, at + 3, length, x - (width * align >> 1), y, colour, big)
        at += 2 + length
        y += LINE << big
    return width


def height(words: int) -> int:
    return cache[assets.load(words)] * LINE


def number(value: int, x: int, y: int, colour: int, align: int = FROM_LEFT, big: int = 0) -> int:
    """Write a whole number of 0 or more. Returns its width."""
    step = DIGIT_WIDTH << big
    width = step
    unit = 1
    while unit * 10 <= value:
        unit *= 10
        width += step
    x -= width * align >> 1
    while unit:
        _line(_digits, value // unit % 10, 1, x, y, colour, big)
        x += step
        unit //= 10
    return width


def fraction(part: int, whole: int, x: int, y: int, colour: int) -> None:
    """Write "3/8" with its stroke at `x`."""
    number(part, x - 1, y, colour, FROM_RIGHT)
    plain(b"/", x, y, colour)
    number(whole, x + 8, y, colour)


def plain(letters: bytes, x: int, y: int, colour: int) -> None:
    """Write ASCII that is in no language, such as a button's label."""
    _line(letters, 0, len(letters), x, y, colour, 0)


@micropython.viper
def _line(letters: Object, at: int, length: int, x: int, y: int, colour: int, big: int) -> None:
    edges = ptr8(clip)
    top = edges[TOP] - y
    bottom = edges[BOTTOM] - y
    if bottom <= 0 or top >= LINE << big:
        return
    if top < 0:
        top = 0
    target = ptr8(band)
    area = ptr8(place)
    stride = area[STRIDE]
    first_row = (y + top - area[TOP]) * stride - (area[LEFT] >> 1)
    font = ptr16(_font)
    codes = ptr8(letters)
    end = at + length
    while at < end and x < edges[RIGHT]:
        glyph = codes[at] - FIRST_CHARACTER
        column = font[glyph] << big
        last = font[glyph + 1] << big
        while column < last:
            if x >= edges[LEFT] and x < edges[RIGHT]:
                keep = 0x0F
                ink = colour << 4
                if x & 1:
                    keep = 0xF0
                    ink = colour
                byte = first_row + (x >> 1)
                row = top
                bits = font[column >> big] >> (row >> big)
                while bits and row < bottom:
                    if bits & 1:
                        target[byte] = target[byte] & keep | ink
                    byte += stride
                    row += 1
                    if not row & big:
                        bits >>= 1
            column += 1
            x += 1
        x += 1 << big
        at += 1
