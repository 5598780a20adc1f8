"""Says whose a saved game is, without loading its rules."""

import json
from struct import pack, unpack

from firmware.saves import slots, storage
from firmware.saves.seats import Seat
from firmware.saves.slots import COUNTS, FIELDS_FROM, FORMAT
from firmware.saves.storage import UNREADABLE

AT_MATCH = 4  # in format 1, which begins with the tips still owed


def seats_in(version: int, fields: list[bytes]) -> list[Seat]:
    """Of a SLOT.sav. Format 2 has only each person's id, and in format 1 that is their seat."""
    if version == FORMAT:
        return [Seat(*seat) for seat in json.loads(fields[1])]
    from firmware.saves import people

    match = fields[0][AT_MATCH : AT_MATCH + 64] if version == 1 else fields[3]
    at = 3 + match[1]  # the levels follow the match's format and its game's id
    levels = match[at + 2 : at + 2 + match[at]]
    ids = fields[1] if version == 2 and fields[1] else range(len(levels))
    return people.seats_for(list(zip(levels, ids)), people.peek())


def seats_of(slot: str) -> list[Seat]:
    try:
        return seats_in(*storage.read(slots.head_file(slot), FIELDS_FROM))
    except UNREADABLE:
        return []


def latest_position(slot: str, head: list[bytes]) -> "list[bytes] | None":
    """The fields of now/SLOT.sav, unless an earlier game left that."""
    if not storage.exists(slots.position_file(slot)):
        return None
    _, fields = storage.read(slots.position_file(slot), FIELDS_FROM)
    return fields if fields[0].startswith(pack("<I", checksum_of(head))) else None


def checksum_of(head: list[bytes]) -> int:
    return storage.checksum(pack("<H", len(field)) + field for field in head)


def solo_score(slot: str) -> int:
    """How far the solo game in that slot has come."""
    try:
        version, head = storage.read(slots.head_file(slot), FIELDS_FROM)
        position = latest_position(slot, head) if version == FORMAT else None
        return unpack(COUNTS, position[0])[-1] if position else 0
    except UNREADABLE:
        return 0


def summary() -> tuple[list[str], list[tuple[str, list[str]]]]:
    """Everyone's name, and each saved game with its people's: what a restore would take away."""
    from firmware.saves import people

    def names(everyone: "list[Seat] | list[people.Person]") -> list[str]:
        return [one.name or one.figure[0].upper() + one.figure[1:] for one in everyone]

    try:
        family = [person for person in people.peek().people if not person.is_blank()]
    except UNREADABLE:
        family = []
    return names(family), [(slot, names(seats_of(slot))) for slot in slots.saved()]
