"""From the pause menu: lights one pipe after the other, and says where each leads."""

from firmware.drivers.buttons import BACK, CONFIRM, LEFT, PREVIOUS, UP
from firmware.gumgum.choices import ON_TO
from firmware.names import words
from firmware.ui import sounds, widgets
from firmware.ui.screen import Screen
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.gumgum.play import GumGumPlay


class Tracer(Screen):
    def __init__(self, app: "App", play: "GumGumPlay") -> None:
        super().__init__(app)
        self.palette = play.palette
        self.play = play
        self.stage = stage = play.stage
        stage.clear()
        self._before = stage.board.lit
        self._trace(max(stage.board.lit, 0))

    def _trace(self, pipe: int) -> None:
        self.stage.board.light(pipe)
        self.stage.say(ON_TO[self.stage.plan.end(pipe)])

    def press(self, action: int) -> None:
        self.app.speaker.play(sounds.MOVE)
        if action in (BACK, CONFIRM):
            self.stage.board.light(self._before)
            self.play.offer_again()
            self.app.back()
        else:
            step = -1 if action in (LEFT, UP, PREVIOUS) else 1
            self._trace((self.stage.board.lit + step) % at.PIPES)

    def draw(self) -> None:
        self.stage.scene.paint()
        widgets.hints(words("gumgum.pipes"), widgets.NO_HINT, words("ui.back"))


SCREEN = Tracer
