"""A menu with a row for each person, whose key is their id."""

from firmware.menus.menu import KEY, Menu
from firmware.menus.seating import as_sitter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.app import App
    from firmware.menus.menu import Row
    from firmware.saves.people import Family, Person


class Roll(Menu):
    def __init__(
        self, app: "App", family: "Family", above: "Sequence[Row]" = (), below: "Sequence[Row]" = ()
    ) -> None:
        """Unless there are rows above them, the cursor starts on whoever played last."""
        self.family = family
        rows = list(above)
        for person in family.people:
            sitter = as_sitter(person)
            rows.append((sitter.figure, sitter.name, person.id))
        super().__init__(app, rows + list(below))
        if not above:
            self.go_to(family.latest)

    def person(self) -> "Person | None":
        """The one under the cursor."""
        return self.family.find(self.rows[self.cursor][KEY])
