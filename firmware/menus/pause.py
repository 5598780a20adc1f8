"""The pause menu. Its card explains the thing under the cursor, or any rule."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.menus.menu import Menu
from firmware.names import words
from firmware.ui import icons, widgets
from firmware.ui.widgets import CARD_HEIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.ui.play import PlayScreen

RESUME = 0
RULES = 1
SETTINGS = 2
LEAVE = 3  # a game's own row has its screen's module as its key


class Pause(Menu):
    top = CARD_HEIGHT + 6

    def __init__(self, app: "App", play: "PlayScreen") -> None:
        rows: list[tuple[int, int, Any]] = [(icons.PLAY, words("menus.continue"), RESUME)]
        rows += play.extras
        rows.append((icons.HELP, words("menus.rules"), RULES))
        rows.append((icons.SETTINGS, words("menus.settings"), SETTINGS))
        rows.append((icons.HOME, words("menus.leave"), LEAVE))
        super().__init__(app, rows)
        self.palette = play.palette
        self.card = play.explain()
        self._play = play
        self._rules = [n for n in range(len(play.lessons) // 2) if play.applies(n)]
        self._rule = 0  # counted from 1, once one shows

    def draw_header(self) -> None:
        widgets.card(self.card[0], self.card[1], 2)

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        if key == RULES and self._rule:
            text.fraction(self._rule, len(self._rules), right - 22, y, colour)

    def chosen(self, key: "Any") -> None:
        if key == RESUME:
            self.back()
        elif key == RULES:
            self._rule = self._rule % len(self._rules) + 1
            self.card = self._play.card(self._rules[self._rule - 1])
            self.damage_row(self.cursor)
            canvas.damage(0, 0, SIZE, self.top)
        elif key == SETTINGS:
            self.app.open("menus.settings", self._play)
        elif key == LEAVE:
            self.app.open("menus.title", self._play.match.game_id)
        else:
            self.app.open(key, self._play)

    def back(self) -> None:
        self.app.show(self._play)


SCREEN = Pause
