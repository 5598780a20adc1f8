"""A monster's act: how it moves, and what its toy does meanwhile.

A track is a row of values in pixels, spread evenly over the act and joined by straight lines.
"""

from firmware.graphics.canvas import MIDDLE
from firmware.names import sprite
from firmware.ui.stage import BOTTOM, stand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BEATS = 32
STILL = (0, 0)

# A monster's tracks: to the right, up, and how much its face is squashed.
CHOMP = STILL, STILL, (0, -2, -6, -6, 24, 4, 18, 0, 0)
BLOW = (0, 6, -8, -8, 0), STILL, (0, 18, -6, -6, 0)
SWAY = (0, 12, 0, -12, 0), (0, 4, 0, 4, 0), STILL
JUMP = (0, 0, 30, 30, 0, 0, -30, -30, 0), (0, 0, 8, 0) * 4 + (0,), (0, 20, 0, 8) * 4 + (0,)
FLY = (0, 26, 0, -26, 0), (2, 8, 2, 8, 2, 8, 2, 8, 2), STILL
SCUTTLE = (0, 30, 30, -30, -30, 0), STILL, STILL
SHIVER = (0,) * 8 + (4, -4) * 4 + (0,), STILL, (0, 0, 0, -6, 12, 12, 0)
HIDE = (0, 10, 10, 0, 0, 0, 0, 0, 0), (0, 0, 0, 0, 0, -82, -82, -82, 0), (0, 14, -8, -8, 0, 0, 0, 0)
DOZE = STILL, STILL, (0, 5, 10, 15, 20, 24, -6, 0)

# A toy's tracks, to the right and up, and how many of the toy there are.
EATEN = (76, 66, 44, 16, 0, -20, -50, -70, -80), (0, 50, 76, 70, 46, 66, 74, 46, 0), 1
HELD = (76, 72, 64, 54, 54, 60, 76), (0, 30, 36, 30, 30, 30, 0), 1
PUFFED = (0, 40, 76, 130), (46, 44, 58, 90), 3
JUGGLED = (-44, -62, -44, 0, 44, 62, 44, 0, -44), (14, 54, 84, 94, 84, 54, 14, 4, 14), 3
CIRCLING = (76, 60, 0, -60, -76, -50, 0, 0, 76), (50, 84, 90, 84, 50, 30, 46, 46, 50), 1
RISING = (44, 66, 54, 76, 64), (14, 40, 66, 92, 120), 3
FALLING = (0, 34, 54, 62, 66), (116, 90, 60, 26, -30), 4
ON_ITS_HORNS = (32, 32, 32, 0, -32, -32, -32, 0, 32), (76, 72, 76, 96, 76, 72, 76, 96, 76), 2


def _along(track: tuple[int, ...], beat: int) -> int:
    way = beat % BEATS * (len(track) - 1)
    before, after = track[way // BEATS], track[way // BEATS + 1]
    return before + (after - before) * (way % BEATS) // BEATS


def draw(monster: int, moves: "Any", toy: "Any", beat: int) -> None:
    """Its face is the attic's, so a child's drawing that replaces one gets the body too."""
    x, y = MIDDLE + _along(moves[0], beat), BOTTOM - _along(moves[1], beat)
    squash = _along(moves[2], beat)
    stand(sprite("common.body") + 2 * monster + beat // 4 % 2, x, y, 96, 48)
    stand(sprite("attic.monster") + monster, x, y - 40, 72 + squash // 8 * 4, 72 - squash)
    across, up, count = toy
    for number in range(count):
        at = beat + number * BEATS // count
        changed = at // (BEATS // 2 if count == 1 else 4) % 2  # a single toy changes halfway
        x, y = MIDDLE + _along(across, at), BOTTOM - _along(up, at)
        stand(sprite("common.toy") + 2 * monster + changed, x, y, 32, 32)
