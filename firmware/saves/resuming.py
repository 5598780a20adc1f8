"""Opens a saved game of any released format, and stores one of an old format in today's."""

from binascii import crc32
from struct import calcsize, unpack

from firmware.saves import contents, slots, storage
from firmware.saves.contents import AT_MATCH
from firmware.saves.missed import Missed
from firmware.saves.session import (
    ALL_LESSONS,
    BEFORE_LAST_MOVE,
    MOST_HELD,
    NO_MOVE,
    TALLY_SIZE,
    Session,
)
from firmware.saves.slots import COUNTS, FIELDS_FROM, FORMAT, IDENTITY
from shared_rules import packing
from shared_rules.match import with_lengths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.saves.storage import Warn


def resume(slot: str, warn: "Warn") -> "Session | None":
    """The game in that slot. None if there is none, or if it had to be set aside."""

    def parse(version: int, head: list[bytes]) -> Session:
        seats = contents.seats_in(version, head)
        packed: Any = memoryview(head[0])[AT_MATCH:] if version == 1 else head[3]  # not a copy
        session = Session(packing.unpack(packed), seats)
        session.slot = slot
        if version == 1:
            session.untaught = int.from_bytes(head[0][:AT_MATCH], "little")
        else:
            _take_files(session, version, head)
        match = session.match
        is_sound = match.game_id == slots.game_of(slot) and len(seats) == len(match.seats)
        if not is_sound or session.untaught > ALL_LESSONS:
            raise ValueError("not this game")
        session.is_stored = True
        if version < FORMAT:  # those releases counted a game by the checksum of its moves
            session.number = crc32(session.unfiled, session.filed_checksum)
            session.file_moves()
            session.store()
        return session

    session = storage.load(slots.head_file(slot), FORMAT, FIELDS_FROM, parse, warn)
    if not session:
        slots.set_aside(slot)
    return session


def _take_files(session: Session, version: int, head: list[bytes]) -> None:
    session.number, session.mode = _numbers(IDENTITY, head[0])
    position = contents.latest_position(session.slot, head) or list(packing.fields_in(head[2]))
    if version == FORMAT:
        session.head_checksum = contents.checksum_of(head)
    else:
        position[0] += bytes(3)  # format 2 has neither flags nor a score
    _take_position(session, position)
    _take_moves(session)


def _take_position(session: Session, position: list[bytes]) -> None:
    match = session.match
    counts, unfiled, tally, missed, state, *memories = position[: 5 + len(match.computers)]
    numbers = _numbers(COUNTS, counts)[1:]
    session.untaught, session.filed, session.filed_checksum, session.flags, session.score = numbers
    session.unfiled = bytearray(unfiled)
    session.tally = bytearray((tally + bytes(TALLY_SIZE))[:TALLY_SIZE])
    session.missed = Missed(missed)
    match.game.unpack(state)
    for number, seat in enumerate(sorted(match.computers)):
        match.computers[seat].unpack(memories[number])
    if session.flags & BEFORE_LAST_MOVE:
        session.position = b"".join(with_lengths([tally, missed, state] + memories))
        session.last_move = unfiled[-1]
        if session.last_move not in match.game.legal_moves():
            raise ValueError("illegal move")


def _take_moves(session: Session) -> None:
    match = session.match
    filed = storage.pieces(slots.moves_file(session.slot), session.filed)
    if storage.checksum(filed, match.seed & 0xFFFFFF) != session.filed_checksum:
        raise ValueError("moves damaged")
    played = session.filed + len(session.unfiled) - (session.last_move != NO_MOVE)
    if played > MOST_HELD:
        match.moves_handed_over = played
    else:
        match.moves = bytearray(session.moves())


def _numbers(layout: str, field: bytes) -> tuple[int, ...]:
    if len(field) != calcsize(layout):
        raise ValueError("bad field")
    return unpack(layout, field)
