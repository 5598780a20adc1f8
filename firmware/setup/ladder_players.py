"""Who is to climb the ladder. Each row shows the robot that comes next for them."""

from firmware.graphics import canvas, text
from firmware.names import words
from firmware.saves.seats import robot
from firmware.ui.cast import Character
from firmware.ui.people_menu import PeopleMenu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App


class LadderPlayers(PeopleMenu):
    heading = words("menus.who_climbs")

    def __init__(self, app: "App", game_id: str) -> None:
        super().__init__(app, game_id)
        self._next = {
            one.id: Character(robot(one.results(game_id).next_robot()))
            for one in self.family.people
        }

    def draw_value(self, key: int, right: int, y: int, colour: int) -> None:
        canvas.draw(self._next[key].figure, right - 18, y - 2)
        text.plain(self._next[key].name, right - 24, y, colour, text.FROM_RIGHT)

    def chosen(self, key: int) -> None:
        self.app.open("setup.ladder", self.game_id, self.person(key))


SCREEN = LadderPlayers
