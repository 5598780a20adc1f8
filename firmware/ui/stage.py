"""A short show on a stage, between a heading and a caption.

All of the stage may move. A frame has time for a third of it, so the parts are drawn in turn, and
a show is a function of its `beat`, which counts those rounds.
"""

from firmware.graphics import assets, canvas
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, INK, PINK
from firmware.names import sprite
from firmware.ui import widgets
from firmware.ui.screen import IDLE, MOVING, Screen
from firmware.ui.widgets import HINTS_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

TOP = 34
HEIGHT = 120
BOTTOM = TOP + HEIGHT
FLOOR = BOTTOM - 2
STRIP = 60  # the width of the pictures that the stage is made of
PART_WIDTH = 80  # so that whoever stands in the middle is never drawn half at a time
PARTS = 4  # the last lies beyond the screen, and leaves a frame for the hints
SHOWER_HEIGHT = 40

LAST_BEAT = 64  # after 4 seconds
READY_BEAT = 18  # presses that hurried the screen before may not have stopped until then
BEATS_A_POSE = 4


def stand(picture: int, x: int, y: int, width: int, height: int) -> None:
    """A sprite at any size, with its feet at that point."""
    x = (x - width // 2) & ~1
    if canvas.sees(x, y - height, width, height):
        canvas.stretched(picture, x, y - height, width, height)


class Stage(Screen):
    tint = BACKDROP  # of the rays

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.beat = 0
        self.part = 0  # the next one

    def tick(self, ms: int) -> int:
        if not self.part:
            if self.beat == LAST_BEAT:
                return IDLE
            self.beat += 1
        if self.beat == READY_BEAT and self.part == PARTS - 1:
            widgets.damage_hints()
        canvas.damage(self.part * PART_WIDTH, TOP, PART_WIDTH, HEIGHT)
        self.part = (self.part + 1) % PARTS
        return MOVING

    def pose(self, poses: bytes) -> int:
        """One after the other, and then the last two in turn."""
        at = self.beat // BEATS_A_POSE
        return poses[at] if at < len(poses) else poses[at % 2 - 2]

    def shower(self, picture: int, top: int, rows: int, step: int = 1) -> None:
        """Confetti or hearts across the stage, with every other strip a little lower."""
        if self.app.is_calm:
            return
        for strip in range(SIZE // STRIP):
            if strip % step == 0 and canvas.sees(strip * STRIP, TOP, STRIP, HEIGHT):
                y = top + strip % 2 * SHOWER_HEIGHT // 2
                at = assets.where[picture]
                canvas.repeat(assets.cache, at, strip * STRIP, y, STRIP, rows * SHOWER_HEIGHT, PINK)

    def confetti(self, beat: int, step: int = 1) -> None:
        """It starts at beat 0, and has fallen by beat 48. A `step` of 3 leaves the middle free."""
        self.shower(sprite("common.shower.confetti") + beat // 2 % 2, 7 * beat - 180, 5, step)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, BOTTOM, BACKDROP)
        if canvas.narrow(0, TOP, SIZE, HEIGHT):
            for strip in range(SIZE // STRIP):
                x = strip * STRIP
                if canvas.sees(x, TOP, STRIP, HEIGHT):
                    canvas.tinted(sprite("common.stage") + strip, x, TOP, self.tint)
                    canvas.tinted(sprite("common.stage") + 4 + strip, x, TOP + STRIP, self.tint)
            self.draw_show()
            canvas.widen()
        if canvas.sees(0, 0, SIZE, TOP) or canvas.sees(0, BOTTOM, SIZE, SIZE):
            canvas.fill(0, BOTTOM, SIZE, HINTS_TOP - BOTTOM, INK)
            self.draw_around()

    def draw_show(self) -> None:
        raise NotImplementedError

    def draw_around(self) -> None:
        """The heading, the caption and the hints."""
        raise NotImplementedError
