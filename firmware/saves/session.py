"""A game under way: the match, who plays it, and its three files. docs/formats.md has their bytes.

    SLOT.sav      written once: the set-up, the seats, and the position at that time
    now/SLOT.sav  the position and the last few moves, overwritten at every move
    SLOT.moves    the earlier moves, added in batches while nothing moves on the screen

A move is stored before anyone can show it, so switching off is no way to peek. It is stored with
the position before it, so that a game that is continued can show that move once more.

Erasing a sector stops the picture for 45 ms. littlefs keeps a file of up to 512 bytes in its
folder's own log, which it erases only when full. So a move writes just one file of that size, in
a folder that holds little else, and most moves erase nothing.
"""

import json
from binascii import crc32
from struct import pack

from firmware.saves import slots, storage
from firmware.saves.missed import Missed
from firmware.saves.slots import COUNTS, FORMAT, IDENTITY
from shared_rules.game import PERSON
from shared_rules.match import with_lengths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from firmware.saves.seats import Seat
    from shared_rules.game import Event
    from shared_rules.match import Match

NO_MOVE = -1
TALLY_SIZE = 32
BATCH = 24  # moves
MOST_HELD = 512  # moves that a match keeps in memory

TIPS_ON = 1 << 29  # no lesson's bit: it stays set until the tips are switched off
ALL_LESSONS = TIPS_ON | TIPS_ON - 1

# A position's flags.
BEFORE_LAST_MOVE = 1
RECAP_SEEN = 2  # by the person whose turn follows that move
TIPS_SWITCHED = 4


def _joined(fields: list[bytes]) -> bytes:
    return b"".join(with_lengths(fields))


class Session:
    def __init__(self, match: "Match", seats: "list[Seat]", untaught: int = 0) -> None:
        """Nothing is written until `store` or `play`."""
        self.match = match
        self.seats = seats
        self.slot = slots.slot_of(match.game_id, len(seats) == 1)
        self.number = 0  # tells it from its slot's other games, so that it is counted once
        self.mode = slots.AT_THE_TABLE
        self.untaught = untaught  # a bit for each tip that is still owed
        self.missed = Missed()
        self.tally = bytearray(TALLY_SIZE)  # for the album
        self.scenery: Any = None  # the play screen may leave this for the pages after the game
        self.note_achievements: Callable[[bytearray, Any, list[Event]], None] | None = None
        self.is_stored = False  # whether the flash has all of this
        self.last_move = NO_MOVE  # of a game just continued: stored, and still to be played again
        self.flags = 0
        self.score = 0  # of a solo game
        self.position = b""  # packed, from before the last move; empty until there is one
        self.head_checksum: int | None = None  # of SLOT.sav, once that is this game's
        self.filed = 0  # how many moves SLOT.moves holds
        self.filed_checksum = match.seed & 0xFFFFFF
        is_long = len(match.moves) > MOST_HELD
        self.unfiled = match.hand_over_moves() if is_long else bytearray(match.moves)

    def play(self, move: int, is_notable: "Callable[[Event], bool]" = bool) -> "list[Event]":
        """Make a move and store it. `is_notable` picks the events for the others' recaps."""
        match, position = self.match, self._pack()
        mover = match.game.to_move()
        events = match.play(move)
        if len(match.moves) > MOST_HELD:
            match.hand_over_moves()
        if PERSON in match.seats:
            self.missed.note(mover, [event for event in events if is_notable(event)], match.seats)
        if self.note_achievements:
            self.note_achievements(self.tally, match.game, events)
        if self.last_move == NO_MOVE:
            self.unfiled.append(move)
            self.position, self.flags = position, BEFORE_LAST_MOVE
            self.score = match.game.score() if len(self.seats) == 1 else 0
            self.store()
        elif self.flags & RECAP_SEEN:
            self.missed.forget(match.game.to_move())
        self.last_move = NO_MOVE
        return events

    def note_recap_seen(self) -> None:
        self.missed.forget(self.match.game.to_move())
        self.flags |= RECAP_SEEN
        self.store()

    def store(self) -> bool:
        """False if the flash is full. The last good save then stays."""
        if self.head_checksum is None:
            self._store_head()
        elif len(self.unfiled) > 2 * BATCH:
            self.file_moves()
        self.is_stored = self.head_checksum is not None and storage.overwrite(
            slots.position_file(self.slot), self._with_counts(self.head_checksum), FORMAT
        )
        return self.is_stored

    def file_moves(self) -> None:
        """File a batch, if one is due and the files are this game's. That may erase a sector."""
        if self.is_stored and len(self.unfiled) > BATCH:
            batch = self.unfiled[:-1]  # the last move stays with its position
            if storage.write_at(slots.moves_file(self.slot), self.filed, batch):
                self.filed += len(batch)
                self.filed_checksum = crc32(batch, self.filed_checksum)
                self.unfiled = self.unfiled[-1:]

    def moves(self) -> "Iterator[int]":
        """Every move that the match has played, however many, until its slot is removed."""
        for piece in storage.pieces(slots.moves_file(self.slot), self.filed):
            yield from piece
        yield from self.unfiled if self.last_move == NO_MOVE else self.unfiled[:-1]

    def _store_head(self) -> None:
        """Take the slot over, in one step. What an earlier game left in it then matches nothing."""
        from shared_rules.packing import pieces  # it leaves the heap once the game has begun

        seats = [[one.figure, one.name, one.id, one.snack, one.rooms] for one in self.seats]
        identity = pack(IDENTITY, self.number, self.mode)
        fields = [identity, json.dumps(seats).encode(), self._with_counts(0)]
        match = list(pieces(self.match, with_moves=False))
        content = list(with_lengths(fields)) + [pack("<H", sum(map(len, match)))] + match
        if storage.store(slots.head_file(self.slot), content, FORMAT):
            self.head_checksum = storage.checksum(content)

    def _pack(self) -> bytes:
        match = self.match
        fields = [bytes(self.tally).rstrip(b"\0"), self.missed.pack(), match.game.pack()]
        return _joined(fields + [match.computers[seat].pack() for seat in sorted(match.computers)])

    def _with_counts(self, head: int) -> bytes:
        counts = head, self.untaught, self.filed, self.filed_checksum, self.flags, self.score
        position = self.position or self._pack()
        return _joined([pack(COUNTS, *counts), bytes(self.unfiled)]) + position
