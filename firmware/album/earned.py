"""After the ranking: the monsters that the game has earned, above those who earned them."""

from firmware.album.monsters import picture_of
from firmware.album.portrait import Portrait
from firmware.drivers.buttons import BACK, CONFIRM
from firmware.graphics import canvas
from firmware.graphics.canvas import SIZE
from firmware.menus import parts
from firmware.menus.grid import Grid, box_at
from firmware.menus.menu import HEADING_HEIGHT, KEY
from firmware.menus.page import pages
from firmware.names import words
from firmware.ui import sounds, widgets
from firmware.ui.guard import QUIET_MS
from firmware.ui.screen import IDLE, MOVING
from firmware.ui.widgets import HINTS_TOP, NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.menus.grid import Cell
    from firmware.ui.cast import Sitter
    from shared_rules.match import Match

BOTTOM = 128  # of the monsters
MOST_LARGE = 3  # more are drawn at their own size, and in two lines if need be
MOST_IN_A_LINE = 5
MONSTER_SIZE = 36


class Earned(Grid):
    def __init__(
        self, app: "App", match: "Match", cast: "list[Sitter]", earned: list[tuple[int, int]]
    ) -> None:
        """`earned` holds a seat and a monster for each. The cursor starts on the last."""
        monsters = sorted({monster for _, monster in earned})
        count = len(monsters)
        self._match = match
        self._is_large = count <= MOST_LARGE
        across = count if count <= MOST_IN_A_LINE else (count + 1) // 2
        width = min(80 if self._is_large else 48, SIZE // across & ~1)
        height = (BOTTOM - HEADING_HEIGHT) // (1 if self._is_large else 2)
        x = (SIZE - across * width) // 2 & ~1
        y = HEADING_HEIGHT + (height // 2 if across == count > MOST_LARGE else 0)
        cells: list[Cell] = []
        for monster in monsters:
            earners = [cast[seat] for seat, one in earned if one == monster]
            box = box_at(len(cells), across, x, y, width, height)
            cells.append((picture_of(monster), earners, monster, box))
        super().__init__(app, cells, monsters[-1])
        self._portrait = Portrait(monsters[-1], True)
        self._shown_ms = 0

    def press(self, action: int) -> None:
        if self._shown_ms >= QUIET_MS or action not in (CONFIRM, BACK):
            super().press(action)

    def tick(self, ms: int) -> int:
        if self._shown_ms >= QUIET_MS:
            return IDLE
        if not self._shown_ms:
            self.app.speaker.play(sounds.PRIZE)
        self._shown_ms += max(ms, 1)
        return MOVING

    def moved(self) -> None:
        self._portrait = Portrait(self.rows[self.cursor][KEY], True)
        canvas.damage(0, BOTTOM, SIZE, HINTS_TOP - BOTTOM)

    def draw_around(self) -> None:
        parts.heading(words("album.new_monster"))
        self._portrait.draw_caption(BOTTOM + 2, 0)

    def draw_cell(self, cell: "Cell", is_here: bool) -> None:
        picture, earners, _, (x, y, width, height) = cell
        parts.tile(x, y, width, height, is_here)
        middle = x + width // 2
        if self._is_large:
            canvas.zoomed(picture, middle - MONSTER_SIZE, y + 5, 1)
        elif canvas.narrow(x, y, width, height):
            canvas.draw(picture, middle - MONSTER_SIZE // 2, y + 2)
            canvas.widen()
        pitch = 18 if self._is_large else min(10, (width - 2) // len(earners))
        x = middle - len(earners) * pitch // 2
        for sitter in earners:
            if self._is_large:
                canvas.draw(sitter.cheering_figure, x + 1, y + height - 24)
            else:
                canvas.draw(sitter.small_figure, x, y + height - 13)
            x += pitch

    def draw_hints(self) -> None:
        look = words("album.look") if len(self.rows) > 1 else NO_HINT
        widgets.hints(look, words("ui.next"), NO_HINT)

    def chosen(self, key: int) -> None:
        self.back()

    def back(self) -> None:
        self.app.open(pages(self._match)[1], self._match, 1)


SCREEN = Earned
