"""After the ranking: each monster that the game has earned, between those who earned it."""

from firmware.album.portrait import PICTURE_TOP, Portrait
from firmware.drivers.buttons import BACK, CONFIRM
from firmware.graphics import canvas
from firmware.menus import parts
from firmware.menus.page import pages
from firmware.names import words
from firmware.ui import sounds, widgets
from firmware.ui.guard import QUIET_MS
from firmware.ui.screen import IDLE, MOVING, Screen
from firmware.ui.widgets import NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.ui.cast import Sitter
    from shared_rules.match import Match

FIGURES_X = (44, 164, 6, 202)


class Earned(Screen):
    def __init__(
        self, app: "App", match: "Match", cast: "list[Sitter]", earned: list[tuple[int, int]]
    ) -> None:
        """`earned` holds a seat and a monster for each."""
        super().__init__(app)
        self._match = match
        self._cast = cast
        self._earned = earned
        self._waiting = sorted({monster for _, monster in earned})
        self._show_next()

    def _show_next(self) -> None:
        self.monster = self._waiting.pop(0)
        self._portrait = Portrait(self.monster, True)
        self._earners = [self._cast[seat] for seat, one in self._earned if one == self.monster]
        self._shown_ms = 0

    def press(self, action: int) -> None:
        if action not in (CONFIRM, BACK) or self._shown_ms < QUIET_MS:
            return
        if self._waiting:
            self._show_next()
            self.app.show(self)
        else:
            self.app.open(pages(self._match)[1], self._match, 1)

    def tick(self, ms: int) -> int:
        if self._shown_ms >= QUIET_MS:
            return IDLE
        if not self._shown_ms:
            self.app.speaker.play(sounds.PRIZE)
        self._shown_ms += max(ms, 1)
        return MOVING

    def draw(self) -> None:
        self._portrait.draw()
        parts.heading(words("album.new_monster"))
        for number in range(len(self._earners)):
            figure = self._earners[number].cheering_figure
            canvas.zoomed(figure, FIGURES_X[number], PICTURE_TOP + 34, 1)
        widgets.hints(NO_HINT, words("ui.next"), NO_HINT)


SCREEN = Earned
