"""Who is to learn a game. The tutorial is theirs, with all that it earns."""

from firmware.names import words
from firmware.saves.seats import NO_ONE
from firmware.saves.slots import TUTORIAL
from firmware.ui.entry import entry_of
from firmware.ui.people_menu import PeopleMenu
from firmware.ui.starting import start_game
from shared_rules.game import PERSON, ROBOT1


class Learner(PeopleMenu):
    heading = words("menus.who_learns")

    def chosen(self, key: int) -> None:
        options = entry_of(self.game_id).tutorial.options
        start_game(self.app, self.game_id, [(PERSON, key), (ROBOT1, NO_ONE)], options, TUTORIAL)


SCREEN = Learner
