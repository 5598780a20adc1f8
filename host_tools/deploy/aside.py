"""Moves other people's files out of the games' way, under names that lose nothing."""

from collections.abc import Container, Iterator
from itertools import count

from host_tools.deploy.connection import Connection


def backup_names(path: str) -> Iterator[str]:
    """x.bak, x.bak2, ..."""
    return (f"{path}.bak{n if n > 1 else ''}" for n in count(1))


def move_aside(connection: Connection, path: str, present: Container[str]) -> str:
    """Rename a file or a whole folder in one step, and return its new name."""
    name = next(name for name in backup_names(path) if name not in present)
    connection.rename(path, name)
    return name
