"""The family: each person's figure, name, results and album.

A result and the note that it has been counted are stored together, so no power cut parts them.
"""

import os

from firmware.names import words
from firmware.saves import storage
from firmware.saves.achievements import MONSTERS
from firmware.saves.seats import FIGURES, MONSTERS_FOR_A_ROOM, NO_ONE, ROBOTS, Seat, robot
from firmware.saves.settings import Settings, count
from shared_rules import fairness
from shared_rules.game import (
    EASY,
    EXPERT,
    MAX_PLAYERS,
    NORMAL,
    PERSON,
    ROBOT1,
    ROBOT2,
    ROBOT5,
    ROBOT8,
    RUNGS,
)
from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from firmware.saves.seats import Player
    from firmware.saves.storage import Warn

NAME = "people.sav"
FORMAT = 2
MOST_PEOPLE = 8
LONGEST_NAME = 12
FIRST_SOLO = "1"  # the value of the option "solo" that a best in the settings was made with


class Results:
    """What one person has done in one game. It is stored under the names of its attributes."""

    def __init__(self, stored: "dict[str, Any]") -> None:
        self.played = count(stored.get("played", 0))
        self.wins = count(stored.get("wins", 0))
        self.memory = count(stored.get("memory", 0))  # their best, in per cent
        self.beaten = [count(level, ROBOT8 + 1, ROBOT1) for level in stored.get("beaten", ())]
        self.skill = int(stored.get("skill", fairness.first_skill(self.played, self.wins)))
        # Of solo games, by the value of the option "solo".
        self.bests = {kind: count(best) for kind, best in stored.get("bests", {}).items()}

    def next_robot(self) -> int:
        """The one above the strongest that they have beaten."""
        return min(max(self.beaten) + 1, ROBOT8) if self.beaten else ROBOT1


class Person:
    def __init__(self, stored: "dict[str, Any]") -> None:
        self.id = count(stored["id"])
        self.figure: str = stored["figure"]
        self.name: str = stored.get("name", "")  # empty: they go by their figure's
        self.snack: str = stored.get("snack", "")  # see `Seat`
        self.monsters = [count(monster, MONSTERS) for monster in stored.get("monsters", ())]
        # Earned, and still to be handed over: a game gives only one or two.
        self.waiting = [count(monster, MONSTERS) for monster in stored.get("waiting", ())]
        self.games = {name: Results(results) for name, results in stored.get("games", {}).items()}
        Seat(self.figure, self.name, self.id, self.snack)  # raises ValueError if one is damaged
        if self.figure in ROBOTS:
            raise ValueError("not a person")

    def is_blank(self) -> bool:
        return not self.name and not any(its.played or its.bests for its in self.games.values())

    def results(self, game_id: str) -> Results:
        if game_id not in self.games:
            self.games[game_id] = Results({})
        return self.games[game_id]

    def as_stored(self) -> "dict[str, Any]":
        stored = dict(self.__dict__)
        stored["games"] = {name: results.__dict__ for name, results in self.games.items()}
        return stored


class Family:
    def __init__(self, stored: "dict[str, Any]", warn: "Warn") -> None:
        """Format 1 has the lists "people" and "counted". Format 2 has "person.N" and the like."""
        self.warn = warn
        self.people = [Person(person) for person in stored.get("people", ())]
        counted = stored.get("counted", {})
        for key in sorted(stored):
            kind, _, which = key.partition(".")
            if kind == "person":
                self.people.append(Person(stored[key]))
            elif kind == "counted" and which:
                counted[which] = stored[key]
        self.last_id = count(stored["last_id"])  # the one given out last
        self.latest = count(stored.get("latest", 0))  # who played last: lists open on them
        # For each slot, its game that was counted last: its number, and which seat earned what.
        self.counted: dict[str, tuple[int, list[tuple[int, int]]]] = {}
        for slot, (game, got) in counted.items():
            earned = [(count(seat, MAX_PLAYERS), count(one, MONSTERS)) for seat, one in got]
            self.counted[slot] = int(game), earned
        ids = {person.id for person in self.people}
        figures = {person.figure for person in self.people}
        if not 0 < len(ids) == len(figures) == len(self.people) <= MOST_PEOPLE:
            raise ValueError("not a family")

    def find(self, person_id: "int | None") -> "Person | None":
        for person in self.people:
            if person.id == person_id:
                return person
        return None

    def wearer_of(self, figure: str) -> "Person | None":
        for person in self.people:
            if person.figure == figure:
                return person
        return None

    def skill(self, game_id: str, level: int, person_id: "int | None") -> int:
        """Of a robot, a person or a guest, for "Make it fair"."""
        if level != PERSON:
            return fairness.robot_skill(level)
        person = self.find(person_id)
        return (person.results(game_id) if person else Results({})).skill

    def add(self, figure: str) -> Person:
        """An id is never used again, so that nobody inherits a saved game."""
        self.last_id += 1
        while self.find(self.last_id) or self.last_id == NO_ONE:
            self.last_id += 1
        self.people.append(Person({"id": self.last_id, "figure": figure}))
        return self.people[-1]

    def pieces(self) -> "Iterator[bytes]":
        stored: dict[str, Any] = {"last_id": self.last_id, "latest": self.latest}
        for number, person in enumerate(self.people):
            stored["person.%d" % number] = person.as_stored()
        for slot, game in self.counted.items():
            stored["counted." + slot] = game
        return storage.as_fields(stored)

    def store(self) -> bool:
        """If it cannot be written, it warns, takes the stored people back and returns False."""
        return any(self.storing(self.pieces()))

    def storing(self, pieces: "Iterable[bytes]") -> "Iterator[bool]":
        """`store` in short steps, for whoever has asked for its `pieces` beforehand."""
        _known.clear()
        for is_stored in storage.replacing(NAME, storage.framed(pieces, FORMAT)):
            yield is_stored
        if not is_stored:
            self.warn(words("ui.flash_full"))
            self.people = peek().people


def solo_kind(options: "dict[str, Any]") -> str:
    """The key of a solo game's bests."""
    return str(options.get("solo", FIRST_SOLO))


_known: dict[int, Family] = {}  # by its file's checksum, since reading eight people takes 50 ms


def read(warn: "Warn") -> Family:
    def parse(version: int, fields: list[bytes]) -> Family:
        family = _family_of(fields)
        family.warn = warn
        if version < FORMAT:  # one large field, for which a game may leave no room
            family.store()
        return family

    had_file = storage.exists(NAME) and NAME not in storage.untouchable
    family = storage.load(NAME, FORMAT, FORMAT, parse, warn)
    if not family and had_file:  # new ids, so that the lost family's games and help go to nobody
        family = _first_family(warn, NO_ONE + 1 + int.from_bytes(os.urandom(2), "little"))
        family.store()
    return family or _first_family(warn)


def peek() -> Family:
    """Like `read`, but it changes no file. A damaged one raises an error."""
    if NAME in storage.untouchable or not storage.exists(NAME):
        return _first_family(bool)
    return _family_of(storage.read(NAME, FORMAT)[1])


def read_ahead() -> None:
    """Fill `_known` while the title waits."""
    try:
        peek()
    except storage.UNREADABLE:
        pass  # `read` will set it aside, and say so


def _family_of(fields: list[bytes]) -> Family:
    checksum = storage.checksum(fields)
    if checksum not in _known:
        _known[checksum] = Family(storage.as_dictionary(fields), bool)
    return _known[checksum]


def _first_family(warn: "Warn", first_id: int = 0) -> Family:
    """One person for each seat. Version 1.0 counted wins by seat, and they become theirs."""
    people = [{"id": first_id + seat, "figure": FIGURES[seat]} for seat in range(MAX_PLAYERS)]
    family = Family({"people": people, "last_id": first_id + MAX_PLAYERS - 1}, warn)
    stored = Settings("", warn).read()
    for game_id in GAMES:
        for seat, wins in enumerate(stored.get(game_id + ".wins", ())):
            family.people[seat].games[game_id] = Results({"played": wins, "wins": wins})
        if game_id + ".best" in stored:
            family.people[0].results(game_id).bests[FIRST_SOLO] = stored[game_id + ".best"]
        if type(stored.get(game_id + ".counted")) is int:
            family.counted[game_id] = (stored[game_id + ".counted"], [])
    return family


def seats_for(players: "Sequence[Player]", family: Family) -> list[Seat]:
    """No two look alike. Someone who is not in the family is a guest."""
    spare_figures = [figure for figure in FIGURES if not family.wearer_of(figure)]
    seats = []
    for level, (_, its_id) in zip(distinct_rungs([level for level, _ in players]), players):
        person = family.find(its_id)
        if level != PERSON:
            seats.append(robot(level))
        elif person:
            rooms = sum(len(person.monsters) >= needed for needed in MONSTERS_FOR_A_ROOM)
            seats.append(Seat(person.figure, person.name, person.id, person.snack, rooms))
        else:
            seats.append(Seat(spare_figures.pop(0)))
    return seats


def distinct_rungs(levels: list[int]) -> list[int]:
    """The levels, with each computer as the nearest robot that is not yet at the table."""
    rungs: list[int] = []
    for level in levels:
        wanted = {EASY: ROBOT2, NORMAL: ROBOT5, EXPERT: ROBOT8}.get(level, level)
        free = [rung for rung in range(ROBOT1, ROBOT1 + RUNGS) if rung not in rungs]
        _, nearest = min([(abs(rung - wanted), rung) for rung in free])
        rungs.append(PERSON if level == PERSON else nearest)
    return rungs
