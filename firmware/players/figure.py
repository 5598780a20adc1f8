"""The choice of a figure, for a new person or instead of one's own.

No two people share one. Someone who has neither a name nor a game yet gives theirs up in exchange.
A monster is offered only to those who have it in their album.
"""

from firmware.graphics import text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import WHITE
from firmware.names import words
from firmware.saves.achievements import WITH_A_FIGURE
from firmware.saves.seats import FIGURES, MONSTER_FIGURES, Seat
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

LINES = 3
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
        monsters = zip(MONSTER_FIGURES, WITH_A_FIGURE)
        earned = [figure for figure, monster in monsters if person and monster in person.monsters]
        offered = []
        for figure in list(FIGURES) + earned:
            wearer = family.wearer_of(figure)
            if wearer is None or wearer is person or (person and wearer.is_blank()):
                offered.append(figure)
        self._has_names = len(offered) <= 4 * LINES
        across = 4 if self._has_names else 6
        spots: list[Spot] = []
        for figure in offered:
            box = box_at(len(spots), across, 0, HEADING_HEIGHT, SIZE // across, HEIGHT)
            character = Character(Seat(figure))
            spots.append(Spot(figure, box, character.figure, character.name))
        super().__init__(app, spots, person and person.figure)

    def draw_around(self) -> None:
        parts.heading(words("menus.which_figure"))

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        x, y = spot.box[0] + spot.box[2] // 2, spot.box[1]
        parts.tile(spot.box, is_here)
        widgets.centred(
            spot.picture + (CHEER if is_here else CALM),
            x,
            y + (25 if self._has_names else 33),
            True,
        )
        if self._has_names:
            text.plain(spot.label, x, y + 46, WHITE, text.CENTRED)

    def chosen(self, key: str) -> None:
        family = self._family
        person = self._person or family.add(key)
        wearer = family.wearer_of(key)
        if wearer:  # who has not earned a monster, and gets a spare figure instead
            spare = [figure for figure in FIGURES if not family.wearer_of(figure)]
            wearer.figure = person.figure if person.figure in FIGURES else spare[0]
        person.figure, family.latest = key, person.id
        self.app.back()
        if family.store() and self._welcome:
            self._welcome(person)


SCREEN = Figure
