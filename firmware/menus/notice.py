"""Tells the family about a file that could not be read or written, or a flat battery."""

from firmware.graphics import canvas
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP
from firmware.names import words
from firmware.ui import icons, widgets
from firmware.ui.screen import Screen
from firmware.ui.widgets import NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App


class Notice(Screen):
    def __init__(self, app: "App", sentence: int) -> None:
        super().__init__(app)
        self.sentence = sentence

    def confirm(self) -> None:
        self.back()

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        widgets.card(self.sentence, icons.WARNING, 74)
        widgets.hints(NO_HINT, words("ui.ok"), NO_HINT)


SCREEN = Notice
