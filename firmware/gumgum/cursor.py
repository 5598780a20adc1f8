"""A cursor among spots that lie anywhere on the machine: how it is steered, and how it looks."""

from firmware.drivers.buttons import DOWN, LEFT, NEXT, PREVIOUS, RIGHT, UP
from firmware.graphics import canvas
from firmware.graphics.colours import INK, WHITE
from firmware.ui.screen import NOTHING, step_of
from firmware.ui.widgets import outline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.gumgum.plan import Point
    from firmware.ui.screen import Spot


def towards(spot: "Spot", start: "Point") -> int:
    """The direction in which a spot lies."""
    x, y, width, height = spot.box
    x, y = x + width // 2 - start[0], y + height // 2 - start[1]
    if abs(x) > abs(y):
        return RIGHT if x > 0 else LEFT
    return DOWN if y > 0 else UP


def steer(spots: "Sequence[Spot]", cursor: int, action: int, start: "Point") -> int:
    """The nearest spot in a button's direction, from the cursor's or else from `start`.

    If there is none, the cursor comes in from the other side. Previous and next follow the list.
    """
    step = step_of(action)
    if cursor != NOTHING:
        x, y, width, height = spots[cursor].box
        start = x + width // 2, y + height // 2
    nearest = None
    for number, spot in enumerate(() if action in (PREVIOUS, NEXT) else spots):
        x, y, width, height = spot.box
        ahead, aside = x + width // 2 - start[0], y + height // 2 - start[1]
        if action in (UP, DOWN):
            ahead, aside = aside, ahead
        ahead *= step
        rank = ahead < 0, 0 < ahead < abs(aside), (ahead % 512) ** 2 + aside * aside, number
        if ahead and (not nearest or rank < nearest):
            nearest = rank
    if nearest:
        return nearest[-1]
    return (max(cursor, 0) - 1 if step < 0 else cursor + 1) % len(spots)


def draw_frames(spots: "Sequence[Spot]", cursor: int, colour: int) -> None:
    """A thin frame round each spot, and a thick one in that colour round the cursor's."""
    for spot in spots:
        x, y, width, height = spot.box
        if canvas.sees(x, y, width, height):
            outline(x + 2, y + 2, width - 4, height - 4, 2, WHITE)
    if cursor != NOTHING:
        x, y, width, height = spots[cursor].box
        outline(x, y, width, height, 6, INK)
        outline(x, y, width, height, 5, colour)
