"""Lays the pipes on the map.

A pipe takes a plain way if it has one, as it did in the first release, so a file of that time
gives the same tables. The others search. Pipes that then share a stretch search again, and it
costs more each time to go where they met, until one gives way: negotiated congestion.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from host_tools.machine import geometry, search
from host_tools.machine.geometry import MAP, PIPE_SIZE, Box, Course, Route, Thing
from host_tools.machine.model import Fault, Machine, Point
from shared_rules.gumgum import layout, tables

ROUNDS = 12
PATIENCE = 2  # how often the same routes may come up again
MOST_PLAIN_WAYS = 256  # each stop that is out of line doubles them


def lay_pipes(machine: Machine) -> tuple[dict[int, Route], list[Fault]]:
    """The best routes that were found, by pipe, and what is still wrong with them."""
    things, courses = geometry.things(machine), geometry.courses(machine)
    plain: dict[int, Route] = {}
    for pipe, course in courses.items():
        for route in sorted(_plain_ways(course), key=len):
            if _is_clear(route, course, things, list(plain.values())):
                plain[pipe] = route
                break

    def faults(routes: Mapping[int, Route]) -> list[Fault]:
        found = [
            _no_way(machine, pipe, *obstacle)
            for pipe, route in routes.items()
            if route != plain.get(pipe) and (obstacle := _obstacle(route, courses[pipe], things))
        ]
        for one, other, box in _clashes(routes, courses):
            found.append(_no_way(machine, one, f"runs along {machine.pipes[other].name}", box))
        return found

    # Things that overlap wall their pipes in, so one round is enough to show them.
    rounds = 1 if any(geometry.misplaced(machine)) else ROUNDS
    best = min(
        itertools.islice(_negotiate(plain, courses, things), rounds), key=lambda r: len(faults(r))
    )
    if faults(best):
        return best, faults(best)
    for pipe in list(best):  # a detour may have outlived its reason
        if best[pipe] != plain.get(pipe):
            others = [route for other, route in best.items() if other != pipe]
            tidier = best | {pipe: _corners(search.best_way(courses[pipe], things, others, []))}
            if not faults(tidier):
                best = tidier
    return best, []


def _negotiate(
    plain: Mapping[int, Route], courses: Mapping[int, Course], things: Sequence[Thing]
) -> Iterator[dict[int, Route]]:
    """All the routes after each round, until no two pipes share a stretch or none gives way."""
    laid = dict(plain)
    waiting = [pipe for pipe in courses if pipe not in laid]
    contested: list[Box] = []
    tried: list[dict[int, Route]] = []
    while True:
        for pipe in waiting:
            way = search.best_way(courses[pipe], things, list(laid.values()), contested)
            laid[pipe] = _corners(way)
        tried.append(dict(laid))
        yield tried[-1]
        clashes = list(_clashes(laid, courses))
        if not clashes or tried.count(laid) > PATIENCE:
            return
        contested += [box for _, _, box in clashes]
        # Whichever came too late is laid first this time.
        waiting = list(dict.fromkeys(pipe for *pipes, _ in clashes for pipe in pipes))
        for pipe in waiting:
            del laid[pipe]


def _no_way(machine: Machine, index: int, problem: str, box: Box) -> Fault:
    pipe = machine.pipes[index]
    cure = "Move things to make room" + (", or change its 'via'." if pipe.via else ".")
    text = f"{pipe.name} finds no free way: at best it {problem}. {cure}"
    return Fault(text, pipe.key, (box.centre,))


def _heading(a: Point, b: Point) -> Point:
    return (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])


def _plain_ways(course: Course) -> Iterator[Route]:
    """Every way through the pipe's stops with at most one bend between two of them."""
    stops = [course.source.box.centre, *([course.outlet] if course.sideways else [])]
    stops += [*(slot.box.centre for slot in course.slots), *course.via]
    x, y = stops[-1]
    if course.station:
        goal = course.station.box.grown(-PIPE_SIZE)
        centre_x, centre_y = goal.centre
        across, level = goal.left <= x <= goal.right, goal.top <= y <= goal.bottom
        stops.append((x if across else centre_x, y if level and not across else centre_y))
    elif not course.via:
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


def _is_clear(route: Route, course: Course, things: Sequence[Thing], laid: Sequence[Route]) -> bool:
    """Whether a plain way touches nothing at all."""
    foreign = [thing.box for thing in things if thing not in course.own]
    return all(
        MAP.holds(box) and not any(map(box.overlap, foreign))
        for _, box in geometry.stretches(route)
    ) and not any(any(_shared(route, other)) for other in laid)


def _shared(one: Route, other: Route) -> Iterator[Box]:
    """Where two pipes run along each other, other than where they both start or end."""
    ends = {one[0], one[-1]} & {other[0], other[-1]}
    joints = [Box.around(end, (PIPE_SIZE, PIPE_SIZE)) for end in ends]
    return (box for box in geometry.shared_stretches(one, other) if box not in joints)


def _clashes(
    laid: Mapping[int, Route], courses: Mapping[int, Course]
) -> Iterator[tuple[int, int, Box]]:
    """Each two pipes that share a stretch where it shows. The one that was laid later is first."""
    for other, one in itertools.combinations(laid, 2):
        station = courses[one].station
        hidden = station.box if station and station == courses[other].station else None
        for box in _shared(laid[one], laid[other]):
            if not (hidden and hidden.holds(box)):
                yield one, other, box
                break


def _obstacle(route: Route, course: Course, things: Sequence[Thing]) -> tuple[str, Box] | None:
    """What a way that was searched for could not avoid, apart from other pipes, and where."""
    stretches = list(geometry.stretches(route))
    if len(route) > tables.LONGEST_ROUTE or not stretches:
        return f"bends more than {tables.LONGEST_ROUTE - 2} times", course.source.box
    for index, (level, box) in enumerate(stretches):
        if not MAP.holds(box):
            return "leaves the map", box
        for thing in things:
            if thing not in course.own and (both := box.overlap(thing.box.grown(-search.GRAZE))):
                return f"runs into {thing.name}", both
        for earlier_level, earlier in stretches[:index]:
            both = box.overlap(earlier) if level == earlier_level else None
            if both and max(both.right - both.left, both.bottom - both.top) > PIPE_SIZE:
                return "doubles back on itself", both
    return None
