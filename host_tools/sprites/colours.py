"""Colour as the display has it: 12 bits, and 15 opaque colours to a picture."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from host_tools.sprites.picture import Pixels

Colour = tuple[int, int, int]

PALETTE_SIZE = 16
OPAQUE_COLOURS = PALETTE_SIZE - 1
CODES = 1 << 12
LEVEL_STEP = 17  # 0x0 to 0xF on the wire show as 0x00 to 0xFF
_NEAREST_LEVEL = ((np.arange(256) + LEVEL_STEP // 2) // LEVEL_STEP).astype(np.uint16)


def to_codes(colours: ArrayLike) -> NDArray[np.uint16]:
    """The nearest 0xRGB to each colour. The last axis is red, green, blue and perhaps alpha."""
    levels = _NEAREST_LEVEL[np.asarray(colours)[..., :3]]
    return levels[..., 0] << 8 | levels[..., 1] << 4 | levels[..., 2]


def from_codes(codes: ArrayLike) -> NDArray[np.uint8]:
    """The red, green and blue that the display shows for each 0xRGB."""
    return ((np.asarray(codes)[..., None] >> [8, 4, 0] & 15) * LEVEL_STEP).astype(np.uint8)


def hex_name(colour: ArrayLike) -> str:
    return "#" + bytes(np.asarray(colour, np.uint8)[:3]).hex()


def nearest(pixels: NDArray, palette: list[Colour], greys: bool = True) -> NDArray[np.uint8]:
    """The index of each pixel's nearest opaque colour. Hue counts for more than brightness."""
    axes = np.array([(0.3, 0.6, 0.1), (1, -1, 0), (0.4, 0.4, -0.8)]).T
    distances = (((from_codes(range(CODES))[:, None] - np.array(palette)) @ axes) ** 2).sum(axis=2)
    distances[:, 0] = np.inf
    distances[:, np.ptp(palette, axis=1) <= 2 * LEVEL_STEP] += 0 if greys else 1e9
    return distances.argmin(axis=1).astype(np.uint8)[to_codes(pixels.astype(np.uint8))]


def count_colours(pixels: Pixels) -> int:
    """How many different opaque colours the picture has."""
    seen = np.zeros(1 << 24, bool)
    words = np.ascontiguousarray(pixels).view("<u4")[..., 0]
    seen[words[pixels[..., 3] > 0] & 0xFFFFFF] = True
    return int(np.count_nonzero(seen))


def as_displayed(pixels: Pixels) -> Pixels:
    """The picture in at most 15 opaque colours of 12 bits."""
    opaque = pixels[..., 3] > 0
    codes = to_codes(pixels)
    counts = np.bincount(codes[opaque], minlength=CODES)
    used = np.flatnonzero(counts)
    colours = from_codes(used)
    shown = np.full((CODES, 4), 255, np.uint8)
    shown[used, :3] = colours if len(used) <= OPAQUE_COLOURS else _reduce(colours, counts[used])
    return shown[codes] * opaque[..., None]


def _reduce(colours: NDArray[np.uint8], counts: NDArray[np.intp]) -> NDArray[np.uint8]:
    """A stand-in for each colour, from 15 chosen by k-means.

    Whole numbers and a fixed start make the result the same on every computer, which Pillow's
    quantisers do not promise from one release to the next.
    """
    points = colours.astype(np.int64)

    def distances(centres: NDArray[np.int64]) -> NDArray[np.int64]:
        return ((points[:, None] - centres) ** 2).sum(axis=2)

    centres = points[[counts.argmax()]]
    while len(centres) < OPAQUE_COLOURS:
        worst_served = (distances(centres).min(axis=1) * counts).argmax()
        centres = np.vstack([centres, points[worst_served]])
    for _ in range(16):
        nearest = distances(centres).argmin(axis=1)
        for index in np.unique(nearest):
            weights = counts[nearest == index]
            centres[index] = weights @ points[nearest == index] // weights.sum()
    palette = from_codes(to_codes(centres))
    return palette[distances(palette.astype(np.int64)).argmin(axis=1)]
