"""Writes files that a flat battery cannot spoil: checksummed, and changed in one step.

A file is "PGSV", its format (1 byte), its content, and the CRC-32 of all that (4 bytes).
Whatever writes returns False if it could not, and the old file is then untouched.
"""

import os
from binascii import crc32
from struct import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

FOLDER = "/saves/"
MAGIC = b"PGSV"
AT_FORMAT = 4
AT_CONTENT = 5
CRC_SIZE = 4
FRAME_SIZE = AT_CONTENT + CRC_SIZE
LARGEST = 16384  # a larger file could not be read back into the heap
PIECE_SIZE = 256
STAT_SIZE = 6
FROM_THE_END = 2

notices: list[int] = []  # words that the family has yet to be told
untouchable: list[str] = []  # unreadable files that could not even be set aside


def size_of(name: str) -> int | None:
    """None if there is no such file."""
    try:
        return os.stat(FOLDER + name)[STAT_SIZE]
    except OSError:
        return None


def exists(name: str) -> bool:
    return size_of(name) is not None


def store(name: str, content: bytes, version: int = 1) -> bool:
    framed = _framed(content, version)
    return len(framed) <= LARGEST and replace(name, (framed,))


def overwrite(name: str, content: bytes, version: int) -> bool:
    """Like `store`, with a third of the writing, for content that may be followed by zeros.

    littlefs shows a file's changes only once it is closed. The file is never cut short, since an
    interruption would close it empty; the content is padded instead.
    """
    if len(content) > LARGEST - FRAME_SIZE:
        return False
    try:
        with open(FOLDER + name, "r+b") as file:
            padding = max(0, file.seek(0, FROM_THE_END) - FRAME_SIZE - len(content))
            file.seek(0)
            file.write(_framed(content, version, padding))
    except OSError:
        return not exists(name) and store(name, content, version)
    return True


def _framed(content: bytes, version: int, padding: int = 0) -> bytes:
    head, tail = MAGIC + bytes((version,)), bytes(padding)
    checksum = crc32(tail, crc32(content, crc32(head)))
    return b"".join((head, content, tail, pack("<I", checksum)))


def write_at(name: str, offset: int, data: "bytes | bytearray") -> bool:
    """Put plain bytes into a file. At its very start, they replace all of it."""
    if not offset:
        return replace(name, (data,))
    try:
        with open(FOLDER + name, "r+b") as file:
            file.seek(offset)
            file.write(data)
    except OSError:
        return False
    return True


def replace(name: str, pieces: "Iterable[bytes | bytearray]") -> bool:
    """Write a file of any format under another name, and then rename it."""
    if name in untouchable:
        return False
    folder = name[: name.find("/") + 1]
    draft = folder + "new.tmp"
    try:
        for needed in ("", folder):
            if not exists(needed):
                os.mkdir((FOLDER + needed)[:-1])
        with open(FOLDER + draft, "wb") as file:
            for piece in pieces:
                file.write(piece)
        os.rename(FOLDER + draft, FOLDER + name)  # atomic on littlefs
    except OSError:
        remove(draft)
        return False
    return True


def pieces(name: str, size: int) -> "Iterator[bytes]":
    """The first `size` bytes of a file, or as many as there are, a few at a time."""
    if size and exists(name):
        with open(FOLDER + name, "rb") as file:
            while piece := file.read(min(size, PIECE_SIZE)):
                size -= len(piece)
                yield piece


def set_aside(name: str) -> None:
    """Keep a file that cannot be used under another name, or else never write over it."""
    if not exists(name):
        return
    number = 1
    while exists("%s.%d.kept" % (name, number)):
        number += 1
    try:
        os.rename(FOLDER + name, FOLDER + "%s.%d.kept" % (name, number))
    except OSError:
        untouchable.append(name)


def remove(name: str) -> None:
    try:
        if name not in untouchable:
            os.remove(FOLDER + name)
    except OSError:
        pass  # it is not there, or it stays until the next try
