"""The screens after a game, which confirm and back leaf through."""

from firmware.app import load
from firmware.drivers.buttons import BACK, CONFIRM
from firmware.names import screen
from firmware.ui import sounds
from firmware.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.match import Match


def pages(match: "Match") -> tuple[str, ...]:
    its_own = load(match.game_id + ".entry").ENTRY.pages
    return (screen("menus.winner"),) + its_own + (screen("menus.again"),)


class Page(Screen):
    def __init__(self, app: "App", match: "Match", number: int = 0) -> None:
        super().__init__(app)
        self.match = match
        self.game = match.game
        self._number = number

    def press(self, action: int) -> None:
        if action == CONFIRM or (action == BACK and self._number):
            self.app.speaker.play(sounds.MOVE)
            number = self._number + (1 if action == CONFIRM else -1)
            self.app.open(pages(self.match)[number], self.match, number)
