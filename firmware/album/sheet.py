"""One person's album. A missing monster's place shows, in grey, the deed that earns it."""

from firmware.album.grey import grey_the_clip
from firmware.album.monsters import MONSTERS, picture_of
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, SLATE, WHITE, YELLOW
from firmware.menus import menu
from firmware.menus.grid import Grid, box_at
from firmware.menus.seating import as_sitter
from firmware.names import screen, sprite, words
from firmware.ui import widgets
from firmware.ui.widgets import HINTS_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.menus.grid import Cell
    from firmware.saves.people import Person

ACROSS = 5
CELL = 38
SIDE = ACROSS * CELL
MARGIN_X = (SIDE + SIZE) // 2  # its centre


class Sheet(Grid):
    def __init__(self, app: "App", person: "Person", number: int = 0) -> None:
        self._person = person
        self._sitter = as_sitter(person)
        cells: list[Cell] = [
            (picture_of(one), MONSTERS[one].name, one, box_at(one, ACROSS, 0, 0, CELL, CELL))
            for one in sorted(MONSTERS)
        ]
        super().__init__(app, cells, number)
        self._rival = MONSTERS[self.cursor].rival_name()

    def moved(self) -> None:
        self._rival = MONSTERS[self.cursor].rival_name()
        canvas.damage(0, SIDE, SIZE, HINTS_TOP - SIDE)

    def draw_around(self) -> None:
        if canvas.sees(SIDE, 0, SIZE - SIDE, SIDE):
            menu.draw_centred(self._sitter.figure, MARGIN_X, 60, True)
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
                text.write(monster.deed, x, y, WHITE, text.CENTRED, 0, self._rival, monster.amount)

    def draw_cell(self, cell: "Cell", is_here: bool) -> None:
        picture, _, number, (x, y, width, height) = cell
        if number in self._person.monsters:
            canvas.draw(picture, x, y + 1)
        else:
            canvas.draw(sprite("common.missing"), x, y + 1)
            menu.draw_centred(MONSTERS[number].badge, x + 18, y + 20)
            if canvas.narrow(x + 4, y + 6, 28, 28):
                grey_the_clip()
                canvas.widen()
        if is_here:
            widgets.outline(x, y, width, height, 2, YELLOW)

    def draw_hints(self) -> None:
        widgets.hints(words("ui.choose"), words("album.look"), words("ui.back"))

    def chosen(self, key: int) -> None:
        self.app.open(screen("album.closer"), self._person, key)

    def back(self) -> None:
        self.app.open(screen("album.owners"), self._person.id)


SCREEN = Sheet
