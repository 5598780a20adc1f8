"""Files that a flat battery cannot spoil: checksummed, and replaced in one step."""

import os
import struct
from binascii import crc32

from firmware.names import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Content = TypeVar("Content")

FOLDER = "/saves"
FORMAT = 1
MAGIC = b"PGSV"  # then the format (1 byte), the content, and the CRC-32 of all that (4 bytes)
AT_FORMAT = 4
AT_CONTENT = 5
CRC_SIZE = 4
LARGEST = 16384

notices: list[int] = []  # words that the family has yet to be told
_untouchable: list[str] = []  # unreadable files that could not even be set aside


def exists(name: str) -> bool:
    try:
        os.stat(_path(name))
    except OSError:
        return False
    return True


def load(name: str, parse: "Callable[[bytes], Content]") -> "Content | None":
    """What `parse` makes of a file's content, or None if there is no such file.

    A file that is damaged, newer than this release or refused by `parse` with a ValueError is
    set aside, with a notice.
    """
    if name in _untouchable or not exists(name):
        return None
    notice = words("ui.save_damaged")
    try:
        with open(_path(name), "rb") as file:
            data = file.read(min(os.stat(_path(name))[6], LARGEST))
        if len(data) > AT_CONTENT and data.startswith(MAGIC):
            if data[AT_FORMAT] > FORMAT:
                notice = words("ui.save_newer")
            elif data[AT_FORMAT] == FORMAT and data[-CRC_SIZE:] == _checksum(data[:-CRC_SIZE]):
                return parse(data[AT_CONTENT:-CRC_SIZE])
    except (OSError, ValueError):
        pass
    _set_aside(name)
    notices.append(notice)
    return None


def store(name: str, content: bytes) -> bool:
    """Write a file for `load`. False if it could not be; the old one is then untouched."""
    data = MAGIC + bytes([FORMAT]) + content
    return len(data) + CRC_SIZE <= LARGEST and replace(name, data + _checksum(data))


def replace(name: str, data: bytes) -> bool:
    """The same for a file of any format."""
    if name in _untouchable:
        return False
    try:
        if not exists(""):
            os.mkdir(FOLDER)
        with open(_path("new.tmp"), "wb") as file:
            file.write(data)
        os.rename(_path("new.tmp"), _path(name))  # atomic on littlefs
    except OSError:
        remove("new.tmp")
        return False
    return True


def remove(name: str) -> None:
    try:
        if name not in _untouchable:
            os.remove(_path(name))
    except OSError:
        pass  # it is not there, or it stays until the next try


def _set_aside(name: str) -> None:
    number = 1
    while exists("%s.%d.kept" % (name, number)):
        number += 1
    try:
        os.rename(_path(name), _path("%s.%d.kept" % (name, number)))
    except OSError:
        _untouchable.append(name)


def _checksum(data: bytes) -> bytes:
    return struct.pack("<I", crc32(data))


def _path(name: str) -> str:
    return FOLDER + "/" + name
