"""Reads a compiled machine of either format.

Both formats begin with the tables that layout.py names, up to M_ROUTES. Format 1 ends with routes
of a fixed length, and has the usual meters and inspection. Format 2 goes on as named below.
"""

from shared_rules.gumgum import layout as at

NEWEST_FORMAT = 2
MOST_POINTS = 20  # for one stack
FEWEST_PAIRS = 3
MOST_PAIRS = 8
LONGEST_ROUTE = 12  # in points: its start, ten bends and its end

FAST_METER = at.M_ROUTES  # the points for 0 to 6 colours
SLOW_METER = FAST_METER + 1 + at.COLOURS
# Then come lists, each a count and that many pairs of bytes: first the inspection's pairs of
# colours, and then for each pipe the points of its route.
LISTS = SLOW_METER + 1 + at.COLOURS

METERS = {"fast": bytes((0, 1, 2, 4, 6, 9, 12)), "slow": bytes((0, 1, 2, 4, 6, 8, 10))}
# Each colour with the next: red and yellow, yellow and green, and so on round to pink and red.
INSPECTIONS = bytes((1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 1))


def meter(machine: bytes, name: str) -> bytes:
    """The points for a finished stack on the "fast" or "slow" meter, by its number of colours."""
    if machine[at.M_FORMAT] == 1:
        return METERS[name]
    start = FAST_METER if name == "fast" else SLOW_METER
    return machine[start : start + 1 + at.COLOURS]


def inspections(machine: bytes) -> bytes:
    """The fields of the inspection's spinner: two colours for each."""
    return INSPECTIONS if machine[at.M_FORMAT] == 1 else _list(machine, 0)


def route(machine: bytes, pipe: int) -> bytes:
    """The x and y of a pipe's start, of each bend and of its end."""
    if machine[at.M_FORMAT] != 1:
        return _list(machine, 1 + pipe)
    start = at.M_ROUTES + pipe * 2 * at.ROUTE
    points = machine[start : start + 2 * at.ROUTE]
    while len(points) > 4 and points[-2:] == points[-4:-2]:
        points = points[:-2]
    return points


def _list(machine: bytes, index: int) -> bytes:
    start = LISTS
    for _ in range(index):
        start += 1 + 2 * machine[start]
    return machine[start + 1 : start + 1 + 2 * machine[start]]
