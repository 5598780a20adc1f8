"""One person's album. A missing monster's place shows, in grey, the deed that earns it."""

from firmware.album.grey import grey_the_clip
from firmware.album.monsters import MONSTERS, picture_of
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, SLATE, WHITE, YELLOW
from firmware.names import sprite, words
from firmware.ui import widgets
from firmware.ui.cast import Character
from firmware.ui.grid import Grid, box_at
from firmware.ui.screen import Spot
from firmware.ui.widgets import HINTS_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.people import Person

ACROSS = 5
CELL = 38
SIDE = ACROSS * CELL
MARGIN_X = (SIDE + SIZE) // 2  # its centre


class Sheet(Grid):
    def __init__(self, app: "App", person: "Person") -> None:
        self._person = person
        self._figure = Character(person).figure
        spots = [
            Spot(one, box_at(one, ACROSS, 0, 0, CELL, CELL), picture_of(one), MONSTERS[one].name)
            for one in sorted(MONSTERS)
        ]
        super().__init__(app, spots)

    def moved(self) -> None:
        canvas.damage(0, SIDE, SIZE, HINTS_TOP - SIDE)

    def draw_around(self) -> None:
        if canvas.sees(SIDE, 0, SIZE - SIDE, SIDE):
            widgets.centred(self._figure, MARGIN_X, 60, True)
            text.number(len(self._person.monsters), MARGIN_X, 86, YELLOW, text.CENTRED, 1)
            canvas.fill(MARGIN_X - 14, 117, 28, 2, SLATE)
            text.number(len(MONSTERS), MARGIN_X, 120, WHITE, text.CENTRED)
        if canvas.sees(0, SIDE, SIZE, HINTS_TOP - SIDE):
            monster = MONSTERS[self.cursor]
            canvas.fill(0, SIDE + 1, SIZE, HINTS_TOP - SIDE - 2, INK)
            if self.cursor in self._person.monsters:
                text.write(monster.name, canvas.MIDDLE, SIDE + 9, YELLOW, text.CENTRED)
            else:
                y = SIDE + 17 - text.height(monster.deed) // 2
                x = canvas.MIDDLE
                text.write(
                    monster.deed, x, y, WHITE, text.CENTRED, 0, monster.rival, monster.amount
                )

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        number = spot.key
        x, y, width, height = spot.box
        if number in self._person.monsters:
            canvas.draw(spot.picture, x, y + 1)
        else:
            canvas.draw(sprite("common.missing"), x, y + 1)
            widgets.centred(MONSTERS[number].badge, x + 18, y + 20)
            if canvas.narrow(x + 4, y + 6, 28, 28):
                grey_the_clip()
                canvas.widen()
        if is_here:
            widgets.outline(x, y, width, height, 2, YELLOW)

    def draw_hints(self) -> None:
        widgets.hints(words("ui.choose"), words("album.look"), words("ui.back"))

    def chosen(self, key: int) -> None:
        self.app.open("album.closer", self._person, self)


SCREEN = Sheet
