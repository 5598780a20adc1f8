"""The family's list, which leads to each person's page."""

from firmware.names import words
from firmware.saves.people import MOST_PEOPLE
from firmware.ui import icons
from firmware.ui.people_menu import PeopleMenu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.people import Person
    from firmware.ui.menu import Row

NEW = -1


class People(PeopleMenu):
    heading = words("menus.people")

    def rows(self) -> "list[Row]":
        has_room = len(self.family.people) < MOST_PEOPLE
        return super().rows() + [(icons.PLUS, words("menus.new_person"), NEW)] * has_room

    def on_show(self) -> None:
        self.set_rows(self.rows())

    def chosen(self, key: int) -> None:
        if key == NEW:
            self.app.open("players.figure", self.family, None, self._open_page)
        else:
            self._open_page(self.person(key))

    def _open_page(self, person: "Person") -> None:
        self.app.open("players.person", self.family, person)


SCREEN = People
