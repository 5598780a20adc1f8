"""Writes the files that a command was asked for, or says why it cannot."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from host_tools.errors import UserError, cure


def check(path: Path, *inputs: Path | None) -> None:
    """Refuse a path that cannot work, or that is one of the command's inputs, before any work."""
    if path.is_dir():
        raise UserError(f"{path}: is a folder. Name a file in it.")
    if not path.parent.is_dir():
        raise UserError(f"{path}: cannot be written. Name a file in a folder that exists.")
    for source in inputs:
        if source and path.exists() and source.exists() and os.path.samefile(path, source):
            raise UserError(f"{path}: the output would replace the original. Choose another name.")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Names the file if the system refuses it. A full disk's error does not."""
    try:
        yield
    except OSError as error:
        raise UserError(
            f"{path}: cannot be written ({error.strerror or error}). {cure(error)}"
        ) from None


def write(path: Path, data: bytes, *inputs: Path) -> None:
    """Write a file that is not one of `inputs`, making its folder if need be."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        check(path, *inputs)
        path.write_bytes(data)
