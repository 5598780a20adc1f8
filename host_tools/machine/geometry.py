"""The sizes of things on the map, and the boxes that things and pipes cover."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shared_rules.gumgum import layout

SLIDER_HEIGHT = 22
PIPE_SIZE = 8
SLOT_SIZE = 20, 20
SWITCH_SIZE = 32, 18
PART_SIZES = {
    layout.GEAR: (20, 20),
    layout.PISTON: (20, 20),
    layout.FLAME: (20, 20),
    layout.GREEN_KETTLE: (32, 32),
    layout.BLUE_KETTLE: (32, 32),
    layout.CONVEYOR: (80, 28),
    layout.CROSS_SWITCH: (40, 40),
    layout.SPINNER: (32, 32),
}

Point = tuple[int, int]
Route = Sequence[Point]  # a pipe's start, its bends and its end


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, centre: Point, size: tuple[int, int]) -> "Box":
        (x, y), (width, height) = centre, size
        return cls(x - width // 2, y - height // 2, x + width // 2, y + height // 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def overlap(self, other: "Box") -> "Box | None":
        both = Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return both if both.left < both.right and both.top < both.bottom else None

    def holds(self, other: "Box") -> bool:
        return self.overlap(other) == other


MAP = Box(0, SLIDER_HEIGHT, layout.MAP_WIDTH, layout.MAP_HEIGHT)


def stretches(route: Route) -> Iterator[tuple[bool, Box]]:
    """For each straight stretch of a pipe, whether it is level, and what it covers."""
    for a, b in itertools.pairwise(route):
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        yield top == bottom, Box(left, top, right, bottom).grown(PIPE_SIZE // 2)
