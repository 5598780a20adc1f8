"""A game that is being set up: who sits where, and with which options. It starts as last time."""

from firmware.saves import people
from firmware.saves.seats import NO_ONE
from firmware.ui.cast import cast_of
from firmware.ui.entry import BY_LOT, Choice, Option, entry_of
from firmware.ui.starting import start_game
from shared_rules import fairness, registry
from shared_rules.game import EASY, EXPERT, MAX_PLAYERS, NORMAL, PERSON, ROBOT1, ROBOT8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.saves.seats import Player
    from firmware.ui.cast import Character
    from shared_rules.game import Options

FEWEST_PLAYERS = 2
HELP = ("help", "helped", "head_starts", "marks")
OLD_HELP = ("marks", "small", "medium", "large")


class Setup:
    def __init__(self, app: "App", game_id: str, is_together: bool = False) -> None:
        self._app = app
        self.game_id = game_id
        self.is_together = is_together
        self.entry = entry_of(game_id)
        self.family = people.read(app.warn)
        self.rows = list(self.entry.rows)
        settings = app.settings.read()
        last = self._last_time(settings)
        stored = last.get("players")
        stored = stored[:MAX_PLAYERS] if isinstance(stored, list) else []
        self.players = self._players_from(stored)
        options = last.get("wishes")  # so named in the file since version 1.1
        self.options: Options = options if isinstance(options, dict) else {}
        for row in self.rows:
            if isinstance(row, Option):
                values = [choice.value for choice in self.choices_of(row)]
                wanted = self.options.get(row.name)
                self.options[row.name] = values[values.index(wanted) if wanted in values else 0]
        first = self.options.get("first")
        if type(first) is not int or first != BY_LOT:
            seat = first if type(first) is int else -1
            self._start_with(stored[seat] if 0 <= seat < len(stored) else None)
        self.help: dict[int, tuple[int, int]] = {}  # by a person's id: their head start and marks
        self.is_fair = False  # whether the head starts follow from everyone's results instead
        self._take_help(settings.get(game_id + ".help", {}), stored)
        self._remembered = self._as_stored()

    def _take_help(self, stored: "dict[str, Any]", players: "list[Any]") -> None:
        self.is_fair = stored.get("fair") is True
        # Version 1.1 helped one chair, with marks or one of three head starts.
        seat, kind = self.options.pop("helped", None), self.options.pop("help", None)
        helped = players[seat] if type(seat) is int and 0 <= seat < len(players) else None
        for person in self.family.people:
            own = stored.get(str(person.id))
            if helped == [PERSON, person.id] and kind in OLD_HELP:
                fifths = OLD_HELP.index(kind)
                self.help[person.id] = (fifths * self.largest_head_start() // 5, int(not fifths))
            elif isinstance(own, list) and [type(number) for number in own] == [int, int]:
                self.help[person.id] = (max(0, own[0]), int(own[1] > 0))

    def _last_time(self, stored: "dict[str, Any]") -> "dict[str, Any]":
        if self.game_id + ".table" in stored:
            return stored[self.game_id + ".table"]
        # The first release kept each seat's level under the seat's number, among the options.
        setup = stored.get(self.game_id + ".setup", {})
        levels = [setup.get(str(seat)) for seat in range(MAX_PLAYERS)]
        levels = people.distinct_rungs(
            [one for one in levels if one in (PERSON, EASY, NORMAL, EXPERT)]
        )
        names = [row.name for row in self.rows] + ["first"]
        return {
            "players": [[one, NO_ONE if one else seat] for seat, one in enumerate(levels)],
            "wishes": {name: setup[name] for name in names if name in setup},
        }

    def _players_from(self, stored: "list[Any]") -> "list[Player]":
        """Those of last time who are still there, and others if that leaves too few."""
        everyone = [(PERSON, person.id) for person in self.family.people]
        everyone += [(level, NO_ONE) for level in range(ROBOT1, ROBOT8 + 1)]
        players: list[Player] = []
        for wanted in stored:
            players += [one for one in everyone if list(one) == wanted and one not in players]
        others = [one for one in everyone if one not in players]
        return players + others[: max(0, FEWEST_PLAYERS - len(players))]

    def _start_with(self, player: "Any") -> None:
        """The first turn is meant for a player, not for a chair."""
        players = [list(one) for one in self.players]
        self.options["first"] = players.index(player) if player in players else 0

    def choices_of(self, row: Option) -> list[Choice]:
        """With last time's number, if the row lacks it and the rules allow it."""
        wanted = self.options.get(row.name)
        is_missing = type(wanted) is int and all(choice.value != wanted for choice in row.choices)
        return list(row.choices) + [Choice(wanted)] * (is_missing and wanted in row.others)

    def cast(self) -> "list[Character]":
        return cast_of(people.seats_for(self.players, self.family))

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
        if self.options["first"] != BY_LOT:
            self._start_with(list(before[self.options["first"]]))

    def options_for_a_duel(self) -> "Options":
        """The family's options, for a game that a person begins and in which nobody is helped."""
        return self.entry.options_for(dict(self.options, first=0))

    def largest_head_start(self) -> int:
        return registry.largest_head_start(self.game_id, self.options)

    def head_starts(self) -> list[int]:
        if self.is_fair:
            skills = [self.family.skill(self.game_id, *player) for player in self.players]
            return fairness.head_starts(self.game_id, skills, self.options)
        most = self.largest_head_start()
        return [min(self.help.get(person, (0, 0))[0], most) for _, person in self.players]

    def marks(self) -> list[int]:
        return [self.help.get(person, (0, 0))[1] for _, person in self.players]

    def options_with_help(self) -> "Options":
        return dict(self.options, head_starts=self.head_starts(), marks=self.marks())

    def renewed(self, players: "list[Player]", played: "Options", has_help: bool) -> "Options":
        """For a rematch: what was chosen stays, but the lots and the help are new."""
        options = self.options_for_a_duel()
        for name, value in played.items():
            if name not in HELP and options.get(name) != BY_LOT:
                options[name] = value
        self.players, self.options = players, options
        return self.options_with_help() if has_help else options

    def _as_stored(self) -> "tuple[dict[str, Any], dict[str, Any]]":
        table = {"players": [list(one) for one in self.players], "wishes": dict(self.options)}
        helps: dict[str, Any] = {str(one): list(its) for one, its in self.help.items() if any(its)}
        return table, dict(helps, fair=self.is_fair)

    def remember(self, is_begun: bool = False) -> None:
        if is_begun or self._remembered != self._as_stored():
            table, helps = self._remembered = self._as_stored()
            self._app.settings.change(self.game_id + ".table", table)
            self._app.settings.change(self.game_id + ".help", helps)

    def start(self) -> None:
        self.remember(True)
        if self.is_together:
            options = dict(self.entry.together or {}, first=0)
        else:
            options = self.entry.options_for(self.options_with_help())
        start_game(self._app, self.game_id, self.players, options)
