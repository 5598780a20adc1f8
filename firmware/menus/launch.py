"""Loads a game's code and starts it, new or from its save. Shows the cover meanwhile."""

import os

from firmware.app import load
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, WHITE
from firmware.names import words
from firmware.saves import loader, settings, storage
from firmware.ui import widgets
from firmware.ui.entry import BY_LOT, COVER_STRIPS
from firmware.ui.play import ALL_LESSONS
from firmware.ui.screen import ACT, Screen
from shared_rules import registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.game import Options
    from shared_rules.match import Match

SEED_SIZE = 3


class Launch(Screen):
    def __init__(
        self,
        app: "App",
        game_id: str,
        seats: "list[int] | None" = None,
        options: "Options | None" = None,
        guided: bool = False,
        setup: "Options | None" = None,
    ) -> None:
        """Without `seats`, the saved game goes on. `setup` is remembered for the next time."""
        super().__init__(app)
        self._cover = load(game_id + ".entry").ENTRY.cover
        self._game_id = game_id
        self._seats = seats
        self._setup = setup
        self._options = options or {}
        self._untaught = ALL_LESSONS if guided else 0

    def press(self, action: int) -> None:
        pass

    def tick(self, ms: int) -> int:
        return ACT

    def act(self) -> None:
        app, game_id = self.app, self._game_id
        app.unload_games(game_id)
        if self._setup:
            settings.store(app, {game_id + ".setup": self._setup})
        saved = loader.load_game(game_id)  # even for a new game: it sets an unreadable one aside
        if self._seats:
            saved = None
            match = new_match(game_id, self._seats, self._options)
            if not storage.store_game(match, self._untaught) and not storage.notices:
                storage.notices.append(words("ui.flash_full"))
            app.open(game_id + ".play", match, self._untaught)
        elif saved:
            app.open(game_id + ".play", *saved)
        else:
            app.open("menus.game", game_id)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        widgets.picture(self._cover, COVER_STRIPS, 8, 64)
        text.write(words("menus.loading"), MIDDLE, 156, WHITE, text.CENTRED)


def new_match(game_id: str, seats: list[int], wishes: "Options") -> "Match":
    from shared_rules.generator import Generator  # only now, with the cover on the display
    from shared_rules.match import Match

    seed = int.from_bytes(os.urandom(SEED_SIZE), "little")
    lots = Generator(seed + 1)  # the game's own numbers must not follow from these
    options = dict(wishes)
    for name, _, choices in registry.game_class(game_id).OPTIONS:
        if choices is None:
            options[name] = _deployed_tables(name)
        elif options.get(name) == BY_LOT:
            options[name] = choices[lots.below(len(seats) if name == "first" else len(choices))]
    return Match(game_id, seats, seed, options)


def _deployed_tables(name: str) -> "bytes | None":
    try:
        with open("/pocketgames/" + name + ".bin", "rb") as file:
            return file.read()
    except OSError:
        return None  # the game has its own


SCREEN = Launch
