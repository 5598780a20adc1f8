"""What screens paint on: one 4-bit buffer that holds a band of the picture at a time.

A screen never paints a change. It calls `damage`, and the main loop then calls its `draw` for
each damaged rectangle, with everything clipped to it. The display keeps the picture, so the
buffer need only hold the rectangle being drawn; a large one is done in bands. That leaves
24 KB more for a game than a whole frame would.

Nothing here allocates. Sprites lie on whole bytes: an odd `x` is rounded down.
"""

from array import array

import framebuf
import micropython

from firmware import thumb
from firmware.graphics.assets import cache, load, where
from firmware.graphics.colours import PINK
from firmware.thumb import blit, scratch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.display import Display
    from firmware.names import Object

SIZE = thumb.SIZE
MIDDLE = SIZE // 2
BAND_SIZE = 4800
NARROWEST = 40  # a band's rows are 1, 2 or 3 times this many bytes apart

# A rectangle's edges; right and bottom lie just outside it. Left and right are always even.
LEFT = 0
TOP = 1
RIGHT = 2
BOTTOM = 3
EDGES = 4
STRIDE = 4  # follows the edges in `place`
BELOW = 5  # there too: how many rows of the rectangle are left for later bands
DAMAGES_SIZE = 10 * EDGES  # the byte after them says how many bytes are in use

# A sprite is these two bytes and then its rows.
SPRITE_STRIDE = 0
SPRITE_HEIGHT = 1
SPRITE_PIXELS = 2
WIDEST_ZOOMED = 32  # bytes

band = bytearray(BAND_SIZE)
place = bytearray(2 * EDGES)  # the part of the picture that the band holds
clip = bytearray(EDGES)  # the part of that which may be painted
_damages = bytearray(DAMAGES_SIZE + EDGES)
_fillers = [
    framebuf.FrameBuffer(band, 2 * stride, BAND_SIZE // stride, framebuf.GS4_HMSB).fill_rect
    for stride in (NARROWEST, 2 * NARROWEST, 3 * NARROWEST)
]
_fill_rect = _fillers[0]
_job = array("I", bytes(4 * thumb.BLIT_WORDS))
_masks = array("H", bytes(2 * 256))
for _at in range(16):
    _masks[_at] |= 0x00F0
    _masks[_at << 4] |= 0x000F
    _masks[PINK << 4 | _at] |= 0xF000
    _masks[_at << 4 | PINK] |= 0x0F00


def damage(x: int = 0, y: int = 0, width: int = SIZE, height: int = SIZE) -> None:
    """Have a rectangle drawn and sent at the end of this frame. Two merge if that is less work."""
    left, top = x & ~1 if x > 0 else 0, y if y > 0 else 0
    right = (x + width + 1) & ~1 if x + width < SIZE else SIZE
    bottom = y + height if y + height < SIZE else SIZE
    if left < right and top < bottom and width > 0:
        _merge(left, top, right, bottom)


@micropython.viper
def _merge(left: int, top: int, right: int, bottom: int) -> None:
    edges = ptr8(_damages)
    end = edges[DAMAGES_SIZE]
    at = 0
    while at < end:
        its_left = edges[at + LEFT]
        its_top = edges[at + TOP]
        its_right = edges[at + RIGHT]
        its_bottom = edges[at + BOTTOM]
        at += EDGES
        its_area = (its_right - its_left) * (its_bottom - its_top)
        its_left = left if left < its_left else its_left  # from here on, the two together
        its_top = top if top < its_top else its_top
        its_right = right if right > its_right else its_right
        its_bottom = bottom if bottom > its_bottom else its_bottom
        together = (its_right - its_left) * (its_bottom - its_top)
        if together == its_area:  # it holds the new one, and keeps its place in the queue
            edges[DAMAGES_SIZE] = end
            return
        if end == DAMAGES_SIZE or together < its_area + (right - left) * (bottom - top):
            left, top = its_left, its_top
            right, bottom = its_right, its_bottom
            end -= EDGES
            ptr32(edges)[(at >> 2) - 1] = ptr32(edges)[end >> 2]
            at = 0
    ptr32(edges)[end >> 2] = left | top << 8 | right << 16 | bottom << 24
    edges[DAMAGES_SIZE] = end + EDGES


def next_band() -> bool:
    """Make the next piece of damage the band and the clip. False if none is left."""
    global _fill_rect
    damages = _damages
    end = damages[DAMAGES_SIZE] - EDGES
    if end < 0:
        return False
    left, top = damages[LEFT], damages[TOP]  # four at once would build a tuple
    right, bottom = damages[RIGHT], damages[BOTTOM]
    kind = (right - left - 1) // (2 * NARROWEST)
    stride = (kind + 1) * NARROWEST
    place[BELOW] = below = max(0, bottom - top - BAND_SIZE // stride)
    if below:
        bottom = damages[TOP] = bottom - below
    else:
        for edge in range(EDGES):
            damages[edge] = damages[end + edge]
        damages[DAMAGES_SIZE] = end
    _fill_rect = _fillers[kind]
    place[LEFT], place[TOP], place[RIGHT] = left, top, right
    place[BOTTOM], place[STRIDE] = bottom, stride
    widen()
    return True


def send_band(display: "Display") -> None:
    left, top = place[LEFT], place[TOP]
    width, height = place[RIGHT] - left, place[BOTTOM] - top
    display.send(band, place[STRIDE], left, top, width, height, place[BELOW])


def narrow(x: int, y: int, width: int, height: int) -> bool:
    """Clip to this window as well, until `widen`. False, with no change, if it is out of sight."""
    if not sees(x, y, width, height):
        return False
    edges = clip
    if x > edges[LEFT]:
        edges[LEFT] = x & ~1
    if y > edges[TOP]:
        edges[TOP] = y
    if x + width < edges[RIGHT]:
        edges[RIGHT] = (x + width + 1) & ~1
    if y + height < edges[BOTTOM]:
        edges[BOTTOM] = y + height
    return True


@micropython.viper
def widen() -> None:
    ptr32(clip)[0] = ptr32(place)[0]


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
def fill(x: int, y: int, width: int, height: int, colour: Object) -> None:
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
        edges = ptr8(place)
        _fill_rect(x - edges[LEFT], y - edges[TOP], right - x, bottom - y, colour)


def draw(sprite: int, x: int, y: int) -> None:
    tinted(sprite, x, y, PINK)


def tinted(sprite: int, x: int, y: int, tint: int) -> None:
    """Draw a sprite with `tint` in place of its pink."""
    if y < clip[BOTTOM] and x < clip[RIGHT]:
        at = where[sprite] or load(sprite)
        stride = cache[at + SPRITE_STRIDE]
        _paint(cache, at + SPRITE_PIXELS, stride, x, y, stride, cache[at + SPRITE_HEIGHT], tint)


def tiled(sprite: int, x: int, y: int, right: int, bottom: int, tint: int) -> None:
    """Fill a rectangle with copies of a tinted sprite, cut off at `right` and `bottom`."""
    at = where[sprite] or load(sprite)
    stride, height = cache[at + SPRITE_STRIDE], cache[at + SPRITE_HEIGHT]
    at += SPRITE_PIXELS
    width = 2 * stride
    right, bottom = min(right, clip[RIGHT]), min(bottom, clip[BOTTOM])
    x += max(0, clip[LEFT] - x) // width * width
    y += max(0, clip[TOP] - y) // height * height
    while y < bottom:
        left, rows = x, min(height, bottom - y)
        while left < right:
            _paint(cache, at, stride, left, y, min(width, right - left) >> 1, rows, tint)
            left += width
        y += height


def zoomed(sprite: int, x: int, y: int, doublings: int) -> None:
    """Draw a sprite 2 or 4 times as large, for 1 or 2 `doublings`."""
    at = load(sprite)
    stride = cache[at + SPRITE_STRIDE]
    if stride <= WIDEST_ZOOMED and 1 <= doublings <= 2:
        stretched(sprite, x, y, 2 * stride << doublings, cache[at + SPRITE_HEIGHT] << doublings)


@micropython.viper
def stretched(sprite: Object, x: int, y: int, width: int, height: int) -> None:
    """Draw a sprite at any size up to 256 pixels across. `width` is even."""
    if width <= 0 or width > 8 * WIDEST_ZOOMED:
        return
    at = int(load(sprite))
    pixels = ptr8(cache)
    wide = ptr8(scratch)
    stride = pixels[at + SPRITE_STRIDE]
    rows = pixels[at + SPRITE_HEIGHT]
    at += SPRITE_PIXELS
    step = (stride << 9) // width  # of the sprite's pixels for each one drawn, in 256ths
    top = y
    for row in range(rows):
        bottom = y + (row + 1) * height // rows
        if bottom > top and bottom > ptr8(clip)[TOP] and top < ptr8(clip)[BOTTOM]:
            along = step >> 1
            for to in range(width >> 1):
                left = pixels[at + (along >> 9)] << (along >> 6 & 4)
                along += step
                right = pixels[at + (along >> 9)] >> (4 - (along >> 6 & 4))
                along += step
                wide[to] = left & 0xF0 | right & 0x0F
            _paint(scratch, 0, 0, x, top, width >> 1, bottom - top, PINK)
        at += stride
        top = bottom


@micropython.viper
def _paint(
    source: Object, at: int, stride: int, x: int, y: int, width: int, height: int, tint: int
) -> None:
    """Clip rows of `width` bytes, and hand them to `blit`."""
    edges = ptr8(clip)
    x >>= 1  # from here on, across is counted in bytes
    right = x + width
    bottom = y + height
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
        edges = ptr8(place)
        job = ptr32(_job)
        job[thumb.BLIT_TARGET // 4] = (y - edges[TOP]) * edges[STRIDE] + x - (edges[LEFT] >> 1)
        job[thumb.BLIT_SOURCE // 4] = at
        job[thumb.BLIT_BYTES // 4] = right - x
        job[thumb.BLIT_ROWS // 4] = bottom - y
        job[thumb.BLIT_SOURCE_STRIDE // 4] = stride
        job[thumb.BLIT_TARGET_STRIDE // 4] = edges[STRIDE]
        job[thumb.BLIT_FLIP // 4] = (tint ^ PINK) * 0x11
        blit(band, source, _masks, _job)
