"""Who sits at a game. A saved game keeps its seats, whatever becomes of those people."""

from shared_rules.game import ROBOT1

TYPE_CHECKING = False
if TYPE_CHECKING:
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
