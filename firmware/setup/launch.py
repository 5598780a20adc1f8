"""The loading screen: it shows a game's cover while the game loads.

It stays open under the game's screens, and so the rules that it loads stay until the game is left.
"""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, WHITE
from firmware.names import words
from firmware.saves import slots
from firmware.ui import loader, widgets
from firmware.ui.entry import COVER_STRIPS
from firmware.ui.screen import ACT, Screen
from shared_rules import registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App


class Launch(Screen):
    def __init__(self, app: "App", slot: str, *new_game: "Any") -> None:
        """`new_game` is as `start_game` gives it. Without one, the game in that slot goes on."""
        super().__init__(app)
        self.slot = slot
        self._new_game = new_game
        self._game_id = slots.game_of(slot)
        entry = loader.briefly(loader.load, self._game_id + ".entry").ENTRY
        self._cover, self._achievements = entry.cover, entry.achievements

    def press(self, action: int) -> None:
        pass

    def tick(self, ms: int) -> int:
        return ACT

    def act(self) -> None:
        if not self.app.has_played:
            self.app.has_played = True
            # MicroPython keeps names in pools that double in size. The build writes this module, so
            # that the last pool, of 9 KB, is asked for now, while the heap still has such a gap.
            loader.briefly(loader.load, self._game_id + ".early_names")
            loader.briefly(loader.load, "boot.crash")  # so that a full heap knows its names already
        registry.game_class(self._game_id)
        registry.player_class(self._game_id)
        loader.load("saves.session")
        loader.load("saves.seats")
        achievements = self._achievements and loader.load(self._achievements)
        before = loader.loaded()
        opening = loader.load("setup.opening")
        session = opening.open_session(self.slot, self._new_game, achievements, self.app)
        self.app.session, self._new_game = session, ()
        loader.unload_since(before, "firmware.")  # the match may use whatever the rules loaded
        if session:
            self.app.open(self._game_id + ".play", session.match, session.untaught)
        else:
            self.app.back()

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        widgets.picture(self._cover, COVER_STRIPS, 8, 64)
        text.write(words("menus.loading"), MIDDLE, 156, WHITE, text.CENTRED)


SCREEN = Launch
