"""Whose album to open. Each row says how full it is."""

from firmware.graphics import canvas, text
from firmware.menus import parts
from firmware.menus.roll import Roll
from firmware.names import screen, words
from firmware.saves import people
from firmware.saves.people import MONSTERS
from firmware.ui import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App


class Owners(Roll):
    def __init__(self, app: "App", person_id: "int | None" = None) -> None:
        super().__init__(app, people.read())
        self._counts = {person.id: len(person.monsters) for person in self.family.people}
        self.go_to(person_id)

    def draw_header(self) -> None:
        parts.heading(words("album.whose"))

    def draw_value(self, key: int, right: int, y: int, colour: int) -> None:
        text.fraction(self._counts[key], MONSTERS, right - 50, y, colour)
        canvas.draw(icons.ALBUM, right - 20, y - 2)

    def chosen(self, key: int) -> None:
        self.app.open(screen("album.sheet"), self.person())

    def back(self) -> None:
        self.app.open(screen("menus.title"), screen("album.owners"))


SCREEN = Owners
