"""The end of a game: a celebration or some comfort, and then the rivals' ranking.

The figures show at once. The result is stored between their first beats, a step at a time, and
the lights and the tune wait for that, since a write would hold a note.
"""

from firmware.graphics import text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import PURPLE, TEAL, YELLOW
from firmware.names import screen, sprite, words
from firmware.ui import loader, sounds, widgets
from firmware.ui.cast import CALM, CHEER, GASP, GLOAT, SULK, WAVE, cast_of
from firmware.ui.screen import ACT, IDLE
from firmware.ui.stage import FLOOR, READY_BEAT, Stage, stand
from firmware.ui.widgets import NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.app import App
    from firmware.results.podium import Podium
    from firmware.results.verdict import Verdict
    from shared_rules.match import Match

WINNING = bytes((CHEER, GASP, CHEER, CALM, CHEER, WAVE, CHEER, GLOAT, GLOAT, GLOAT, CHEER, WAVE))
CHEERED_UP = bytes((SULK, SULK, SULK, GASP, GASP, CALM, CHEER, CALM, WAVE, CALM))
COMFORTING = bytes((WAVE, CALM))
PITCH = 54
CROWN_LANDS = 6  # on this beat
HOP = b"\0\6\10\6"  # the height, on each beat of a cheer


class Winner(Stage):
    def __init__(self, app: "App", match: "Match") -> None:
        super().__init__(app)
        assert app.session
        self._session = app.session
        self.match = match
        self.cast = cast_of(app.session.seats)
        self._winners = [self.cast[seat] for seat in match.game.winners()]
        people = [character for character in self.cast if not character.is_robot]
        self.is_won = any(one in self._winners for one in people or self.cast)
        self._heading = words("menus.wins_it")
        if len(self.cast) == 1:
            self.is_won = match.game.score() > 0
            self._heading = words("menus.well_done") if self.is_won else words("menus.good_try")
        elif match.game.options.get("solo"):
            self._heading = words("menus.hooray") if self.is_won else words("menus.good_try")
        elif len(self._winners) != 1:
            self._heading = words("menus.shared_win")
        on_stage = self._winners + ([] if self.is_won else people)
        self._on_stage = [one for one in self.cast if one in on_stage or not self._winners]
        self.verdict: Verdict | None = None
        self.podium: Podium | None = None  # once it shows
        self._ranking: Podium | None = None  # until then
        self._steps = self._prepare()

    def _prepare(self) -> "Iterator[None]":
        """No step stops the picture for as long as 100 ms."""
        for name in ("ui.entry", self.match.game_id + ".entry", "saves.people", "saves.outcome"):
            module = loader.load(name)
            yield
        entry = loader.load(self.match.game_id + ".entry").ENTRY
        its_own = entry.achievements and loader.load(entry.achievements)
        self.following = entry.pages + (screen("setup.again"),)
        self.outcome = outcome = module.Outcome(self._session, entry, its_own, self.app.warn)
        yield
        yield from outcome.store()
        if not (outcome.is_solo or outcome.is_together):
            yield
            measures = its_own.highlights(self.match.game, self._session.tally) if its_own else []
            self._ranking = loader.load("results.podium").Podium(self, measures)
        yield
        self.verdict = loader.load("results.verdict").Verdict(self, entry)
        if outcome.solo_score == outcome.solo_best > 0:
            self._heading = words("menus.new_best")
        self.tint = PURPLE if self.is_won else TEAL
        self.app.speaker.play(sounds.FANFARE if self.is_won else sounds.WELL_TRIED)
        self.beat = 0
        self.app.show()

    def tick(self, ms: int) -> int:
        activity = super().tick(ms)
        is_due = self._ranking if activity == IDLE else not self.verdict and not self.part
        return ACT if is_due else activity

    def act(self) -> None:
        if self.verdict:
            self.podium, self._ranking, self.beat = self._ranking, None, 0
            self.app.show()
        else:
            next(self._steps, None)

    def back(self) -> None:
        self.refuse()

    def confirm(self) -> None:
        if self.beat < READY_BEAT or not self.verdict:
            return
        self.app.speaker.play(sounds.MOVE)
        if self._ranking:
            self.act()
        elif self.outcome.earned:
            self.app.open("album.earned", self)
        else:
            self.app.open(self.following[0], self.match, self.following[1:])

    def draw_show(self) -> None:
        if self.podium:
            self.podium.draw_show()
            return
        if self.verdict:
            self.verdict.draw_show(len(self._on_stage))
        scale = 4 if len(self._on_stage) == 1 else 3
        x = MIDDLE - (len(self._on_stage) - 1) * PITCH // 2
        for character in self._on_stage:
            poses = WINNING if self.is_won else COMFORTING if character.is_robot else CHEERED_UP
            pose = self.pose(poses) if self.verdict or self.is_won else poses[0]
            self.draw_figure(character.figure, pose, x, FLOOR, scale, self.is_won)
            x += PITCH
        if self.verdict and self.is_won:
            self.confetti(self.beat)

    def draw_figure(self, figure: int, pose: int, x: int, y: int, scale: int, won: bool) -> None:
        y -= HOP[self.beat % len(HOP)] * scale // 4 if pose == CHEER else 0
        stand(figure + pose, x, y, 16 * scale, 20 * scale)
        if won and self.verdict and self.verdict.has_crown:
            y -= 16 * scale + 10 * max(0, CROWN_LANDS - self.beat)
            stand(sprite("common.crown"), x, y, 10 * scale, 7 * scale)

    def draw_around(self) -> None:
        name = self._winners[0].name if self._winners else b""
        text.write(self._heading, MIDDLE, 1, YELLOW, text.CENTRED, 1, name)
        if self.podium:
            self.podium.draw_caption()
        elif self.verdict:
            self.verdict.draw_caption(name)
        is_ready = self.verdict and self.beat >= READY_BEAT
        widgets.hints(NO_HINT, words("ui.next") if is_ready else NO_HINT, NO_HINT)


SCREEN = Winner
