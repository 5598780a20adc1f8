"""The choice of a figure, for a new person or instead of one's own.

No two people share one. Someone who has neither a name nor a game yet gives theirs up in exchange.
"""

from firmware.graphics import text
from firmware.graphics.colours import WHITE
from firmware.menus import menu, parts
from firmware.menus.grid import Grid, box_at
from firmware.names import words
from firmware.ui.looks import FIGURES, figure_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.app import App
    from firmware.menus.grid import Cell
    from firmware.saves.people import Family, Person

ACROSS = 4
WIDTH = 60
HEIGHT = 66


class Figure(Grid):
    def __init__(
        self,
        app: "App",
        family: "Family",
        person: "Person | None",
        then: "Callable[[Person | None], None]",
    ) -> None:
        """Without a `person`, it adds one. `then` gets them, or None if nothing was stored."""
        self._family = family
        self._person = person
        self._then = then
        cells: list[Cell] = []
        for name in figure_names():
            wearer = family.wearer_of(name)
            if wearer is None or wearer is person or (person and wearer.is_blank()):
                box = box_at(len(cells), ACROSS, 0, menu.HEADING_HEIGHT, WIDTH, HEIGHT)
                cells.append((FIGURES[name].figure, FIGURES[name].name, name, box))
        super().__init__(app, cells, person and person.figure)

    def draw_around(self) -> None:
        parts.heading(words("menus.which_figure"))

    def draw_cell(self, cell: "Cell", is_here: bool) -> None:
        figure, name, key, (x, y, width, height) = cell
        parts.tile(x, y, width, height, is_here)
        picture = FIGURES[key].cheering_figure if is_here else figure
        menu.draw_centred(picture, x + width // 2, y + 25, True)
        text.write(name, x + width // 2, y + 46, WHITE, text.CENTRED)

    def chosen(self, key: str) -> None:
        person = self._person or self._family.add(key)
        wearer = self._family.wearer_of(key)
        if wearer:
            wearer.figure = person.figure
        person.figure = key
        is_stored = self._family.store()
        if not (is_stored or self._person):
            self._family.people.remove(person)
        self._then(person if is_stored else None)

    def back(self) -> None:
        self._then(None)


SCREEN = Figure
