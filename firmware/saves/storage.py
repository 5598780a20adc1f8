"""Writes files that a flat battery cannot spoil: checksummed, and replaced in one step.

A file is "PGSV", its format (1 byte), its content, and the CRC-32 of all that (4 bytes). A game's
content is the lessons that the guide still owes (4 bytes) and then the packed match.
"""

import os
from binascii import crc32
from struct import pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from shared_rules.match import Match

FOLDER = "/saves/"
HEAD = b"PGSV\x01"
AT_FORMAT = 4
AT_CONTENT = 5
CRC_SIZE = 4
LESSONS_SIZE = 4
LARGEST = 16384
NO_SPACE = 28

notices: list[int] = []  # words that the family has yet to be told
untouchable: list[str] = []  # unreadable files that could not even be set aside


def exists(name: str) -> bool:
    try:
        os.stat(FOLDER + name)
    except OSError:
        return False
    return True


def store_game(match: "Match", untaught: int) -> bool:
    return store(match.game_id + ".sav", pack("<I", untaught), match.pieces())


def store(name: str, content: bytes, more: "Iterable[bytes]" = ()) -> bool:
    """False if it could not be written; the old file is then untouched."""
    return replace(name, _framed(HEAD + content, more))


def _framed(first: bytes, more: "Iterable[bytes]") -> "Iterator[bytes]":
    checksum, size = crc32(first), len(first) + CRC_SIZE
    yield first
    for piece in more:
        checksum = crc32(piece, checksum)
        size += len(piece)
        yield piece
    if size > LARGEST:
        raise OSError(NO_SPACE)
    yield pack("<I", checksum)


def replace(name: str, pieces: "Iterable[bytes]") -> bool:
    """The same for a file of any format."""
    if name in untouchable:
        return False
    try:
        if not exists(""):
            os.mkdir(FOLDER[:-1])
        with open(FOLDER + "new.tmp", "wb") as file:
            for piece in pieces:
                file.write(piece)
        os.rename(FOLDER + "new.tmp", FOLDER + name)  # atomic on littlefs, within one folder
    except OSError:
        remove("new.tmp")
        return False
    return True


def remove(name: str) -> None:
    try:
        if name not in untouchable:
            os.remove(FOLDER + name)
    except OSError:
        pass  # it is not there, or it stays until the next try
