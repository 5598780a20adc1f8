"""Someone at a game, as its screens show them. `firmware.menus.seating` makes a game's cast."""

from firmware.graphics import text
from firmware.graphics.colours import SEAT_COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.people import Person
    from firmware.ui.looks import Look

NAME_WIDTH = 60  # four names fit across the screen


class Sitter:
    """It outlasts the menus' code, so it keeps neither the look nor the person."""

    def __init__(
        self, look: "Look", is_robot: bool, person: "Person | None" = None, seat: int = 0
    ) -> None:
        self.figure = look.figure  # 16×20
        self.small_figure = look.small_figure  # 10×11
        self.cheering_figure = look.cheering_figure  # 16×20
        self.colour = SEAT_COLOURS[seat]
        self.is_robot = is_robot
        self.person = person.id if person else None  # None for a robot or a guest
        self.name = text.encode(person.name) if person else b""  # for the blank {who}
        while text.width_of(self.name) > NAME_WIDTH:
            self.name = self.name[:-1]
        self._words = 0 if self.name else look.name
        self.translate()

    def translate(self) -> None:
        """Someone without a name of their own goes by their figure's, in the present language."""
        if self._words:
            self.name = text.letters_of(self._words)
