# mypy: ignore-errors
"""`os` in the browser, whose MicroPython has files but no random bytes."""

from os import listdir, mkdir, remove, rename, stat  # noqa: F401

import page
from uctypes import addressof


def urandom(count: int) -> bytes:
    data = bytearray(count)
    page.randomise(addressof(data), count)
    return bytes(data)
