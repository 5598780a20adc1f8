"""A closer look at one place of an album. The directions leaf through the others."""

from firmware.album.portrait import Portrait
from firmware.drivers.buttons import BACK, CONFIRM
from firmware.names import words
from firmware.ui import sounds, widgets
from firmware.ui.screen import Screen, step_of
from firmware.ui.widgets import NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.people import Person


class Closer(Screen):
    def __init__(self, app: "App", person: "Person", sheet: Screen) -> None:
        super().__init__(app)
        self._person = person
        self._sheet = sheet

    def on_show(self) -> None:
        self._portrait = Portrait(self._sheet.cursor, self._sheet.cursor in self._person.monsters)

    def press(self, action: int) -> None:
        if action in (CONFIRM, BACK):
            self.back()
        else:
            self.app.speaker.play(sounds.MOVE)
            self._sheet.cursor = (self._sheet.cursor + step_of(action)) % len(self._sheet.spots)
            self.app.show()

    def draw(self) -> None:
        self._portrait.draw()
        widgets.hints(words("ui.choose"), NO_HINT, words("ui.back"))


SCREEN = Closer
