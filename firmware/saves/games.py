"""A game under way, and the three files that keep it. docs/formats.md has their bytes.

    SLOT.sav      written once: the set-up, who sits where, and the position at that time
    now/SLOT.sav  the position and the last few moves, overwritten at every move
    SLOT.moves    the earlier moves, added in batches while nothing moves on the screen

Erasing a sector stops the picture for 45 ms. littlefs keeps a file of up to 512 bytes in its
folder's own log, which it erases only when full. So a move writes just one file of that size, in
a folder that holds little else, and most moves erase nothing.
"""

from binascii import crc32
from struct import pack

from firmware.saves import slots, storage
from firmware.saves.missed import Missed
from shared_rules.game import PERSON
from shared_rules.match import with_lengths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from firmware.ui.cast import Sitter
    from shared_rules.game import Event
    from shared_rules.match import Match

FORMAT = 2
# What a position begins with: the checksum of the SLOT.sav that it belongs to, the tips still
# owed, how many moves SLOT.moves holds, and their checksum.
COUNTS = "<IIII"
TALLY_SIZE = 32
BATCH = 24  # moves
MOST_HELD = 1024  # moves that a match keeps in memory


def _joined(fields: list[bytes]) -> bytes:
    return b"".join(with_lengths(fields))


class Sitting:
    """A match as the handheld keeps it. Nothing is written until `store`."""

    def __init__(self, match: "Match", slot: str = "", who: bytes = b"", untaught: int = 0) -> None:
        self.match = match
        self.slot = slot or match.game_id
        self.head_file, self.position_file, self.moves_file = slots.files(self.slot)
        self.who = who  # a person's id for each seat; empty if that is not known
        self.cast: list[Sitter] = []  # those people and the robots, as the screens show them
        self.untaught = untaught
        self.is_tutorial = False
        self.missed = Missed()
        self.tally = bytearray(TALLY_SIZE)  # for the album
        self.note_deeds: Callable[[bytearray, Any, list[Event]], None] | None = None
        self.head_checksum: int | None = None  # of SLOT.sav, once that is this game's
        self.filed = 0  # how many moves SLOT.moves holds
        self.filed_checksum = match.seed & 0xFFFFFF
        is_long = len(match.moves) > MOST_HELD
        self.unfiled = match.hand_over_moves() if is_long else bytearray(match.moves)

    def play(self, move: int, is_notable: "Callable[[Event], bool]") -> "list[Event]":
        match = self.match
        mover = match.game.to_move()
        events = match.play(move)
        self.unfiled.append(move)
        if len(match.moves) > MOST_HELD:
            match.hand_over_moves()
        if PERSON in match.seats:
            self.missed.note(mover, [event for event in events if is_notable(event)], match.seats)
        if self.note_deeds:
            self.note_deeds(self.tally, match.game, events)
        return events

    def store(self) -> bool:
        """False if the flash is full. The last good save then stays."""
        if self.head_checksum is None:
            return self._store_head()
        if len(self.unfiled) > 2 * BATCH:
            self.tidy()
        return storage.overwrite(self.position_file, self._position(self.head_checksum), FORMAT)

    def tidy(self) -> None:
        """File a batch of moves, if one is due. That may erase a sector."""
        if len(self.unfiled) >= BATCH and self.head_checksum is not None:
            self._file_moves()

    def fingerprint(self) -> int:
        """Tells this game from others, so that its result is counted once."""
        return crc32(self.unfiled, self.filed_checksum)

    def moves(self) -> "Iterator[int]":
        """Every move so far, however many."""
        for piece in storage.pieces(self.moves_file, self.filed):
            yield from piece
        yield from self.unfiled

    def discard(self) -> None:
        for name in slots.files(self.slot):
            storage.remove(name)
            if storage.exists(name):
                return

    def _file_moves(self) -> None:
        if storage.write_at(self.moves_file, self.filed, self.unfiled):
            self.filed += len(self.unfiled)
            self.filed_checksum = self.fingerprint()
            self.unfiled = bytearray()

    def _store_head(self) -> bool:
        """Take the slot over, in one step. What an earlier game left in it then matches nothing."""
        if self.head_file in storage.untouchable:
            return False
        if len(self.unfiled) > 2 * BATCH:  # from a save of format 1, which is whole without them
            self._file_moves()
        # The same game may be begun twice, as a tutorial is. This keeps the checksums apart.
        stale = 0
        for piece in storage.pieces(self.position_file, storage.AT_CONTENT + 4):
            stale = crc32(piece, stale)
        marks = pack("<IB", stale, self.is_tutorial)
        content = _joined([marks, self.who, self._position(0), self.match.pack(with_moves=False)])
        if not storage.store(self.head_file, content, FORMAT):
            return False
        self.head_checksum = crc32(content)
        self.store()  # so that no move has to make the position's file
        return True

    def _position(self, head_checksum: int) -> bytes:
        match = self.match
        counts = pack(COUNTS, head_checksum, self.untaught, self.filed, self.filed_checksum)
        tally = bytes(self.tally).rstrip(b"\0")
        fields = [counts, bytes(self.unfiled), tally, self.missed.pack(), match.game.pack()]
        for seat in sorted(match.computers):
            fields.append(match.computers[seat].pack())
        return _joined(fields)
