"""The one frame buffer, 4 bits a pixel, and what paints on it.

A screen never paints a change. It calls `damage`, and the main loop then calls its `draw` once
for each damaged rectangle, with everything clipped to that rectangle. Nothing here allocates.

Sprites lie on whole bytes: an odd `x` is rounded down.
"""

from array import array

import framebuf
import micropython

from firmware.graphics.assets import cache, load, where
from firmware.graphics.colours import PINK
from firmware.thumb import (
    BLIT_BYTES,
    BLIT_FLIP,
    BLIT_ROWS,
    BLIT_SOURCE,
    BLIT_SOURCE_STRIDE,
    BLIT_TARGET,
    BLIT_WORDS,
    STRIDE,
    blit,
)

SIZE = 2 * STRIDE
MIDDLE = SIZE // 2

# A rectangle's edges; right and bottom lie just outside it. Left and right are always even.
LEFT = 0
TOP = 1
RIGHT = 2
BOTTOM = 3
EDGES = 4
MOST_DAMAGES = 10

# A sprite is these two bytes and then its rows.
SPRITE_STRIDE = 0
SPRITE_HEIGHT = 1
SPRITE_PIXELS = 2

frame = bytearray(STRIDE * SIZE)
clip = bytearray((0, 0, SIZE, SIZE))
_whole_clip = bytearray(clip)
_damages = bytearray(EDGES * MOST_DAMAGES)
_damages_end = 0
_fill_rect = framebuf.FrameBuffer(frame, SIZE, SIZE, framebuf.GS4_HMSB).fill_rect
_job = array("I", bytes(4 * BLIT_WORDS))
_masks = array("H", bytes(2 * 256))
for _other in range(16):
    _masks[_other] |= 0x00F0
    _masks[_other << 4] |= 0x000F
    _masks[PINK << 4 | _other] |= 0xF000
    _masks[_other << 4 | PINK] |= 0x0F00


def damage(x: int = 0, y: int = 0, width: int = SIZE, height: int = SIZE) -> None:
    """Have a rectangle drawn and sent at the end of this frame. Overlapping ones are merged."""
    global _damages_end
    left, top = max(x, 0) & ~1, max(y, 0)
    right, bottom = min(x + width + 1, SIZE) & ~1, min(y + height, SIZE)
    if left >= right or top >= bottom:
        return
    damages = _damages
    at = 0
    while at < _damages_end:
        if _damages_end == EDGES * MOST_DAMAGES or (
            top < damages[at + BOTTOM]
            and bottom > damages[at + TOP]
            and left < damages[at + RIGHT]
            and right > damages[at + LEFT]
        ):
            _take_damage(at, _whole_clip)
            left, top = min(left, _whole_clip[LEFT]), min(top, _whole_clip[TOP])
            right, bottom = max(right, _whole_clip[RIGHT]), max(bottom, _whole_clip[BOTTOM])
            at = 0
        else:
            at += EDGES
    damages[at + LEFT] = left
    damages[at + TOP] = top
    damages[at + RIGHT] = right
    damages[at + BOTTOM] = bottom
    _damages_end += EDGES


def clip_to_damage() -> bool:
    """Take a damaged rectangle as the clip. False if none is left."""
    if not _damages_end:
        return False
    _take_damage(0, _whole_clip)
    widen()
    return True


def _take_damage(at: int, edges: bytearray) -> None:
    global _damages_end
    _damages_end -= EDGES
    for edge in range(EDGES):
        edges[edge] = _damages[at + edge]
        _damages[at + edge] = _damages[_damages_end + edge]


def narrow(x: int, y: int, width: int, height: int) -> bool:
    """Clip to this window as well, until `widen`. False, with no change, if it is out of sight."""
    if not sees(x, y, width, height):
        return False
    clip[LEFT] = max(clip[LEFT], x & ~1)
    clip[TOP] = max(clip[TOP], y)
    clip[RIGHT] = min(clip[RIGHT], (x + width + 1) & ~1)
    clip[BOTTOM] = min(clip[BOTTOM], y + height)
    return True


def widen() -> None:
    for edge in range(EDGES):
        clip[edge] = _whole_clip[edge]


@micropython.viper
def sees(x: int, y: int, width: int, height: int) -> bool:
    """Whether any of the rectangle is being drawn. Ask first, and skip what is not."""
    edges = ptr8(clip)
    if width <= 0 or height <= 0 or x >= edges[RIGHT] or y >= edges[BOTTOM]:
        return False
    if x + width > edges[LEFT]:
        return y + height > edges[TOP]
    return False


@micropython.viper
def fill(x: int, y: int, width: int, height: int, colour: object) -> None:
    edges = ptr8(clip)
    right = x + width
    bottom = y + height
    if x < edges[LEFT]:
        x = edges[LEFT]
    if y < edges[TOP]:
        y = edges[TOP]
    if right > edges[RIGHT]:
        right = edges[RIGHT]
    if bottom > edges[BOTTOM]:
        bottom = edges[BOTTOM]
    if x < right and y < bottom:
        _fill_rect(x, y, right - x, bottom - y, colour)


def draw(sprite: int, x: int, y: int) -> None:
    tinted(sprite, x, y, PINK)


@micropython.viper
def tinted(sprite: object, x: int, y: int, tint: int) -> None:
    """Draw a sprite with `tint` in place of its pink."""
    edges = ptr8(clip)
    if x >= edges[RIGHT] or y >= edges[BOTTOM]:
        return
    at = int(where[sprite])
    if not at:
        at = int(load(sprite))
    head = ptr8(cache)
    stride = head[at + SPRITE_STRIDE]
    x >>= 1  # from here on, across is counted in bytes
    right = x + stride
    bottom = y + head[at + SPRITE_HEIGHT]
    at += SPRITE_PIXELS
    edge = edges[LEFT] >> 1
    if x < edge:
        at += edge - x
        x = edge
    edge = edges[TOP]
    if y < edge:
        at += (edge - y) * stride
        y = edge
    edge = edges[RIGHT] >> 1
    if right > edge:
        right = edge
    if bottom > edges[BOTTOM]:
        bottom = edges[BOTTOM]
    if x < right and y < bottom:
        job = ptr32(_job)
        job[BLIT_TARGET // 4] = y * STRIDE + x
        job[BLIT_SOURCE // 4] = at
        job[BLIT_BYTES // 4] = right - x
        job[BLIT_ROWS // 4] = bottom - y
        job[BLIT_SOURCE_STRIDE // 4] = stride
        job[BLIT_FLIP // 4] = (tint ^ PINK) * 0x11
        blit(frame, cache, _masks, _job)


@micropython.viper
def zoomed(sprite: object, x: int, y: int, doublings: int) -> None:
    """Draw a sprite 2 or 4 times as large, for 1 or 2 `doublings`: a pixel becomes whole bytes."""
    at = int(load(sprite))
    pixels = ptr8(cache)
    target = ptr8(frame)
    edges = ptr8(clip)
    stride = pixels[at + SPRITE_STRIDE]
    x >>= 1
    left = int(max(x, edges[LEFT] >> 1)) - x
    right = int(min(x + (stride << doublings), edges[RIGHT] >> 1)) - x
    row = int(max(y, edges[TOP]))
    bottom = int(min(y + (pixels[at + SPRITE_HEIGHT] << doublings), edges[BOTTOM]))
    first_half = 1 << (doublings - 1)
    while row < bottom:
        source = at + SPRITE_PIXELS + ((row - y) >> doublings) * stride
        line = row * STRIDE + x
        byte = left
        while byte < right:
            colour = pixels[source + (byte >> doublings)]
            if byte & first_half:
                colour &= 0x0F
            else:
                colour >>= 4
            if colour:
                target[line + byte] = colour * 0x11
            byte += 1
        row += 1
