"""One person's page: their name, their figure, their snack, and the way to delete them."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import YELLOW
from firmware.names import words
from firmware.saves.seats import Seat
from firmware.ui import icons
from firmware.ui.cast import Character
from firmware.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.people import Family, Person
    from firmware.ui.menu import Row

NAME = 0
FIGURE = 1
DELETE = 2
SNACK = 3


class PersonPage(Menu):
    top = 110

    def __init__(self, app: "App", family: "Family", person: "Person") -> None:
        self._family = family
        self._person = person
        super().__init__(app, self._rows())

    def _rows(self) -> "list[Row]":
        self._character = Character(self._person)
        rows = [
            (icons.PENCIL, words("menus.rename"), NAME),
            (self._character.figure, words("menus.change_figure"), FIGURE),
            (icons.HEART, words("menus.draw_snack"), SNACK),
        ]
        return rows + [(icons.BIN, words("menus.delete"), DELETE)] * (len(self._family.people) > 1)

    def on_show(self) -> None:
        self._person = self._family.find(self._person.id) or self._person  # as it is stored
        self.set_rows(self._rows())

    def draw_header(self) -> None:
        canvas.zoomed(self._character.figure, MIDDLE - 32, 0, 2)
        text.plain(self._character.name, MIDDLE, 78, YELLOW, text.CENTRED, 1)

    def chosen(self, key: int) -> None:
        app, character = self.app, self._character
        if key == NAME:
            app.open("players.keyboard", character.figure, self._person.name, self._ask_to_rename)
        elif key == FIGURE:
            app.open("players.figure", self._family, self._person)
        elif key == SNACK:
            app.open("players.snack", self._family, self._person)
        else:
            yes = (icons.BIN, words("menus.do_delete"))
            app.open("menus.question", [character], words("menus.really_delete"), yes, self._delete)

    def _ask_to_rename(self, name: str) -> None:
        person = self._person

        def rename() -> None:
            person.name, self._family.latest = name, person.id
            self._family.store()

        if not person.name:  # no name is lost
            rename()
        elif name != person.name:
            renamed = [Character(Seat(person.figure, name))]
            yes = (icons.TICK, words("menus.do_rename"))
            self.app.open(
                "menus.question", renamed, words("menus.really_rename"), yes, rename, True
            )

    def _delete(self) -> None:
        self._family.people.remove(self._person)
        self._family.store()
        self.app.back()


SCREEN = PersonPage
