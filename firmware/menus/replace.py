"""Asks before a new game takes the place of a saved one."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import WHITE
from firmware.menus.menu import Menu
from firmware.names import words
from firmware.saves import storage
from firmware.ui import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App


class Replace(Menu):
    top = 150

    def __init__(self, app: "App", game_id: str, setup: "tuple[Any, ...]") -> None:
        rows = [(icons.PLAY, words("menus.keep"), False), (icons.NEW, words("menus.replace"), True)]
        super().__init__(app, rows)
        self._game_id = game_id
        self._setup = setup

    def draw_header(self) -> None:
        canvas.zoomed(icons.WARNING, MIDDLE - 20, 24, 1)
        text.write(words("menus.start_over"), MIDDLE, 80, WHITE, text.CENTRED)

    def chosen(self, key: bool) -> None:
        if key:
            self.app.open("menus.launch", self._game_id, *self._setup)
        else:
            self.back()

    def back(self) -> None:
        self.app.open("menus.game", self._game_id)


def ask_if_saved(app: "App", game_id: str, *setup: "Any") -> "Replace | None":
    """`setup` is what `launch` takes."""
    if storage.exists(game_id + ".sav"):
        return Replace(app, game_id, setup)
    app.open("menus.launch", game_id, *setup)
    return None


SCREEN = ask_if_saved
