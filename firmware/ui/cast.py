"""People and robots, as the screens show them."""

from firmware.graphics import text
from firmware.graphics.colours import SEAT_COLOURS
from firmware.names import sprite, words
from firmware.saves.seats import FIGURES, MONSTER_FIGURES, ROBOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.saves.people import Person
    from firmware.saves.seats import Seat

NAME_WIDTH = 60  # four names fit across the screen

# Add one of these to a character's figure.
CALM = 0
CHEER = 1
GASP = 2
GLOAT = 3
SULK = 4
PONDER = 5
WAVE = 6
POSES = 7

# In the order of FIGURES, ROBOTS and MONSTER_FIGURES, which is that of their sheets too.
NAMES = (
    words("menus.gnome"),
    words("menus.captain"),
    words("menus.sunny"),
    words("menus.frog"),
    words("menus.fox"),
    words("menus.witch"),
    words("menus.bunny"),
    words("menus.bear"),
    words("menus.piglet"),
    words("menus.dragon"),
    words("menus.penguin"),
    words("menus.mouse"),
    words("menus.blip"),
    words("menus.dizzy"),
    words("menus.rusty"),
    words("menus.gizmo"),
    words("menus.sparky"),
    words("menus.turbo"),
    words("menus.nova"),
    words("menus.professor"),
    words("album.chilli"),
    words("album.trio"),
    words("album.frosty"),
    words("album.finn"),
    words("album.boo"),
)


class Character:
    def __init__(self, who: "Person | Seat", seat: int = 0) -> None:
        look = (FIGURES + ROBOTS + MONSTER_FIGURES).index(who.figure)
        self.figure = sprite("common.figure") + look * POSES  # 16×20
        self.small_figure = sprite("common.figure_small") + look  # 10×11
        self.colour = SEAT_COLOURS[seat]
        self.is_robot = who.figure in ROBOTS
        self.is_guest = who.id is None and not self.is_robot
        name = who.name
        while text.width_of(name.encode()) > NAME_WIDTH:
            name = name[:-1]
        self.name = name.encode()  # for the blank {who}
        self._words = 0 if self.name else NAMES[look]
        self.translate()

    def translate(self) -> None:
        """Someone without a name of their own goes by their figure's, in the present language."""
        if self._words:
            self.name = text.letters_of(self._words)


def cast_of(seats: "Sequence[Seat]") -> list[Character]:
    return [Character(who, seat) for seat, who in enumerate(seats)]
