"""GumGum's play screen: the whole game happens on one picture of the machine.

`choices` offers a person each decision there, and `story` tells each move's events.
"""

from firmware.graphics import canvas
from firmware.gumgum import conveyor, lessons, pictures, plan, recap, story
from firmware.gumgum.choices import Choices
from firmware.gumgum.plan import PANELS_HEIGHT
from firmware.gumgum.stage import NO_WORDS, Stage
from firmware.names import palette, screen, sprite, words
from firmware.ui import loader
from firmware.ui.play import BANNER_HEIGHT, PlayScreen
from firmware.ui.screen import NOTHING
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board as View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.gumgum.stage import Story
    from firmware.ui.menu import Row
    from firmware.ui.tutor import Card
    from shared_rules.game import Event
    from shared_rules.match import Match

BEAT_MS = 220  # of the parts that keep moving
BEATS_A_BLINK = 2
CALLING_MS = 1200  # then the banner gives the slider back, and the bar goes on calling
ROBOT_POINTING_MS = 500

NOTABLE = (at.SLID, at.TOOK, at.STIRRED, at.LIFTED, at.SCORED)


class GumGumPlay(PlayScreen):
    palette = palette("gumgum")
    lessons = lessons.CARDS
    guided_moves = bytes((4, 1, 1, 1, 0, 1, 1, 0, 1, 0, 1, 1, 4, 1))
    banner_top = PANELS_HEIGHT

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        super().__init__(app, match, untaught)
        self.stage = Stage(self.game, self.cast, self.timeline, app.speaker)
        self.choices = Choices(self.stage)
        self.face = loader.load("gumgum." + self.game.options["spinner"])
        self._beat_ms = self._beats = self._calling_ms = 0
        self._take_position()
        if self.stage.board.is_covered and self.game.opening():
            self.tell(self._opening())

    def pause_rows(self) -> "list[Row]":
        """Only at a choice: in mid-move it would hold a secret still for as long as one liked."""
        row = sprite("gumgum.icon_pipes"), words("gumgum.follow_pipes"), screen("gumgum.tracer")
        return [row] if self.is_choosing() else []

    def _take_position(self) -> None:
        """A saved game may have stopped in the middle of a turn."""
        stage, view = self.stage, self.stage.view
        if view.phase == at.TAKE_OR_SKIP:
            stage.board.light(view.pipe)
            stage.board.show_switches(view.pipe)
            stage.stand_before(view.step)
        elif view.phase == at.CROSS:
            stage.set_down(self.seat, stage.plan.beside(at.CROSS_SWITCH))
        elif view.phase == at.PICK_COLOUR:
            is_green = view.kettles[view.covers[0]] == view.quality_check
            kettle = at.GREEN_KETTLE if is_green else at.BLUE_KETTLE
            stage.set_down(self.seat, stage.plan.beside(kettle))

    def _opening(self) -> "Story":
        stage = self.stage
        stage.set_down(self.seat, stage.plan.part(at.SPINNER))  # clear of the caption
        yield from conveyor.filled(stage, self.game.opening())
        stage.set_down(self.seat, plan.START)

    def applies(self, lesson: int) -> bool:
        return lessons.applies(lesson, self.game.options)

    def begin_choice(self) -> None:
        stage = self.stage
        stage.view.packed[:] = self.game.view()
        stage.show_goal()

    def offer(self) -> None:
        self._call(CALLING_MS)
        self.choices.offer(self.game.legal_moves())
        self.spots = self.choices.spots

    def show_marks(self) -> None:
        self.stage.mark(self.game.view_for(self.seat))

    def offer_again(self) -> None:
        self.choices.offer(self.game.legal_moves())
        self.stage.say(NO_WORDS)
        self.moved()

    def beside(self, cursor: int, action: int) -> int:
        return self.choices.beside(cursor, action)

    def moved(self) -> None:
        if self.cursor != NOTHING:
            self.choices.aim(self.cursor)

    def propose(self, move: int) -> None:
        """On the slider and on a pipe, the move itself shows what was chosen."""
        if self.stage.view.phase not in (at.SLIDE, at.TAKE_OR_SKIP):
            self.point_at(move)
            self.wait(ROBOT_POINTING_MS)
        self.commit(move)

    def point_at(self, move: int) -> None:
        self.choices.offer(self.game.legal_moves())
        self.choices.aim([spot.moves[:1] for spot in self.choices.spots].index([move]))

    def script(self, events: "list[Event]") -> "Story":
        stage = self.stage
        yield from stage.sweep()
        if stage.view.phase in (at.TAKE_OR_SKIP, at.CROSS):
            stage.say(NO_WORDS)
            yield from stage.flush()
        yield from story.tell(self, events)
        view = View(self.game.view())
        is_asked = not self._planned and not self.cast[self.seat].is_robot
        if is_asked and view.phase == at.TAKE_OR_SKIP:
            yield from stage.roll_before(view.step)

    def is_notable(self, event: "Event") -> bool:
        kind, first, second, third = event
        if kind == at.FILLED:
            return first >= at.SLOTS
        if kind in (at.VENTED, at.HANDED):
            return second != 0  # a symbol lay there, or a gum was given
        if kind == at.INSPECTED:
            return third != 0
        return kind in NOTABLE or (kind == at.CONVEYED and first != at.EMPTY)

    def recap(self, missed: "list[tuple[int, Event]]") -> "Story":
        yield from recap.tell(self, missed)

    def ponder(self, ms: int) -> None:
        self._beat(ms)

    def idle(self, ms: int) -> None:
        if self._beat(ms) and self._beats % BEATS_A_BLINK == 0 and self.cursor != NOTHING:
            self.choices.blink(self._beats == 0)
        if self._calling_ms:
            self._call(max(0, self._calling_ms - ms))

    def _call(self, ms: int) -> None:
        """Let the banner cover the slider for so much longer."""
        ms = ms if self.has_banner else 0
        if bool(ms) != bool(self._calling_ms):
            canvas.damage(0, self.banner_top, canvas.SIZE, BANNER_HEIGHT)
        self._calling_ms = ms

    def _beat(self, ms: int) -> bool:
        self._beat_ms += ms
        if self._beat_ms < BEAT_MS:
            return False
        self._beat_ms = 0
        self._beats = (self._beats + 1) % (2 * BEATS_A_BLINK)
        self.stage.board.stir()
        return True

    def explain(self) -> "Card":
        stage = self.stage
        phase = stage.view.phase
        if not self.is_choosing():
            return self.card(lessons.GOAL)
        if self.cursor == NOTHING:
            return self.card(lessons.OF_PHASE[phase])
        lesson, spot = lessons.OF_PHASE[phase], self.choices.spots[self.cursor]
        if phase == at.TAKE_OR_SKIP and spot.moves[-1] == at.SKIP:
            lesson = lessons.of_part(stage.plan.end(stage.board.lit), self.game.options)
        elif phase == at.TAKE_OR_SKIP and spot.picture == pictures.gum(at.LID, pictures.LARGE):
            lesson = lessons.LID
        sentence, example = self.card(lesson)
        return sentence, spot.picture if phase == at.TAKE_OR_SKIP else example

    def paint(self) -> None:
        self.stage.scene.paint()

    def draw_banner(self) -> None:
        if self._calling_ms:
            super().draw_banner()


SCREEN = GumGumPlay
