"""Lays the pipes on the map, and refuses a machine that could not be read there."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from host_tools.errors import UserError
from host_tools.machine.model import Machine, Pipe, Point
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
STUB = 16  # how far a pipe that leads nowhere runs on past its last slot


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def on_map(self) -> bool:
        across = self.left >= 0 and self.right <= layout.MAP_WIDTH
        return across and self.top >= SLIDER_HEIGHT and self.bottom <= layout.MAP_HEIGHT


def lay_pipes(machine: Machine) -> list[list[Point]]:
    """For each pipe its start, its bends and its end."""
    things = {f"slot {slot.name}": _box(slot.at, SLOT_SIZE) for slot in machine.slots}
    things |= {f"switch {i + 1}": _box(at, SWITCH_SIZE) for i, at in enumerate(machine.sites)}
    things |= {_part(part): _box(at, PART_SIZES[part]) for part, at in machine.parts.items()}
    for name, box in things.items():
        if not box.on_map():
            raise UserError(f"{name} lies off the map or under the slider. Move it.")
    for one, other in itertools.combinations(things, 2):
        if things[one].meets(things[other]):
            raise UserError(f"{one} and {other} overlap on the map. Move one.")
    for a, b in itertools.combinations(machine.pipes, 2):
        if (a.colour, a.pattern) == (b.colour, b.pattern):
            raise UserError(f"{a.name} and {b.name} look the same. Change a colour or pattern.")
        if a.pattern == b.pattern and set(a.slots) & set(b.slots):
            raise UserError(
                f"{a.name} and {b.name} cross, and differ only in colour. Change a pattern."
            )

    laid: list[list[Point]] = []
    for index, pipe in enumerate(machine.pipes):
        source = (
            f"switch {index // 2 + 1}"
            if index < 2 * layout.SWITCHES
            else _part(index - layout.PART_PIPES)
        )
        own = {source, _part(pipe.end), *(f"slot {machine.slots[i].name}" for i in pipe.slots)}
        others = {name: box for name, box in things.items() if name not in own}
        faults = []
        for route in sorted(_routes(machine, index, things.get(_part(pipe.end))), key=len):
            fault = _fault(route, others, list(zip(machine.pipes, laid, strict=False)))
            if not fault:
                laid.append(route)
                break
            faults.append(fault)
        else:
            raise UserError(
                f"{pipe.name} {faults[0] if faults else 'doubles back on itself'}. "
                "Move things, or steer its last stretch with 'via'."
            )
    return laid


def _part(part: int) -> str:
    return f"the {SYMBOL_NAMES[part]}"


def _box(centre: Point, size: tuple[int, int]) -> Box:
    (x, y), (width, height) = centre, size
    return Box(x - width // 2, y - height // 2, x + width // 2, y + height // 2)


def _heading(a: Point, b: Point) -> Point:
    return (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])


def _routes(machine: Machine, index: int, goal: Box | None) -> Iterator[list[Point]]:
    """Every way through the pipe's stops with at most one bend between two of them."""
    pipe = machine.pipes[index]
    x, y = pipe.start
    stops = [pipe.start]
    if index < 2 * layout.SWITCHES:  # it leaves its switch sideways
        reach = SWITCH_SIZE[0] // 2 + PIPE_SIZE // 2
        stops.append((x + reach if index % 2 else x - reach, y))
    stops += [*(machine.slots[slot].at for slot in pipe.slots), *pipe.via]
    x, y = stops[-1]
    if goal:
        centre_x, centre_y = machine.parts[pipe.end]
        across = goal.left + PIPE_SIZE <= x <= goal.right - PIPE_SIZE
        level = goal.top + PIPE_SIZE <= y <= goal.bottom - PIPE_SIZE
        stops.append((x if across else centre_x, y if level and not across else centre_y))
    elif not pipe.via:
        dx, dy = _heading(stops[-2], stops[-1]) if len(stops) > 1 else (0, 1)
        stops.append((x + dx * STUB, y + (0 if dx else dy * STUB)))

    legs = [
        dict.fromkeys([(b[0], a[1]), (a[0], b[1])] if all(_heading(a, b)) else [b])
        for a, b in itertools.pairwise(stops)
    ]
    for bends in itertools.product(*legs):
        points = [stops[0], *itertools.chain(*zip(bends, stops[1:], strict=True))]
        if route := _corners(points):
            yield route


def _corners(points: Sequence[Point]) -> list[Point]:
    """The points at which the way starts, turns and ends; none if it turns right round."""
    route = [points[0]]
    heading = (0, 0)
    for point in points[1:]:
        if point == route[-1]:
            continue
        dx, dy = _heading(route[-1], point)
        if (-dx, -dy) == heading:
            return []
        if (dx, dy) == heading:
            route.pop()
        route.append(point)
        heading = dx, dy
    return route


def _stretches(route: Sequence[Point]) -> Iterator[tuple[bool, Box]]:
    half = PIPE_SIZE // 2
    for a, b in itertools.pairwise(route):
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        yield top == bottom, Box(left - half, top - half, right + half, bottom + half)


def _fault(
    route: Sequence[Point], things: dict[str, Box], laid: Sequence[tuple[Pipe, list[Point]]]
) -> str:
    if len(route) > layout.ROUTE:
        return f"bends more than {layout.ROUTE - 2} times"
    for level, box in _stretches(route):
        if not box.on_map():
            return "leaves the map"
        for name, thing in things.items():
            if box.meets(thing):
                return f"runs into {name}"
        for pipe, other in laid:
            shared_ends = {route[0], route[-1]} & {other[0], other[-1]}
            for other_level, other_box in _stretches(other):
                if level == other_level and box.meets(other_box):
                    both = Box(*map(max, box[:2], other_box[:2]), *map(min, box[2:], other_box[2:]))
                    if all(both != _box(end, (PIPE_SIZE, PIPE_SIZE)) for end in shared_ends):
                        return f"runs along {pipe.name}"
    return ""
