"""A game that is being set up: who sits where, and what is wished for. It starts as last time."""

from firmware.app import load
from firmware.menus.seating import cast_of, distinct_rungs
from firmware.menus.start import start_game
from firmware.names import screen
from firmware.saves import people, settings
from firmware.saves.people import NO_ONE
from firmware.ui.entry import AS_NUMBER, BY_LOT, Choice, Option
from firmware.ui.looks import ROBOTS
from shared_rules import registry
from shared_rules.game import EASY, EXPERT, MAX_PLAYERS, NOBODY, NORMAL, PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.ui.cast import Sitter
    from shared_rules.game import Options

    Player = tuple[int, int]  # PERSON and their id, or a robot and NO_ONE

FEWEST_PLAYERS = 2
HELPS = ("marks", "small", "medium", "large")


class Draft:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.entry = entry = load(game_id + ".entry").ENTRY
        self.family = people.read()
        self.cursor: int | None = None  # the key that was last chosen at the table
        self.door = ""  # the screen that was last opened from the options
        self.rows = list(entry.rows)
        last = self._last_time(settings.read())
        self.players = self._players_from(last.get("players"))
        self.wishes: Options = dict(entry.preferred or {})
        if isinstance(last.get("wishes"), dict):
            self.wishes.update(last["wishes"])
        self.rows += self._short_rows()
        for row in self.rows:
            if isinstance(row, Option):
                self._keep_valid(row.name, [choice.value for choice in self.choices_of(row)])
        seats = list(range(len(self.players)))
        self._keep_valid("first", seats + [BY_LOT])
        self._keep_valid("helped", [NOBODY] + seats)
        self._keep_valid("help", HELPS)

    def _rule(self, name: str) -> "tuple[Any, Any]":
        """An option's default and choices. Loading the rules is slow, so few rows need this."""
        for its_name, usual, choices in registry.game_class(self.game_id).OPTIONS:
            if its_name == name:
                return usual, choices or ()
        return None, ()

    def _last_time(self, stored: "dict[str, Any]") -> "dict[str, Any]":
        if self.game_id + ".table" in stored:
            return stored[self.game_id + ".table"]
        # The first release kept each seat's level under the seat's number, among the options.
        setup = stored.get(self.game_id + ".setup", {})
        levels = [setup.get(str(seat)) for seat in range(MAX_PLAYERS)]
        levels = distinct_rungs([one for one in levels if one in (PERSON, EASY, NORMAL, EXPERT)])
        rows = [row.name for row in self.rows if isinstance(row, Option)]
        rows += [name for _, _, name, _ in self.entry.options] + ["first"]
        return {
            "players": [[one, NO_ONE if one else seat] for seat, one in enumerate(levels)],
            "wishes": {name: setup[name] for name in rows if name in setup},
        }

    def _players_from(self, stored: "Any") -> "list[Player]":
        """Those of last time who are still there, and others if that leaves too few."""
        everyone = [(PERSON, person.id) for person in self.family.people]
        everyone += [(level, NO_ONE) for level in sorted(ROBOTS)]
        players: list[Player] = []
        for wanted in stored[:MAX_PLAYERS] if isinstance(stored, list) else ():
            players += [one for one in everyone if list(one) == wanted and one not in players]
        others = [one for one in everyone if one not in players]
        return players + others[: max(0, FEWEST_PLAYERS - len(players))]

    def _short_rows(self) -> list[Option]:
        """`Entry.options`, whose words follow each other. Their sentences are [title] texts."""
        entry = self.entry
        rows = []
        for number, (icon, label, name, first) in enumerate(entry.options):
            usual, values = self._rule(name)
            choices = [
                Choice(value, AS_NUMBER if first == AS_NUMBER else first + place)
                for place, value in enumerate(values)
            ]
            if name in entry.by_lot:
                choices.insert(0, Choice(BY_LOT))
            elif self.wishes.get(name) not in values:
                self.wishes[name] = usual
            about = entry.about_options and entry.about_options + number
            rows.append(Option(name, icon, label, about, choices))
        return rows

    def _keep_valid(self, name: str, values: "Any") -> None:
        wanted = self.wishes.get(name)
        self.wishes[name] = values[values.index(wanted) if wanted in values else 0]

    def choices_of(self, row: Option) -> list[Choice]:
        """With last time's number, if the row lacks it and the rules allow it."""
        choices = list(row.choices)
        wanted = self.wishes.get(row.name)
        is_missing = type(wanted) is int and all(choice.value != wanted for choice in choices)
        if is_missing and wanted in self._rule(row.name)[1]:
            choices.append(Choice(wanted))
        return choices

    def cast(self) -> "list[Sitter]":
        return cast_of(self._seats(), self._who(), self.family)

    def _seats(self) -> list[int]:
        return [level for level, _ in self.players]

    def _who(self) -> bytes:
        return bytes([person for _, person in self.players])

    def can_spare_one(self) -> bool:
        return len(self.players) > FEWEST_PLAYERS

    def seat(self, seat: int, player: "Player | None") -> None:
        """Put a player on a chair, or nobody. One who already sits changes places."""
        before = list(self.players)
        if player is None:
            del self.players[seat : seat + 1]
        elif seat == len(before):
            self.players.append(player)
        else:
            if player in before:
                self.players[before.index(player)] = before[seat]
            self.players[seat] = player
        # Help and the first turn were meant for a player, not for a chair.
        for name, otherwise in (("helped", NOBODY), ("first", 0)):
            if self.wishes[name] >= 0:
                meant = before[self.wishes[name]]
                is_there = meant in self.players
                self.wishes[name] = self.players.index(meant) if is_there else otherwise

    def options(self) -> "Options":
        """What the rules are to get."""
        wishes = dict(self.wishes)
        if wishes["helped"] == NOBODY:
            del wishes["helped"], wishes["help"]
        return self.entry.options_for(wishes)

    def options_for_a_duel(self) -> "Options":
        """The family's options, for a game that a person begins and in which nobody is helped."""
        self.wishes.update({"first": 0, "helped": NOBODY})
        return self.options()

    def reopen(self, app: "App") -> None:
        """The way back from a `Door`."""
        app.open(screen("menus.options"), self)

    def start(self, app: "App") -> None:
        table = {"players": [list(player) for player in self.players], "wishes": self.wishes}
        settings.store(app, {self.game_id + ".table": table})
        start_game(app, self.game_id, self._seats(), self.options(), self._who())
