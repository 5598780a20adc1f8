"""After the game the junk is gone: the monsters come to light, and any mouth can be looked into."""

from firmware.attic import floor
from firmware.attic.actors import GROWN, TILE, Monster
from firmware.attic.floor import NO_CELL, cell_x, cell_y
from firmware.drivers.buttons import BACK, CONFIRM, DOWN, LEFT, PREVIOUS, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, WHITE, YELLOW
from firmware.names import palette, sprite, words
from firmware.ui import widgets
from firmware.ui.page import Page
from firmware.ui.screen import IDLE, MOVING
from shared_rules.attic.rules import CELLS, SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.match import Match

LIFT_MS = 60  # for each tile


class Reveal(Page):
    palette = palette("attic")

    def __init__(self, app: "App", match: "Match", following: tuple[str, ...]) -> None:
        super().__init__(app, match, following)
        self.mouths = [floor.snacks_of(self.game, cell) for cell in range(CELLS)]
        self.lifted = 0
        self.cursor = NO_CELL
        self._ms = 0
        self._each = Monster()
        self._grown = Monster()

    def press(self, action: int) -> None:
        if action in (CONFIRM, BACK):
            super().press(action)
            return
        step = SIDE if action in (UP, DOWN) else 1
        step = -step if action in (PREVIOUS, UP, LEFT) else step
        cell = self.game.gap if self.cursor == NO_CELL else (self.cursor + step) % CELLS
        self._damage_frame()
        self.cursor = cell
        grown = self._grown
        grown.owners, grown.count = self.mouths[cell], len(self.mouths[cell])
        x, y = cell_x(cell) + TILE // 2, cell_y(cell) + TILE // 2
        grown.show(sprite("attic.monster") + cell, x, y, GROWN, GROWN)
        self._damage_frame()

    def _damage_frame(self) -> None:
        if self.cursor != NO_CELL:
            canvas.damage(self._grown.left - 4, self._grown.top - 4, GROWN + 8, GROWN + 8)

    def tick(self, ms: int) -> int:
        if self.lifted == CELLS:
            return IDLE
        self._ms += ms
        if self._ms >= LIFT_MS:
            self._ms -= LIFT_MS
            floor.damage_cell(self.lifted)
            self.lifted += 1
        return MOVING

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        canvas.fill(floor.X, floor.Y, floor.WIDTH, floor.WIDTH, INK)
        text.write(words("attic.reveal"), MIDDLE, 3, WHITE, text.CENTRED)
        for cell in range(CELLS):
            x, y = cell_x(cell), cell_y(cell)
            if not canvas.sees(x, y, TILE, TILE):
                continue
            if cell < self.lifted:
                self._each.put(cell, x, y, self.mouths[cell])
                self._each.draw()
                if not self.mouths[cell]:
                    floor.frame_as_hungry(x, y)
        if self.cursor != NO_CELL:
            grown = self._grown
            widgets.panel(grown.left - 4, grown.top - 4, GROWN + 8, GROWN + 8, YELLOW)
            widgets.panel(grown.left - 2, grown.top - 2, GROWN + 4, GROWN + 4, INK)
            grown.draw()
        widgets.hints(words("attic.look"), words("ui.next"), words("ui.back"))


SCREEN = Reveal
