"""Reads any machine file as far as it goes, and gathers all that is wrong with it."""

from dataclasses import dataclass
from pathlib import Path

from host_tools import textfiles
from host_tools.errors import UserError
from host_tools.machine import geometry, reader, router, turns
from host_tools.machine.geometry import Route
from host_tools.machine.model import Fault, Key, Machine


@dataclass(frozen=True)
class Report:
    machine: Machine
    routes: dict[int, Route]  # of the pipes that could be laid, well or badly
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
    machine, slips = reader.read(document)
    routes, blockages = router.lay_pipes(machine)
    faults += [*slips, *geometry.misplaced(machine), *geometry.lookalikes(machine)]
    faults += [*turns.faults(machine), *blockages]
    report = Report(machine, routes, faults, textfiles.key_lines(text))
    faults.sort(key=report.line)
    return report
