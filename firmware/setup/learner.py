"""Who is to learn a game. The tutorial is theirs, with all that it earns."""

from firmware.names import words
from firmware.saves.seats import NO_ONE
from firmware.saves.slots import TUTORIAL
from firmware.ui.entry import entry_of
from firmware.ui.people_menu import PeopleMenu
from firmware.ui.starting import start_game
from shared_rules.game import PERSON, ROBOT1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App


class Learner(PeopleMenu):
    heading = words("menus.who_learns")

    def __init__(self, app: "App", game_id: str) -> None:
        super().__init__(app)
        self._game_id = game_id

    def chosen(self, key: int) -> None:
        options = entry_of(self._game_id).tutorial.options
        start_game(self.app, self._game_id, [(PERSON, key), (ROBOT1, NO_ONE)], options, TUTORIAL)


SCREEN = Learner
