"""A machine as its file describes it, and what can be wrong with it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from host_tools.machine.geometry import PIPE_SIZE, SWITCH_SIZE, Box, Point
from shared_rules.gumgum import layout

Key = tuple[str, ...]  # where something stands in the file: ("switches", "2", "left")

UNKNOWN = layout.UNSEEN  # stands in for a symbol or a number that could not be read
STARTERS = (layout.GEAR, layout.PISTON, layout.FLAME)
FACE_NAMES = ("printed", "inlay 1", "inlay 2")

# The colours that a pipe may have: each one's place in the palette, and how `show` draws it.
PIPE_COLOURS = {
    "white": (2, "#ffffff"),
    "silver": (3, "#bbbbcc"),
    "red": (5, "#dd2233"),
    "orange": (6, "#ff8822"),
    "yellow": (7, "#ffee44"),
    "green": (8, "#44bb77"),
    "blue": (9, "#3377ee"),
    "purple": (10, "#9955cc"),
    "pink": (11, "#ff99cc"),
    "brown": (12, "#996644"),
    "tan": (13, "#ddaa66"),
    "sky": (15, "#99ddff"),
}
PIPE_PATTERNS = ("plain", "rings", "dots", "stripe")


class Fault(NamedTuple):
    text: str  # the cause and the cure
    key: Key = ()
    places: tuple[Point, ...] = ()  # on the map


@dataclass(eq=False)
class Thing:
    """A slot, a switch or a part."""

    name: str  # "slot top_left 2", "switch 3", "the gear"
    key: Key
    at: Point | None
    size: tuple[int, int]

    @cached_property
    def box(self) -> Box:
        assert self.at, "only a thing whose place could be read has a box"
        return Box.around(self.at, self.size)


@dataclass(eq=False)
class Slot(Thing):
    store: int
    faces: tuple[int, ...]  # its symbol on the printed face and on each inlay


@dataclass(eq=False)
class Pipe:
    name: str
    key: Key
    source: Thing
    sideways: int  # -1 or 1 if it leaves a switch to the left or the right, else 0
    slots: tuple[Slot, ...]
    whole: bool  # whether all of its slots could be read
    via: tuple[Point, ...]
    end: int  # the symbol of its station
    station: Thing | None
    colour: str | None
    pattern: str | None

    @property
    def stops(self) -> tuple[Thing, ...]:
        """The things that it joins up."""
        return (self.source, *self.slots, *([self.station] if self.station else []))

    @property
    def outlet(self) -> Point:
        """Where it may first bend."""
        x, y = self.source.box.centre
        return x + self.sideways * (SWITCH_SIZE[0] + PIPE_SIZE) // 2, y

    def can_be_laid(self) -> bool:
        return self.whole and self.end != UNKNOWN and all(stop.at for stop in self.stops)


@dataclass(frozen=True)
class Machine:
    """Of a faulty file, as much as could be read. The rest is None or UNKNOWN."""

    stores: list[str]
    slots: list[Slot]
    pipes: list[Pipe]  # in the order of layout.PIPES
    switches: list[Thing]
    parts: dict[int, Thing]  # by their symbols
    numbers: tuple[tuple[int, ...], ...]  # the slider's faces
    kettles: dict[int, tuple[tuple[int, ...], ...]]  # for each kettle, its two faces
    cross: tuple[int, ...]
    meters: dict[str, bytes]  # the points for 0 to 6 colours
    inspections: bytes  # two colours for each field of the spinner

    @property
    def things(self) -> list[Thing]:
        """All that has a place on the map."""
        return [thing for thing in (*self.slots, *self.switches, *self.parts.values()) if thing.at]


def places_of(*things: Thing) -> tuple[Point, ...]:
    """Those that could be read."""
    return tuple(thing.at for thing in things if thing.at)
