"""One game's menu, under its cover. A row's key is the screen that it opens."""

from firmware.names import screen, words
from firmware.saves import people, slots
from firmware.ui import icons, loader, parts, widgets
from firmware.ui.entry import COVER_STRIPS, entry_of
from firmware.ui.menu import Menu
from firmware.ui.starting import players_of
from shared_rules import registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

TOGETHER = "together"


class GameMenu(Menu):
    top = 84

    def __init__(self, app: "App", game_id: str) -> None:
        self._game_id = game_id
        self._entry = entry = entry_of(game_id)
        self._players = players_of(game_id)
        rows = [
            (icons.NEW, words("menus.new_game"), screen("setup.table")),
            (icons.LADDER, words("menus.ladder"), screen("setup.ladder_players")),
        ]
        if entry.solo:
            rows.append((icons.SOLO, entry.solo_words, screen("setup.solo")))
        if entry.together:
            rows.insert(1, (icons.HEART, words("menus.together"), TOGETHER))
        learn = icons.LEARN, words("menus.learn"), screen("setup.learner")
        rows.insert(len(rows) if _is_known(app, game_id) else 0, learn)
        if slots.exists(game_id):
            rows.insert(0, (icons.PLAY, words("menus.continue"), screen("setup.launch")))
        super().__init__(app, rows + [(icons.TROPHY, words("menus.wins"), screen("results.wins"))])
        self.ahead = [
            lambda: loader.load("setup.model"),
            lambda: entry.rows,
            lambda: registry.options(game_id),
        ]

    def draw_header(self) -> None:
        widgets.picture(self._entry.cover, COVER_STRIPS, 8, 2)

    def draw_value(self, key: str, right: int, y: int, colour: int) -> None:
        if key == screen("setup.launch"):
            parts.players(self._players, right + 6, y)

    def chosen(self, key: str) -> None:
        if key == screen("setup.launch"):
            self.app.start_over(key, self._game_id)
        elif key == TOGETHER:
            self.app.open("setup.table", self._game_id, True)
        else:
            self.app.open(key, self._game_id)


def _is_known(app: "App", game_id: str) -> bool:
    """Until a game has been set up or finished here, learning it comes first."""
    stored = app.settings.read()
    if game_id + ".table" in stored or game_id + ".setup" in stored:
        return True
    return any(person.results(game_id).played for person in people.read(app.warn).people)


SCREEN = GameMenu
