"""Reads a compiled machine of either format.

Both formats begin with the tables that layout.py names, up to M_ROUTES. Format 1 ends with routes
of a fixed length, and has the usual meters and inspection. Format 2 goes on as named below.
"""

from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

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
LARGEST = LISTS + 1 + 2 * MOST_PAIRS + at.PIPES * (1 + 2 * LONGEST_ROUTE)

METERS = {"fast": bytes((0, 1, 2, 4, 6, 9, 12)), "slow": bytes((0, 1, 2, 4, 6, 8, 10))}
INSPECTIONS = bytes((1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 1))  # each colour with the next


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


def is_machine(data: "Any") -> bool:
    """Whether every index is in range. `pocketgames machine check` judges the design."""
    if type(data) is not bytes or len(data) <= LISTS:
        return False
    if data[at.M_FORMAT] == 1:
        whole = len(data) == at.MACHINE_SIZE
    else:
        whole = data[at.M_FORMAT] == NEWEST_FORMAT and _lists_fit(data) and _scores_fit(data)
    return whole and _pipes_end(data) and _symbols_exist(data)


def _within(values: bytes, least: int, greatest: int) -> bool:
    return least <= min(values) and max(values) <= greatest


def _lists_fit(data: bytes) -> bool:
    if not FEWEST_PAIRS <= data[LISTS] <= MOST_PAIRS:
        return False
    start = LISTS + 1 + 2 * data[LISTS]
    for _ in range(at.PIPES):
        if start >= len(data) or not 2 <= data[start] <= LONGEST_ROUTE:
            return False
        start += 1 + 2 * data[start]
    return start == len(data)


def _scores_fit(data: bytes) -> bool:
    pairs = inspections(data)
    return (
        _within(data[FAST_METER:LISTS], 0, MOST_POINTS)
        and all(meter(data, name)[0] == 0 < meter(data, name)[-1] for name in METERS)
        and _within(pairs, at.RED, at.PINK)
        and all(pairs[i] != pairs[i + 1] for i in range(0, len(pairs), 2))
    )


def _pipes_end(data: bytes) -> bool:
    for start in range(at.M_PIPES, at.M_CROSS, at.RUN):
        run = data[start : start + at.RUN]
        if run[-1] < at.END or max(run) > at.END + at.SPINNER:
            return False
        if any(at.SLOTS <= step < at.END for step in run):
            return False
    return True


def _symbols_exist(data: bytes) -> bool:
    return (
        _within(data[at.M_CROSS : at.M_STORE_OF], at.GEAR, at.SPINNER)
        and _within(data[at.M_STORE_OF : at.M_SYMBOLS], 0, at.STORES - 1)
        and _within(data[at.M_SYMBOLS : at.M_NUMBERS], at.NOTHING, at.SPINNER)
        and _within(data[at.M_NUMBERS : at.M_KETTLES], 1, at.SWITCHES)
        and all(is_kettle_symbol(symbol) for symbol in data[at.M_KETTLES : at.M_STYLES])
        and _within(data[at.M_STYLES : at.M_SLOT_POINTS], 0, 16 * at.PATTERNS - 1)
    )


def is_kettle_symbol(symbol: int) -> bool:
    """Whether it names a part, or a quality check of two colours with the lower first."""
    one, other = divmod(symbol - at.CHECK, 8)
    return at.GEAR <= symbol <= at.SPINNER or at.RED <= one < other <= at.PINK
