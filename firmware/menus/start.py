"""Starts a new game. It asks first if that would take the place of a saved one."""

from firmware.names import screen, words
from firmware.saves import slots
from firmware.ui import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.ui.entry import Tutorial
    from shared_rules.game import Options


def start_game(
    app: "App",
    game_id: str,
    seats: list[int],
    options: "Options",
    who: bytes,
    guided: bool = False,
    tutorial: "Tutorial | None" = None,
) -> None:
    asker = app.screen
    is_solo = len(seats) == 1
    slot = slots.slot_of(game_id, is_solo)

    def answer(yes: bool) -> None:
        if yes:
            app.open(screen("menus.launch"), slot, seats, options, guided, who, tutorial)
        else:
            app.show(asker)

    if slots.exists(slot):
        sentence = words("menus.solo_over") if is_solo else words("menus.start_over")
        yes = (icons.NEW, words("menus.replace"))
        app.open(screen("menus.question"), icons.WARNING, sentence, yes, answer)
    else:
        answer(True)
