"""A closer look at one place of an album. The directions leaf through the others."""

from firmware.album.portrait import Portrait
from firmware.drivers.buttons import BACK, CONFIRM
from firmware.graphics import text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import SILVER
from firmware.names import sprite, words
from firmware.ui import sounds, widgets
from firmware.ui.cast import CALM, WAVE
from firmware.ui.screen import IDLE, Screen, step_of
from firmware.ui.stage import FLOOR, stand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.people import Person

GREETING = bytes((WAVE, CALM))


class Closer(Portrait):
    def __init__(self, app: "App", person: "Person", sheet: Screen) -> None:
        super().__init__(app)
        self._person = person
        self._sheet = sheet

    def on_show(self) -> None:
        self.present(self._sheet.cursor)
        self._is_earned = self.number in self._person.monsters
        self._is_waiting = self.number in self._person.waiting
        if not self._is_earned:
            self.monster.name = words("album.secret")
            self.monster.line = (
                words("album.waiting") if self._is_waiting else words("album.missing")
            )

    def press(self, action: int) -> None:
        if action in (CONFIRM, BACK):
            self.back()
        else:
            self.app.speaker.play(sounds.MOVE)
            self._sheet.cursor = (self._sheet.cursor + step_of(action)) % len(self._sheet.spots)
            self.app.show()

    def tick(self, ms: int) -> int:
        return super().tick(ms) if self._is_earned or self._is_waiting else IDLE

    def draw_show(self) -> None:
        if self.monster.figure:
            stand(self.monster.figure + self.pose(GREETING), 36, FLOOR, 32, 40)
        if self._is_earned:
            super().draw_show()
        elif self._is_waiting:
            self.draw_parcel()
        else:
            stand(sprite("common.missing"), MIDDLE, FLOOR, 72, 72)
            text.plain(b"?", MIDDLE, FLOOR - 50, SILVER, text.CENTRED, 1)

    def draw_hints(self) -> None:
        widgets.hints(words("ui.choose"), widgets.NO_HINT, words("ui.back"))


SCREEN = Closer
