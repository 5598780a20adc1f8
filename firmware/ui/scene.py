"""A list of props, painted in the order in which they were added.

A prop is a sprite, a block of colour or a text, and is known by its place in the list. Changing
one damages what it covered and covers, and allocates nothing; only adding one may. So the screens
need no drawing code of their own, and a small change costs little in a scene of 200 props.
"""

from array import array

import micropython

from firmware.graphics import text
from firmware.graphics.assets import cache, where
from firmware.graphics.canvas import (
    BOTTOM,
    LEFT,
    RIGHT,
    SPRITE_HEIGHT,
    SPRITE_STRIDE,
    TOP,
    clip,
    damage_between,
    fill,
    repeat,
    stretched,
)
from firmware.graphics.colours import PINK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.names import Object

# A prop's fields begin with its four edges, in the canvas's order.
KIND = 4
PICTURE = 5  # a sprite, words, or the value of a number
TINT = 6
FIELDS = 7
SIGN = 0x8000  # viper reads halfwords without it

# Kinds.
HIDDEN = 0
SPRITE = 1
TILES = 2
BLOCK = 3
STRETCHED = 4
PAINTED = 5
WORDS = 6
NUMBER = 7
LARGE_NUMBER = 8

NO_PICTURE = 0
NUMBER_WIDTH = 3 * text.DIGIT_WIDTH
PAGE_BITS = 5
PAGE = 1 << PAGE_BITS  # props in one array: a heap that has loaded a game has no large gap left


class Scene:
    def __init__(self) -> None:
        self.pages: list[array[int]] = []
        self.count = 0
        self.floor = 0  # props before this one lie under something that covers the screen
        self.who = b""  # these two fill the blanks of its words
        self.n = 0
        # What is not in the flash paints itself: a PAINTED prop's function is given its box.
        self.painters: dict[int, Callable[[int, int, int, int], None]] = {}

    def reserve(self, count: int = 1) -> int:
        """Add hidden props, to keep their place in the order. Gives the first."""
        first = self.count
        self.count += count
        while len(self.pages) * PAGE < self.count:
            self.pages.append(array("h", bytes(2 * FIELDS * PAGE)))
        return first

    def add(self, picture: int, x: int, y: int, tint: int = PINK) -> int:
        """Add a sprite by its centre."""
        prop = self.reserve()
        self.put(prop, picture, x, y, tint)
        return prop

    def add_block(self, x: int, y: int, width: int, height: int, colour: int) -> int:
        return self.add_tiles(NO_PICTURE, x, y, width, height, colour)

    def add_tiles(self, picture: int, x: int, y: int, width: int, height: int, tint: int) -> int:
        prop = self.reserve()
        self.shape(prop, TILES if picture else BLOCK, picture, x, y, width, height, tint)
        return prop

    def add_number(self, value: int, x: int, y: int, colour: int, large: bool = False) -> int:
        """Add a number of up to three digits by its centre."""
        prop = self.reserve()
        kind = LARGE_NUMBER if large else NUMBER
        width, height = NUMBER_WIDTH << large, text.LINE << large
        self.shape(prop, kind, value, x - width // 2, y - height // 2, width, height, colour)
        return prop

    def drop_from(self, first: int) -> None:
        """Remove a prop and all that were added after it."""
        for prop in range(first, self.count):
            self.hide(prop)
        self.count = first

    def put(self, prop: int, picture: int, x: int, y: int, tint: int = PINK) -> None:
        """Make a prop a sprite with this centre. NO_PICTURE hides it there."""
        fields, at = self.pages[prop // PAGE], prop % PAGE * FIELDS
        if fields[at + KIND] == SPRITE and fields[at + PICTURE] == picture:
            self.tint(prop, tint)
            self.move(prop, x, y)
        elif picture:
            at = where[picture]
            half, height = cache[at + SPRITE_STRIDE], cache[at + SPRITE_HEIGHT]
            self.shape(prop, SPRITE, picture, x - half, y - height // 2, 2 * half, height, tint)
        else:
            self.shape(prop, HIDDEN, NO_PICTURE, x, y, 0, 0, tint)

    def shape(
        self, prop: int, kind: int, picture: int, x: int, y: int, width: int, height: int, tint: int
    ) -> None:
        self._touch(prop)
        fields, at = self.pages[prop // PAGE], prop % PAGE * FIELDS
        fields[at + LEFT], fields[at + RIGHT] = x, x + width
        fields[at + TOP], fields[at + BOTTOM] = y, y + height
        fields[at + KIND], fields[at + PICTURE], fields[at + TINT] = kind, picture, tint
        self._touch(prop)

    def show(self, prop: int, picture: int) -> None:
        """Give a prop another sprite, or a number another value, in the same place."""
        fields, at = self.pages[prop // PAGE], prop % PAGE * FIELDS
        if fields[at + PICTURE] == picture:
            return
        if fields[at + KIND] >= NUMBER:
            fields[at + PICTURE] = picture
            self._touch(prop)
        else:
            self.put(prop, picture, self.x(prop), self.y(prop), fields[at + TINT])

    def stretch(self, prop: int, picture: int, x: int, y: int, width: int, height: int) -> None:
        """Make a prop a sprite of any size with this centre."""
        width &= ~3
        x, y = (x & ~1) - width // 2, y - height // 2
        fields, at = self.pages[prop // PAGE], prop % PAGE * FIELDS
        is_there = fields[at + LEFT] == x and fields[at + TOP] == y
        is_as_large = fields[at + RIGHT] == x + width and fields[at + BOTTOM] == y + height
        if not (is_there and is_as_large and fields[at + PICTURE] == picture):
            self.shape(prop, STRETCHED, picture, x, y, width, height, PINK)

    def hide(self, prop: int) -> None:
        self._touch(prop)
        fields, at = self.pages[prop // PAGE], prop % PAGE * FIELDS
        fields[at + KIND], fields[at + PICTURE] = HIDDEN, NO_PICTURE

    def tint(self, prop: int, colour: int) -> None:
        fields, at = self.pages[prop // PAGE], prop % PAGE * FIELDS
        if fields[at + TINT] != colour:
            fields[at + TINT] = colour
            self._touch(prop)

    def move(self, prop: int, x: int, y: int) -> None:
        """Move a prop's centre."""
        across, down = (x & ~1) - self.x(prop), y - self.y(prop)
        if across or down:
            fields, at = self.pages[prop // PAGE], prop % PAGE * FIELDS
            self._touch(prop)
            fields[at + LEFT] += across
            fields[at + RIGHT] += across
            fields[at + TOP] += down
            fields[at + BOTTOM] += down
            self._touch(prop)

    def x(self, prop: int) -> int:
        fields, at = self.pages[prop // PAGE], prop % PAGE * FIELDS
        return (fields[at + LEFT] + fields[at + RIGHT]) // 2

    def y(self, prop: int) -> int:
        fields, at = self.pages[prop // PAGE], prop % PAGE * FIELDS
        return (fields[at + TOP] + fields[at + BOTTOM]) // 2

    def _touch(self, prop: int) -> None:
        """It has few variables: a larger function's go on the heap, where finding room is slow."""
        fields, at = self.pages[prop // PAGE], prop % PAGE * FIELDS
        if fields[at + KIND] and prop >= self.floor:
            damage_between(fields[at], fields[at + TOP], fields[at + RIGHT], fields[at + BOTTOM])

    def paint(self) -> None:
        pages, count = self.pages, self.count
        prop = _paint_sprites(pages, self.floor, count)
        while prop >= 0:
            fields, at = pages[prop // PAGE], prop % PAGE * FIELDS
            kind, x, y = fields[at + KIND], fields[at + LEFT], fields[at + TOP]
            width, height = fields[at + RIGHT] - x, fields[at + BOTTOM] - y
            picture, tint = fields[at + PICTURE], fields[at + TINT]
            if kind == BLOCK:
                fill(x, y, width, height, tint)
            elif kind == STRETCHED:
                stretched(picture, x, y, width, height)
            elif kind == PAINTED:
                self.painters[prop](x, y, width, height)
            elif kind == WORDS:
                text.write(picture, x + width // 2, y, tint, text.CENTRED, 0, self.who, self.n)
            else:
                text.number(picture, x + width // 2, y, tint, text.CENTRED, kind - NUMBER)
            prop = _paint_sprites(pages, prop + 1, count)


@micropython.viper
def _paint_sprites(pages: Object, prop: int, count: int) -> int:
    """Paint from this prop on. Gives the first one in sight that is of another kind, or -1."""
    edges = ptr8(clip)
    places = ptr32(where)
    while prop < count:
        fields = ptr16(pages[prop >> PAGE_BITS])
        at = (prop & PAGE - 1) * FIELDS
        while at < PAGE * FIELDS:  # the props beyond `count` are all hidden
            bottom = fields[at + BOTTOM]
            if bottom > edges[TOP] and fields[at + KIND] and fields[at + RIGHT] > edges[LEFT]:
                x, y = (fields[at + LEFT] ^ SIGN) - SIGN, (fields[at + TOP] ^ SIGN) - SIGN
                if y < edges[BOTTOM] and x < edges[RIGHT]:
                    if fields[at + KIND] > TILES:
                        return prop
                    width, height = fields[at + RIGHT] - x & 0xFFFF, bottom - y & 0xFFFF
                    sprite = places[fields[at + PICTURE]]
                    repeat(cache, sprite, x, y, width, height, fields[at + TINT])
            at += FIELDS
            prop += 1
    return -1
