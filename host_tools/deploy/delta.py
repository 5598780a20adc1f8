"""Finds the parts of a new file that the board's old one holds already, wherever they now lie."""

from collections.abc import Iterator
from typing import NamedTuple

from host_tools.deploy.inventory import digest

BLOCK = 3072  # as base64, this fills the agent's buffer
HEAD = 8  # bytes of each old block, by which it is sought


class Old(NamedTuple):
    """A part of the old file."""

    start: int
    length: int


def pieces(content: bytes, outline: list[tuple[bytes, int, str]]) -> list[Old | bytes]:
    """`content` in pieces of at most BLOCK, given each old block's head, length and digest."""
    found: list[Old | bytes] = []
    done = 0
    for number, (head, length, expected) in enumerate(outline):
        for at in _places(content, head, done):
            if digest(content[at : at + length]) == expected:
                found += [*_cut(content[done:at]), Old(number * BLOCK, length)]
                done = at + length
                break
    return [*found, *_cut(content[done:])]


def _places(content: bytes, head: bytes, start: int) -> Iterator[int]:
    at = content.find(head, start)
    while at >= 0:
        yield at
        at = content.find(head, at + 1)


def _cut(content: bytes) -> list[bytes]:
    return [content[at : at + BLOCK] for at in range(0, len(content), BLOCK)]
