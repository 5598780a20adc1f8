"""Starts a new game. It asks first if that would take the place of a saved one."""

from firmware.names import words
from firmware.saves import slots
from firmware.ui import icons
from firmware.ui.cast import Character

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.seats import Player
    from shared_rules.game import Options


def players_of(slot: str) -> list[Character]:
    """The people of a saved game."""
    from firmware.saves import contents  # the last page after a game seldom needs it

    cast = [Character(seat) for seat in contents.seats_of(slot)]
    return [character for character in cast if not character.is_robot]


def start_game(
    app: "App",
    game_id: str,
    players: "list[Player]",
    options: "Options",
    mode: int = slots.AT_THE_TABLE,
    is_rematch: bool = False,
) -> None:
    slot = slots.slot_of(game_id, len(players) == 1)

    def launch() -> None:
        app.start_over("setup.launch", slot, players, options, mode, is_rematch)

    if slots.exists(slot):
        yes = (icons.NEW, words("menus.replace"))
        app.open("menus.question", players_of(slot), words("menus.start_over"), yes, launch)
    else:
        launch()
