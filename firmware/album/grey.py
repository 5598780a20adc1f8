"""Takes the colour out of what has just been drawn."""

import micropython

from firmware.graphics.canvas import BOTTOM, LEFT, RIGHT, STRIDE, TOP, band, clip, place
from firmware.graphics.colours import BACKDROP, INK, PINK, SILVER, SKY, SLATE, WHITE, YELLOW

_greys = bytearray([SLATE] * 16)
for _dark in (BACKDROP, INK):
    _greys[_dark] = _dark
for _light in (WHITE, YELLOW, PINK, SKY):
    _greys[_light] = SILVER


@micropython.viper
def grey_the_clip() -> None:
    edges = ptr8(clip)
    origin = ptr8(place)
    pixels = ptr8(band)
    greys = ptr8(_greys)
    for y in range(edges[TOP], edges[BOTTOM]):
        row = (y - origin[TOP]) * origin[STRIDE] - (origin[LEFT] >> 1)
        for at in range(row + (edges[LEFT] >> 1), row + (edges[RIGHT] >> 1)):
            pair = pixels[at]
            pixels[at] = greys[pair >> 4] << 4 | greys[pair & 0x0F]
