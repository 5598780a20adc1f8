"""The memory score: how often each player chose the emptiest mouth in reach."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, SEAT_COLOURS, SILVER, WHITE, YELLOW
from firmware.menus.page import Page
from firmware.names import words
from firmware.ui import icons, widgets

BAR_X = 36
BAR_WIDTH = 136


class Memory(Page):
    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        canvas.draw(icons.BRAIN, MIDDLE - 10, 2)
        text.write(words("attic.memory"), MIDDLE, 22, YELLOW, text.CENTRED)
        text.write(words("attic.memory_means"), MIDDLE, 42, SILVER, text.CENTRED)
        for seat in range(self.game.players):
            y = 92 + 32 * seat
            found, turns = self.game.emptiest_chosen[seat], self.game.turns_taken[seat]
            canvas.draw(icons.FIGURE + seat, 12, y + 2)
            widgets.panel(BAR_X, y, BAR_WIDTH + 8, 24, INK)
            canvas.fill(
                BAR_X + 4, y + 4, BAR_WIDTH * found // max(turns, 1), 16, SEAT_COLOURS[seat]
            )
            text.fraction(found, turns, 206, y + 4, WHITE)
        widgets.hints(widgets.NO_HINT, words("ui.next"), words("ui.back"))


SCREEN = Memory
