"""The end of a game. The winner shows at once, and the ranking once the books are closed."""

from firmware.drivers.buttons import CONFIRM
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, YELLOW
from firmware.loading import load
from firmware.menus.page import Page
from firmware.names import screen, words
from firmware.saves import slots
from firmware.ui import sounds, widgets
from firmware.ui.guard import QUIET_MS
from firmware.ui.screen import ACT, IDLE, MOVING
from firmware.ui.widgets import HINTS_TOP, NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.menus.podium import Podium
    from shared_rules.match import Match

SHORTEST_LOOK_MS = 1200
FIGURE_PITCH = 56


class Winner(Page):
    def __init__(self, app: "App", match: "Match", number: int = 0) -> None:
        super().__init__(app, match, number)
        assert app.sitting
        self._sitting = app.sitting
        self.winners = self.game.winners()
        self._cheering = [widgets.seated[seat] for seat in self.winners]
        self._name = self._cheering[0].name if self._cheering else b""
        self._heading = words("menus.well_done")
        if len(match.seats) > 1:
            is_shared = len(self.winners) != 1
            self._heading = words("menus.shared_win") if is_shared else words("menus.wins_it")
        self._podium: Podium | None = None
        self._earned: list[tuple[int, int]] = []
        self._deaf_ms = SHORTEST_LOOK_MS
        if not slots.exists(self._sitting.slot):  # someone has leafed back, and need not wait
            self.act()

    def act(self) -> None:
        from firmware.menus.outcome import Outcome  # only now, with the winner on the display
        from firmware.menus.podium import Podium

        self.outcome = outcome = Outcome(self._sitting)
        is_new = not outcome.is_closed()
        if is_new:
            self._earned = outcome.close()
            if self._earned:  # slow to load, and the picture stands still anyway
                load(screen("album.earned"))
            is_lost = all(sitter.is_robot for sitter in self._cheering)
            self.app.speaker.play(sounds.WELL_TRIED if is_lost else sounds.FANFARE)
        else:
            self._deaf_ms = 0
        if outcome.is_solo and outcome.solo_score == outcome.solo_best:
            self._heading = words("menus.new_best")
        self._podium = Podium(outcome, is_new)
        if self.app.screen is self:
            self.app.show(self)

    def press(self, action: int) -> None:
        if self._deaf_ms:  # the presses that hurried the last turn have not stopped yet
            self._deaf_ms = max(self._deaf_ms, QUIET_MS)
        elif action == CONFIRM and self._earned:
            self.app.open(screen("album.earned"), self.match, self.outcome.cast, self._earned)
        else:
            super().press(action)

    def tick(self, ms: int) -> int:
        if not self._podium:
            return ACT
        if self._deaf_ms:
            self._deaf_ms = max(0, self._deaf_ms - ms)
            if not self._deaf_ms:
                widgets.damage_hints()
        return MOVING if self._podium.tick(ms) or self._deaf_ms else IDLE

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, HINTS_TOP, BACKDROP)
        if canvas.sees(0, 0, SIZE, 2 * text.LINE + 1):
            text.write(self._heading, MIDDLE, 1, YELLOW, text.CENTRED, 1, self._name)
        if self._podium:
            self._podium.draw()
        else:
            x = MIDDLE - 32 - (len(self._cheering) - 1) * FIGURE_PITCH // 2
            for sitter in self._cheering:
                canvas.zoomed(sitter.cheering_figure, x, 74, 2)
                x += FIGURE_PITCH
        widgets.hints(NO_HINT, NO_HINT if self._deaf_ms else words("ui.next"), NO_HINT)


SCREEN = Winner
