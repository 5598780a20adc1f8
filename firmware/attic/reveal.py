"""After the game the junk comes off, and any mouth can be looked into."""

from firmware.attic import floor
from firmware.attic.floor import EDGE, NO_CELL, TILE, WIDTH, Floor
from firmware.drivers.buttons import BACK, CONFIRM, DOWN, LEFT, PREVIOUS, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, WHITE, YELLOW
from firmware.menus.page import Page
from firmware.names import palette, sprite, words
from firmware.ui import widgets
from firmware.ui.screen import IDLE, MOVING
from shared_rules.attic.rules import CELLS, SIDE
from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.match import Match

LIFT_MS = 60  # for each tile
PANEL_X = EDGE + WIDTH


class Reveal(Page):
    palette = palette("attic")

    def __init__(self, app: "App", match: "Match", number: int) -> None:
        super().__init__(app, match, number)
        self._floor = Floor(match)
        self.mouths = [floor.snacks_of(self.game, cell) for cell in range(CELLS)]
        self.lifted = 0
        self._ms = 0
        self.cursor = NO_CELL

    def press(self, action: int) -> None:
        if action in (CONFIRM, BACK):
            super().press(action)
            return
        step = SIDE if action in (UP, DOWN) else 1
        step = -step if action in (PREVIOUS, UP, LEFT) else step
        self._damage(self.cursor)
        self.cursor = self.game.gap if self.cursor == NO_CELL else (self.cursor + step) % CELLS
        self._damage(self.cursor)
        canvas.damage(PANEL_X, EDGE, SIZE - PANEL_X, WIDTH)

    def _damage(self, cell: int) -> None:
        if cell != NO_CELL:
            canvas.damage(floor.cell_x(cell), floor.cell_y(cell), TILE, TILE)

    def tick(self, ms: int) -> int:
        if self.lifted == CELLS:
            return IDLE
        self._ms += ms
        if self._ms >= LIFT_MS:
            self._ms -= LIFT_MS
            self._damage(self.lifted)
            self.lifted += 1
        return MOVING

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        text.write(words("attic.reveal"), EDGE + WIDTH // 2, 3, WHITE, text.CENTRED)
        for cell in range(CELLS):
            x, y = floor.cell_x(cell), floor.cell_y(cell)
            if not canvas.sees(x, y, TILE, TILE):
                continue
            if cell < self.lifted or cell == self.game.gap:
                floor.draw_monster(cell, self.mouths[cell], len(self.mouths[cell]))
            else:
                canvas.draw(sprite("attic.junk") + self._floor.junk[cell], x, y)
            if cell == self.cursor:
                widgets.outline(x, y, TILE, TILE, 3, YELLOW)
        if self.cursor != NO_CELL and canvas.sees(PANEL_X, EDGE, SIZE - PANEL_X, WIDTH):
            self._draw_counts()
        widgets.hints(words("attic.look"), words("ui.next"), words("ui.back"))

    def _draw_counts(self) -> None:
        """Who fed the monster under the cursor, and how often."""
        for seat in range(self.game.players):
            y = EDGE + 4 + 45 * seat
            canvas.draw(sprite("attic.snack") + seat, PANEL_X + 12, y)
            count = self.game.snacks[self.cursor * MAX_PLAYERS + seat]
            text.number(count, PANEL_X + 20, y + 16, WHITE, text.CENTRED)


SCREEN = Reveal
