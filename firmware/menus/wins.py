"""A game's tally: how often each colour has won, and the best solo score."""

from firmware.app import load
from firmware.drivers.buttons import BACK, CONFIRM
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, SEAT_COLOURS, SKY, WHITE, YELLOW
from firmware.names import sprite, words
from firmware.saves import settings
from firmware.ui import widgets
from firmware.ui.icons import FIGURE
from firmware.ui.screen import Screen
from firmware.ui.widgets import NO_HINT
from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

FLOOR = 190
TALLEST = 70


class Wins(Screen):
    def __init__(self, app: "App", game_id: str) -> None:
        super().__init__(app)
        stored = settings.read()
        self._game_id = game_id
        self._has_solo = load(game_id + ".entry").ENTRY.solo
        self.wins = stored.get(game_id + ".wins", [0] * MAX_PLAYERS)
        self.best = stored.get(game_id + ".best", 0)

    def press(self, action: int) -> None:
        if action in (CONFIRM, BACK):
            self.app.open("menus.game", self._game_id)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        text.write(words("menus.wins"), MIDDLE, 4, YELLOW, text.CENTRED, 1)
        most = max(self.wins)
        for seat in range(MAX_PLAYERS):
            x, wins = 10 + 56 * seat, self.wins[seat]
            top = FLOOR - 24 - TALLEST * wins // max(most, 1)
            widgets.panel(x, top, 52, FLOOR - top, SEAT_COLOURS[seat])
            text.number(wins, x + 26, top + 4, INK if seat >= 2 else WHITE, text.CENTRED)
            canvas.zoomed(FIGURE + seat, x + 10, top - 40, 1)
            if wins == most > 0:
                canvas.draw(sprite("common.crown"), x + 16, top - 55)
        if self._has_solo:
            text.write(words("menus.best"), 12, FLOOR + 10, SKY)
            text.number(self.best, SIZE - 12, FLOOR + 10, WHITE, text.FROM_RIGHT)
        widgets.hints(NO_HINT, NO_HINT, words("ui.back"))


SCREEN = Wins
