"""A menu whose entries lie anywhere on the screen. Previous and next go through them in order."""

from firmware.drivers.buttons import BACK, CONFIRM, DOWN, LEFT, PREVIOUS, RIGHT, UP
from firmware.graphics import canvas
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP
from firmware.menus.menu import KEY
from firmware.names import words
from firmware.ui import sounds, widgets
from firmware.ui.screen import Screen
from firmware.ui.widgets import HINTS_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

    Box = tuple[int, int, int, int]  # x, y, width, height
    Cell = tuple[Any, Any, Any, Any]  # a row of a `Menu`, and its Box

BOX = 3


def box_at(number: int, across: int, x: int, y: int, width: int, height: int) -> "Box":
    """The box of a cell among others of its size, which start at that point."""
    return x + number % across * width, y + number // across * height, width, height


class Grid(Screen):
    def __init__(self, app: "App", rows: "list[Cell]", key: "Any" = None) -> None:
        """The cursor starts on the cell with that key, or else on the first."""
        super().__init__(app)
        keys = [cell[KEY] for cell in rows]
        self.rows = rows
        self.cursor = keys.index(key) if key in keys else 0

    def press(self, action: int) -> None:
        if action == CONFIRM:
            self.app.speaker.play(sounds.CONFIRM)
            self.chosen(self.rows[self.cursor][KEY])
        elif action == BACK:
            self.app.speaker.play(sounds.BACK)
            self.back()
        else:
            self.app.speaker.play(sounds.MOVE)
            before = self.cursor
            if action in (UP, DOWN):
                self.cursor = self._in_next_line(1 if action == DOWN else -1)
            elif action in (LEFT, RIGHT):  # these stay in their line
                top = self.rows[before][BOX][1]
                line = [number for number, cell in enumerate(self.rows) if cell[BOX][1] == top]
                self.cursor = line[
                    (line.index(before) + (1 if action == RIGHT else -1)) % len(line)
                ]
            else:
                self.cursor = (before + (-1 if action == PREVIOUS else 1)) % len(self.rows)
            canvas.damage(*self.rows[self.cursor][BOX])
            canvas.damage(*self.rows[before][BOX])
            self.moved()

    def _in_next_line(self, direction: int) -> int:
        """The nearest cell below or above the cursor. The last line leads to the first."""
        x, y, width, _ = self.rows[self.cursor][BOX]

        def distance(number: int) -> tuple[int, int]:
            its_x, its_y, its_width, _ = self.rows[number][BOX]
            return ((its_y - y) * direction - 1) % SIZE, abs(2 * (its_x - x) + its_width - width)

        return min(range(len(self.rows)), key=distance)

    def refuse(self) -> None:
        self.app.speaker.play(sounds.REFUSE)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, HINTS_TOP, BACKDROP)
        self.draw_around()
        here = self.rows[self.cursor]
        for cell in self.rows:
            x, y, width, height = cell[BOX]
            if canvas.sees(x, y, width, height):
                self.draw_cell(cell, cell is here)
        self.draw_hints()

    def draw_hints(self) -> None:
        widgets.hints(words("ui.choose"), words("ui.ok"), words("ui.back"))

    def draw_around(self) -> None:
        """Whatever is not a cell."""
        raise NotImplementedError

    def draw_cell(self, cell: "Cell", is_here: bool) -> None:
        raise NotImplementedError

    def moved(self) -> None:
        """The cursor is on another cell."""

    def chosen(self, key: "Any") -> None:
        raise NotImplementedError

    def back(self) -> None:
        raise NotImplementedError
