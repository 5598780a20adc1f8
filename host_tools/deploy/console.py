"""Talks to the user while a board is being written. A closed output must not stop that half way."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from tqdm import tqdm


class _Output:
    """A stream that falls silent once nobody reads it."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self.encoding = getattr(stream, "encoding", None)

    def write(self, text: str) -> None:
        if self._stream is None:
            return
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            with suppress(OSError):  # or Python would complain as it flushes at the end
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())


def say(text: str) -> None:
    _Output(sys.stdout).write(text + "\n")


def agrees(question: str) -> bool:
    _Output(sys.stdout).write(f"{question} [y/N] ")
    try:
        answer = input()
    except (EOFError, OSError, RuntimeError, UnicodeError):  # there is no input, or it is no text
        return False
    return answer.strip().lower() in ("y", "yes", "j", "ja")


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def progress(label: str, total: int) -> tqdm:
    """A bar that counts bytes."""
    output = _Output(sys.stderr)
    return tqdm(
        total=total, desc=label, unit="B", unit_scale=True, disable=not total, file=output, ncols=79
    )
