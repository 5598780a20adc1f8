"""Who plays, who starts, and the game's own options. It opens as it was last left."""

from firmware.app import load
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import WHITE
from firmware.menus.menu import KEY, Menu
from firmware.names import words
from firmware.saves import settings
from firmware.ui import icons
from firmware.ui.entry import AS_NUMBER, BY_LOT
from shared_rules import registry
from shared_rules.game import EASY, EXPERT, MAX_PLAYERS, NORMAL, PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

EMPTY = EXPERT + 1
FEWEST_PLAYERS = 2

# A seat's row has its number as its key, and an option's row has its name.
START = -1
ADVICE = -2


class Setup(Menu):
    def __init__(self, app: "App", game_id: str, guided: bool) -> None:
        self._game_id = game_id
        self._guided = guided
        self._entry = entry = load(game_id + ".entry").ENTRY
        self._names = {name: first for _, _, name, first in entry.options}
        rows: list[tuple[int, int, Any]] = [(icons.PLAY, words("menus.start"), START)]
        if entry.advice is not None:
            rows.insert(0, (icons.LEARN, words("menus.first_game"), ADVICE))
        for seat in range(MAX_PLAYERS):
            rows.append((icons.FIGURE + seat, words("menus.seat") + seat, seat))
        rows.append((icons.FLAG, words("menus.first"), "first"))
        cursor = int(entry.advice is not None and not guided)
        super().__init__(app, rows + [row[:3] for row in entry.options], cursor)

        last = settings.read().get(game_id + ".setup", {})
        for seat, usual in enumerate((PERSON, EASY if guided else PERSON, EMPTY, EMPTY)):
            sitters = [PERSON, EASY, NORMAL, EXPERT] + [EMPTY] * (seat >= FEWEST_PLAYERS)
            self._offer(seat, sitters, last.get(str(seat)), usual)
        self._offer_first(last.get("first"))
        for name, usual, choices in registry.game_class(game_id).OPTIONS:
            if name in entry.by_lot:
                self._offer(name, [BY_LOT] + list(choices), last.get(name), BY_LOT)
            elif name in self._names:
                self._offer(name, list(choices), last.get(name), usual)

    def _offer(self, key: "Any", choices: "list[Any]", wanted: "Any", usual: "Any") -> None:
        self.values[key] = (choices, choices.index(wanted if wanted in choices else usual))

    def _seats(self) -> list[int]:
        return [self.value(seat) for seat in range(MAX_PLAYERS) if self.value(seat) != EMPTY]

    def _offer_first(self, wanted: "Any") -> None:
        self._offer("first", list(range(len(self._seats()))) + [BY_LOT], wanted, 0)

    def changed(self, key: "Any") -> None:
        # Seats fill in order, so that a colour is always the same seat.
        if key in (2, 3) and self.value(2) == EMPTY != self.value(3):
            other = 5 - key
            self._offer(other, self.values[other][0], EMPTY if other == 3 else PERSON, EMPTY)
        if key in (2, 3):
            self._offer_first(self.value("first"))
            self.damage_rows()

    def press(self, action: int) -> None:
        before = self.cursor
        super().press(action)
        if self.cursor != before:
            canvas.damage(0, 0, canvas.SIZE, self.top)

    def draw_header(self) -> None:
        """It explains the row under the cursor."""
        key = self.rows[self.cursor][KEY]
        option = self.cursor - len(self.rows) + len(self._entry.options)
        if option >= 0:
            about = self._entry.about_options + option
        elif key == "first":
            about = words("menus.about_first")
        elif key < 0:
            about = words("menus.about_start") if key == START else words("menus.about_advice")
        else:
            about = words("menus.who_plays")
        text.write(about, MIDDLE, 4, WHITE, text.CENTRED)

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        if key not in self.values:
            return
        value = self.value(key)
        if isinstance(key, int):
            canvas.draw(icons.SITTER + value, right - 18, y - 2)
            text.write(words("menus.person") + value, right - 24, y, colour, text.FROM_RIGHT)
        elif value == BY_LOT:
            canvas.draw(icons.DICE, right - 18, y - 2)
            text.write(words("menus.by_lot"), right - 24, y, colour, text.FROM_RIGHT)
        elif key == "first":
            canvas.draw(icons.FIGURE + value, right - 16, y - 2)
        elif self._entry.draw_option(key, value, right, y, colour):
            pass
        elif self._names[key] == AS_NUMBER:
            text.number(value, right, y, colour, text.FROM_RIGHT)
        else:
            text.write(self._names[key] + self.values[key][1], right, y, colour, text.FROM_RIGHT)

    def chosen(self, key: int) -> None:
        options = {name: self.value(name) for name in self.values if isinstance(name, str)}
        if key == ADVICE:
            options.update(self._entry.advice)
        setup = {str(seat): self.value(seat) for seat in range(MAX_PLAYERS)}
        setup.update(options)
        guided = self._guided or key == ADVICE
        self.app.open("menus.replace", self._game_id, self._seats(), options, guided, setup)

    def back(self) -> None:
        self.app.open("menus.game", self._game_id)


SCREEN = Setup
