"""Who sits at a game. A saved game keeps its seats, whatever becomes of those people."""

from shared_rules.game import EASY, EXPERT, NORMAL, PERSON, ROBOT1, ROBOT2, ROBOT5, ROBOT8, RUNGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.saves.people import Family

    Player = tuple[int, int]  # PERSON and their id, or a robot's level and NO_ONE

SNACK_SIZE = 7  # pixels, across and down
MONSTERS_FOR_A_ROOM = (5, 10)  # in an album
NO_ONE = 255  # never a person's id
FIGURES = (
    "gnome", "captain", "sunny", "frog", "fox", "witch",
    "bunny", "bear", "piglet", "dragon", "penguin", "mouse",
)  # fmt: skip
ROBOTS = ("blip", "dizzy", "rusty", "gizmo", "sparky", "turbo", "nova", "professor")
MONSTER_FIGURES = ("chilli", "trio", "frosty", "finn", "boo")  # see achievements.WITH_A_FIGURE


class Seat:
    def __init__(
        self, figure: str, name: str = "", id: "int | None" = None, snack: str = "", rooms: int = 0
    ) -> None:
        """`id` is the person's. A robot has none, and nor has a guest, who gets no result."""
        if (
            figure not in FIGURES + ROBOTS + MONSTER_FIGURES
            or not isinstance(name, str)
            or len(bytes.fromhex(snack)) not in (0, SNACK_SIZE)
        ):
            raise ValueError("not a seat")
        self.figure = figure
        self.name = name
        self.id = id
        self.snack = snack  # their own drawing in hex, if any: a byte a row, from its lowest bit
        self.rooms = min(int(rooms), len(MONSTERS_FOR_A_ROOM))  # of the attic, beyond its first


def robot(level: int) -> Seat:
    return Seat(ROBOTS[level - ROBOT1])


def seats_for(players: "Sequence[Player]", family: "Family") -> list[Seat]:
    """No two look alike. Someone who is not in the family is a guest."""
    spare_figures = [figure for figure in FIGURES if not family.wearer_of(figure)]
    seats = []
    for level, (_, its_id) in zip(distinct_rungs([level for level, _ in players]), players):
        person = family.find(its_id)
        if level != PERSON:
            seats.append(robot(level))
        elif person:
            rooms = sum(len(person.monsters) >= needed for needed in MONSTERS_FOR_A_ROOM)
            seats.append(Seat(person.figure, person.name, person.id, person.snack, rooms))
        else:
            seats.append(Seat(spare_figures.pop(0)))
    return seats


def distinct_rungs(levels: list[int]) -> list[int]:
    """The levels, with each computer as the nearest robot that is not yet at the table."""
    rungs: list[int] = []
    for level in levels:
        wanted = {EASY: ROBOT2, NORMAL: ROBOT5, EXPERT: ROBOT8}.get(level, level)
        free = [rung for rung in range(ROBOT1, ROBOT1 + RUNGS) if rung not in rungs]
        _, nearest = min([(abs(rung - wanted), rung) for rung in free])
        rungs.append(PERSON if level == PERSON else nearest)
    return rungs
