"""A machine as its file describes it, with every name resolved."""

from dataclasses import dataclass

Point = tuple[int, int]

# The colours that a pipe may have, with their places in the palette.
PIPE_COLOURS = {
    "white": 2,
    "silver": 3,
    "red": 5,
    "orange": 6,
    "yellow": 7,
    "green": 8,
    "blue": 9,
    "purple": 10,
    "pink": 11,
    "brown": 12,
    "tan": 13,
    "sky": 15,
}
PIPE_PATTERNS = ("plain", "rings", "dots", "stripe")


@dataclass(frozen=True)
class Slot:
    name: str
    store: int
    at: Point
    faces: tuple[int, ...]  # its symbol on the printed face and on each inlay


@dataclass(frozen=True)
class Pipe:
    name: str
    start: Point
    slots: tuple[int, ...]
    via: tuple[Point, ...]
    end: int
    colour: int
    pattern: int


@dataclass(frozen=True)
class Machine:
    slots: tuple[Slot, ...]
    pipes: tuple[Pipe, ...]  # in the order of layout.PIPES; switch n has site n - 1
    sites: tuple[Point, ...]
    parts: dict[int, Point]
    numbers: tuple[tuple[int, ...], ...]  # the slider's faces
    kettles: dict[int, tuple[tuple[int, ...], ...]]  # for each kettle, its two faces
    cross: tuple[int, ...]
