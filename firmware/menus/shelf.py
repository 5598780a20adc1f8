"""The games' covers, to pick one. A further cover peeps in at the edge."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import ORANGE, SKY, YELLOW
from firmware.names import words
from firmware.ui import icons, parts, widgets
from firmware.ui.entry import COVER_STRIPS, entry_of
from firmware.ui.grid import Grid
from firmware.ui.menu import OUT_OF_SIGHT
from firmware.ui.screen import Spot, step_of
from firmware.ui.widgets import HINTS_TOP
from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

FRAME = 4
PITCH = 80 + 2 * FRAME
AT_ONCE = 2
BAND = 32


class Shelf(Grid):
    def __init__(self, app: "App", game_id: str) -> None:
        spots = [Spot(one, OUT_OF_SIGHT, entry_of(one).cover, entry_of(one).title) for one in GAMES]
        super().__init__(app, spots, game_id)
        self._first = 0
        self.moved()

    def beside(self, cursor: int, action: int) -> int:
        return (cursor + step_of(action)) % len(GAMES)

    def aim(self, cursor: int) -> None:
        self.cursor = cursor
        self.moved()

    def moved(self) -> None:
        self._first = max(min(self._first, self.cursor), self.cursor - AT_ONCE + 1)
        top = 22 if len(GAMES) > AT_ONCE else 32
        for line, spot in enumerate(self.spots, -self._first):
            box = 0, top + line * PITCH, SIZE, PITCH
            spot.box = box if 0 <= line <= AT_ONCE else OUT_OF_SIGHT
        for y in range(0, HINTS_TOP, BAND):  # in bands, for a quick first pixel
            canvas.damage(0, y, SIZE, BAND)

    def draw_around(self) -> None:
        parts.heading(words("menus.which_game"))
        if len(GAMES) > AT_ONCE:
            text.fraction(self.cursor + 1, len(GAMES), SIZE - 22, 4, SKY)
        if self._first:
            canvas.tinted(icons.POINT_UP, 8, 6, ORANGE)

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        if is_here:
            widgets.panel(8 - FRAME, spot.box[1], 224 + 2 * FRAME, PITCH, YELLOW)
        widgets.picture(spot.picture, COVER_STRIPS, 8, spot.box[1] + FRAME)

    def chosen(self, key: str) -> None:
        self.app.open("menus.game", key)


SCREEN = Shelf
