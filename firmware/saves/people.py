"""The family: each person's figure, name, results and album, as one JSON object in one file.

A result and the note that it has been counted are stored together, so no power cut parts them.
"""

import json

from firmware.names import words
from firmware.saves import loader, settings, storage
from firmware.saves.settings import is_count
from firmware.ui.looks import FIGURES, figure_names
from shared_rules.game import MAX_PLAYERS, ROBOT1, ROBOT8
from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAME = "people.sav"
MOST_PEOPLE = 8
LONGEST_NAME = 12
IDS = 255  # a save has a byte for each seat's person
NO_ONE = IDS  # that byte, for a robot
MONSTERS = 25
FIRST_SOLO = "1"  # the value of the option "solo" that a best in the settings was made with


class Results:
    """What one person has done in one game."""

    def __init__(self, stored: "dict[str, Any]") -> None:
        self.played: int = _count(stored.get("played", 0))
        self.wins: int = _count(stored.get("wins", 0))
        self.memory: int = _count(stored.get("memory", 0))  # their best, in per cent
        self.beaten = [_count(level, ROBOT8 + 1, ROBOT1) for level in stored.get("beaten", ())]
        # Of solo games, by the value of the option "solo".
        self.bests = {kind: _count(best) for kind, best in stored.get("bests", {}).items()}

    def next_robot(self) -> int:
        """The one above the strongest that they have beaten."""
        return min(max(self.beaten) + 1, ROBOT8) if self.beaten else ROBOT1

    def as_stored(self) -> "dict[str, Any]":
        return {
            "played": self.played,
            "wins": self.wins,
            "memory": self.memory,
            "beaten": self.beaten,
            "bests": self.bests,
        }


class Person:
    def __init__(self, stored: "dict[str, Any]") -> None:
        self.id: int = _count(stored["id"], IDS)
        self.figure: str = stored["figure"]
        self.name: str = stored.get("name", "")  # empty: they go by their figure's
        self.monsters = [_count(monster, MONSTERS) for monster in stored.get("monsters", ())]
        self.games = {name: Results(results) for name, results in stored.get("games", {}).items()}
        if self.figure not in FIGURES or not isinstance(self.name, str):
            raise ValueError("not a person")

    def is_blank(self) -> bool:
        return not self.name and not any(its.played or its.bests for its in self.games.values())

    def results(self, game_id: str) -> Results:
        if game_id not in self.games:
            self.games[game_id] = Results({})
        return self.games[game_id]

    def as_stored(self) -> "dict[str, Any]":
        return {
            "id": self.id,
            "figure": self.figure,
            "name": self.name,
            "monsters": self.monsters,
            "games": {name: results.as_stored() for name, results in self.games.items()},
        }


class Family:
    def __init__(self, stored: "dict[str, Any]") -> None:
        self.people = [Person(person) for person in stored["people"]]
        self.last_id: int = _count(stored["last_id"], IDS)  # the one given out last
        self.latest: int = _count(stored.get("latest", 0))  # who played last: lists open on them
        # For each save, its game that was counted last: its fingerprint, and who earned what.
        self.counted = {
            slot: (game, [(_count(seat, MAX_PLAYERS), _count(one, MONSTERS)) for seat, one in got])
            for slot, (game, got) in stored.get("counted", {}).items()
        }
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

    def add(self, figure: str) -> Person:
        """Ids are not used again for a long time, so that nobody inherits a saved game."""
        self.last_id = (self.last_id + 1) % IDS
        while self.find(self.last_id):
            self.last_id = (self.last_id + 1) % IDS
        self.people.append(Person({"id": self.last_id, "figure": figure}))
        return self.people[-1]

    def store(self) -> bool:
        """False, with a notice, if it could not be written."""
        stored = {
            "people": [person.as_stored() for person in self.people],
            "last_id": self.last_id,
            "latest": self.latest,
            "counted": self.counted,
        }
        if storage.store(NAME, json.dumps(stored).encode()):
            return True
        storage.notices.append(words("ui.flash_full"))
        return False


def solo_kind(options: "dict[str, Any]") -> str:
    """The key of a solo game's bests."""
    return str(options.get("solo", FIRST_SOLO))


def read() -> Family:
    return loader.load(NAME, _parse) or _first_family()


def _parse(content: bytes) -> Family:
    try:
        return Family(json.loads(content))
    except (AttributeError, KeyError, TypeError):
        raise ValueError("not a family") from None


def _first_family() -> Family:
    """One person for each seat, with the tallies that the settings hold for that seat."""
    figures = enumerate(figure_names()[:MAX_PLAYERS])
    people = [{"id": seat, "figure": figure} for seat, figure in figures]
    family = Family({"people": people, "last_id": MAX_PLAYERS - 1})
    stored = settings.read()
    for game_id in GAMES:
        for seat, wins in enumerate(stored.get(game_id + ".wins", ())):
            results = family.people[seat].results(game_id)
            results.wins = results.played = wins
        if game_id + ".best" in stored:
            family.people[0].results(game_id).bests[FIRST_SOLO] = stored[game_id + ".best"]
        if game_id + ".counted" in stored:
            family.counted[game_id] = (stored[game_id + ".counted"], [])
    return family


def _count(value: "Any", limit: int = settings.MOST_COUNTED, least: int = 0) -> int:
    if not is_count(value, limit) or value < least:
        raise ValueError("not a count")
    return int(value)
