"""From the pause menu: lights one pipe after the other, and says where each leads."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.gumgum.choices import ON_TO
from firmware.gumgum.cursor import steer
from firmware.gumgum.plan import PANELS_HEIGHT, around
from firmware.names import words
from firmware.ui import widgets
from firmware.ui.screen import Screen, Spot
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.gumgum.play import GumGumPlay


class Tracer(Screen):
    """Each pipe's spot is where it begins."""

    def __init__(self, app: "App", play: "GumGumPlay") -> None:
        super().__init__(app)
        self.palette = play.palette
        self.machine = machine = play.stage.machine
        self._before = machine.lit
        self.spots = [
            Spot(pipe, around(machine.start(pipe), 24, 28), 0, ON_TO[machine.end(pipe)])
            for pipe in range(at.PIPES)
        ]
        self.cursor = max(play.stage.pipe, 0)
        self.moved()

    def beside(self, cursor: int, action: int) -> int:
        return steer(self.spots, cursor, action, (0, 0))

    def moved(self) -> None:
        for _ in self.machine.light(self.machine.along(self.cursor)):
            pass
        canvas.damage(0, 0, SIZE, PANELS_HEIGHT)

    def chosen(self, key: int) -> None:
        """To choose a pipe is only to light it."""

    def back(self) -> None:
        self.machine.lit = self._before
        super().back()

    def draw(self) -> None:
        self.machine.paint()
        x, y, width, height = self.spots[self.cursor].box
        widgets.outline(x, y, width, height, 4, YELLOW)
        canvas.fill(0, 0, SIZE, PANELS_HEIGHT, INK)
        text.write(self.spots[self.cursor].label, MIDDLE, 6, WHITE, text.CENTRED)
        widgets.hints(words("gumgum.pipes"), widgets.NO_HINT, words("ui.back"))


SCREEN = Tracer
