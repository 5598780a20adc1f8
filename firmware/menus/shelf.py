"""The games' covers, to pick one. A further cover peeps in at the edge."""

from firmware.app import load
from firmware.drivers.buttons import BACK, CONFIRM, LEFT, PREVIOUS, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, ORANGE, SKY, YELLOW
from firmware.menus import parts
from firmware.names import screen, words
from firmware.ui import icons, sounds, widgets
from firmware.ui.entry import COVER_STRIPS
from firmware.ui.screen import Screen
from firmware.ui.widgets import HINTS_TOP
from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

TOP = 22
FRAME = 4
PITCH = 80 + 2 * FRAME
AT_ONCE = 2
BAND = 32


class Shelf(Screen):
    def __init__(self, app: "App", game_id: str = GAMES[0]) -> None:
        super().__init__(app)
        self._covers = [load(name + ".entry").ENTRY.cover for name in GAMES]
        self.cursor = GAMES.index(game_id)
        self._first = max(0, self.cursor - AT_ONCE + 1)

    def press(self, action: int) -> None:
        if action == CONFIRM:
            self.app.speaker.play(sounds.CONFIRM)
            self.app.open(screen("menus.game"), GAMES[self.cursor])
        elif action == BACK:
            self.app.speaker.play(sounds.BACK)
            self.app.open(screen("menus.title"), GAMES[self.cursor])
        else:
            self.app.speaker.play(sounds.MOVE)
            self.cursor = (self.cursor + (-1 if action in (PREVIOUS, UP, LEFT) else 1)) % len(GAMES)
            self._first = max(min(self._first, self.cursor), self.cursor - AT_ONCE + 1)
            for y in range(0, HINTS_TOP, BAND):  # in bands, for a quick first pixel
                canvas.damage(0, y, SIZE, BAND)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, HINTS_TOP, BACKDROP)
        parts.heading(words("menus.which_game"))
        has_more = len(GAMES) > AT_ONCE
        for game in range(self._first, min(self._first + AT_ONCE + 1, len(GAMES))):
            y = TOP + (game - self._first) * PITCH + (0 if has_more else 10)
            if game == self.cursor:
                widgets.panel(8 - FRAME, y, 224 + 2 * FRAME, PITCH, YELLOW)
            widgets.picture(self._covers[game], COVER_STRIPS, 8, y + FRAME)
        if has_more:
            text.fraction(self.cursor + 1, len(GAMES), SIZE - 22, 4, SKY)
        if self._first:
            canvas.tinted(icons.POINT_UP, 8, 6, ORANGE)
        widgets.hints(words("ui.choose"), words("ui.ok"), words("ui.back"))


SCREEN = Shelf
