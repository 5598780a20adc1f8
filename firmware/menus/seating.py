"""Gives each seat of a game its figure and its name."""

from firmware.saves import people
from firmware.ui.cast import Sitter
from firmware.ui.looks import FIGURES, ROBOTS, figure_names
from shared_rules.game import EASY, EXPERT, NORMAL, PERSON, ROBOT1, ROBOT2, ROBOT5, ROBOT8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.people import Family, Person

_NEAREST_RUNG = {EASY: ROBOT2, NORMAL: ROBOT5, EXPERT: ROBOT8}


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
