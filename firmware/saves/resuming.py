"""Opens a saved game of any released format."""

from binascii import crc32
from struct import calcsize, unpack

from firmware.saves import loader, slots, storage
from firmware.saves.games import COUNTS, MOST_HELD, TALLY_SIZE, Sitting
from firmware.saves.missed import Missed
from firmware.ui.tips import ALL_LESSONS
from shared_rules import unpacking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LESSONS_SIZE = 4
MARKS_SIZE = 5  # the number that keeps checksums apart, and whether it is the tutorial


def resume(slot: str) -> "Sitting | None":
    """The game in that slot. None if there is none, or if it had to be set aside."""
    sitting = loader.load(
        slots.files(slot)[0],
        lambda content: _from_format_1(slot, content),
        lambda content: _from_format_2(slot, content),
    )
    if not sitting:
        slots.set_aside(slot)
    elif len(sitting.unfiled) > MOST_HELD:  # from format 1: a play screen needs that room
        sitting.store()
    return sitting


def _from_format_1(slot: str, content: bytes) -> Sitting:
    """The tips and the whole match in one file. Its next move stores it in today's format."""
    untaught = int.from_bytes(content[:LESSONS_SIZE], "little")
    packed: Any = memoryview(content)[LESSONS_SIZE:]  # a copy might not fit
    return _checked(Sitting(unpacking.unpack(packed), slot, b"", untaught))


def _from_format_2(slot: str, content: bytes) -> Sitting:
    marks, who, position, packed = _split(content, 4)
    sitting = Sitting(unpacking.unpack(packed), slot, who)
    if len(marks) != MARKS_SIZE or len(who) not in (0, len(sitting.match.seats)):
        raise ValueError("bad set-up")
    sitting.is_tutorial = bool(marks[-1])
    sitting.head_checksum = crc32(content)
    if storage.exists(sitting.position_file):
        _, latest = loader.read(sitting.position_file)
        if _counts(_split(latest, 1)[0])[0] == sitting.head_checksum:  # or an earlier game left it
            position = latest
    _take_position(sitting, position)
    _take_moves(sitting)
    return _checked(sitting)


def _take_position(sitting: Sitting, position: bytes) -> None:
    match = sitting.match
    robots = sorted(match.computers)
    counts, unfiled, tally, missed, state, *memories = _split(position, 5 + len(robots))
    _, sitting.untaught, sitting.filed, sitting.filed_checksum = _counts(counts)
    sitting.unfiled = bytearray(unfiled)
    sitting.tally = bytearray((tally + bytes(TALLY_SIZE))[:TALLY_SIZE])
    sitting.missed = Missed(missed)
    match.game.unpack(state)
    for seat, memory in zip(robots, memories):
        match.computers[seat].unpack(memory)


def _take_moves(sitting: Sitting) -> None:
    match = sitting.match
    checksum = match.seed & 0xFFFFFF
    for piece in storage.pieces(sitting.moves_file, sitting.filed):
        checksum = crc32(piece, checksum)
    if checksum != sitting.filed_checksum:
        raise ValueError("moves damaged")
    played = sitting.filed + len(sitting.unfiled)
    if played > MOST_HELD:
        match.moves_handed_over = played
    else:
        match.moves = bytearray(sitting.moves())


def _checked(sitting: Sitting) -> Sitting:
    if sitting.match.game_id != slots.game_of(sitting.slot) or sitting.untaught > ALL_LESSONS:
        raise ValueError("not this game")
    return sitting


def _counts(field: bytes) -> tuple[int, ...]:
    if len(field) != calcsize(COUNTS):
        raise ValueError("bad counts")
    return unpack(COUNTS, field)


def _split(content: bytes, count: int) -> list[bytes]:
    """The first fields. Padding may follow them."""
    fields = [field for _, field in zip(range(count), unpacking.fields_in(content))]
    if len(fields) < count:
        raise ValueError("field missing")
    return fields
