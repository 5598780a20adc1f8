"""The choice of a figure, for a new person or instead of one's own.

No two people share one. Someone who has neither a name nor a game yet gives theirs up in exchange.
"""

from firmware.graphics import text
from firmware.graphics.colours import WHITE
from firmware.names import words
from firmware.saves.seats import FIGURES, Seat
from firmware.ui import parts, widgets
from firmware.ui.cast import CALM, CHEER, Character
from firmware.ui.grid import Grid, box_at
from firmware.ui.menu import HEADING_HEIGHT
from firmware.ui.screen import Spot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.app import App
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
        welcome: "Callable[[Person], None] | None" = None,
    ) -> None:
        """Without a `person`, it adds one and gives them to `welcome`."""
        self._family = family
        self._person = person
        self._welcome = welcome
        spots: list[Spot] = []
        for figure in FIGURES:
            wearer = family.wearer_of(figure)
            if wearer is None or wearer is person or (person and wearer.is_blank()):
                box = box_at(len(spots), ACROSS, 0, HEADING_HEIGHT, WIDTH, HEIGHT)
                character = Character(Seat(figure))
                spots.append(Spot(figure, box, character.figure, character.name))
        super().__init__(app, spots, person and person.figure)

    def draw_around(self) -> None:
        parts.heading(words("menus.which_figure"))

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        x, y = spot.box[0] + WIDTH // 2, spot.box[1]
        parts.tile(spot.box, is_here)
        widgets.centred(spot.picture + (CHEER if is_here else CALM), x, y + 25, True)
        text.plain(spot.label, x, y + 46, WHITE, text.CENTRED)

    def chosen(self, key: str) -> None:
        family = self._family
        person = self._person or family.add(key)
        wearer = family.wearer_of(key)
        if wearer:
            wearer.figure = person.figure
        person.figure, family.latest = key, person.id
        self.app.back()
        if family.store() and self._welcome:
            self._welcome(person)


SCREEN = Figure
