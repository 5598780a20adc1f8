"""A look round the table: everybody's stack and score, and what a stack is worth."""

from firmware.app import unload
from firmware.drivers.buttons import BACK, CONFIRM, DOWN
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, SILVER, WHITE, YELLOW
from firmware.gumgum import stacks
from firmware.gumgum.names import ROW_PITCH, ROW_X, ROW_Y
from firmware.names import words
from firmware.ui import icons, sounds, widgets
from firmware.ui.screen import Screen
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.rules import METERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.gumgum.stage import Stage


class Table(Screen):
    def __init__(self, app: "App", play: "Stage") -> None:
        super().__init__(app)
        self.palette = play.palette
        self.play = play

    def press(self, action: int) -> None:
        if action in (BACK, CONFIRM, DOWN):
            self.leave()
        if action == CONFIRM:
            self.app.open("menus.pause", self.play)

    def leave(self) -> None:
        self.app.speaker.play(sounds.BACK)
        self.app.show(self.play)
        unload("firmware.gumgum.tracer")
        unload("firmware.gumgum.table")

    def draw(self) -> None:
        play = self.play
        options = play.game.options
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        text.write(words("gumgum.the_stacks"), MIDDLE, 8, YELLOW, text.CENTRED)
        canvas.draw(icons.FLAG, 196, 36)
        text.number(options["target"], SIZE - 4, 38, YELLOW, text.FROM_RIGHT)
        stacks.page(play.shown, play.game.players)
        canvas.tinted(icons.POINT_RIGHT, 0, ROW_Y - 6 + ROW_PITCH * play.seat, YELLOW)
        text.write(words("gumgum.colours"), 4, 182, SILVER)
        text.write(words("gumgum.points"), 4, 202, YELLOW)
        for count in range(1, at.COLOURS + 1):
            x = ROW_X + 18 + ROW_PITCH * count
            text.number(count, x, 182, WHITE, text.CENTRED)
            text.number(METERS[options["meter"]][count], x, 202, YELLOW, text.CENTRED)
        widgets.hints(widgets.NO_HINT, words("ui.menu"), words("ui.back"))


SCREEN = Table
