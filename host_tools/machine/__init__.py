"""Compiles a GumGum machine file into the tables that the rules and the screens read."""

from pathlib import Path

from host_tools.errors import UserError
from host_tools.machine import geometry, reader, routes, tables
from host_tools.textfiles import check_format, check_keys, read_toml
from shared_rules.gumgum import layout

PRINTED_FILE = Path(__file__).with_name("printed.toml")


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
