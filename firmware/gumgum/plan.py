"""Where everything of a machine lies on the screen, and how its pipes run."""

from firmware.drivers.buttons import DOWN, LEFT, NEXT, PREVIOUS, UP
from firmware.graphics.canvas import SIZE
from shared_rules.gumgum import layout as at
from shared_rules.gumgum import tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    Point = tuple[int, int]

# From the top: the players' panels, the slider's row, and the machine down to the hints.
PANELS_HEIGHT = 28
SLIDER_Y = 36
MACHINE_TOP = 44
MACHINE_BOTTOM = 224
MAP_TOP = MACHINE_BOTTOM - at.MAP_HEIGHT  # where a machine file's y is 0

SLIDER_X = 68  # of its first position
SLIDER_PITCH = 28
START = (36, SLIDER_Y + 4)  # where a figure waits for the slider
BAG = (10, SLIDER_Y)
BELT_PITCH = 18
QUARTERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))  # of a kettle, clockwise from the top right

# How far across and down from a station's centre a figure keeps, where 26 is not right.
REACHES = {at.CONVEYOR: (48, 24), at.CROSS_SWITCH: (32, 32)}

# Axes.
X = 0
Y = 1


def position(index: int) -> "Point":
    """A position of the slider."""
    return SLIDER_X + SLIDER_PITCH * index, SLIDER_Y


def within(point: "Point", size: int) -> "Point":
    """The nearest centre at which a square of this size is whole on the screen."""
    half = size // 2
    x, y = point
    return max(half, min(x, SIZE - half)), max(half, min(y, MACHINE_BOTTOM - half))


class Plan:
    def __init__(self, machine: bytes) -> None:
        self.machine = machine

    def _point(self, offset: int) -> "Point":
        return self.machine[offset], self.machine[offset + 1] + MAP_TOP

    def place(self, index: int) -> "Point":
        """A slot, or a place on the belt, which runs to the right."""
        if index < at.SLOTS:
            return self._point(at.M_SLOT_POINTS + 2 * index)
        x, y = self.part(at.CONVEYOR)
        return x + 28 - BELT_PITCH * (index - at.SLOTS), y - 5

    def site(self, index: int) -> "Point":
        return self._point(at.M_SITE_POINTS + 2 * index)

    def part(self, symbol: int) -> "Point":
        return self._point(at.M_PART_POINTS + 2 * symbol)

    def is_over(self, part: int, point: "Point") -> bool:
        """Whether a figure there would hide some of that station."""
        if part == at.NOTHING:
            return False
        x, y = self.part(part)
        across, down = REACHES.get(part, (26, 26))
        return abs(point[X] - x) < across and abs(point[Y] - y) < down

    def beside(self, part: int) -> "Point":
        """Where a figure lands that jumps to a part: on it if a pipe starts there, else above."""
        x, y = self.part(part)
        return x, y if part <= at.FLAME else y - REACHES.get(part, (26, 26))[Y]

    def corner(self, index: int) -> "Point":
        """A corner of the cross switch."""
        x, y = self.part(at.CROSS_SWITCH)
        return x + (12 if index & 1 else -12), y + (12 if index & 2 else -11)

    def store(self, index: int) -> list[int]:
        return [slot for slot in range(at.SLOTS) if self.machine[at.M_STORE_OF + slot] == index]

    def colour(self, pipe: int) -> int:
        return self.machine[at.M_STYLES + pipe] % 16

    def pattern(self, pipe: int) -> int:
        return self.machine[at.M_STYLES + pipe] // 16

    def slots(self, pipe: int) -> list[int]:
        start = at.M_PIPES + pipe * at.RUN
        return [slot for slot in self.machine[start : start + at.RUN] if slot < at.END]

    def end(self, pipe: int) -> int:
        """The part to which a pipe leads, or NOTHING."""
        return self.machine[at.M_PIPES + (pipe + 1) * at.RUN - 1] - at.END

    def route(self, pipe: int) -> "list[Point]":
        """A pipe's start, its bends and its end."""
        points = tables.route(self.machine, pipe)
        return [(points[i], points[i + 1] + MAP_TOP) for i in range(0, len(points), 2)]

    def distances(self, pipe: int) -> list[int]:
        """How far along a pipe each of its slots lies, and last its end."""
        route = self.route(pipe)
        ahead = [self.place(slot) for slot in self.slots(pipe)]
        distances = []
        behind = 0
        for i in range(1, len(route)):
            start, length = route[i - 1], apart(route[i - 1], route[i])
            while ahead and apart(start, ahead[0]) + apart(ahead[0], route[i]) == length:
                distances.append(behind + apart(start, ahead.pop(0)))
            behind += length
        return distances + [behind] * (len(ahead) + 1)


def along(route: "list[Point]", distance: int, axis: int) -> int:
    """X or Y of the point that lies so far along a route. Allocates nothing."""
    for i in range(1, len(route)):
        start, length = route[i - 1], apart(route[i - 1], route[i])
        if distance < length:
            return start[axis] + (route[i][axis] - start[axis]) * distance // length
        distance -= length
    return route[-1][axis]


def apart(one: "Point", other: "Point") -> int:
    """The distance across plus the distance down."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def steer(points: "list[Point]", chosen: int, action: int) -> int:
    """Which point a direction leads to from the chosen one.

    Up and down go to the nearest that way, if any. Else a button goes round the list, so as to
    reach every point of any machine; left and right turn round where the list runs leftwards.
    """
    x, y = points[chosen]
    if action in (UP, DOWN):
        beyond = [
            (2 * abs(point[X] - x) + abs(point[Y] - y), i)
            for i, point in enumerate(points)
            if (point[Y] < y if action == UP else point[Y] > y)
        ]
        if beyond:
            return min(beyond)[1]
        is_onward = action == DOWN
    elif action in (NEXT, PREVIOUS):
        is_onward = action == NEXT
    else:
        rightward = leftward = 0
        for i in range(1, len(points)):
            rightward += points[i][X] > points[i - 1][X]
            leftward += points[i][X] < points[i - 1][X]
        is_onward = (action == LEFT) == (leftward > rightward)
    return (chosen + (1 if is_onward else -1)) % len(points)
