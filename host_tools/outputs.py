"""Resolves the paths that people type, and writes what a command was asked for, or says why not."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from host_tools import paths
from host_tools.errors import UserError, cure

_PACKAGES = ("firmware", "shared_rules", "host_tools")
_reserved: ContextVar[tuple[Path, ...]] = ContextVar("reserved", default=())


def resolve(typed: str | Path, folder: Path = Path()) -> Path:
    """The file that somebody means, within `folder` if it is relative. Also argparse's `type`.

    Quotes, make and Windows all pass a "~" on as it is, so it is expanded here.
    """
    path = folder / os.path.expanduser(typed)
    # Path drops the dot of "./~", and a second resolving would then take that for the home.
    return path.absolute() if path.parts[:1] == ("~",) else path


@contextmanager
def reserved(typed: str | Path) -> Iterator[Path]:
    """Gives the checked path of an output. In the block, no file that is read may be that one.

    So a command need not know its inputs: a manifest or a record may name further files.
    """
    path = check(typed)
    token = _reserved.set((*_reserved.get(), path))
    try:
        yield path
    finally:
        _reserved.reset(token)


def refuse_if_reserved(source: Path) -> None:
    """For the readers of files to call, before they open one."""
    for path in _reserved.get():
        _refuse_if_same(path, source)


def check(typed: str | Path) -> Path:
    """The resolved path. Refuses one that cannot work, or is a source of the build."""
    path = resolve(typed)
    if path.is_dir():
        raise UserError(f"{path}: is a folder. Name a file in it.")
    if not path.parent.is_dir():
        raise UserError(f"{path}: cannot be written. Name a file in a folder that exists.")
    for source in _sources() if path.exists() else ():
        _refuse_if_same(path, source)
    return path


def _sources() -> Iterator[Path]:
    """The art, the code and its data. A build may have read them before the command began."""
    yield from paths.SPRITES.glob("*/*")
    for folder in (paths.SPRITES, paths.BOARDS, *(paths.SOURCE / name for name in _PACKAGES)):
        yield from folder.rglob("*.toml")
        yield from folder.rglob("*.py")


def _refuse_if_same(path: Path, source: Path) -> None:
    if path.exists() and source.exists() and os.path.samefile(path, source):
        raise UserError(f"{path}: the output would replace the original. Choose another name.")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Names the file if the system refuses it. A full disk's error does not."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise UserError(f"{path}: cannot be written ({reason}). {cure(error)}") from None


def make_folder(typed: str | Path) -> Path:
    """The resolved path of an output, in a folder that is made if need be."""
    path = resolve(typed)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    return path


def write(typed: str | Path, data: bytes) -> None:
    """Makes its folder if need be. In place, since a Pico's drive restarts before any rename."""
    path = check(make_folder(typed))
    with writing(path):
        path.write_bytes(data)


def create(typed: str | Path, data: bytes) -> None:
    """Write a new file. Whatever has that name stays, even if it has only just appeared."""
    path = make_folder(typed)
    with writing(path):
        try:
            file = path.open("xb")
        except FileExistsError:
            raise UserError(f"{path}: already exists. Choose another name.") from None
        try:
            with file:
                file.write(data)
        except OSError:
            path.unlink()  # or the next try would be refused for this half of a file
            raise
