"""Reads what `storage` wrote, and sets aside what cannot be read. Only menus need it."""

import os
from binascii import crc32
from struct import pack

from firmware.names import words
from firmware.saves import storage
from firmware.saves.storage import AT_CONTENT, AT_FORMAT, CRC_SIZE, LARGEST, LESSONS_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from shared_rules.match import Match

    Content = TypeVar("Content")

LESSONS_TOP = 0x3F  # the last byte of a small integer


def load(name: str, parse: "Callable[[bytes], Content]") -> "Content | None":
    """What `parse` makes of a file's content, or None if there is no such file.

    A file that is damaged, newer than this release or refused by `parse` with a ValueError is
    set aside, with a notice.
    """
    if name in storage.untouchable or not storage.exists(name):
        return None
    notice = words("ui.save_damaged")
    path, head = storage.FOLDER + name, storage.HEAD
    try:
        with open(path, "rb") as file:
            data = file.read(min(os.stat(path)[6], LARGEST))
        if data.startswith(head) and data[-CRC_SIZE:] == pack("<I", crc32(data[:-CRC_SIZE])):
            return parse(data[AT_CONTENT:-CRC_SIZE])
        if data.startswith(head[:AT_FORMAT]) and data[:AT_CONTENT] > head:
            notice = words("ui.save_newer")
    except (OSError, ValueError):
        pass
    number = 1
    while storage.exists("%s.%d.kept" % (name, number)):
        number += 1
    try:
        os.rename(path, "%s.%d.kept" % (path, number))
    except OSError:
        storage.untouchable.append(name)
    storage.notices.append(notice)
    return None


def load_game(game_id: str) -> "tuple[Match, int] | None":
    """The saved match, and the lessons that its guide still owes."""
    from shared_rules.unpacking import unpack  # not at power-on, which reads only the settings

    def parse(content: bytes) -> "tuple[Match, int]":
        match = unpack(content[LESSONS_SIZE:])
        if match.game_id != game_id or content[LESSONS_SIZE - 1] > LESSONS_TOP:
            raise ValueError("not this game")
        return match, int.from_bytes(content[:LESSONS_SIZE], "little")

    return load(game_id + ".sav", parse)
