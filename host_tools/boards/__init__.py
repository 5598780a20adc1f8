"""Board files: finds, reads and checks them. docs/boards.md describes the format."""

import argparse
from pathlib import Path

from host_tools import paths
from host_tools.boards.checks import check_pico
from host_tools.boards.model import DIRECTIONS, Board, Button, pwm_slice
from host_tools.boards.reader import read
from host_tools.errors import UserError, suggest
from host_tools.textfiles import plain_name

__all__ = ["DIRECTIONS", "Board", "Button", "check_pico", "load", "locate", "names", "pwm_slice"]

DEFAULT = "waveshare_13"


def names() -> list[str]:
    """The boards that come with pocketgames."""
    return sorted(path.stem for path in paths.BOARDS.glob("*.toml"))


def add_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        default=DEFAULT,
        metavar="B",
        help=f"{', '.join(names())}, or the path of your own board file (default: {DEFAULT})",
    )


def load(name_or_path: str | Path = DEFAULT) -> Board:
    """A shipped board by its name, or a user's own by its path."""
    return read(locate(str(name_or_path)))


def locate(given: str) -> Path:
    """The file that --board means."""
    name = plain_name(given)
    if name in names():
        return paths.BOARDS / f"{name}.toml"
    path = Path(given)
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return path
    own = [file.name for file in Path().glob("*.toml") if file.stem.lower() == given.lower()]
    raise UserError(
        f"there is no board '{given}'. {suggest(own[0], own) if own else suggest(given, names())} "
        "For a board of your own, give the path of its .toml file."
    )
