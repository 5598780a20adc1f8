"""Filters that look at each pixel's neighbours. Sizes are in pixels.

SciPy has them all, but it would be the largest download of everyone who only wants to play.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Mask = NDArray[np.bool_]


def _runs(values: NDArray, size: int, axis: int, beyond: Any = "symmetric") -> NDArray:
    """Along a new last axis, the `size` values round each one."""
    margins = [(size // 2, (size - 1) // 2) if n == axis else (0, 0) for n in range(values.ndim)]
    return sliding_window_view(np.pad(values, margins, beyond), size, axis)


def most(values: NDArray, size: int) -> NDArray:
    """The largest value in a square round each pixel."""
    return _runs(_runs(values, size, 0).max(axis=-1), size, 1).max(axis=-1)


def least(values: NDArray, size: int, beyond: str = "symmetric") -> NDArray:
    """If what lies `beyond` the edge is "constant", it counts as 0."""
    return _runs(_runs(values, size, 0, beyond).min(axis=-1), size, 1, beyond).min(axis=-1)


def median(values: NDArray, size: int) -> NDArray:
    middle = ImageFilter.RankFilter(size, size**2 // 2)
    return np.array(Image.fromarray(values.astype(np.float32)).filter(middle))


def blurred(values: NDArray, reach: float) -> NDArray:
    bell = np.exp(-0.5 * (np.arange(-round(4 * reach), round(4 * reach) + 1) / reach) ** 2)
    bell /= bell.sum()
    return _runs(_runs(values, len(bell), 0) @ bell, len(bell), 1) @ bell


def grown(values: NDArray, steps: int = 1) -> NDArray:
    """At each step, a value spreads to the four pixels beside it that have less."""
    for _ in range(steps):
        wide = np.pad(values, 1)
        beside = wide[2:, 1:-1], wide[:-2, 1:-1], wide[1:-1, 2:], wide[1:-1, :-2]
        values = np.max([values, *beside], axis=0)
    return values


def shrunk(mask: Mask, steps: int) -> Mask:
    return ~grown(~np.pad(mask, 1), steps)[1:-1, 1:-1]


def wide_parts(mask: Mask, steps: int) -> Mask:
    """Those that outlast being shrunk by so many steps."""
    return grown(shrunk(mask, steps), steps)


def numbered(mask: Mask, corners_join: bool = True) -> NDArray[np.intp]:
    """Each connected patch has a number of its own, and the rest has 0."""
    leader = np.arange(mask.size + 1)  # of the pixel with that number
    patches = leader[1:].reshape(mask.shape) * mask
    while True:
        highest = (most(patches, 3) if corners_join else grown(patches)) * mask
        if (highest == patches).all():
            return patches
        np.maximum.at(leader, patches, highest)
        while (leader != leader[leader]).any():
            leader = leader[leader]
        patches = leader[patches]


def filled(mask: Mask) -> Mask:
    """With all that it encloses."""
    gaps = numbered(~np.pad(mask, 1), corners_join=False)
    return (gaps != gaps[0, 0])[1:-1, 1:-1]
