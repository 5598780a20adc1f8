"""Reads any machine file as far as it goes, and gathers all that is wrong with it."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from host_tools import textfiles
from host_tools.errors import UserError
from host_tools.machine import reader, router, turns
from host_tools.machine.geometry import MAP, Route
from host_tools.machine.model import Fault, Key, Machine, Pipe, places_of


@dataclass(frozen=True)
class Report:
    machine: Machine
    routes: dict[Pipe, Route]  # of the pipes that could be laid, well or badly
    faults: list[Fault]  # in the order of the file
    lines: dict[Key, int]

    def line(self, fault: Fault) -> int:
        """The line of the fault's key, or else of the nearest table round it, or else 0."""
        keys = (fault.key[:length] for length in range(len(fault.key), 0, -1))
        return next((self.lines[key] for key in keys if key in self.lines), 0)

    def describe(self, fault: Fault) -> str:
        where = [f"line {line}"] if (line := self.line(fault)) else []
        where += [f"at {list(place)}" for place in fault.places[:1]]
        return f"{', '.join(where)}: {fault.text}" if where else fault.text


def examine(path: Path) -> Report:
    """Raises UserError only if the file cannot be opened, or is far too large."""
    data = textfiles.read_bytes(path, textfiles.TOML_LIMIT)
    faults = []
    text, document = "", None
    try:
        text = textfiles.decode_text(data, path)
        document = textfiles.parse_toml(text, path)
        textfiles.check_format(document, str(path), reader.FORMAT)
    except UserError as error:
        faults.append(Fault(str(error).removeprefix(f"{path}: "), ("format",) if document else ()))
        if document and type(document.get("format")) is int and document["format"] > reader.FORMAT:
            document = None  # its keys may mean anything
    machine, unreadable = reader.read(document)
    misplaced = list(_misplaced(machine))
    # Things that overlap wall their pipes in, so one round is enough to show them.
    routes, blocked = router.lay_pipes(machine, 1 if misplaced else router.ROUNDS)
    faults += [*unreadable, *misplaced, *_lookalikes(machine), *turns.faults(machine), *blocked]
    report = Report(machine, routes, faults, textfiles.key_lines(text))
    faults.sort(key=report.line)
    return report


def _misplaced(machine: Machine) -> Iterator[Fault]:
    for thing in machine.things:
        if not MAP.holds(thing.box):
            text = f"{thing.name} lies off the map or under the slider. Move it."
            yield Fault(text, (*thing.key, "at"), places_of(thing))
    for one, other in itertools.combinations(machine.things, 2):
        if both := one.box.overlap(other.box):
            text = f"{one.name} and {other.name} overlap on the map. Move one."
            yield Fault(text, (*other.key, "at"), (both.centre,))


def _lookalikes(machine: Machine) -> Iterator[Fault]:
    for a, b in itertools.combinations(machine.pipes, 2):
        if not a.pattern or a.pattern != b.pattern:
            continue
        if a.colour and a.colour == b.colour:
            text = f"{a.name} and {b.name} look the same. Change a colour or pattern."
            yield Fault(text, b.key, places_of(a.source, b.source))
        elif crossings := [slot for slot in a.slots if slot in b.slots]:
            text = f"{a.name} and {b.name} cross, and differ only in colour. Change a pattern."
            yield Fault(text, b.key, places_of(*crossings))
