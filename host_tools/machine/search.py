"""Finds the cheapest way for one pipe, round the things and the pipes that are on the map.

The map is a grid of cells, two pixels wide. Each has a toll, which is huge where a pipe must not
go. So there is always a way, and a bad one shows what is wrong. For each number of bends, one
sweep of the whole grid in each direction gives the cheapest way to every cell.
"""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from host_tools.machine.geometry import MAP, PIPE_SIZE, Box, Point, Route, stretches
from host_tools.machine.model import Pipe, Thing
from shared_rules.gumgum import layout, tables

CELL = 2
GRAZE = 2  # how far a pipe may reach under the rim of a thing, to squeeze past it
STUB = 16  # how far a pipe that leads nowhere runs on past its last slot
AIR = 4  # what a pipe likes to keep between itself and anything else

# The tolls, where a free cell costs 1.
CLOSE = 1
CROSSING = 3
GRAZING = 6
BEND = 15
HIDDEN_BEND = 40  # more, for one under a slot and off its centre
CONTESTED = 20  # for each round in which two pipes met there
SHARED = 300
BLOCKED = 10**6
NEVER = 10**15

HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1))
MOST_BENDS = tables.LONGEST_ROUTE - 2

Grid = NDArray[np.int64]
_Y, _X = np.mgrid[: layout.MAP_HEIGHT : CELL, : layout.MAP_WIDTH : CELL]
State = tuple[int, Point]  # the bends so far, and the heading


def best_way(
    pipe: Pipe, things: Sequence[Thing], laid: Sequence[Route], contested: Sequence[Box]
) -> list[Point]:
    """Points along the way, its bends among them. If it takes too many bends, only its start."""
    centre = pipe.source.box.centre
    stops = [pipe.outlet, *(slot.box.centre for slot in pipe.slots), *pipe.via]
    goals = [_only(_cell(stop)) for stop in stops[1:]]
    if pipe.station or not pipe.via:
        goals.append(_last_goal(pipe.station, stops[-1]))
    # The things that each leg starts and ends in, which are no obstacles to it.
    ends = [None if pipe.sideways else pipe.source, *pipe.slots]
    ends += [*[None] * len(pipe.via), pipe.station]
    traffic = _traffic(pipe, laid, contested)

    headings = [(pipe.sideways, 0)] if pipe.sideways else HEADINGS
    arrivals = {(0, heading): 0 for heading in headings}
    legs: list[_Leg] = []
    for index, goal in enumerate(goals):
        ground, bend = _ground(things, ends[index : index + 2])
        tolls = {heading: ground + traffic[heading[1] == 0] for heading in HEADINGS}
        legs.append(_Leg(_cell(stops[index]), arrivals, tolls, bend))
        arrivals = legs[-1].sweep(goal, running=not index)
    if not arrivals:
        return [centre]

    state = min(arrivals, key=arrivals.__getitem__)
    way = [legs[-1].ends[state]]
    for leg in reversed(legs):
        state = leg.trace_back(way, state)
    return [centre, *((x * CELL, y * CELL) for x, y in reversed(way))]


def _cell(point: Point) -> Point:
    """The nearest cell: a misplaced store may run off the map."""
    rows, columns = _X.shape
    return min(max(point[0] // CELL, 0), columns - 1), min(max(point[1] // CELL, 0), rows - 1)


def _only(cell: Point, cost: int = 0) -> Grid:
    grid = np.full(_X.shape, NEVER)
    grid[cell[1], cell[0]] = cost
    return grid


def _cheapest(grid: Grid) -> Point:
    y, x = np.unravel_index(grid.argmin(), grid.shape)
    return int(x), int(y)


def _touching(box: Box) -> tuple[slice, slice]:
    """The cells at which a pipe would overlap the box."""
    left, top, right, bottom = (max(0, edge // CELL) for edge in box.grown(PIPE_SIZE // 2))
    return slice(top + (top > 0), bottom), slice(left + (left > 0), right)


def _last_goal(station: Thing | None, last_stop: Point) -> Grid:
    """The cost of ending at each cell: well inside the station, or else a stub's length away."""
    x, y = station.box.centre if station else last_stop
    across, down = abs(_X - x), abs(_Y - y)
    if not station:
        return np.where(np.maximum(across, down) >= STUB - CELL, 0, NEVER)
    inner = station.box.grown(-PIPE_SIZE)
    return np.where((across <= inner.right - x) & (down <= inner.bottom - y), across + down, NEVER)


def _ground(things: Sequence[Thing], ends: Sequence[Thing | None]) -> tuple[Grid, Grid]:
    """The tolls that the map's edge and its things ask for each cell, and for a bend there."""
    tolls = np.full(_X.shape, BLOCKED)
    tolls[_touching(MAP.grown(CELL - PIPE_SIZE))] = 1 + CLOSE
    tolls[_touching(MAP.grown(CELL - PIPE_SIZE - AIR))] = 1
    bends = np.full(_X.shape, BEND)
    for thing in things:
        if thing in ends:
            bends[_touching(thing.box)] += HIDDEN_BEND
            x, y = _cell(thing.box.centre)
            bends[y, x] = BEND
        else:
            tolls[_touching(thing.box.grown(AIR))] += CLOSE
            tolls[_touching(thing.box)] += GRAZING
            tolls[_touching(thing.box.grown(-GRAZE))] += BLOCKED
    return tolls, bends


def _traffic(pipe: Pipe, laid: Sequence[Route], contested: Sequence[Box]) -> dict[bool, Grid]:
    """The tolls that other pipes ask of a level stretch (True) and of an upright one."""
    tolls = {level: np.zeros(_X.shape, np.int64) for level in (True, False)}
    for route in laid:
        for level, box in stretches(route):
            if pipe.station and pipe.station.box.holds(box):
                continue
            tolls[level][_touching(box.grown(AIR))] += CLOSE
            tolls[level][_touching(box)] += SHARED
            tolls[not level][_touching(box)] += CROSSING
    for box in contested:
        tolls[box.right - box.left > box.bottom - box.top][_touching(box)] += CONTESTED
    for grid in tolls.values():
        if pipe.station:  # which hides the pipes that meet in it
            grid[_touching(pipe.station.box.grown(CELL - PIPE_SIZE))] = 0
    return tolls


def _facing(grid: Grid, heading: Point) -> Grid:
    """A view of the grid whose rows run in that heading."""
    dx, dy = heading
    return grid[:, ::dx] if dx else grid.T[:, ::dy]


def _before_bend(state: State) -> tuple[State, State]:
    """The two states that a bend turns into this one."""
    bends, (dx, dy) = state
    return (bends - 1, (dy, dx)), (bends - 1, (-dy, -dx))


class _Leg:
    """The ways from one stop to the next."""

    def __init__(
        self, start: Point, arrivals: dict[State, int], tolls: dict[Point, Grid], bend: Grid
    ) -> None:
        self.start, self.arrivals, self.tolls, self.bend = start, arrivals, tolls, bend
        self.ends: dict[State, Point] = {}  # the cheapest cell of the goal
        self._costs: dict[State, int] = {}  # of getting there
        self._clear: dict[State, Grid] = {}  # the cost of each cell, after enough way to bend

    def _departure(self, state: State) -> tuple[int, State]:
        """The cheapest way to leave the start in a state: its cost, and the state of arrival."""
        ways = {state: 0} | dict.fromkeys(_before_bend(state), BEND)
        return min((self.arrivals.get(way, NEVER) + toll, way) for way, toll in ways.items())

    def sweep(self, goal: Grid, running: bool) -> dict[State, int]:
        """The goal's cost in each state. A pipe `running` out of its source may bend at once."""
        paid = {way: _facing(toll, way).cumsum(axis=1) for way, toll in self.tolls.items()}
        arrivals = {}
        for state in itertools.product(range(MOST_BENDS + 1), HEADINGS):
            bends, heading = state
            onward, _ = self._departure(state)
            before = [self._clear[way] for way in _before_bend(state) if way in self._clear]
            if onward >= NEVER and not before:
                continue
            setting_out = _only(self.start, onward)
            for grid in before:
                np.minimum(setting_out, grid + self.bend + self.tolls[heading], out=setting_out)
            lowest = np.minimum.accumulate(_facing(setting_out, heading) - paid[heading], axis=1)
            reach, self._clear[state] = np.full(_X.shape, NEVER), np.full(_X.shape, NEVER)
            stretch = 1 if running and not bends else PIPE_SIZE // CELL
            for costs, least in ((reach, 1), (self._clear[state], stretch)):
                _facing(costs, heading)[:, least:] = lowest[:, :-least] + paid[heading][:, least:]
            x, y = self.ends[state] = _cheapest(reach + goal)
            self._costs[state] = int(reach[y, x])
            if (cost := int(reach[y, x] + goal[y, x])) < NEVER:
                arrivals[state] = cost
        return arrivals

    def trace_back(self, way: list[Point], state: State) -> State:
        """Extend `way` backwards to the start. Gives the state in which it arrived there."""
        (x, y), cost = way[-1], self._costs[state]
        while True:
            _, heading = state
            cost -= self.tolls[heading][y, x]
            x, y = x - heading[0], y - heading[1]
            onward, arrival = self._departure(state)
            if (x, y) == self.start and cost == onward:
                way.append(self.start)
                return arrival
            unbent = cost - self.bend[y, x] - self.tolls[heading][y, x]
            for earlier in _before_bend(state):
                if earlier in self._clear and self._clear[earlier][y, x] == unbent:
                    way.append((x, y))
                    state, cost = earlier, unbent
                    break
