"""Finds where a file lies in the flash, which the processor can read like memory.

littlefs keeps a file in a chain of blocks. Each but the first begins with the numbers of earlier
ones, its neighbour's first. The blocks stay where they are until the file itself is written, and
only a deploy does that. Its twin for computers is in host_tools/simulator/standins.
"""

from struct import unpack_from

import rp2
import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BLOCK_SIZE = 4096
LINK_SIZE = 4
FROM_THE_END = 2


class _BlockRecorder:
    """The flash, for reading only. It notes which block was read last."""

    def __init__(self) -> None:
        self.flash: Any = rp2.Flash()
        self.ioctl = self.flash.ioctl
        self.block = 0

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        self.block = block
        self.flash.readblocks(block, buffer, offset)


_recorder: "Any" = _BlockRecorder()
_files: "Any" = vfs.VfsLfs2(_recorder, readsize=256, progsize=256)
memory = memoryview(_recorder.flash)


def runs(path: str) -> list[tuple[int, int]]:
    """The start and the end in `memory` of each piece of a file of 1 KB or more, in order."""
    with _files.open(path, "rb") as file:
        left = file.seek(0, FROM_THE_END)
        if left:
            file.seek(left - 1)
            file.read(1)
    spans: list[tuple[int, int]] = []  # within each block
    while left:
        start = LINK_SIZE * _links(len(spans))
        size = min(left, BLOCK_SIZE - start)
        spans.append((start, start + size))
        left -= size
    found: list[tuple[int, int]] = []
    block = _recorder.block
    for start, end in reversed(spans):
        at = block * BLOCK_SIZE
        found.insert(0, (at + start, at + end))
        if start:
            block = unpack_from("<I", memory, at)[0]
    return found


def _links(index: int) -> int:
    """How many numbers a file's block begins with: one for each power of two that divides."""
    count = 0
    while index and index % (1 << count) == 0:
        count += 1
    return count
