"""Makes a monster of a drawing: its eyes above a mouth so wide that the snacks can be counted."""

import numpy as np

from host_tools.sprites.art import CLEAR, INK, WHITE, Indices
from host_tools.sprites.drawing import cropped, resized
from host_tools.sprites.filters import least, median, wide_parts

SHEET = "attic.monster"
BODIES = "common.body"  # in the album, two frames for each monster
SIDE = 36
SNACKS = np.s_[16:32, 6:30]  # where the firmware draws them, which must be pure ink
HEAD = 13  # rows above the upper lip
TEETH = (10, 16, 22)


def from_drawing(drawing: Indices, percent: int | None) -> Indices:
    """Opens its jaws just under the eyes, or that far down. A wide mouth is only emptied."""
    frame = resized(drawing, SIDE, SIDE)
    if (frame[SNACKS] == INK).mean() > 0.6:
        frame[SNACKS] = INK
        return frame
    drawing = cropped(drawing)
    cut = max(1, round(len(drawing) * (percent / 100 if percent else _end_of_eyes(drawing))))
    head = cropped(drawing[:cut])
    width = int(np.clip(1.4 * HEAD * head.shape[1] / len(head), 24, SIDE - 2)) & ~1
    frame[:HEAD] = CLEAR
    frame[HEAD:] = resized(drawing[cut - 1 :], SIDE, SIDE - HEAD)
    frame[:HEAD, (SIDE - width) // 2 : (SIDE + width) // 2] = resized(head, width, HEAD)
    frame[_rounded(HEAD, 35, 2, 2)] = _skin(drawing)  # the firmware tints its cheeks like this chin
    frame[_rounded(HEAD + 1, 33, 5, 1)] = INK
    for left in TEETH:
        frame[HEAD + 1, left : left + 4] = frame[HEAD + 2, left + 1 : left + 3] = WHITE
    return frame


def matching(body: Indices, former_face: Indices, face: Indices) -> Indices:
    """The body with the new face's skin. What had that colour takes the former skin's."""
    former, skin = _skin(former_face), _skin(face)
    return np.where(body == former, skin, np.where(body == skin, former, body)).astype(np.uint8)


def _rounded(top: int, bottom: int, margin: int, corner: int) -> np.ndarray:
    box = np.zeros((SIDE, SIDE), bool)
    box[top:bottom, margin:-margin] = True
    return wide_parts(box, corner)


def _skin(drawing: Indices) -> int:
    """Its commonest colour, apart from its lines."""
    counts = np.bincount(drawing.ravel(), minlength=WHITE + 1) + 1
    counts[[CLEAR, INK]] = 0
    return int(counts.argmax())


def _end_of_eyes(drawing: Indices) -> float:
    """The eyes are the topmost spots, well inside the outline, that differ from the skin."""
    size = max(drawing.shape)
    inside = least(drawing != CLEAR, size // 9 + 1, "constant")
    spots = (median(drawing != _skin(drawing), size // 25 | 1) > 0) & inside
    rows = spots.sum(axis=1)[: len(drawing) * 2 // 3 + 1]
    first = int((rows > rows.max() / 2).argmax())
    ended = rows[first:] < rows.max() / 8
    return (first + int(ended.argmax())) / len(drawing) + 0.03 if ended.any() else 0.55
