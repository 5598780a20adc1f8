"""The pause menu. Its card explains the thing under the cursor, or any rule."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.menus.menu import Menu
from firmware.names import words
from firmware.ui import icons
from firmware.ui.widgets import CARD_HEIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.ui.play import PlayScreen

# The rows' keys. A game's own row has its screen's module as its key.
RESUME = 0
RULES = 1
SETTINGS = 2
LEAVE = 3
RECAP = 4
NO_MORE_TIPS = 5


class Pause(Menu):
    top = CARD_HEIGHT + 6

    def __init__(self, app: "App", play: "PlayScreen") -> None:
        rows: list[tuple[int, int, Any]] = [(icons.PLAY, words("ui.play_on"), RESUME)]
        if play.can_recap():  # first, since the banner shows its eye beside the pause button
            rows.insert(0, (icons.EYE, words("ui.recap"), RECAP))
        if play.guide.is_on():
            rows.append((icons.LEARN, words("ui.no_guide"), NO_MORE_TIPS))
        rows += play.extras
        self._rules = play.lesson_numbers()
        if self._rules:
            rows.append((icons.HELP, words("ui.rules"), RULES))
        rows.append((icons.SETTINGS, words("menus.settings"), SETTINGS))
        rows.append((icons.HOME, words("ui.leave"), LEAVE))
        super().__init__(app, rows)
        self.palette = play.palette
        self.card = play.explain()
        self._play = play
        self._rule = 0  # counted from 1, once one shows

    def draw_header(self) -> None:
        self._play.draw_card(self.card[0], self.card[1], 2)

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        if key == RULES and self._rule:
            text.fraction(self._rule, len(self._rules), right - 22, y, colour)

    def chosen(self, key: "Any") -> None:
        if key == RESUME:
            self.back()
        elif key == RECAP:
            self._play.show_recap()
            self.back()
        elif key == NO_MORE_TIPS:
            self._play.guide.skip()
            self.back()
        elif key == RULES:
            self._rule = self._rule % len(self._rules) + 1
            self.card = self._play.card(self._rules[self._rule - 1])
            self.damage_row(self.cursor)
            canvas.damage(0, 0, SIZE, self.top)
        elif key == SETTINGS:
            self.app.open("menus.settings", self._play)
        elif key == LEAVE:
            self.app.open("menus.title", self._play.sitting.slot)
        else:
            self.app.open(key, self._play)

    def back(self) -> None:
        self.app.show(self._play)


SCREEN = Pause
