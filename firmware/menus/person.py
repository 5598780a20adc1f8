"""One person's page: their name, their figure, and the way to delete them."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import YELLOW
from firmware.menus.menu import Menu
from firmware.menus.seating import as_sitter
from firmware.names import screen, words
from firmware.saves import people
from firmware.ui import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

NAME = 0
FIGURE = 1
DELETE = 2


class PersonPage(Menu):
    top = 132

    def __init__(self, app: "App", person_id: int, key: int = NAME) -> None:
        self._family = family = people.read()  # afresh: a full flash may have refused a change
        self._person = family.find(person_id) or family.people[0]
        self._sitter = as_sitter(self._person)
        rows = [
            (icons.PENCIL, words("menus.rename"), NAME),
            (self._sitter.figure, words("menus.change_figure"), FIGURE),
        ]
        if len(family.people) > 1:
            rows.append((icons.BIN, words("menus.delete"), DELETE))
        super().__init__(app, rows)
        self.go_to(key)

    def draw_header(self) -> None:
        canvas.zoomed(self._sitter.figure, MIDDLE - 32, 8, 2)
        text.plain(self._sitter.name, MIDDLE, 92, YELLOW, text.CENTRED, 1)

    def chosen(self, key: int) -> None:
        app, sitter = self.app, self._sitter
        if key == NAME:
            app.open(screen("menus.keyboard"), sitter.figure, self._person.name, self._ask_to_name)
        elif key == FIGURE:
            app.open(screen("menus.figure"), self._family, self._person, self._figure_chosen)
        else:
            sentence, yes = words("menus.really_delete"), (icons.BIN, words("menus.do_delete"))
            app.open(
                screen("menus.question"), sitter.figure, sentence, yes, self._delete, sitter.name
            )

    def _figure_chosen(self, _: "Any") -> None:
        self._reopen(FIGURE)

    def _ask_to_name(self, name: str) -> None:
        if name == self._person.name:
            self._reopen(NAME)
            return
        before, self._person.name = self._person.name, name
        if not before:  # no name is lost
            self._rename(True)
            return
        sitter = as_sitter(self._person)
        sentence, yes = words("menus.really_rename"), (icons.TICK, words("menus.do_rename"))
        question = screen("menus.question")
        self.app.open(question, sitter.figure, sentence, yes, self._rename, sitter.name, True)

    def _rename(self, yes: bool) -> None:
        if yes:
            self._family.store()
        self._reopen(NAME)

    def _delete(self, yes: bool) -> None:
        if yes:
            self._family.people.remove(self._person)
            self._family.store()
            self.back()
        else:
            self._reopen(DELETE)

    def _reopen(self, key: int) -> None:
        self.app.open(screen("menus.person"), self._person.id, key)

    def back(self) -> None:
        self.app.open(screen("menus.people"), self._person.id)


SCREEN = PersonPage
