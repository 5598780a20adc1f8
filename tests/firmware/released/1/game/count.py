"""Written against release 1.0.0, and never changed: a page after the winner's."""

from firmware.graphics import canvas, text
from firmware.graphics.colours import BACKDROP, WHITE
from firmware.menus.page import Page
from firmware.names import words
from firmware.ui import icons, widgets


class Count(Page):
    def draw(self):
        canvas.fill(0, 0, canvas.SIZE, canvas.SIZE, BACKDROP)
        canvas.zoomed(icons.CHEERING_FIGURE + self.game.seat, 100, 40, 1)
        text.number(len(self.match.moves), canvas.MIDDLE, 100, WHITE, text.CENTRED, 1)
        widgets.hints(widgets.NO_HINT, words("ui.next"), words("ui.back"))


SCREEN = Count
