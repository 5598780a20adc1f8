"""Shows a picture as someone with colour blindness sees it."""

import numpy as np

from host_tools.sprites.picture import Pixels

# Machado, Oliveira and Fernandes (2009), "A physiologically-based model for simulation of color
# vision deficiency", at full severity. They act on linear light, not on sRGB values.
MATRICES = {
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
KINDS = tuple(MATRICES)

_SRGB = np.arange(256) / 255
LINEAR_LIGHT = np.where(_SRGB <= 0.04045, _SRGB / 12.92, ((_SRGB + 0.055) / 1.055) ** 2.4)
_HALFWAY = (LINEAR_LIGHT[:-1] + LINEAR_LIGHT[1:]) / 2


def simulate(pixels: Pixels, kind: str) -> Pixels:
    """Rows of RGB or RGBA pixels, as seen with one of KINDS. Alpha is kept."""
    matrix = np.array(MATRICES[kind]).T
    seen = np.array(pixels)
    for row in seen:  # a whole large picture in floating point would take a gigabyte
        row[..., :3] = np.searchsorted(_HALFWAY, LINEAR_LIGHT[row[..., :3]] @ matrix)
    return seen
