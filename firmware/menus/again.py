"""The last page after a game: the same again, a new set-up, or home."""

from firmware.app import load
from firmware.menus.menu import Menu
from firmware.menus.page import pages
from firmware.names import words
from firmware.ui import icons, widgets
from firmware.ui.entry import BY_LOT, COVER_STRIPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.match import Match

AGAIN = 0
NEW = 1
HOME = 2


class Again(Menu):
    top = 116

    def __init__(self, app: "App", match: "Match", number: int) -> None:
        rows = [
            (icons.AGAIN, words("menus.again"), AGAIN),
            (icons.NEW, words("menus.new_game"), NEW),
            (icons.HOME, words("menus.home"), HOME),
        ]
        super().__init__(app, rows)
        self._match = match
        self._number = number
        self._entry = load(match.game_id + ".entry").ENTRY

    def draw_header(self) -> None:
        widgets.picture(self._entry.cover, COVER_STRIPS, 8, 20)

    def chosen(self, key: int) -> None:
        match = self._match
        if key == AGAIN:
            options = dict(match.game.options)
            options["first"] = (options["first"] + 1) % len(match.seats)  # in turn, to be fair
            for name in self._entry.by_lot:
                options[name] = BY_LOT
            self.app.open("menus.launch", match.game_id, match.seats, options)
        elif key == NEW:
            self.app.open("menus.setup", match.game_id, False)
        else:
            self.app.open("menus.title")

    def back(self) -> None:
        self.app.open(pages(self._match)[self._number - 1], self._match, self._number - 1)


SCREEN = Again
