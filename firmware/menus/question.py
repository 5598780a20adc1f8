"""Asks before something is changed for good. Unless that is harmless, the cursor is on "no"."""

from firmware.graphics import text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import WHITE, YELLOW
from firmware.names import words
from firmware.ui import icons, widgets
from firmware.ui.cast import NAME_WIDTH
from firmware.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.app import App
    from firmware.ui.cast import Character


class Question(Menu):
    top = 150

    def __init__(
        self,
        app: "App",
        concerned: "list[Character]",
        sentence: int,
        yes: tuple[int, int],
        action: "Callable[[], None]",
        is_harmless: bool = False,
    ) -> None:
        """`yes` is the icon and the words of the row that calls `action`."""
        rows = [(icons.CROSS, words("menus.keep"), False), yes + (True,)]
        super().__init__(app, rows, key=is_harmless)
        self.concerned = concerned
        self.sentence = sentence
        self._action = action

    def draw_header(self) -> None:
        x = MIDDLE - (len(self.concerned) - 1) * NAME_WIDTH // 2
        for character in self.concerned:
            widgets.centred(character.figure, x, 32, True)
            text.plain(character.name, x, 56, YELLOW, text.CENTRED)
            x += NAME_WIDTH
        if not self.concerned:
            widgets.centred(icons.WARNING, MIDDLE, 44, True)
        who = self.concerned[0].name if self.concerned else b""
        text.write(self.sentence, MIDDLE, 84, WHITE, text.CENTRED, 0, who)

    def chosen(self, key: bool) -> None:
        self.app.back()
        if key:
            self._action()


SCREEN = Question
