"""Cuts a sheet into its frames, or says why it does not fit its manifest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from host_tools.errors import UserError
from host_tools.sprites.manifest import SheetEntry
from host_tools.sprites.picture import Pixels

MAX_FRAME_BYTES = 2048


@dataclass(frozen=True)
class Grid:
    cells: Pixels  # across, then down, then through an animation. Margins and spacing are gone.
    count: int  # how many of them are frames; the others are spare
    lefts: range
    tops: range

    def place(self, index: int) -> str:
        """Where in the file's picture a pixel lies, by its index among all the cells' pixels."""
        cell, y, x = map(int, np.unravel_index(index, self.cells.shape[:3]))
        row, column = divmod(cell, len(self.lefts))
        return f"x={self.lefts[column] + x}, y={self.tops[row % len(self.tops)] + y}"


def cut(entry: SheetEntry, pictures: Sequence[Pixels]) -> Grid:
    """`pictures` are the frames of an animation, or a single picture."""
    sheet_height, sheet_width = pictures[0].shape[:2]
    (margin_x, margin_y), (spacing_x, spacing_y) = entry.margin, entry.spacing
    width, height = entry.frame or (sheet_width - 2 * margin_x, sheet_height - 2 * margin_y)

    def refusal(problem: str) -> UserError:
        return UserError(
            f"{entry.path}: is {sheet_width}×{sheet_height}, {problem} ({entry.where})."
        )

    if min(width, height) < 1:
        raise refusal("and its margin leaves nothing of it. Make 'margin' smaller")
    if width % 2:
        raise refusal(f"with frames {width} wide. Make their width even")
    if width * height // 2 > MAX_FRAME_BYTES:
        raise refusal(
            f"with frames of {width * height // 2} bytes; the limit is {MAX_FRAME_BYTES} (64×64). "
            "Scale it down, or cut it into strips with 'frame'"
        )
    lefts = _starts(sheet_width, width, margin_x, spacing_x)
    tops = _starts(sheet_height, height, margin_y, spacing_y)
    if not lefts or not tops:
        raise refusal(
            f"which is no whole number of {width}×{height} frames. "
            "Resize it, or give its 'margin' and 'spacing'"
        )
    room = len(pictures) * len(tops) * len(lefts)
    count = entry.frames or len(entry.names) or room
    if entry.names and len(entry.names) != count:
        raise refusal(f"with {count} frames and {len(entry.names)} names. Name each frame once")
    if not room - len(lefts) < count <= room:
        raise refusal(
            f"which holds {room} frames of {width}×{height}, not {count}. "
            f"Resize it, or correct '{entry.counted_by}'"
        )
    rows = np.add.outer(tops, range(height))[:, None, :, None]
    columns = np.add.outer(lefts, range(width))[None, :, None, :]
    cells = np.stack([picture[rows, columns] for picture in pictures])
    return Grid(cells.reshape(room, height, width, 4), count, lefts, tops)


def _starts(length: int, frame: int, margin: int, spacing: int) -> range:
    """Where the frames begin along one side, or nowhere if they do not fill it.

    Editors differ in what follows the last frame: the margin, the spacing, both or nothing.
    """
    for after in (margin, margin + spacing, spacing, 0):
        if (length - margin - after + spacing) % (frame + spacing) == 0:
            return range(margin, length - after - frame + 1, frame + spacing)
    return range(0)
