"""`blit` with numpy. Its plain twin in the stand-ins would be half of the simulator's time."""

from collections.abc import Sequence
from typing import Any

import numpy as np


def blit(band: Any, pixels: Any, masks: Any, job: Sequence[int]) -> None:
    target, source, width, rows, source_stride, target_stride, flip = job
    pairs = np.ndarray((rows, width), np.uint8, pixels, source, (source_stride, 1)).tobytes()
    under = np.ndarray((rows, width), np.uint8, band, target, (target_stride, 1))
    halves = bytes(masks)
    clear, tintable = halves[0::2], halves[1::2]
    under &= np.ndarray(under.shape, np.uint8, pairs.translate(clear))
    painted = np.ndarray(under.shape, np.uint8, pairs)
    if flip:
        painted = painted ^ np.ndarray(under.shape, np.uint8, pairs.translate(tintable)) & flip
    under |= painted
