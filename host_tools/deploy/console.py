"""Talks to the user while a board is being written. A closed output must not stop that half way."""

import sys
from contextlib import suppress

from tqdm import tqdm


def say(text: str, end: str = "\n") -> None:
    with suppress(OSError):
        print(text, end=end, flush=True)


def agrees(question: str) -> bool:
    say(f"{question} [y/N]", end=" ")
    try:
        return input().strip().lower() in ("y", "yes", "j", "ja")
    except (EOFError, OSError, RuntimeError, UnicodeError):  # there is no input, or it is no text
        return False


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def progress(label: str, total: int) -> tqdm:
    """A bar that counts bytes, shown only at a terminal."""
    return tqdm(total=total, desc=label, unit="B", unit_scale=True, disable=None, ncols=79)


def shown(path: str) -> str:
    """A path on the board, fit to print."""
    return "/" + (path if path.isprintable() else repr(path.encode(errors="surrogateescape"))[2:-1])
