"""GumGum's play screen: the whole game happens on one picture of the machine.

`choices` offers a person each decision there, and `story` tells each move's events.
"""

from firmware import loading
from firmware.drivers.buttons import CONFIRM
from firmware.graphics import canvas, text
from firmware.graphics.colours import INK, WHITE
from firmware.gumgum import conveyor, lessons, pictures, plan, recap, story
from firmware.gumgum.choices import Choices
from firmware.gumgum.plan import PANELS_HEIGHT
from firmware.gumgum.stage import NO_WORDS, Stage
from firmware.names import palette, screen, sprite, words
from firmware.ui import sounds, widgets
from firmware.ui.play import PlayScreen
from firmware.ui.widgets import BANNER_HEIGHT, HINTS_TOP
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board as View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.gumgum.coach import Coach
    from firmware.gumgum.stage import Story
    from shared_rules.game import Event
    from shared_rules.match import Match

BEAT_MS = 220  # of the parts that keep moving
BEATS_A_BLINK = 2
CALLING_MS = 1200  # then the banner gives the slider back, and the bar goes on calling
CALL_X = 80
ROBOT_POINTING_MS = 500

NOTABLE = (at.SLID, at.TOOK, at.STIRRED, at.LIFTED, at.SCORED)


class GumGumPlay(PlayScreen):
    palette = palette("gumgum")
    lessons = lessons.CARDS
    banner_top = PANELS_HEIGHT

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        super().__init__(app, match, untaught)
        self.stage = Stage(self.game, self.cast, self.timeline, app.speaker)
        self.choices = Choices(self.stage)
        self.face = loading.load("gumgum." + self.game.options["spinner"])
        self.coach: Coach | None = None
        if self.sitting.is_tutorial and untaught:
            from firmware.gumgum import coach  # other games need not hold its code

            self.coach = coach.Coach(self.stage, match, self.guide)
        self._planned: list[int] = []  # the rest of the moves of the spot that was chosen
        self._beat_ms = self._beats = self._calling_ms = 0
        self._take_position()
        if self.stage.board.is_covered and self.game.opening():
            self.tell(self._opening())

    @property
    def extras(self) -> "tuple[tuple[int, int, str], ...]":  # type: ignore[override]
        """Only at a choice: in mid-move it would hold a secret still for as long as one liked."""
        row = sprite("gumgum.icon_pipes"), words("gumgum.follow_pipes"), screen("gumgum.tracer")
        return (row,) if self.is_choosing() else ()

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

    def on_show(self) -> None:
        super().on_show()
        if self.coach and self.is_choosing():  # the pause menu may have sent it away
            self.aim(self.choices.chosen)

    def applies(self, lesson: int) -> bool:
        return lessons.applies(lesson, self.game.options)

    def begin_choice(self) -> None:
        stage = self.stage
        stage.view.packed[:] = self.game.view()
        stage.show_goal()
        if self._planned:
            self.commit(self._planned.pop(0))
        elif not self.cast[self.seat].is_robot:
            self._call(CALLING_MS)
            stage.mark(self.game.view_for(self.seat))
            self.choices.offer(self.game.legal_moves())
            self.choices.aim(self.choices.chosen)
            if self.coach:
                self.tell(self._advice(self.coach))

    def _advice(self, coach: "Coach") -> "Story":
        """Too much for the frame that brings the cursor."""
        coach.advise(self.choices.spots)
        yield from self.stage.flush()

    def offer_again(self) -> None:
        chosen = self.choices.chosen
        self.choices.offer(self.game.legal_moves())
        self.aim(chosen)

    def aim(self, chosen: int) -> None:
        self.choices.aim(chosen)
        if self.coach:
            self.coach.advise(self.choices.spots)
        widgets.damage_hints()

    def choose(self, action: int) -> None:
        spot = self.choices.spots[self.choices.chosen]
        if action != CONFIRM:
            self.app.speaker.play(sounds.MOVE)
            self.aim(self.choices.beside(action))
        elif (self.coach and not self.coach.allows(spot)) or not spot.moves:
            self.app.speaker.play(sounds.REFUSE)
        else:
            self._planned = spot.moves[1:]
            self.commit(spot.moves[0])

    def propose(self, move: int) -> None:
        """On the slider and on a pipe, the move itself shows what was chosen."""
        if self.coach:
            move = self.coach.in_place_of(move)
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
        self.offer_again()

    def ponder(self, ms: int) -> None:
        self._beat(ms)

    def idle(self, ms: int) -> None:
        if self._beat(ms) and self._beats % BEATS_A_BLINK == 0:
            self.choices.blink(self._beats == 0)
            if self.coach:
                self.coach.wave(self._beats == 0)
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

    def explain(self) -> tuple[int, int]:
        stage = self.stage
        phase = stage.view.phase
        if not self.is_choosing():
            return self.card(lessons.GOAL)
        lesson, spot = lessons.OF_PHASE[phase], self.choices.spots[self.choices.chosen]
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

    def hint(self) -> None:
        spot = self.choices.spots[self.choices.chosen]
        back = words("gumgum.recap") if self.has_banner and self.can_recap() else words("ui.pause")
        widgets.hints(words("ui.choose"), spot.verb if spot.moves else widgets.NO_HINT, back)
        if not spot.moves:  # there is room to go on calling the player
            sitter = self.cast[self.seat]
            canvas.fill(CALL_X, HINTS_TOP, 82, text.LINE, sitter.colour)
            canvas.fill(CALL_X + 1, HINTS_TOP + 1, 14, text.LINE - 2, WHITE)
            canvas.fill(CALL_X + 15, HINTS_TOP + 1, 66, text.LINE - 2, INK)
            canvas.draw(sitter.small_figure, CALL_X + 2, HINTS_TOP + 3)
            text.plain(sitter.name, CALL_X + 48, HINTS_TOP, WHITE, text.CENTRED)


SCREEN = GumGumPlay
