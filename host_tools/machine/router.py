"""Lays the pipes on the map.

A pipe takes a plain way if it has one, as it did in the first release, so a file of that time
gives the same tables. The others search. Pipes that then share a stretch search again, and it
costs more each time to go where they met, until one gives way: negotiated congestion.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from host_tools.machine import search
from host_tools.machine.geometry import MAP, PIPE_SIZE, Box, Point, Route, stretches
from host_tools.machine.model import Fault, Machine, Pipe, Thing
from shared_rules.gumgum import layout, tables

ROUNDS = 12
PATIENCE = 2  # how often the same routes may come up again
MOST_PLAIN_WAYS = 256  # each stop that is out of line doubles them

Routes = dict[Pipe, Route]


def lay_pipes(machine: Machine, rounds: int = ROUNDS) -> tuple[Routes, list[Fault]]:
    """The best routes that were found, and what is still wrong with them."""
    things, pipes = machine.things, [pipe for pipe in machine.pipes if pipe.can_be_laid()]
    plain: Routes = {}
    for pipe in pipes:
        for route in sorted(_plain_ways(pipe), key=len):
            if _is_clear(route, pipe, things, plain.values()):
                plain[pipe] = route
                break

    def faults(routes: Routes) -> list[Fault]:
        found = [
            _no_way(pipe, *obstacle)
            for pipe, route in routes.items()
            if route != plain.get(pipe) and (obstacle := _obstacle(route, pipe, things))
        ]
        return found + [_no_way(a, f"runs along {b.name}", box) for a, b, box in _clashes(routes)]

    tries = itertools.islice(_negotiate(plain, pipes, things), rounds)
    best = min(tries, key=lambda routes: len(faults(routes)))
    if faults(best):
        return best, faults(best)
    for pipe in list(best):  # a detour may have outlived its reason
        if best[pipe] != plain.get(pipe):
            others = [route for other, route in best.items() if other != pipe]
            tidier = best | {pipe: _corners(search.best_way(pipe, things, others, []))}
            if not faults(tidier):
                best = tidier
    return best, []


def _negotiate(plain: Routes, pipes: Sequence[Pipe], things: Sequence[Thing]) -> Iterator[Routes]:
    """All the routes after each round, until no two pipes share a stretch or none gives way."""
    laid = dict(plain)
    waiting = [pipe for pipe in pipes if pipe not in laid]
    contested: list[Box] = []
    tried: list[Routes] = []
    while True:
        for pipe in waiting:
            laid[pipe] = _corners(search.best_way(pipe, things, list(laid.values()), contested))
        tried.append(dict(laid))
        yield tried[-1]
        clashes = list(_clashes(laid))
        if not clashes or tried.count(laid) > PATIENCE:
            return
        contested += [box for _, _, box in clashes]
        # Whichever came too late is laid first this time.
        waiting = list(dict.fromkeys(pipe for *both, _ in clashes for pipe in both))
        for pipe in waiting:
            del laid[pipe]


def _no_way(pipe: Pipe, problem: str, box: Box) -> Fault:
    cure = "Move things to make room" + (", or change its 'via'." if pipe.via else ".")
    text = f"{pipe.name} finds no free way: at best it {problem}. {cure}"
    return Fault(text, pipe.key, (box.centre,))


def _heading(a: Point, b: Point) -> Point:
    return (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])


def _plain_ways(pipe: Pipe) -> Iterator[Route]:
    """Every way through the pipe's stops with at most one bend between two of them."""
    stops = [pipe.source.box.centre, *([pipe.outlet] if pipe.sideways else [])]
    stops += [*(slot.box.centre for slot in pipe.slots), *pipe.via]
    x, y = stops[-1]
    if pipe.station:
        goal = pipe.station.box.grown(-PIPE_SIZE)
        centre_x, centre_y = goal.centre
        across, level = goal.left <= x <= goal.right, goal.top <= y <= goal.bottom
        stops.append((x if across else centre_x, y if level and not across else centre_y))
    elif not pipe.via:
        dx, dy = _heading(stops[-2], stops[-1]) if len(stops) > 1 else (0, 1)
        stops.append((x + dx * search.STUB, y + (0 if dx else dy * search.STUB)))

    legs = [
        dict.fromkeys([(b[0], a[1]), (a[0], b[1])] if all(_heading(a, b)) else [b])
        for a, b in itertools.pairwise(stops)
    ]
    for bends in itertools.islice(itertools.product(*legs), MOST_PLAIN_WAYS):
        points = [stops[0], *itertools.chain(*zip(bends, stops[1:], strict=True))]
        route = _corners(points)
        if len(route) <= layout.ROUTE and not _doubles_back(route):
            yield route


def _corners(points: Sequence[Point]) -> Route:
    """The points at which the way starts, turns and ends."""
    route = [points[0]]
    for point in points[1:]:
        if point == route[-1]:
            continue
        if len(route) > 1 and _heading(*route[-2:]) == _heading(route[-1], point):
            route.pop()
        route.append(point)
    return route


def _doubles_back(route: Route) -> bool:
    bends = zip(route, route[1:], route[2:], strict=False)
    return any(_heading(a, b) == _heading(c, b) for a, b, c in bends)


def _is_clear(route: Route, pipe: Pipe, things: Sequence[Thing], laid: Iterable[Route]) -> bool:
    """Whether a plain way touches nothing at all."""
    foreign = [thing.box for thing in things if thing not in pipe.stops]
    boxes = [box for _, box in stretches(route)]
    is_free = all(MAP.holds(box) and not any(map(box.overlap, foreign)) for box in boxes)
    return is_free and not any(any(_shared(route, other)) for other in laid)


def _shared(one: Route, other: Route) -> Iterator[Box]:
    """Where two pipes run along each other, other than where they both start or end."""
    ends = {one[0], one[-1]} & {other[0], other[-1]}
    joints = [Box.around(end, (PIPE_SIZE, PIPE_SIZE)) for end in ends]
    for (level, a), (other_level, b) in itertools.product(stretches(one), stretches(other)):
        if level == other_level and (both := a.overlap(b)) and both not in joints:
            yield both


def _clashes(laid: Routes) -> Iterator[tuple[Pipe, Pipe, Box]]:
    """Each two pipes that share a stretch where it shows. The one that was laid later is first."""
    for other, one in itertools.combinations(laid, 2):
        hidden = one.station.box if one.station and one.station == other.station else None
        for box in _shared(laid[one], laid[other]):
            if not (hidden and hidden.holds(box)):
                yield one, other, box
                break


def _obstacle(route: Route, pipe: Pipe, things: Sequence[Thing]) -> tuple[str, Box] | None:
    """What a way that was searched for could not avoid, apart from other pipes, and where."""
    straights = list(stretches(route))
    if len(route) > tables.LONGEST_ROUTE or not straights:
        return f"bends more than {tables.LONGEST_ROUTE - 2} times", pipe.source.box
    for index, (level, box) in enumerate(straights):
        if not MAP.holds(box):
            return "leaves the map", box
        for thing in things:
            if thing not in pipe.stops and (both := box.overlap(thing.box.grown(-search.GRAZE))):
                return f"runs into {thing.name}", both
        for earlier_level, earlier in straights[:index]:
            both = box.overlap(earlier) if level == earlier_level else None
            if both and max(both.right - both.left, both.bottom - both.top) > PIPE_SIZE:
                return "doubles back on itself", both
    return None
