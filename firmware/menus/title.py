"""The first screen: the logo, and the way back into a saved game."""

from firmware.app import load
from firmware.graphics import canvas
from firmware.menus.menu import Menu
from firmware.names import sprite, words
from firmware.saves import storage
from firmware.ui import icons, widgets
from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

PLAY = 0
SETTINGS = 1
LANGUAGE = 2  # a saved game's key is its id


class Title(Menu):
    top = 108
    can_go_back = False

    def __init__(self, app: "App", just_left: str = "") -> None:
        app.unload_games()
        self._emblems = {}
        cursor = 0
        rows: list[tuple[int, int, Any]] = []
        for game_id in GAMES:
            if storage.exists(game_id + ".sav"):
                entry = load(game_id + ".entry").ENTRY
                self._emblems[game_id] = entry.emblem
                cursor = len(rows) if game_id == just_left else cursor
                rows.append((icons.PLAY, entry.resume, game_id))
        rows.append((icons.NEW if rows else icons.PLAY, words("menus.games"), PLAY))
        rows.append((icons.SETTINGS, words("menus.settings"), SETTINGS))
        rows.append((icons.LANGUAGE, words("menus.other_language"), LANGUAGE))
        super().__init__(app, rows, cursor)

    def draw_header(self) -> None:
        widgets.picture(sprite("title.logo"), 6, 8, 6)

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        if key in self._emblems:
            canvas.draw(self._emblems[key], right - 22, y - 3)

    def chosen(self, key: "Any") -> None:
        if key == PLAY:
            self.app.open("menus.shelf")
        elif key == SETTINGS:
            self.app.open("menus.settings", None)
        elif key == LANGUAGE:
            self.app.settings["language"] ^= 1
            self.app.apply_settings()
            self.damage_rows()
            widgets.damage_hints()
            self.app.unstored = True
        else:
            self.app.open("menus.launch", key)

    def back(self) -> None:
        pass


SCREEN = Title
