"""One game's menu, under its cover."""

from firmware.app import load
from firmware.menus.menu import Menu
from firmware.names import words
from firmware.saves import settings, storage
from firmware.ui import icons, widgets
from firmware.ui.entry import COVER_STRIPS
from shared_rules.game import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

CONTINUE = 0
NEW = 1
LEARN = 2
SOLO = 3
WINS = 4


class GameMenu(Menu):
    top = 84

    def __init__(self, app: "App", game_id: str) -> None:
        self._game_id = game_id
        self._entry = load(game_id + ".entry").ENTRY
        rows = [
            (icons.NEW, words("menus.new_game"), NEW),
            (icons.LEARN, words("menus.learn"), LEARN),
        ]
        if game_id + ".setup" not in settings.read():  # never played here: the guide comes first
            rows.reverse()
        if storage.exists(game_id + ".sav"):
            rows.insert(0, (icons.PLAY, words("menus.continue"), CONTINUE))
        if self._entry.solo:
            rows.append((icons.SOLO, self._entry.solo_words, SOLO))
        rows.append((icons.TROPHY, words("menus.wins"), WINS))
        super().__init__(app, rows)

    def draw_header(self) -> None:
        widgets.picture(self._entry.cover, COVER_STRIPS, 8, 2)

    def chosen(self, key: int) -> None:
        game_id = self._game_id
        if key == CONTINUE:
            self.app.open("menus.launch", game_id)
        elif key == SOLO:
            self.app.open("menus.replace", game_id, [PERSON], self._entry.solo, False)
        elif key == WINS:
            self.app.open("menus.wins", game_id)
        else:
            self.app.open("menus.setup", game_id, key == LEARN)

    def back(self) -> None:
        self.app.open("menus.shelf", self._game_id)


SCREEN = GameMenu
