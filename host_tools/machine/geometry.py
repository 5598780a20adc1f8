"""The sizes of things on the map, and what would make it hard to read."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from host_tools.machine.model import SWITCH_PIPES, Fault, Key, Machine, Point, known
from shared_rules.gumgum import layout
from shared_rules.gumgum.notation import SYMBOL_NAMES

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


class Thing(NamedTuple):
    name: str
    key: Key
    box: Box


class Course(NamedTuple):
    """What a pipe has to join up."""

    source: Thing
    sideways: int  # -1 or 1 if it leaves a switch to the left or the right, else 0
    slots: tuple[Thing, ...]
    via: tuple[Point, ...]
    station: Thing | None

    @property
    def own(self) -> tuple[Thing, ...]:
        return (self.source, *self.slots, *([self.station] if self.station else []))

    @property
    def outlet(self) -> Point:
        """Where it may first bend."""
        x, y = self.source.box.centre
        return x + self.sideways * (SWITCH_SIZE[0] + PIPE_SIZE) // 2, y


def things(machine: Machine) -> list[Thing]:
    """All that has a place."""
    every = [
        *(_slot(machine, slot) for slot in range(len(machine.slots))),
        *(_switch(machine, site) for site in range(layout.SWITCHES)),
        *(_part(machine, part) for part in machine.parts),
    ]
    return [thing for thing in every if thing]


def courses(machine: Machine) -> dict[int, Course]:
    """By their numbers, the pipes of which all is known that it takes to lay them."""
    found = {}
    for index, pipe in enumerate(machine.pipes):
        if index < SWITCH_PIPES:
            source, sideways = _switch(machine, index // 2), 1 if index % 2 else -1
        else:
            source, sideways = _part(machine, index - layout.PART_PIPES), 0
        slots = tuple(thing for slot in pipe.slots if (thing := _slot(machine, slot)))
        station = _part(machine, pipe.end)
        ends = station or pipe.end == layout.NOTHING
        if source and ends and pipe.whole and len(slots) == len(pipe.slots):
            found[index] = Course(source, sideways, slots, pipe.via, station)
    return found


def _slot(machine: Machine, index: int) -> Thing | None:
    slot = machine.slots[index]
    return slot.at and Thing(f"slot {slot.name}", slot.key, Box.around(slot.at, SLOT_SIZE))


def _switch(machine: Machine, site: int) -> Thing | None:
    at, number = machine.sites[site], str(site + 1)
    return at and Thing(f"switch {number}", ("switches", number), Box.around(at, SWITCH_SIZE))


def _part(machine: Machine, part: int) -> Thing | None:
    if not (at := machine.parts.get(part)):
        return None
    name = SYMBOL_NAMES[part]
    return Thing(f"the {name}", (name,), Box.around(at, PART_SIZES[part]))


def stretches(route: Route) -> Iterator[tuple[bool, Box]]:
    """For each straight stretch of a pipe, whether it is level, and what it covers."""
    for a, b in itertools.pairwise(route):
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        yield top == bottom, Box(left, top, right, bottom).grown(PIPE_SIZE // 2)


def shared_stretches(one: Route, other: Route) -> Iterator[Box]:
    """Where two pipes run along each other. To cross is not to share."""
    for (level, a), (other_level, b) in itertools.product(stretches(one), stretches(other)):
        if level == other_level and (both := a.overlap(b)):
            yield both


def misplaced(machine: Machine) -> Iterator[Fault]:
    placed = things(machine)
    for name, key, box in placed:
        if not MAP.holds(box):
            text = f"{name} lies off the map or under the slider. Move it."
            yield Fault(text, (*key, "at"), (box.centre,))
    for one, other in itertools.combinations(placed, 2):
        if both := one.box.overlap(other.box):
            text = f"{one.name} and {other.name} overlap on the map. Move one."
            yield Fault(text, (*other.key, "at"), (both.centre,))


def lookalikes(machine: Machine) -> Iterator[Fault]:
    for a, b in itertools.combinations(machine.pipes, 2):
        if a.pattern is None or a.pattern != b.pattern:
            continue
        if a.colour is not None and a.colour == b.colour:
            text = f"{a.name} and {b.name} look the same. Change a colour or pattern."
            yield Fault(text, b.key, known(a.start, b.start))
        elif crossings := [machine.slots[slot].at for slot in a.slots if slot in b.slots]:
            text = f"{a.name} and {b.name} cross, and differ only in colour. Change a pattern."
            yield Fault(text, b.key, known(*crossings))
