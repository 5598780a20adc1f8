"""The family's list, which leads to each person's page."""

from firmware.menus import parts
from firmware.menus.roll import Roll
from firmware.names import screen, words
from firmware.saves import people
from firmware.saves.people import MOST_PEOPLE
from firmware.ui import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.people import Person

NEW = -1


class People(Roll):
    def __init__(self, app: "App", person_id: "int | None" = None) -> None:
        family = people.read()
        has_room = len(family.people) < MOST_PEOPLE
        new = [(icons.PLUS, words("menus.new_person"), NEW)] if has_room else []
        super().__init__(app, family, (), new)
        self.go_to(person_id)

    def draw_header(self) -> None:
        parts.heading(words("menus.people"))

    def chosen(self, key: int) -> None:
        if key == NEW:
            self.app.open(screen("menus.figure"), self.family, None, self._welcome)
        else:
            self._welcome(self.person())

    def _welcome(self, person: "Person | None") -> None:
        if person:
            self.app.open(screen("menus.person"), person.id)
        else:
            self.app.open(screen("menus.people"), NEW)

    def back(self) -> None:
        self.app.open(screen("menus.title"), screen("menus.people"))


SCREEN = People
