"""Tells the family about a file that could not be read or written."""

from firmware.drivers.buttons import BACK, CONFIRM
from firmware.graphics import canvas
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP
from firmware.names import words
from firmware.saves import storage
from firmware.ui import icons, widgets
from firmware.ui.screen import Screen
from firmware.ui.widgets import NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App


class Notice(Screen):
    def __init__(self, app: "App", following: Screen) -> None:
        super().__init__(app)
        self._following = following
        self.notices = sorted(set(storage.notices))
        storage.notices.clear()

    def press(self, action: int) -> None:
        if action in (CONFIRM, BACK):
            self.notices.pop(0)
            self.app.show(self if self.notices else self._following)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, BACKDROP)
        widgets.card(self.notices[0], icons.WARNING, 74)
        widgets.hints(NO_HINT, words("ui.ok"), NO_HINT)


SCREEN = Notice
