"""What a finished game comes to, and its entry in the family's books."""

from firmware.album import deeds, rungs
from firmware.album.highlights import shared_out
from firmware.app import load
from firmware.menus.seating import cast_of
from firmware.names import words
from firmware.saves import people, record, slots, storage
from shared_rules.game import MAX_PLAYERS, ROBOT1, ROBOT8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.games import Sitting
    from firmware.saves.people import Person, Results


class Outcome:
    def __init__(self, sitting: "Sitting") -> None:
        self._sitting = sitting
        self._match = match = sitting.match
        self._game = game = match.game
        self._family = people.read()
        self.entry = entry = load(match.game_id + ".entry").ENTRY
        self._deeds = load(entry.deeds) if entry.deeds else None
        seats = range(len(match.seats))
        self.cast = cast_of(match.seats, sitting.who, self._family)
        self.winners = game.winners()
        self.is_solo = len(seats) == 1
        self.scores = entry.scores(game)
        self.memories = [entry.memory(game, seat) for seat in seats]
        standings = entry.standings(game)
        merits = [(1, 0) if seat in self.winners else (0, standings[seat]) for seat in seats]
        # From 1. Equal merit shares a place.
        self.places = [1 + sum(other > merit for other in merits) for merit in merits]
        candidates = self._deeds.highlights(game, sitting.tally) if self._deeds else []
        last_person = max(seats, key=lambda seat: (not self.cast[seat].is_robot, self.places[seat]))
        self.highlights = shared_out(candidates, last_person)
        self.solo_score = self.solo_best = entry.solo_score(match) if self.is_solo else 0
        player = self._family.find(self.cast[0].person)
        if self.is_solo and player:
            before = player.results(match.game_id).bests.get(people.solo_kind(game.options), 0)
            self.solo_best = max(before, self.solo_score)

    def is_closed(self) -> bool:
        return self._is_counted() and not slots.exists(self._sitting.slot)

    def _is_counted(self) -> bool:
        counted = self._family.counted.get(self._sitting.slot)
        return counted is not None and counted[0] == self._sitting.fingerprint()

    def close(self) -> list[tuple[int, int]]:
        """Count the game, and return each seat and monster that this earned.

        The save goes last. After a power cut or a full flash it leads here again, and the
        fingerprint keeps the game from being counted twice.
        """
        sitting, family = self._sitting, self._family
        if not self._is_counted():
            family.counted[sitting.slot] = (sitting.fingerprint(), self._count())
            if not family.store():
                return []
        if record.store_record(sitting):
            sitting.discard()
        else:
            storage.notices.append(words("ui.flash_full"))
        return family.counted[sitting.slot][1]

    def _count(self) -> list[tuple[int, int]]:
        earned = []
        for seat in reversed(range(len(self.cast))):  # so that the first seat ends up the latest
            person = self._family.find(self.cast[seat].person)
            if person:
                self._family.latest = person.id
                self._add_result(seat, person.results(self._match.game_id))
                for monster in self._done_by(seat, person):
                    if monster not in person.monsters:
                        person.monsters.append(monster)
                        earned.append((seat, monster))
        return sorted(earned)

    def _add_result(self, seat: int, results: "Results") -> None:
        results.played += 1
        if self.is_solo:
            results.bests[people.solo_kind(self._game.options)] = self.solo_best
            return
        results.wins += int(seat in self.winners)
        results.memory = max(results.memory, self.memories[seat] or 0)
        results.beaten = sorted(set(results.beaten + self._robots_behind(seat)))

    def _robots_behind(self, seat: int) -> list[int]:
        """The ladder is climbed without help."""
        if self._game.is_helped(seat):
            return []
        return [
            level
            for other, level in enumerate(self._match.seats)
            if ROBOT1 <= level <= ROBOT8 and self.places[other] > self.places[seat]
        ]

    def _done_by(self, seat: int, person: "Person") -> list[int]:
        results = person.games.values()
        games_won = sum(1 for its in results if its.wins)
        done = [
            monster
            for monster, is_done in (
                (deeds.FIRST_GAME, True),
                (deeds.FIRST_WIN, games_won >= 1),
                (deeds.WINS_IN_TWO_GAMES, games_won >= 2),
                (deeds.FULL_TABLE, len(self.cast) == MAX_PLAYERS),
                (deeds.TEN_GAMES, sum(its.played for its in results) >= deeds.MANY_GAMES),
            )
            if is_done
        ]
        done += [rungs.PRIZES[level] for level in self._robots_behind(seat)]
        if self._deeds:
            done += self._deeds.done_by(self._game, self._sitting.tally, seat)
        return done
