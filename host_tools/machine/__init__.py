"""Compiles a GumGum machine file into the tables that the rules and the screens read."""

import os
from pathlib import Path

from host_tools import outputs
from host_tools.errors import UserError, suggest
from host_tools.machine import tables
from host_tools.machine.report import examine
from shared_rules.gumgum import machines

PRINTED_FILE = Path(__file__).with_name("printed.toml")
SHIPPED = {
    name: PRINTED_FILE if name == "classic" else PRINTED_FILE.with_stem(name)
    for name in machines.NAMES
}


def locate(text: str, folder: Path = Path()) -> Path:
    """The file of a shipped machine, or else the one that `text` names in `folder`."""
    path = outputs.resolve(text, folder)
    name = text.strip().lower()
    if name in SHIPPED and not os.path.isfile(path):
        return SHIPPED[name]
    if name.isalnum() and not os.path.exists(path):
        raise UserError(f"{path}: is no file, and no shipped machine. {suggest(name, SHIPPED)}")
    return path


def resolve(text: str, folder: Path) -> str | bytes:
    """A shipped machine's name, or else the tables of the file that `text` names in `folder`."""
    path = locate(text, folder)
    name = text.strip().lower()
    return name if path == SHIPPED.get(name) else compile_file(path)


def compile_file(path: Path) -> bytes:
    """The compiled machine. For a faulty file, raises one UserError that lists every fault."""
    report = examine(path)
    if report.faults:
        lines = [f"{path}: {report.describe(fault)}" for fault in report.faults]
        if any(fault.places for fault in report.faults):
            lines.append(f"To see where: pocketgames machine show {path} -o map.png")
        raise UserError("\n".join(lines))
    return tables.pack(report.machine, [report.routes[pipe] for pipe in report.machine.pipes])
