"""Words and numbers on the canvas, in our own font.

All letters are UTF-8. The build has already broken each text into lines and measured them. A text
is its number of lines and then, for each line, its width, its length and its letters. A line with
blanks for a name or a number is filled in and measured here. A text with plural forms is
HAS_FORMS, the size of one form (2 bytes), and then each form as a text.

The texts are dealt in turn into GROUPS assets, so that the heap need not know where each one lies.
A group begins with the start of each of its texts (2 bytes). The asset after the groups gives the
plural form of each number under 200.

The font's first asset lists its pages of 64 characters, which follow it. A page is halfwords: where
each character's columns start, and then the columns, each with its top pixel in the lowest bit.
"""

import micropython

from firmware.graphics.assets import FONT, cache, first_words, where
from firmware.graphics.canvas import BOTTOM, LEFT, RIGHT, STRIDE, TOP, band, clip, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.names import Object

LINE = 16
DIGIT_WIDTH = 8
UNKNOWN = 63  # "?", for a character that the font lacks
ONLY_MEASURE = -1  # in place of a colour
FAR_RIGHT = 0x7FFF

FIRST_TEXT = 4096
GROUP_BITS = 6
GROUPS = 1 << GROUP_BITS
HAS_FORMS = 0  # in place of the number of lines

# In a text's lines.
HAS_BLANKS = 255  # in place of the width
WHO = 1
NUMBER = 2
FILLED_SIZE = 144

# How many halves of its width a line reaches to the left of `x`.
FROM_LEFT = 0
CENTRED = 1
FROM_RIGHT = 2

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
    """Write a text with its top at `y`, doubled if `big`. Returns its last line's width.

    `who` and `n` fill its blanks, and `n` picks its plural form.
    """
    if y >= clip[BOTTOM]:
        return 0
    at = find(words, n)
    width = 0
    for _ in range(cache[at]):
        width, length = cache[at + 1], cache[at + 2]
        if width == HAS_BLANKS:
            filled = _fill_in(at + 3, length, who, n)
            width = _line(_filled, 0, filled, 0, 0, ONLY_MEASURE, big)
            _line(_filled, 0, filled, x - (width * align >> 1), y, colour, big)
        else:
            width <<= big
            _line(cache, at + 3, length, x - (width * align >> 1), y, colour, big)
        at += 2 + length
        y += LINE << big
    return width


def height(words: int, n: int = 0) -> int:
    return cache[find(words, n)] * LINE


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
    """Write what is in no language: a name, or what `letters_of` gave."""
    if align:
        x -= (width_of(letters) << big) * align >> 1
    _line(letters, 0, len(letters), x, y, colour, big)


def width_of(letters: bytes) -> int:
    return _line(letters, 0, len(letters), 0, 0, ONLY_MEASURE, 0)


def letters_of(words: int) -> bytes:
    """A text's first line in the present language, to stand for {who} in another."""
    at = find(words, 0)
    return bytes(cache[at + 3 : at + 3 + cache[at + 2]])


@micropython.viper
def find(words: int, n: int) -> int:
    """Where in `cache` the text lies, in its form for the number `n`."""
    data = ptr8(cache)
    places = ptr32(where)
    first = int(first_words)
    group = places[first + (words & GROUPS - 1)]
    at = group + ptr16(cache)[(group >> 1) + (words - FIRST_TEXT >> GROUP_BITS)]
    if data[at] == HAS_FORMS:
        form = data[places[first + GROUPS] + (n if n < 100 else 100 + n % 100)]
        at += 3 + form * (data[at + 1] | data[at + 2] << 8)
    return at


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
def _line(letters: Object, at: int, length: int, x: int, y: int, colour: int, big: int) -> int:
    """Draw the letters. Or, with ONLY_MEASURE, return where they end."""
    edges = ptr8(clip)
    top = edges[TOP] - y if edges[TOP] > y else 0
    bottom = edges[BOTTOM] - y
    left, right = edges[LEFT], edges[RIGHT]
    if colour == ONLY_MEASURE:
        left = right = FAR_RIGHT
    elif bottom <= 0 or top >= LINE << big:
        return 0
    target = ptr8(band)
    area = ptr8(place)
    stride = area[STRIDE]
    first_row = (y + top - area[TOP]) * stride - (area[LEFT] >> 1)
    font = ptr16(cache)
    places = ptr32(where)
    pages = places[FONT] >> 1
    codes = ptr8(letters)
    end = at + length
    code = due = 0  # a character, and how many more bytes it has
    while at < end and x < right:
        byte = codes[at]
        at += 1
        if byte & 0xC0 == 0x80:
            code = code << 6 | byte & 0x3F
            due -= 1
        else:
            due = 0 if byte < 0x80 else 1 if byte < 0xE0 else 2 if byte < 0xF0 else 3
            code = byte & 0x7F >> due
        if due:
            continue
        page = 0
        while font[pages + page] < code >> 6:
            page += 1
        start = places[FONT + 1 + page] >> 1
        glyph = start + (code & 63)
        if font[pages + page] != code >> 6 or font[glyph] == font[glyph + 1]:
            start = places[FONT + 1] >> 1
            glyph = start + UNKNOWN
        column = start + font[glyph] << big
        last = start + font[glyph + 1] << big
        if x < left:
            hidden = last - column if last - column < left - x else left - x
            column += hidden
            x += hidden
        while column < last and x < right:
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
    return x - (1 << big) if x else 0
