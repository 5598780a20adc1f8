"""A machine as its file describes it, and what can be wrong with it."""

from dataclasses import dataclass
from typing import NamedTuple

from shared_rules.gumgum import layout

Point = tuple[int, int]
Key = tuple[str, ...]  # where something stands in the file: ("switches", "2", "left")

UNKNOWN = layout.UNSEEN  # stands in for a symbol or a number that could not be read
STARTERS = (layout.GEAR, layout.PISTON, layout.FLAME)
SWITCH_PIPES = 2 * layout.SWITCHES
FACE_NAMES = ("printed", "inlay 1", "inlay 2")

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


class Fault(NamedTuple):
    text: str  # the cause and the cure
    key: Key = ()
    places: tuple[Point, ...] = ()  # on the map


@dataclass(frozen=True)
class Slot:
    name: str  # "top_left 2"
    key: Key
    store: int
    at: Point | None
    faces: tuple[int, ...]  # its symbol on the printed face and on each inlay


@dataclass(frozen=True)
class Pipe:
    name: str
    key: Key
    start: Point | None
    slots: tuple[int, ...]
    via: tuple[Point, ...]
    end: int
    colour: int | None
    pattern: int | None
    whole: bool  # whether all of its slots could be read


@dataclass(frozen=True)
class Machine:
    """Of a faulty file, as much as could be read. The rest is None or UNKNOWN."""

    stores: tuple[str, ...]
    slots: tuple[Slot, ...]
    pipes: tuple[Pipe, ...]  # in the order of layout.PIPES; switch n has site n - 1
    sites: tuple[Point | None, ...]
    parts: dict[int, Point | None]
    numbers: tuple[tuple[int, ...], ...]  # the slider's faces
    kettles: dict[int, tuple[tuple[int, ...], ...]]  # for each kettle, its two faces
    cross: tuple[int, ...]
    meters: dict[str, bytes]  # the points for 0 to 6 colours
    inspections: bytes  # two colours for each field of the spinner


def known(*places: Point | None) -> tuple[Point, ...]:
    """Those of the places that could be read."""
    return tuple(place for place in places if place)
