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

from firmware.drivers import thumb
from firmware.drivers.thumb import blit, scratch
from firmware.graphics.assets import cache, where
from firmware.graphics.colours import PINK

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
OWN_SIZE = -1  # in place of a width and a height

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
    if width > 0:
        damage_between(x, y, x + width, y + height)


@micropython.viper
def damage_between(left: int, top: int, right: int, bottom: int) -> None:
    left = left & -2 if left > 0 else 0
    top = top if top > 0 else 0
    right = right + 1 & -2 if right < SIZE else SIZE
    bottom = bottom if bottom < SIZE else SIZE
    if left >= right or top >= bottom:
        return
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


def forget_damage() -> None:
    _damages[DAMAGES_SIZE] = 0


def next_band() -> bool:
    """Make the next piece of damage the band and the clip. False if none is left."""
    global _fill_rect
    if not _damages[DAMAGES_SIZE]:
        return False
    _fill_rect = _fillers[_take_band()]
    return True


@micropython.viper
def _take_band() -> int:
    """As many rows of the first rectangle as the band holds. Gives the number of their filler."""
    damages = ptr8(_damages)
    edges = ptr8(place)
    ptr32(edges)[0] = ptr32(damages)[0]
    kind = (edges[RIGHT] - edges[LEFT] - 1) // (2 * NARROWEST)
    edges[STRIDE] = (kind + 1) * NARROWEST
    below = edges[BOTTOM] - edges[TOP] - BAND_SIZE // edges[STRIDE]
    if below > 0:
        edges[BELOW] = below
        edges[BOTTOM] = damages[TOP] = edges[BOTTOM] - below
    else:
        edges[BELOW] = 0
        damages[DAMAGES_SIZE] = damages[DAMAGES_SIZE] - EDGES
        ptr32(damages)[0] = ptr32(damages)[damages[DAMAGES_SIZE] >> 2]
    ptr32(clip)[0] = ptr32(edges)[0]
    return kind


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


def width_of(sprite: int) -> int:
    return 2 * cache[where[sprite] + SPRITE_STRIDE]


def height_of(sprite: int) -> int:
    return cache[where[sprite] + SPRITE_HEIGHT]


def draw(sprite: int, x: int, y: int) -> None:
    repeat(cache, where[sprite], x, y, OWN_SIZE, OWN_SIZE, PINK)


def tinted(sprite: int, x: int, y: int, tint: int) -> None:
    """Draw a sprite with `tint` in place of its pink."""
    repeat(cache, where[sprite], x, y, OWN_SIZE, OWN_SIZE, tint)


def zoomed(sprite: int, x: int, y: int, doublings: int) -> None:
    """Draw a sprite 2 or 4 times as large, for 1 or 2 `doublings`."""
    if width_of(sprite) <= 2 * WIDEST_ZOOMED and 1 <= doublings <= 2:
        stretched(sprite, x, y, width_of(sprite) << doublings, height_of(sprite) << doublings)


@micropython.viper
def stretched(sprite: int, x: int, y: int, width: int, height: int) -> None:
    """Draw a sprite at any size up to 256 pixels across. `width` is even."""
    if width <= 1 or width > 8 * WIDEST_ZOOMED:
        return
    edges = ptr8(clip)
    top = y if y > edges[TOP] else edges[TOP]
    bottom = y + height if y + height < edges[BOTTOM] else edges[BOTTOM]
    at = ptr32(where)[sprite]
    pixels = ptr8(cache)
    stride = pixels[at + SPRITE_STRIDE]
    step = (stride << 9) // width  # of the sprite's pixels for each one drawn, in 256ths
    across = width >> 1
    piece = ptr8(scratch)  # a sprite of as many rows as fit there
    while top < bottom:
        to = SPRITE_PIXELS
        rows = last = 0
        while top + rows < bottom and to + across <= thumb.LINES_SIZE:
            rows += 1
            row = ((top + rows - y) * pixels[at + SPRITE_HEIGHT] - 1) // height
            row = at + SPRITE_PIXELS + row * stride
            along = step >> 1
            end = to + across
            while across == 2 * stride and to < end:  # twice as wide, as most are, is far quicker
                ptr16(piece)[to >> 1] = (pixels[row] >> 4 | (pixels[row] & 0x0F) << 8) * 0x11
                row += 1
                to += 2
            while to < end:
                if row == last:
                    piece[to] = piece[to - across]
                else:
                    left = pixels[row + (along >> 9)] << (along >> 6 & 4)
                    along += step
                    right = pixels[row + (along >> 9)] >> (4 - (along >> 6 & 4))
                    along += step
                    piece[to] = left & 0xF0 | right & 0x0F
                to += 1
            last = row
        piece[SPRITE_STRIDE] = across
        piece[SPRITE_HEIGHT] = rows
        repeat(scratch, 0, x, top, OWN_SIZE, OWN_SIZE, PINK)
        top += rows


@micropython.viper
def repeat(source: Object, at: int, x: int, y: int, width: int, height: int, tint: int) -> None:
    """Fill a rectangle with copies of the sprite that begins at `at`: clip each, and `blit` it."""
    pixels = ptr8(source)
    across = pixels[at + SPRITE_STRIDE]  # from here on, across is counted in bytes
    down = pixels[at + SPRITE_HEIGHT]
    x >>= 1
    right = x + (across if width == OWN_SIZE else width >> 1)
    bottom = y + (down if height == OWN_SIZE else height)
    edges = ptr8(clip)
    left, top = edges[LEFT] >> 1, edges[TOP]
    if right > edges[RIGHT] >> 1:
        right = edges[RIGHT] >> 1
    if bottom > edges[BOTTOM]:
        bottom = edges[BOTTOM]
    if right <= left or bottom <= top or not across or not down:
        return
    edges = ptr8(place)
    origin = edges[TOP] * edges[STRIDE] + (edges[LEFT] >> 1)
    job = ptr32(_job)
    job[thumb.BLIT_SOURCE_STRIDE // 4] = across
    job[thumb.BLIT_TARGET_STRIDE // 4] = edges[STRIDE]
    job[thumb.BLIT_FLIP // 4] = (tint ^ PINK) * 0x11
    while y < bottom:
        row = y if y > top else top
        rows = (y + down if y + down < bottom else bottom) - row
        start = x
        while start < right and rows > 0:
            byte = start if start > left else left
            count = (start + across if start + across < right else right) - byte
            if count > 0:
                job[thumb.BLIT_TARGET // 4] = row * edges[STRIDE] + byte - origin
                job[thumb.BLIT_SOURCE // 4] = at + SPRITE_PIXELS + (row - y) * across + byte - start
                job[thumb.BLIT_BYTES // 4] = count
                job[thumb.BLIT_ROWS // 4] = rows
                blit(band, source, _masks, _job)
            start += across
        y += down
