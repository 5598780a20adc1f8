"""Reads what `storage` wrote, and sets aside what cannot be read."""

from binascii import crc32
from struct import pack

from firmware.names import words
from firmware.saves import storage
from firmware.saves.storage import AT_CONTENT, AT_FORMAT, CRC_SIZE, FRAME_SIZE, LARGEST, MAGIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Content = TypeVar("Content")


def read(name: str) -> tuple[int, bytes]:
    """A file's format and its content. Raises ValueError if it is damaged."""
    with open(storage.FOLDER + name, "rb") as file:  # in parts, so that nothing is copied
        size = file.seek(0, storage.FROM_THE_END)
        if not FRAME_SIZE <= size <= LARGEST:
            raise ValueError("bad size")
        file.seek(0)
        head = file.read(AT_CONTENT)
        content = file.read(size - FRAME_SIZE)
        checksum = file.read(CRC_SIZE)
    if not head.startswith(MAGIC) or checksum != pack("<I", crc32(content, crc32(head))):
        raise ValueError("bad checksum")
    return head[AT_FORMAT], content


def load(name: str, *parsers: "Callable[[bytes], Content]") -> "Content | None":
    """What its format's parser makes of a file, or None if there is no such file.

    There is a parser for each format, from 1 on. A file that is damaged, newer than this release
    or refused by its parser with a ValueError is set aside, with a notice.
    """
    if name in storage.untouchable or not storage.exists(name):
        return None
    notice = words("ui.save_damaged")
    try:
        version, content = read(name)
        if version > len(parsers):
            notice = words("ui.save_newer")
        elif version:
            return parsers[version - 1](content)
    except (OSError, ValueError):
        pass
    storage.set_aside(name)
    storage.notices.append(notice)
    return None
