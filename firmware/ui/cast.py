"""Who sits at a game, as the screens show them: a figure and a name for each seat."""

from firmware.graphics import text
from firmware.graphics.colours import SEAT_COLOURS
from firmware.saves import people
from firmware.ui.looks import FIGURES, ROBOTS, figure_names
from shared_rules.game import EASY, EXPERT, NORMAL, PERSON, ROBOT1, ROBOT2, ROBOT5, ROBOT8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.people import Family, Person
    from firmware.ui.looks import Look

NAME_WIDTH = 60  # four of them fit across the screen

_NEAREST_RUNG = {EASY: ROBOT2, NORMAL: ROBOT5, EXPERT: ROBOT8}


class Sitter:
    def __init__(
        self, look: "Look", is_robot: bool, person: "Person | None" = None, seat: int = 0
    ) -> None:
        self.figure = look.figure  # 16×20
        self.small_figure = look.small_figure  # 10×11
        self.cheering_figure = look.cheering_figure  # 16×20
        self.colour = SEAT_COLOURS[seat]
        self.is_robot = is_robot
        self.person = person.id if person else None  # None for a robot or a guest
        self.name = b""  # for the blank {who}
        self._look = look
        self._own_name = person.name if person else ""
        self.translate()

    def translate(self) -> None:
        """Someone without a name of their own goes by their figure's, in today's language."""
        name = text.encode(self._own_name) or text.letters_of(self._look.name)
        while text.width_of(name) > NAME_WIDTH:
            name = name[:-1]
        self.name = name


def as_sitter(person: "Person", seat: int = 0) -> Sitter:
    return Sitter(FIGURES[person.figure], False, person, seat)


def cast_of(seats: list[int], who: bytes, family: "Family | None" = None) -> list[Sitter]:
    """`who` has a person's id for each seat. If it is empty, each seat's number is the id.

    No two look alike. Someone who has been deleted plays on as a guest.
    """
    family = family or people.read()
    seated = [
        family.find(who[seat] if who else seat) if level == PERSON else None
        for seat, level in enumerate(seats)
    ]
    spare_figures = [name for name in figure_names() if not family.wearer_of(name)]
    faces = distinct_rungs(seats)
    cast = []
    for seat, person in enumerate(seated):
        if person:
            cast.append(as_sitter(person, seat))
        elif seats[seat] == PERSON:
            cast.append(Sitter(FIGURES[spare_figures.pop(0)], False, None, seat))
        else:
            cast.append(Sitter(ROBOTS[faces[seat]], True, None, seat))
    return cast


def distinct_rungs(seats: list[int]) -> list[int]:
    """The seats, with each computer as the nearest robot that is not yet at the table."""
    rungs: list[int] = []
    for level in seats:
        wanted = level if level in ROBOTS else _NEAREST_RUNG.get(level, ROBOT1)
        free = [(abs(rung - wanted), rung) for rung in ROBOTS if rung not in rungs]
        rungs.append(PERSON if level == PERSON else min(free)[1])
    return rungs
