"""The games' covers, to pick one."""

from firmware.app import load
from firmware.drivers.buttons import BACK, CONFIRM, LEFT, PREVIOUS, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, WHITE, YELLOW
from firmware.names import words
from firmware.ui import sounds, widgets
from firmware.ui.entry import COVER_STRIPS
from firmware.ui.screen import Screen
from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

TOP = 30
PITCH = 96
FRAME = 6
AT_ONCE = 2


class Shelf(Screen):
    def __init__(self, app: "App", game_id: str = GAMES[0]) -> None:
        super().__init__(app)
        app.unload_games()
        self._covers = [load(name + ".entry").ENTRY.cover for name in GAMES]
        self.cursor = GAMES.index(game_id)

    def press(self, action: int) -> None:
        if action == CONFIRM:
            self.app.speaker.play(sounds.CONFIRM)
            self.app.open("menus.game", GAMES[self.cursor])
        elif action == BACK:
            self.app.speaker.play(sounds.BACK)
            self.app.open("menus.title")
        else:
            self.app.speaker.play(sounds.MOVE)
            self.cursor = (self.cursor + (-1 if action in (PREVIOUS, UP, LEFT) else 1)) % len(GAMES)
            for y in range(TOP, TOP + AT_ONCE * PITCH, 32):  # in bands, for a quick first pixel
                canvas.damage(0, y, SIZE, 32)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        text.write(words("menus.which_game"), MIDDLE, 8, WHITE, text.CENTRED)
        first = self.cursor - self.cursor % AT_ONCE
        for game in range(first, min(first + AT_ONCE, len(GAMES))):
            y = TOP + (game - first) * PITCH
            if game == self.cursor:
                widgets.panel(8 - FRAME, y, 224 + 2 * FRAME, 80 + 2 * FRAME, YELLOW)
            widgets.picture(self._covers[game], COVER_STRIPS, 8, y + FRAME)
        widgets.hints(words("ui.choose"), words("ui.ok"), words("ui.back"))


SCREEN = Shelf
