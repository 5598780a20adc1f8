"""Packs a sound machine into the bytes that shared_rules/gumgum/tables.py reads."""

import itertools
from collections.abc import Iterable, Sequence

from host_tools.machine.geometry import Route
from host_tools.machine.model import Machine, known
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
    runs = [[*pipe.slots, *[layout.END + pipe.end] * layout.RUN] for pipe in machine.pipes]
    sections = {
        layout.M_FORMAT: bytes([version]),
        layout.M_PIPES: _flat(run[: layout.RUN] for run in runs),
        layout.M_CROSS: bytes(machine.cross),
        layout.M_STORE_OF: bytes(slot.store for slot in machine.slots),
        layout.M_SYMBOLS: bytes(slot.faces[face] for face in range(3) for slot in machine.slots),
        layout.M_NUMBERS: _flat(machine.numbers),
        layout.M_KETTLES: _flat(k[face] for face in range(2) for k in machine.kettles.values()),
        layout.M_STYLES: bytes(16 * (p.pattern or 0) + (p.colour or 0) for p in machine.pipes),
        layout.M_SLOT_POINTS: _flat(known(*(slot.at for slot in machine.slots))),
        layout.M_SITE_POINTS: _flat(known(*machine.sites)),
        layout.M_PART_POINTS + 2 * layout.GEAR: _flat(known(*machine.parts.values())),
    }
    head = bytearray(layout.M_ROUTES)
    for offset, section in sections.items():
        head[offset : offset + len(section)] = section
    return bytes(head)


def as_module(data: bytes, source: str) -> str:
    """The text of a module of shared_rules/gumgum/machines, compiled from the file `source`."""
    rows = ["".join(f"\\x{byte:02x}" for byte in data[i : i + 20]) for i in range(0, len(data), 20)]
    return (
        f'"""Compiled from host_tools/machine/{source}. Do not edit it.\n\n'
        "To make it again: python -m host_tools.machine\n"
        '"""\n\nTABLES = (\n' + "".join(f'    b"{row}"\n' for row in rows) + ")\n"
    )
