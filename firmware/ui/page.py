"""The screens after a game, which confirm leafs through. Back leads to the ranking."""

from firmware.ui import sounds
from firmware.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.match import Match


class Page(Screen):
    def __init__(self, app: "App", match: "Match", following: tuple[str, ...]) -> None:
        """`following` names the pages after this one."""
        super().__init__(app)
        self.match = match
        self.game = match.game
        self.following = following

    def confirm(self) -> None:
        self.app.speaker.play(sounds.MOVE)
        self.app.replace(self.following[0], self.match, self.following[1:])  # to leave it the room
