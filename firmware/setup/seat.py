"""Who is to sit on a chair: a person, a new person, a robot or nobody."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import INK, SEAT_COLOURS, SILVER, WHITE, YELLOW
from firmware.names import words
from firmware.saves.people import MOST_PEOPLE
from firmware.saves.seats import NO_ONE, robot
from firmware.setup import robots
from firmware.setup.model import FEWEST_PLAYERS
from firmware.ui import icons, parts, widgets
from firmware.ui.cast import Character
from firmware.ui.grid import Grid, box_at
from firmware.ui.screen import Spot
from shared_rules.game import PERSON, ROBOT1, ROBOT8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.saves.people import Person
    from firmware.setup.model import Setup

NEW = "new"  # a spot's key is otherwise its player, or None for nobody

HEADER_HEIGHT = 52
ACROSS = 5
WIDTH = 48
HEIGHT = 43


class Chair(Grid):
    def __init__(self, app: "App", setup: "Setup", seat: int) -> None:
        self._setup = setup
        self._seat = seat
        self._is_empty = seat == len(setup.players)
        self._results = None  # of the first person on another chair, for the robots' badges
        for _, its_id in setup.players[:seat] + setup.players[seat + 1 :]:
            if person := setup.family.find(its_id):
                self._results = self._results or person.results(setup.game_id)

        persons: list[Any] = [_row((PERSON, one.id), Character(one)) for one in setup.family.people]
        if len(persons) < MOST_PEOPLE:
            persons.append((NEW, icons.PLUS, words("menus.new_person")))
        levels = range(ROBOT1, ROBOT8 + 1)
        machines: list[Any] = [_row((level, NO_ONE), Character(robot(level))) for level in levels]
        if self._is_empty or len(setup.players) > FEWEST_PLAYERS:
            machines.append((None, icons.EMPTY_CHAIR, words("menus.nobody")))
        persons_top = HEADER_HEIGHT + (0 if len(persons) > ACROSS else HEIGHT // 2)
        spots = [
            Spot(key, box_at(number, ACROSS, 0, y, WIDTH, HEIGHT), picture, name)
            for group, y in ((persons, persons_top), (machines, HEADER_HEIGHT + 2 * HEIGHT))
            for number, (key, picture, name) in enumerate(group)
        ]
        free = [spot.key for spot in spots if spot.key not in setup.players]
        super().__init__(app, spots, free[0] if self._is_empty else setup.players[seat])

    def moved(self) -> None:
        canvas.damage(0, 0, SIZE, HEADER_HEIGHT)

    def draw_around(self) -> None:
        if not canvas.sees(0, 0, SIZE, HEADER_HEIGHT):
            return
        spot, players, about = self.spots[self.cursor], self._setup.players, 0
        if spot.key in players and players.index(spot.key) != self._seat:
            can_swap = not self._is_empty
            about = words("menus.change_places") if can_swap else words("menus.already_seated")
        elif _is_robot(spot.key):
            about = robots.LINES[spot.key[0]]
        canvas.fill(0, 0, SIZE, HEADER_HEIGHT - 2, INK)
        widgets.label(spot.label, MIDDLE, 1 if about else 17, YELLOW, text.CENTRED)
        if about:
            text.write(about, MIDDLE, 17, WHITE, text.CENTRED)

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        x, y, width, height = spot.box
        if is_here:
            parts.tile(spot.box, True)
        widgets.centred(spot.picture, x + width // 2, y + height // 2, True)
        if spot.key in self._setup.players:
            colour = SEAT_COLOURS[self._setup.players.index(spot.key)]
            canvas.fill(x + 6, y + height - 4, width - 12, 4, colour)
        if _is_robot(spot.key):
            text.number(spot.key[0] - ROBOT1 + 1, x + 3, y + height - 19, SILVER)
            if self._results:
                robots.draw_badge(spot.key[0], self._results, x + width - 14, y + 2)

    def chosen(self, key: "Any") -> None:
        if key == NEW:
            self.app.open("players.figure", self._setup.family, None, self._seat_newcomer)
        elif key in self._setup.players and self._is_empty:
            self.refuse()
        else:
            self._setup.seat(self._seat, key)
            self.app.back()

    def _seat_newcomer(self, person: "Person") -> None:
        self.chosen((PERSON, person.id))


def _row(key: "Any", character: Character) -> "Any":
    return key, character.figure, character.name


def _is_robot(key: "Any") -> bool:
    return isinstance(key, tuple) and key[0] != PERSON


SCREEN = Chair
