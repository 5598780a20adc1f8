"""The end of a game: a party or some comfort, and then the rivals' ranking.

The stage shows at once. Code is loaded and the result is stored between its first frames, a step
at a time. The lights and the tune wait for that, since a write would hold a note.
"""

import gc

from firmware.names import screen, words
from firmware.ui import loader, sounds, widgets
from firmware.ui.screen import ACT, IDLE, MOVING
from firmware.ui.stage import READY_BEAT, Stage
from firmware.ui.widgets import NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.app import App
    from firmware.results.party import Party
    from firmware.results.podium import Podium
    from shared_rules.match import Match


class Winner(Stage):
    def __init__(self, app: "App", match: "Match") -> None:
        super().__init__(app)
        self.match, self.game = match, match.game
        self.shows: list[Party | Podium] = []  # the one on the stage, and any that is to come
        self.is_stored = False
        self._steps = self._prepare()

    def _prepare(self) -> "Iterator[None]":
        """Each step is to stop the picture for less than 100 ms."""
        session = self.app.session
        assert session
        self.party = loader.load("results.party").Party(self, session)
        self.shows.append(self.party)
        yield
        entry = loader.load("ui.entry").entry_of(self.match.game_id)
        self.following = entry.pages + (screen("setup.again"),)
        for name in entry.preload + ("ui.menu", "saves.people", "saves.outcome"):
            yield
            module = loader.load(name)
        gc.collect()  # or it would happen within the next step, which is long
        yield
        its_own = entry.achievements and loader.load(entry.achievements)
        self.outcome = outcome = module.Outcome(session, entry, its_own, self.app.warn)
        yield
        yield from outcome.store()
        yield
        if not (outcome.is_solo or outcome.is_together):
            measures = its_own.highlights(self.game, session.tally) if its_own else []
            self.shows.append(loader.load("results.podium").Podium(self, measures))
        self.party.begin(entry)
        self.is_stored, self.beat = True, 0
        self.app.show()

    def tick(self, ms: int) -> int:
        activity = super().tick(ms)
        if self.is_stored:
            return ACT if activity == IDLE and len(self.shows) > 1 else activity
        return MOVING if self.part in (1, 3) else ACT

    def act(self) -> None:
        if self.is_stored:
            self.shows.pop(0)
            self.beat = 0
            self.app.show()
        else:
            next(self._steps, None)

    def back(self) -> None:
        self.refuse()

    def confirm(self) -> None:
        if self.beat < READY_BEAT or not self.is_stored:
            return
        self.app.speaker.play(sounds.MOVE)
        if len(self.shows) > 1:
            self.act()
        elif self.outcome.earned:
            self.app.open("album.earned", self)
        else:
            self.app.open(self.following[0], self.match, self.following[1:])

    def draw_show(self) -> None:
        if self.shows:
            self.shows[0].draw_show()

    def draw_around(self) -> None:
        if self.is_stored:
            self.party.draw_heading()
            self.shows[0].draw_caption()
        is_ready = self.is_stored and self.beat >= READY_BEAT
        widgets.hints(NO_HINT, words("ui.next") if is_ready else NO_HINT, NO_HINT)


SCREEN = Winner
