"""Compiles a GumGum machine file into the tables that the rules and the screens read."""

from pathlib import Path

from host_tools import outputs
from host_tools.errors import UserError
from host_tools.machine import geometry, reader, routes, tables
from host_tools.textfiles import check_format, check_keys, read_toml
from shared_rules.gumgum import layout, machines

PRINTED_FILE = Path(__file__).with_name("printed.toml")
SHIPPED = {name: PRINTED_FILE.with_stem(name) for name in machines.NAMES} | {
    "classic": PRINTED_FILE
}


def resolve(text: str, folder: Path) -> str | bytes:
    """A shipped machine's name, or else the tables of the file that `text` names in `folder`."""
    name = text.strip().lower()
    return name if name in SHIPPED else compile_file(outputs.resolve(text, folder))


def compile_file(path: Path) -> bytes:
    """The compiled machine. Raises UserError, naming what is at fault, for a faulty file."""
    path = Path(path)
    document = read_toml(path)
    check_format(document, str(path), layout.MACHINE_FORMAT)
    check_keys(document, str(path), reader.KEYS)
    try:
        machine = reader.read(document)
        routes.check(machine)
        return tables.pack(machine, geometry.lay_pipes(machine))
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
