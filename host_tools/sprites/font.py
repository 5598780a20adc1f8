"""Cuts the font's picture into glyphs."""

import numpy as np

from host_tools.errors import UserError
from host_tools.sprites.manifest import FontEntry
from host_tools.sprites.picture import read_picture

LINE_HEIGHT = 16

Font = dict[str, list[int]]
"""Each character's columns, left to right, with bit 0 the top row and no gap on either side."""


def read_font(entry: FontEntry) -> Font:
    """Light pixels are the letters, so the picture may have dark guides or a clear ground."""
    pixels = read_picture(entry.path)
    height, width = pixels.shape[:2]
    across = max(map(len, entry.rows))
    needed = (across * entry.cell_width, len(entry.rows) * LINE_HEIGHT)
    if (width, height) != needed:
        raise UserError(
            f"{entry.path}: is {width}×{height}, but {len(entry.rows)} rows of {across} cells, "
            f"each {entry.cell_width}×{LINE_HEIGHT}, need {needed[0]}×{needed[1]}. "
            "Resize the picture, or correct [font] in the manifest."
        )
    light = pixels[..., :3].mean(axis=2) >= 128
    row_bits = 1 << np.arange(LINE_HEIGHT)
    font = {" ": [0] * entry.space_width}
    for row, characters in enumerate(entry.rows):
        top = row * LINE_HEIGHT
        columns = row_bits @ light[top : top + LINE_HEIGHT]
        for cell, character in enumerate(characters):
            left = cell * entry.cell_width
            glyph = np.trim_zeros(columns[left : left + entry.cell_width]).tolist()
            place = f"{entry.path}: the cell for '{character}' at x={left}, y={top}"
            if character == " ":
                if glyph:
                    raise UserError(f"{place} is not blank. Draw white letters on a dark ground.")
            elif glyph:
                font[character] = glyph
            else:
                raise UserError(f"{place} is blank. Draw it in white.")
    return font
