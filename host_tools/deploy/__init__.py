"""Everything that talks to a board over USB: deploying, reading files, saves."""

from host_tools.deploy.connection import connect

__all__ = ["connect", "read_file"]


def read_file(path_on_board: str, port: str | None) -> bytes | None:
    """One file from the board, or None if it has no such file. The game restarts afterwards."""
    with connect(port) as connection:
        return connection.read(path_on_board)
