"""Words and numbers on the canvas, in our own font.

The build has already broken each entry into lines and measured them. An entry is its number of
lines and then, for each line, its width, its length and its characters. A line with blanks for a
name or a number is filled in and measured here.

The font is halfwords: for each character from the space on, where its columns start, and then
the columns, each with its top pixel in the lowest bit.
"""

import micropython

from firmware.graphics import assets
from firmware.graphics.assets import cache, where
from firmware.graphics.canvas import BOTTOM, LEFT, RIGHT, STRIDE, TOP, band, clip, place
from firmware.names import alphabet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.names import Object

LINE = 16
FIRST_CHARACTER = 32
DIGIT_WIDTH = 8

# In an entry's lines.
HAS_BLANKS = 255  # in place of the width
WHO = 1
NUMBER = 2
FILLED_SIZE = 112

# How many halves of its width a line reaches to the left of `x`.
FROM_LEFT = 0
CENTRED = 1
FROM_RIGHT = 2

_font = assets.view(assets.FONT)
_digits = b"0123456789"
_filled = bytearray(FILLED_SIZE)


def write(
    words: int,
    x: int,
    y: int,
    colour: int,
    align: int = FROM_LEFT,
    big: int = 0,
    who: bytes = b"",
    n: int = 0,
) -> int:
    """Write an entry with its top at `y`, doubled if `big`. Returns its last line's width.

    `who` and `n` fill its blanks.
    """
    if y >= clip[BOTTOM]:
        return 0
    at = where[words]
    width = 0
    for _ in range(cache[at]):
        width, length = cache[at + 1], cache[at + 2]
        if width == HAS_BLANKS:
            filled = _fill_in(at + 3, length, who, n)
            width = _measure(_filled, filled) << big
            _line(_filled, 0, filled, x - (width * align >> 1), y, colour, big)
        else:
            width <<= big
            _line(cache, at + 3, length, x - (width * align >> 1), y, colour, big)
        at += 2 + length
        y += LINE << big
    return width


def height(words: int) -> int:
    return cache[where[words]] * LINE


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


def plain(
    letters: bytes, x: int, y: int, colour: int, align: int = FROM_LEFT, big: int = 0
) -> None:
    """Write what is in no language: ASCII, or what `encode` or `letters_of` gave."""
    if align:
        x -= (width_of(letters) << big) * align >> 1
    _line(letters, 0, len(letters), x, y, colour, big)


def width_of(letters: bytes) -> int:
    return _measure(letters, len(letters))


def encode(name: str) -> bytes:
    """A name in the font's codes, which a later font may change: store the name, not these."""
    known = alphabet()
    return bytes(FIRST_CHARACTER + known.index(one if one in known else "?") for one in name)


def letters_of(words: int) -> bytes:
    """An entry's first line in the present language, to stand for {who} in another."""
    at = where[words]
    return bytes(cache[at + 3 : at + 3 + cache[at + 2]])


@micropython.viper
def _fill_in(at: int, length: int, who: Object, n: int) -> int:
    """Copy a line from the cache to `_filled`, and return its new length."""
    source = ptr8(cache)
    target = ptr8(_filled)
    name_length = int(len(who))  # noqa: RUF046 (viper's cast)
    to = 0
    end = at + length
    while at < end and to + name_length + 10 < FILLED_SIZE:
        code = source[at]
        at += 1
        if code == WHO:
            for index in range(name_length):
                target[to] = ptr8(who)[index]
                to += 1
        elif code == NUMBER:
            unit = 1
            while unit <= n // 10:
                unit *= 10
            while unit:
                target[to] = ptr8(_digits)[n // unit % 10]
                to += 1
                unit //= 10
        else:
            target[to] = code
            to += 1
    return to


@micropython.viper
def _measure(letters: Object, length: int) -> int:
    font = ptr16(_font)
    codes = ptr8(letters)
    width = 0
    for at in range(length):
        glyph = codes[at] - FIRST_CHARACTER
        width += font[glyph + 1] - font[glyph] + 1
    return width - 1 if width else 0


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
