"""Packs a sound machine into the bytes that shared_rules/gumgum/tables.py reads."""

import itertools
from collections.abc import Iterable, Sequence

from host_tools.machine.geometry import Route
from host_tools.machine.model import PIPE_COLOURS, PIPE_PATTERNS, Machine, Pipe, places_of
from shared_rules.gumgum import layout, tables


def pack(machine: Machine, routes: Sequence[Route]) -> bytes:
    """In format 1 if that can hold it, so that an old file gives the bytes that it always gave."""
    usual = machine.meters == tables.METERS and machine.inspections == tables.INSPECTIONS
    if usual and max(map(len, routes)) <= layout.ROUTE:
        return _head(machine, 1) + b"".join(_points(route, layout.ROUTE) for route in routes)
    lists = [machine.inspections, *(_points(route, 2) for route in routes)]
    return (
        _head(machine, tables.NEWEST_FORMAT)
        + machine.meters["fast"]
        + machine.meters["slow"]
        + b"".join(bytes([len(pairs) // 2]) + pairs for pairs in lists)
    )


def _flat(rows: Iterable[Iterable[int]]) -> bytes:
    return bytes(itertools.chain(*rows))


def _points(route: Route, fewest: int) -> bytes:
    return _flat([*route, *[route[-1]] * (fewest - len(route))])


def _head(machine: Machine, version: int) -> bytes:
    """What both formats begin with."""
    return _flat(
        [  # in the order of layout.py, from M_FORMAT to M_PART_POINTS
            [version],
            *(_run(machine, pipe) for pipe in machine.pipes),
            machine.cross,
            (slot.store for slot in machine.slots),
            (slot.faces[face] for face in range(layout.FACES) for slot in machine.slots),
            *machine.numbers,
            *(kettle[face] for face in range(2) for kettle in machine.kettles.values()),
            map(_style, machine.pipes),
            *places_of(*machine.things),
        ]
    )


def _run(machine: Machine, pipe: Pipe) -> bytes:
    slots = bytes(map(machine.slots.index, pipe.slots))
    return slots.ljust(layout.RUN, bytes([layout.END + pipe.end]))


def _style(pipe: Pipe) -> int:
    assert pipe.pattern and pipe.colour
    return 16 * PIPE_PATTERNS.index(pipe.pattern) + PIPE_COLOURS[pipe.colour][0]


def as_module(data: bytes, source: str) -> str:
    """The text of a module of shared_rules/gumgum/machines, compiled from the file `source`."""
    rows = ["".join(f"\\x{byte:02x}" for byte in data[i : i + 20]) for i in range(0, len(data), 20)]
    return (
        f'"""Compiled from host_tools/machine/{source}. Do not edit it.\n\n'
        "To make it again: python -m host_tools.machine\n"
        '"""\n\nTABLES = (\n' + "".join(f'    b"{row}"\n' for row in rows) + ")\n"
    )
