"""A menu with a row for each person, whose key is their id."""

from firmware.saves import people
from firmware.ui import parts
from firmware.ui.cast import Character
from firmware.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.people import Person
    from firmware.ui.menu import Row


class PeopleMenu(Menu):
    heading = 0  # [title]

    def __init__(self, app: "App", game_id: str = "") -> None:
        """The cursor starts on whoever played or was changed last."""
        self.game_id = game_id  # if the menu is about one game
        self.family = people.read(app.warn)
        super().__init__(app, self.rows(), self.family.latest)

    def rows(self) -> "list[Row]":
        characters = [(Character(person), person.id) for person in self.family.people]
        return [(character.figure, character.name, key) for character, key in characters]

    def person(self, key: int) -> "Person":
        person = self.family.find(key)
        assert person
        return person

    def draw_header(self) -> None:
        parts.heading(self.heading)
