"""What a finished game comes to, and how it is credited to those who played it."""

import gc
import json

from firmware.names import words
from firmware.saves import achievements, people, slots, storage
from shared_rules import fairness
from shared_rules.game import MAX_PLAYERS, ROBOT1, ROBOT8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.saves.people import Family, Person, Results
    from firmware.saves.session import Session
    from firmware.saves.storage import Warn

MOVES_A_PIECE = 64


def keep_best(session: "Session", family: "Family") -> int:
    """Raise a solo player's best to this game's score, finished or not. Returns their best."""
    game, person = session.match.game, family.find(session.seats[0].id)
    bests = person.results(session.match.game_id).bests if person else {}
    kind = people.solo_kind(game.options)
    bests[kind] = max(bests.get(kind, 0), game.score())
    return bests[kind]


def _hand_over(person: "Person", done: list[int]) -> list[int]:
    """One monster a game, and one more for a robot, so that the album lasts. The others wait.

    What was done just now comes first, while they still remember it.
    """
    new = [monster for monster in done if monster not in person.monsters + person.waiting]
    waiting = new + person.waiting
    given = [monster for monster in waiting if monster < achievements.BLIP_BEATEN][:1]
    given += [monster for monster in waiting if monster >= achievements.BLIP_BEATEN][:1]
    person.monsters += given
    person.waiting = [monster for monster in waiting if monster not in given]
    return given


class Outcome:
    def __init__(self, session: "Session", entry: "Any", its_own: "Any", warn: "Warn") -> None:
        """`entry` is the game's `Entry`, and `its_own` its module of achievements or None."""
        self._session = session
        self._match = match = session.match
        self._game = game = match.game
        self._its_own = its_own
        self._warn = warn
        self.family = people.read(warn)
        self._is_counted = False
        seats = range(len(match.seats))
        self.earned: list[tuple[int, int]] = []
        self.winners = game.winners()
        self.is_solo = len(seats) == 1
        self.is_together = not self.is_solo and bool(game.options.get("solo"))  # all on one side
        self.scores = entry.scores(game)
        self.memories = [entry.memory(game, seat) for seat in seats]
        standings = [0] * len(seats) if self.is_together else entry.standings(game)
        merits = [(1, 0) if seat in self.winners else (0, standings[seat]) for seat in seats]
        # From 1. Equal merit shares a place.
        self.places = [1 + sum(other > merit for other in merits) for merit in merits]
        self.solo_score = game.score() if self.is_solo else 0
        self.solo_best = keep_best(session, self.family) if self.is_solo else 0

    def store(self) -> "Iterator[None]":
        """Count the game, a write at a time. `earned` then has each seat and its new monster.

        The save goes last. After a power cut or a full flash it leads here again, and the game's
        number keeps it from being counted twice.
        """
        yield from self._store_family()
        del self.family  # the pages after the game need its room
        gc.collect()
        yield
        if not self._is_counted:
            return
        for is_stored in storage.replacing(self._match.game_id + ".json", self._record()):  # noqa: B007
            yield
        if not is_stored:
            self._warn(words("ui.flash_full"))
        elif self._session.head_checksum is not None:  # or the slot still holds an earlier game
            slots.remove(self._session.slot)

    def _store_family(self) -> "Iterator[None]":
        session, family = self._session, self.family
        if family.counted.get(session.slot, (None,))[0] != session.number:
            family.counted[session.slot] = (session.number, self._count())
            yield
            pieces = list(family.pieces())
            gc.collect()  # or it would happen during the write
            yield
            for is_stored in family.storing(pieces):  # noqa: B007
                yield
            if not is_stored:
                return
        self._is_counted, self.earned = True, family.counted[session.slot][1]
        players = [family.find(seat.id) for seat in session.seats]
        self.albums = [person.monsters if person else [] for person in players]

    def _record(self) -> "Iterator[bytes]":
        """A piece at a time, since a game may be of any length."""
        set_up = self._match.set_up()
        options = set_up.pop("options")
        yield json.dumps(set_up)[:-1].encode() + b', "options": {'
        for number, (name, value) in enumerate(sorted(options.items())):
            yield ((', "%s": ' if number else '"%s": ') % name).encode()
            if isinstance(value, bytes):
                yield b'"'
                for at in range(0, len(value), storage.PIECE_SIZE):
                    yield value[at : at + storage.PIECE_SIZE].hex().encode()
            yield b'"' if isinstance(value, bytes) else json.dumps(value).encode()
        yield b'}, "moves": ['
        moves: list[int] = []
        for move in self._session.moves():
            if len(moves) == MOVES_A_PIECE:
                yield json.dumps(moves).encode()[1:-1] + b", "
                moves.clear()
            moves.append(move)
        yield json.dumps(moves).encode()[1:] + b"}"

    def _count(self) -> list[tuple[int, int]]:
        earned = []
        seats, game_id = self._session.seats, self._match.game_id
        skills = self._skills()
        for seat in reversed(range(len(seats))):  # so that the first seat ends up the latest
            person = self.family.find(seats[seat].id)
            if person:
                self.family.latest = person.id
                self._add_result(seat, person.results(game_id), skills[seat])
                earned += [(seat, one) for one in _hand_over(person, self._done_by(seat, person))]
        return sorted(earned)

    def _skills(self) -> list[int]:
        """Each seat's, after this game."""
        game, game_id = self._game, self._match.game_id
        players = zip(self._match.seats, self._session.seats)
        before = [self.family.skill(game_id, level, seat.id) for level, seat in players]
        return fairness.rated(game_id, before, game.head_starts, game.options, self.places)

    def _add_result(self, seat: int, results: "Results", skill: int) -> None:
        results.played += 1
        if not (self.is_solo or self.is_together):
            results.skill = skill
            results.wins += int(seat in self.winners)
            results.memory = max(results.memory, self.memories[seat] or 0)
            results.beaten = sorted(set(results.beaten + self._robots_behind(seat)))

    def _robots_behind(self, seat: int) -> list[int]:
        """The ladder is climbed without help."""
        return [
            level
            for other, level in enumerate(self._match.seats)
            if ROBOT1 <= level <= ROBOT8
            and self.places[other] > self.places[seat]
            and not self._game.is_helped(seat)
        ]

    def _done_by(self, seat: int, person: "Person") -> list[int]:
        results = person.games.values()
        games_won = sum(1 for its in results if its.wins)
        checks = (
            (achievements.FIRST_GAME, True),
            (achievements.FIRST_WIN, games_won >= 1),
            (achievements.WINS_IN_TWO_GAMES, games_won >= 2),
            (achievements.FULL_TABLE, len(self.places) == MAX_PLAYERS),
            (achievements.TEN_GAMES, sum(its.played for its in results) >= achievements.MANY_GAMES),
        )
        done = [monster for monster, is_done in checks if is_done]
        done += [achievements.BLIP_BEATEN + level - ROBOT1 for level in self._robots_behind(seat)]
        if self._its_own:
            done += self._its_own.done_by(self._game, self._session.tally, seat)
        return done
