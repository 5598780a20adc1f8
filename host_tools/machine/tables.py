"""Packs a checked machine into the bytes that shared_rules/gumgum/layout.py describes."""

import itertools
from collections.abc import Iterable, Sequence

from host_tools.machine.model import Machine, Point
from shared_rules.gumgum import layout


def pack(machine: Machine, routes: Sequence[Sequence[Point]]) -> bytes:
    def flat(rows: Iterable[Iterable[int]]) -> bytes:
        return bytes(itertools.chain(*rows))

    runs = [[*pipe.slots, *[layout.END + pipe.end] * layout.RUN] for pipe in machine.pipes]
    padded = [[*route, *[route[-1]] * layout.ROUTE][: layout.ROUTE] for route in routes]
    sections = {
        layout.M_FORMAT: bytes([layout.MACHINE_FORMAT]),
        layout.M_PIPES: flat(run[: layout.RUN] for run in runs),
        layout.M_CROSS: bytes(machine.cross),
        layout.M_STORE_OF: bytes(slot.store for slot in machine.slots),
        layout.M_SYMBOLS: bytes(slot.faces[face] for face in range(3) for slot in machine.slots),
        layout.M_NUMBERS: flat(machine.numbers),
        layout.M_KETTLES: flat(k[face] for face in range(2) for k in machine.kettles.values()),
        layout.M_STYLES: bytes(16 * pipe.pattern + pipe.colour for pipe in machine.pipes),
        layout.M_SLOT_POINTS: flat(slot.at for slot in machine.slots),
        layout.M_SITE_POINTS: flat(machine.sites),
        layout.M_PART_POINTS + 2 * layout.GEAR: flat(machine.parts.values()),
        layout.M_ROUTES: flat(itertools.chain(*padded)),
    }
    tables = bytearray(layout.MACHINE_SIZE)
    for offset, section in sections.items():
        tables[offset : offset + len(section)] = section
    return bytes(tables)


def as_module(tables: bytes, source: str) -> str:
    """The text of a module of shared_rules/gumgum/machines, compiled from the file `source`."""
    rows = [
        "".join(f"\\x{byte:02x}" for byte in tables[i : i + 20]) for i in range(0, len(tables), 20)
    ]
    return (
        f'"""Compiled from host_tools/machine/{source}. Do not edit it.\n\n'
        "To make it again: python -m host_tools.machine\n"
        '"""\n\nTABLES = (\n' + "".join(f'    b"{row}"\n' for row in rows) + ")\n"
    )
