"""Finds the parts of a new file that the board's old one holds already, wherever they now lie."""

import base64
from collections.abc import Iterator

from host_tools.deploy.inventory import digest

BLOCK = 3072  # as base64, this fills the agent's buffer
HEAD = 8  # bytes of each old block, by which it is sought


def pieces(content: bytes, outline: list[tuple[bytes, int, str]]) -> Iterator[bytes | tuple]:
    """`content` as base64 to send, and as starts and lengths in the old file.

    `outline` gives the head, the length and the digest of each old block.
    """
    done = 0
    for number, (head, length, expected) in enumerate(outline):
        at = content.find(head, done)
        while at >= 0 and digest(content[at : at + length]) != expected:
            at = content.find(head, at + 1)
        if at >= 0:
            yield from _encoded(content[done:at])
            yield number * BLOCK, length
            done = at + length
    yield from _encoded(content[done:])


def _encoded(content: bytes) -> Iterator[bytes]:
    return (base64.b64encode(content[at : at + BLOCK]) for at in range(0, len(content), BLOCK))
