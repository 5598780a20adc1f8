"""One person's album. A missing monster's place shows, in grey, what earns it."""

from firmware.album.grey import grey_the_clip
from firmware.album.monsters import Monster
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, SLATE, WHITE, YELLOW
from firmware.names import sprite, words
from firmware.saves.achievements import MONSTERS
from firmware.saves.seats import MONSTERS_FOR_A_ROOM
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
    verb = words("album.look")

    def __init__(self, app: "App", person: "Person") -> None:
        self._person = person
        self._figure = Character(person).figure
        self._monsters = [Monster(number) for number in range(MONSTERS)]
        self._rooms = sum(len(person.monsters) >= needed for needed in MONSTERS_FOR_A_ROOM)
        spots = [
            Spot(at, box_at(at, ACROSS, 0, 0, CELL, CELL), sprite("attic.monster") + at, one.name)
            for at, one in enumerate(self._monsters)
        ]
        for spot in spots:
            spot.label = spot.label if spot.key in person.monsters else 0  # a name is earned
        super().__init__(app, spots)

    def moved(self) -> None:
        canvas.damage(0, SIDE, SIZE, HINTS_TOP - SIDE)

    def draw_around(self) -> None:
        if canvas.sees(SIDE, 0, SIZE - SIDE, SIDE):
            widgets.centred(self._figure, MARGIN_X, 24, True)
            text.number(len(self._person.monsters), MARGIN_X, 46, YELLOW, text.CENTRED, 1)
            canvas.fill(MARGIN_X - 14, 77, 28, 2, SLATE)
            text.number(MONSTERS, MARGIN_X, 80, WHITE, text.CENTRED)
            if self._rooms < len(MONSTERS_FOR_A_ROOM):
                self._draw_next_room(MONSTERS_FOR_A_ROOM[self._rooms])
        if canvas.sees(0, SIDE, SIZE, HINTS_TOP - SIDE):
            monster, x = self._monsters[self.cursor], canvas.MIDDLE
            canvas.fill(0, SIDE + 1, SIZE, HINTS_TOP - SIDE - 2, INK)
            if self.cursor in self._person.monsters:
                text.write(monster.name, x, SIDE + 9, YELLOW, text.CENTRED)
            else:
                is_waiting = self.cursor in self._person.waiting
                sentence = words("album.waiting") if is_waiting else monster.achievement
                y = SIDE + 17 - text.height(sentence) // 2
                text.write(sentence, x, y, WHITE, text.CENTRED, 0, monster.rival, monster.amount)

    def _draw_next_room(self, needed: int) -> None:
        """Above a light for each monster that it takes."""
        widgets.centred(sprite("attic.room") + 1 + self._rooms, MARGIN_X, 140)
        for at in range(needed):
            colour = YELLOW if at < len(self._person.monsters) else SLATE
            canvas.fill(MARGIN_X - 22 + at % 5 * 9, 168 + at // 5 * 9, 7, 7, colour)

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        monster = self._monsters[spot.key]
        x, y, width, height = spot.box
        if spot.key in self._person.monsters:
            canvas.draw(spot.picture, x, y + 1)
        elif spot.key in self._person.waiting:
            canvas.draw(sprite("common.parcel"), x + 2, y + 2)
        else:
            canvas.draw(sprite("common.missing"), x, y + 1)
            widgets.centred(monster.badge, x + 18, y + 20)
            if canvas.narrow(x + 4, y + 6, 28, 28):
                grey_the_clip()
                canvas.widen()
        if monster.figure:
            canvas.draw(monster.figure, x + 22, y + 18)
        if is_here:
            widgets.outline(x, y, width, height, 2, YELLOW)

    def chosen(self, key: int) -> None:
        self.app.open("album.closer", self._person, self)


SCREEN = Sheet
