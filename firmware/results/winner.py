"""The end of a game. The winner shows at once, and the ranking once the result is stored."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, YELLOW
from firmware.names import screen, words
from firmware.ui import loader, sounds, widgets
from firmware.ui.cast import CHEER, cast_of
from firmware.ui.page import Page
from firmware.ui.screen import ACT, IDLE, MOVING
from firmware.ui.widgets import HINTS_TOP, NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.results.podium import Podium
    from shared_rules.match import Match

SHORTEST_LOOK_MS = 1200  # the presses that hurried the last turn may not have stopped yet
FIGURE_PITCH = 56


class Winner(Page):
    def __init__(self, app: "App", match: "Match") -> None:
        super().__init__(app, match, ())
        assert app.session
        self._session = app.session
        self.cast = cast_of(app.session.seats)
        self._cheering = [self.cast[seat] for seat in self.game.winners()]
        self._name = self._cheering[0].name if self._cheering else b""
        self._heading = words("menus.well_done")
        if len(match.seats) > 1:
            is_shared = len(self._cheering) != 1
            self._heading = words("menus.shared_win") if is_shared else words("menus.wins_it")
            self._heading = self._heading if self._cheering else words("menus.well_done")
        self._podium: Podium | None = None
        self._earned: list[tuple[int, int]] = []
        self._holding_ms = SHORTEST_LOOK_MS

    def act(self) -> None:
        from firmware.results.podium import Podium  # only now, with the winner on the display
        from firmware.saves.outcome import Outcome
        from firmware.ui.entry import entry_of

        entry = entry_of(self.match.game_id)
        its_own = entry.achievements and loader.load(entry.achievements)
        self.following = entry.pages + (screen("setup.again"),)
        self.outcome = outcome = Outcome(self._session, entry, its_own, self.app.warn)
        self._earned = outcome.close()
        is_lost = all(character.is_robot for character in self._cheering)
        self.app.speaker.play(sounds.WELL_TRIED if is_lost else sounds.FANFARE)
        if outcome.solo_score == outcome.solo_best > 0:
            self._heading = words("menus.new_best")
        highlights = its_own.highlights(self.game, self._session.tally) if its_own else []
        self._podium = Podium(outcome, self.cast, entry, highlights)
        self.app.show()

    def back(self) -> None:
        self.refuse()

    def confirm(self) -> None:
        if self._holding_ms:
            return
        if self._earned:
            self.app.open("album.earned", self.match, self.following, self.cast, self._earned)
        else:
            super().confirm()

    def tick(self, ms: int) -> int:
        if not self._podium:
            return ACT
        if self._holding_ms:
            self._holding_ms = max(0, self._holding_ms - ms)
            if not self._holding_ms:
                widgets.damage_hints()
        return MOVING if self._podium.tick(ms) or self._holding_ms else IDLE

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, HINTS_TOP, BACKDROP)
        if canvas.sees(0, 0, SIZE, 2 * text.LINE + 1):
            text.write(self._heading, MIDDLE, 1, YELLOW, text.CENTRED, 1, self._name)
        if self._podium:
            self._podium.draw()
        else:
            x = MIDDLE - 32 - (len(self._cheering) - 1) * FIGURE_PITCH // 2
            for character in self._cheering:
                canvas.zoomed(character.figure + CHEER, x, 74, 2)
                x += FIGURE_PITCH
        widgets.hints(NO_HINT, NO_HINT if self._holding_ms else words("ui.next"), NO_HINT)


SCREEN = Winner
