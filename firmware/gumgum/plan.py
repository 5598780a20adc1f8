"""The layout of the screen, and a little geometry."""

from firmware.graphics.canvas import SIZE
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.screen import Box

    Point = tuple[int, int]

# From the top: the players' panels, the slider's row, and the machine down to the hints.
PANELS_HEIGHT = 28
SLIDER_Y = 36
MACHINE_TOP = 44
MACHINE_BOTTOM = 224
MAP_TOP = MACHINE_BOTTOM - at.MAP_HEIGHT  # where a machine file's y is 0

# In the slider's row. A caption may cover all of it but the goal.
BAG_X = 10
START_X = 32  # where a figure waits for the slider
START_Y = SLIDER_Y + 2  # clear of the scores
SLIDER_X = 68  # of its first position
SLIDER_PITCH = 28
GOAL_LEFT = 202

X = 0
Y = 1


def on_slider(position: int) -> "Point":
    return SLIDER_X + SLIDER_PITCH * position, SLIDER_Y


def within(point: "Point", size: int, top: int = 0) -> "Point":
    """The nearest centre at which a square of this size is whole on the screen, below `top`."""
    half = size // 2
    x, y = point
    return max(half, min(x, SIZE - half)) & ~1, max(top + half, min(y, MACHINE_BOTTOM - half))


def around(point: "Point", width: int, height: int) -> "Box":
    return point[X] - width // 2, point[Y] - height // 2, width, height


def distance(start: "Point", end: "Point") -> int:
    """Across plus down, as a pipe runs."""
    return abs(start[X] - end[X]) + abs(start[Y] - end[Y])


def in_quarter(point: "Point", quarter: int, reach: int) -> "Point":
    """Of a kettle. They count clockwise from the top right."""
    x, y = point
    return x + (-reach if quarter & 2 else reach), y + (reach if quarter + 1 & 2 else -reach)
