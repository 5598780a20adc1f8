"""A closer look at one place of an album. The directions leaf through the others."""

from firmware.album.monsters import MONSTERS
from firmware.album.portrait import Portrait
from firmware.drivers.buttons import BACK, CONFIRM, LEFT, PREVIOUS, UP
from firmware.names import screen, words
from firmware.ui import sounds, widgets
from firmware.ui.screen import Screen
from firmware.ui.widgets import NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.people import Person


class Closer(Screen):
    def __init__(self, app: "App", person: "Person", number: int) -> None:
        super().__init__(app)
        self._person = person
        self._turn_to(number)

    def _turn_to(self, number: int) -> None:
        self.number = number
        self._portrait = Portrait(number, number in self._person.monsters)

    def press(self, action: int) -> None:
        if action in (CONFIRM, BACK):
            self.app.speaker.play(sounds.BACK)
            self.app.open(screen("album.sheet"), self._person, self.number)
        else:
            self.app.speaker.play(sounds.MOVE)
            step = -1 if action in (PREVIOUS, UP, LEFT) else 1
            self._turn_to((self.number + step) % len(MONSTERS))
            self.app.show(self)

    def draw(self) -> None:
        self._portrait.draw()
        widgets.hints(words("ui.choose"), NO_HINT, words("ui.back"))


SCREEN = Closer
