"""Who sits at a game, as the screens show them: a figure and a name for each seat."""

from firmware.graphics import assets
from firmware.graphics.colours import SEAT_COLOURS
from firmware.names import words
from firmware.ui import icons
from shared_rules.game import PERSON

NAME_WIDTH = 64  # no name is wider


class Sitter:
    def __init__(self, seat: int, is_robot: bool, person: "int | None") -> None:
        self.figure = icons.FIGURE + seat  # 16×20
        self.small_figure = icons.SMALL_FIGURE + seat  # 10×11
        self.cheering_figure = icons.CHEERING_FIGURE + seat  # 16×20
        self.colour = SEAT_COLOURS[seat]
        self.is_robot = is_robot
        self.person = person  # their id, or None for a robot or a guest
        entry = assets.read(_NAMES[seat])
        self.name = bytes(entry[3 : 3 + entry[2]])


_NAMES = (words("menus.gnome"), words("menus.captain"), words("menus.sunny"), words("menus.frog"))


def cast_of(seats: list[int], who: bytes) -> list[Sitter]:
    """`who` has a person's id for each seat, or is empty if that is not known."""
    return [
        Sitter(seat, level != PERSON, (who[seat] if who else seat) if level == PERSON else None)
        for seat, level in enumerate(seats)
    ]
