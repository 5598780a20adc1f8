"""Asks before something is changed for good. Unless that is harmless, the cursor is on "no"."""

from firmware.graphics import text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import WHITE
from firmware.menus import menu
from firmware.menus.menu import Menu
from firmware.names import words
from firmware.ui import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.app import App


class Question(Menu):
    top = 150

    def __init__(
        self,
        app: "App",
        picture: int,
        sentence: int,
        yes: tuple[int, int],
        answer: "Callable[[bool], None]",
        who: bytes = b"",
        is_harmless: bool = False,
    ) -> None:
        """`yes` is the icon and the words of that row."""
        super().__init__(app, [(icons.CROSS, words("menus.keep"), False), yes + (True,)])
        self.go_to(is_harmless)
        self._picture = picture
        self._sentence = sentence
        self._answer = answer
        self._who = who

    def draw_header(self) -> None:
        menu.draw_centred(self._picture, MIDDLE, 44, True)
        text.write(self._sentence, MIDDLE, 80, WHITE, text.CENTRED, 0, self._who)

    def chosen(self, key: bool) -> None:
        self._answer(key)

    def back(self) -> None:
        self._answer(False)


SCREEN = Question
