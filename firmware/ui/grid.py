"""A menu whose spots lie anywhere on the screen."""

from firmware.graphics import canvas
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP
from firmware.names import words
from firmware.ui import widgets
from firmware.ui.screen import Screen
from firmware.ui.widgets import HINTS_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.ui.screen import Box, Spot


def box_at(number: int, across: int, x: int, y: int, width: int, height: int) -> "Box":
    """The box of a spot among others of its size, which start at that point."""
    return x + number % across * width, y + number // across * height, width, height


class Grid(Screen):
    verb = words("ui.ok")  # the hint for confirm

    def __init__(self, app: "App", spots: "list[Spot]", key: "Any" = None) -> None:
        """The cursor starts on the spot with that key, or else on the first."""
        super().__init__(app)
        self.spots = spots
        self.cursor = 0
        self.go_to(key)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, HINTS_TOP, BACKDROP)
        self.draw_around()
        for number in range(len(self.spots)):
            x, y, width, height = self.spots[number].box
            if canvas.sees(x, y, width, height):
                self.draw_spot(self.spots[number], number == self.cursor)
        self.draw_hints()

    def draw_hints(self) -> None:
        widgets.hints(words("ui.choose"), self.verb, words("ui.back"))

    def draw_around(self) -> None:
        """Whatever is not a spot."""
        raise NotImplementedError

    def draw_spot(self, spot: "Spot", is_here: bool) -> None:
        raise NotImplementedError
