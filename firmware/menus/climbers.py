"""Who is to climb the ladder. Each row shows the robot that comes next for them."""

from firmware.graphics import canvas, text
from firmware.menus import game_rows, parts
from firmware.menus.roll import Roll
from firmware.names import screen, words
from firmware.saves import people
from firmware.ui.looks import ROBOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App


class Climbers(Roll):
    def __init__(self, app: "App", game_id: str, person_id: "int | None" = None) -> None:
        super().__init__(app, people.read())
        self._game_id = game_id
        self._next = {one.id: one.results(game_id).next_robot() for one in self.family.people}
        self.go_to(person_id)

    def draw_header(self) -> None:
        parts.heading(words("menus.who_climbs"))

    def draw_value(self, key: int, right: int, y: int, colour: int) -> None:
        robot = ROBOTS[self._next[key]]
        canvas.draw(robot.figure, right - 18, y - 2)
        text.write(robot.name, right - 24, y, colour, text.FROM_RIGHT)

    def chosen(self, key: int) -> None:
        self.app.open(screen("menus.ladder"), self._game_id, self.person())

    def back(self) -> None:
        self.app.open(screen("menus.game"), self._game_id, game_rows.LADDER)


SCREEN = Climbers
