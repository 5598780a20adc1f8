"""Files that a flat battery cannot spoil: checksummed, and changed in one step.

A file is "PGSV", its format (1 byte), its content, and the CRC-32 of all that (4 bytes). The
content is a row of small fields, each led by its length, since a heap that has loaded a game has
no large gap left. Whatever writes returns False if it could not, and the old file then stays.
"""

import json
import os
from binascii import crc32
from struct import pack

from firmware.names import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, TypeVar

    Content = TypeVar("Content")
    Pieces = Iterable[bytes | bytearray]
    Warn = Callable[[int], object]  # is given the words for the family

FOLDER = "/saves/"
SAFE_DISPLAY = "cautious.sav"  # while this is there, the display runs on its safe settings
MAGIC = b"PGSV"
AT_CONTENT = 5
CRC_SIZE = 4
FRAME_SIZE = AT_CONTENT + CRC_SIZE
LENGTH_SIZE = 2
LARGEST = 16384  # a larger file could not be read back into the heap
PIECE_SIZE = 256
FILES_KEPT = 3
STAT_SIZE = 6
FROM_THE_END = 2
UNREADABLE = (OSError, ValueError, LookupError, TypeError, AttributeError)  # from a damaged file

untouchable: list[str] = []  # unreadable files that could not even be set aside
_last_files: "list[Any]" = []


def open_file(path: str, mode: str) -> "Any":
    """An open file takes 1,148 bytes in one piece, and a game may leave no such gap in the heap.

    So the last few files are kept after they have closed, and each new one is left a gap by them.
    """
    if len(_last_files) == FILES_KEPT:
        del _last_files[0]
    try:
        _last_files.append(open(path, mode))
    except MemoryError:  # a stale word on the stack still points at that one
        _last_files.clear()
        _last_files.append(open(path, mode))
    return _last_files[-1]


def size_of(name: str) -> int | None:
    """None if there is no such file."""
    try:
        return os.stat(FOLDER + name)[STAT_SIZE]
    except OSError:
        return None


def exists(name: str) -> bool:
    return size_of(name) is not None


def checksum(content: "Pieces", start: int = 0) -> int:
    for piece in content:
        start = crc32(piece, start)
    return start


def read(name: str, fields_from: int) -> tuple[int, list[bytes]]:
    """A file's format and its fields. Formats before `fields_from` are one field with no length.

    Raises ValueError if the file is damaged.
    """
    with open_file(FOLDER + name, "rb") as file:
        left = file.seek(0, FROM_THE_END) - FRAME_SIZE
        if not 0 <= left <= LARGEST - FRAME_SIZE:
            raise ValueError("bad size")
        file.seek(0)
        head = file.read(AT_CONTENT)
        total, fields = crc32(head), []
        while left:
            length = file.read(min(left, LENGTH_SIZE)) if head[-1] >= fields_from else b""
            left -= len(length)
            size = int.from_bytes(length, "little") if length else left
            fields.append(file.read(min(left, size)))
            left -= len(fields[-1])
            total = checksum((length, fields[-1]), total)
        if not head.startswith(MAGIC) or file.read(CRC_SIZE) != pack("<I", total) or not head[-1]:
            raise ValueError("bad checksum")
    return head[-1], fields


def load(
    name: str,
    newest: int,
    fields_from: int,
    parse: "Callable[[int, list[bytes]], Content]",
    warn: "Warn",
) -> "Content | None":
    """What `parse` makes of a file's format and fields, or None if there is no such file.

    A file that is damaged, newer than this release or refused by `parse` is set aside.
    """
    if name in untouchable or not exists(name):
        return None
    warning = words("ui.save_damaged")
    try:
        version, fields = read(name, fields_from)
        if version <= newest:
            return parse(version, fields)
        warning = words("ui.save_newer")
    except UNREADABLE:
        pass
    set_aside(name)
    warn(warning)
    return None


def as_dictionary(fields: list[bytes]) -> "dict[str, Any]":
    """Each field is a JSON object, and together they are one."""
    whole: dict[str, Any] = {}
    for field in fields:
        whole.update(json.loads(field).items())
    return whole


def as_fields(whole: "dict[str, Any]") -> "Iterator[bytes]":
    """A field for each of its items."""
    for key in sorted(whole):
        field = json.dumps({key: whole[key]}, separators=(",", ":")).encode()
        yield pack("<H", len(field)) + field


def store(name: str, content: "Pieces", version: int) -> bool:
    return replace(name, framed(content, version))


def overwrite(name: str, content: bytes, version: int) -> bool:
    """Like `store`, with a third of the writing, for content that may be followed by zeros.

    littlefs shows a file's changes only once it is closed. The file is never cut short, since an
    interruption would close it empty; the content is padded instead.
    """
    try:
        with open_file(FOLDER + name, "r+b") as file:
            padding = bytes(max(0, file.seek(0, FROM_THE_END) - FRAME_SIZE - len(content)))
            file.seek(0)
            file.write(b"".join(framed((content, padding), version)))
    except OSError:
        return not exists(name) and store(name, (content,), version)
    return True


def framed(content: "Pieces", version: int) -> "Iterator[bytes | bytearray]":
    head = MAGIC + bytes((version,))
    total, size = crc32(head), FRAME_SIZE
    yield head
    for piece in content:
        total, size = crc32(piece, total), size + len(piece)
        if size > LARGEST:
            raise OSError("too large")
        yield piece
    yield pack("<I", total)


def write_at(name: str, offset: int, data: "bytes | bytearray") -> bool:
    """Put plain bytes into a file. At its very start, they replace all of it."""
    if not offset:
        return replace(name, (data,))
    try:
        with open_file(FOLDER + name, "r+b") as file:
            file.seek(offset)
            file.write(data)
    except OSError:
        return False
    return True


def replace(name: str, content: "Pieces") -> bool:
    """Write a file of any format under another name, and then rename it."""
    return any(replacing(name, content))


def replacing(name: str, content: "Pieces") -> "Iterator[bool]":
    """`replace` in steps, each of which may erase a sector. Each says whether it is done."""
    folder = name[: name.find("/") + 1]
    temporary, is_done = folder + "new.tmp", False
    try:
        if name not in untouchable:
            for needed in ("", folder):
                if not exists(needed):
                    os.mkdir((FOLDER + needed)[:-1])
            with open_file(FOLDER + temporary, "wb") as file:
                yield False
                for piece in content:
                    file.write(piece)
                yield False
            os.rename(FOLDER + temporary, FOLDER + name)  # atomic on littlefs
            is_done = True
    except OSError:
        remove(temporary)
    yield is_done


def pieces(name: str, size: int) -> "Iterator[bytes]":
    """The first `size` bytes of a file, or as many as there are, a few at a time."""
    if size and exists(name):
        with open_file(FOLDER + name, "rb") as file:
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
