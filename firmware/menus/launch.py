"""Loads a game's code and starts it, new or from its save. Shows the cover meanwhile."""

import os

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, WHITE
from firmware.loading import load, tightly
from firmware.names import words
from firmware.saves import slots, storage
from firmware.ui import widgets
from firmware.ui.entry import BY_LOT, COVER_STRIPS
from firmware.ui.screen import ACT, Screen
from firmware.ui.tips import ALL_LESSONS
from shared_rules import registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.games import Sitting
    from firmware.ui.entry import Tutorial
    from shared_rules.game import Options

SEED_SIZE = 3


class Launch(Screen):
    def __init__(
        self,
        app: "App",
        slot: str,
        seats: "list[int] | None" = None,
        options: "Options | None" = None,
        guided: bool = False,
        who: bytes = b"",
        tutorial: "Tutorial | None" = None,
    ) -> None:
        """Without `seats`, the game in that slot goes on."""
        super().__init__(app)
        self._slot = slots.in_use = slot
        self._game_id = slots.game_of(slot)
        self._entry = load(self._game_id + ".entry").ENTRY
        self._seats = seats
        self._options = options or {}
        self._untaught = ALL_LESSONS if guided else 0
        self._who = who
        self._tutorial = tutorial

    def press(self, action: int) -> None:
        pass

    def tick(self, ms: int) -> int:
        return ACT

    def act(self) -> None:
        tightly(self._open_the_game)

    def _open_the_game(self) -> None:
        from firmware.menus.seating import cast_of  # only now, with the cover on the display
        from firmware.saves.resuming import resume

        app = self.app
        sitting = resume(self._slot)  # even for a new game: it sets an unreadable one aside
        if self._seats:
            sitting = None  # the heap need not hold both
            sitting = self._begin(self._seats)
        if not sitting:
            app.open("menus.game", self._game_id)
            return
        if self._entry.deeds:
            sitting.note_deeds = load(self._entry.deeds).note
        sitting.cast = cast_of(sitting.match.seats, sitting.who)
        app.sitting = sitting
        app.open(self._game_id + ".play", sitting.match, sitting.untaught)

    def _begin(self, seats: list[int]) -> "Sitting":
        from firmware.saves.games import Sitting
        from shared_rules.match import Match

        tutorial = self._tutorial
        seed = tutorial.seed if tutorial else int.from_bytes(os.urandom(SEED_SIZE), "little")
        options = _settled(self._game_id, self._options, len(seats), seed)
        match = Match(self._game_id, seats, seed, options)
        for move in tutorial.moves if tutorial else ():
            match.play(move)
        sitting = Sitting(match, self._slot, self._who, self._untaught)
        sitting.is_tutorial = tutorial is not None
        if not sitting.store() and not storage.notices:
            storage.notices.append(words("ui.flash_full"))
        elif tutorial:
            _forget_counted(self._slot)
        return sitting

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        widgets.picture(self._entry.cover, COVER_STRIPS, 8, 64)
        text.write(words("menus.loading"), MIDDLE, 156, WHITE, text.CENTRED)


def _forget_counted(slot: str) -> None:
    """A tutorial's seed is fixed, so it may go just as last time, and must count all the same."""
    from firmware.saves import people

    family = people.read()
    if family.counted.pop(slot, None):
        family.store()


def _settled(game_id: str, wishes: "Options", players: int, seed: int) -> "Options":
    """The wishes that the rules offer, with lots drawn and a maker's tables if none are named."""
    from shared_rules.generator import Generator

    lots = Generator(seed + 1)  # the game's own numbers must not follow from these
    options: Options = {}
    for name, _, choices in registry.game_class(game_id).OPTIONS:
        wish = wishes.get(name)
        if choices is None:
            options[name] = wish or _deployed_tables(name)
        elif wish == BY_LOT:
            options[name] = choices[lots.below(players if name == "first" else len(choices))]
        elif wish is not None and wish in choices:
            options[name] = wish
    return options


def _deployed_tables(name: str) -> "bytes | None":
    try:
        with open("/pocketgames/" + name + ".bin", "rb") as file:
            return file.read()
    except OSError:
        return None  # the game has its own


SCREEN = Launch
