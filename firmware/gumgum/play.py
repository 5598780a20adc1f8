"""GumGum's play screen: the whole game happens on one picture of the machine.

`choices` offers a person each decision there, and `story` tells each move's events.
"""

from firmware.drivers.buttons import BACK, DOWN, LEFT, RIGHT, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, ORANGE, SILVER, WHITE, YELLOW
from firmware.gumgum import choices, lessons, pictures, plan, story
from firmware.gumgum.cursor import draw_frames, steer, towards
from firmware.gumgum.stage import NO_WORDS, Stage
from firmware.names import palette, screen, sprite, words
from firmware.ui import icons, loader, widgets
from firmware.ui.cast import GLOAT, PONDER
from firmware.ui.play import PlayScreen
from firmware.ui.screen import NOTHING, step_of
from firmware.ui.widgets import HINTS_TOP
from shared_rules.game import NOBODY
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from firmware.app import App
    from firmware.gumgum.stage import Story
    from firmware.ui.menu import Row
    from firmware.ui.screen import Spot
    from firmware.ui.tutor import Card
    from shared_rules.game import Event
    from shared_rules.match import Match

BEAT_MS = 220  # of the parts that keep moving; the cursor blinks every other
BEATS = 36  # then both repeat
BANNER_RIGHT = 180


class GumGumPlay(PlayScreen):
    palette = palette("gumgum")
    lessons = lessons.SENTENCES  # type: ignore[assignment]
    tutorial_moves = bytes((4, 1, 1, 1, 0, 1, 1, 0, 1, 0, 1, 1, 4, 1))
    banner_top = HINTS_TOP  # where it covers nothing that a choice needs

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        super().__init__(app, match, untaught)
        self.stage = stage = Stage(self)
        self._marks = self.game.marks and loader.load("gumgum.marks")
        self._framed: Sequence[Spot] = ()  # the spots, for as long as they show
        self._ms = self._refusals = 0
        if stage.view.closer != NOBODY:
            self.palette = palette("last_round")
        opening = self.game.opening() and loader.briefly(loader.load, "gumgum.news").opening(stage)
        self.tell(stage.run(self._then_prepare(opening)))

    def _then_prepare(self, story: "Iterable[int]") -> "Story":
        """Take the last choice off the stage, tell a story, and set the stage for the next."""
        while self._framed:
            *self._framed, spot = self._framed
            canvas.damage(*spot.box)
            yield 0
        if self.stage.view.phase in (at.TAKE_OR_SKIP, at.CROSS):
            self.stage.say(NO_WORDS)
        yield from story
        yield from choices.prepare(self.stage)

    def script(self, events: "list[Event]") -> "Iterator[None]":
        return self.stage.run(self._then_prepare(story.tell(self.stage, events)))

    def is_notable(self, event: "Event") -> bool:
        kind = event[0]
        if kind == at.FILLED:
            _, place, _, _ = event
            return place >= at.SLOTS
        if kind == at.HANDED:
            _, _, colour, _ = event
            return colour != at.EMPTY
        if kind in (at.SCORED, at.INSPECTED):
            _, _, _, points = event
            return points > 0
        return kind in (at.SLID, at.TOOK, at.STIRRED, at.LIFTED, at.VENTED, at.CONVEYED)

    def recap(self, missed: "list[tuple[int, Event]]") -> "Iterator[None]":
        recap = loader.briefly(loader.load, "gumgum.recap")
        return self.stage.run(self._then_prepare(recap.tell(self.stage, missed)))

    def begin_choice(self) -> None:
        """The story before it has set the stage."""

    def point_at(self, move: int) -> None:
        """The move shows itself. A robot shows whether it is sure of it."""
        if robot := self.match.computers.get(self.seat):
            self.stage.pose(self.seat, GLOAT if robot.is_sure() else PONDER)

    def commit(self, move: int) -> None:
        if self.cursor != NOTHING:
            canvas.damage(*self.spots[self.cursor].box)
        super().commit(move)

    def propose(self, move: int) -> None:
        self.point_at(move)
        self.commit(move)

    def offer(self) -> None:
        self._refusals = 0
        self.spots = self._framed = choices.offer(self.stage)
        for spot in self.spots:
            canvas.damage(*spot.box)
        if self.hand and UP in self.hand.actions:  # of the pushes that work, it shows this first
            self.hand.actions = towards(self.spots[0], self.stage.here), LEFT, RIGHT, UP, DOWN

    def show_marks(self) -> None:
        if self._marks:
            self._marks.put_up(self.stage)

    def beside(self, cursor: int, action: int) -> int:
        view, start = self.stage.view, self.stage.here
        if cursor == NOTHING and view.phase == at.TAKE_OR_SKIP:
            return 0  # the nearest gum, whichever way the pipe runs
        if cursor == NOTHING and view.phase == at.SLIDE:
            return (view.slider - (step_of(action) < 0)) % len(self.spots)
        if view.phase == at.PICK_COLOUR:  # between the two
            x, y, width, height = self.spots[0].box
            start = x + width, y + height // 2
        elif view.phase == at.CROSS:
            start = self.stage.machine.part(at.CROSS_SWITCH)
        return steer(self.spots, cursor, action, start)

    def moved(self) -> None:
        stage, picture = self.stage, self.spots[self.cursor].picture
        if pictures.SYMBOL <= picture <= pictures.SYMBOL + at.SPINNER:
            stage.say(choices.ON_TO[picture - pictures.SYMBOL], picture)
        elif stage.view.phase == at.TAKE_OR_SKIP:
            is_lid = picture == pictures.GUM + at.LID
            caption = words("gumgum.take_lid") if is_lid else words("gumgum.take_gum")
            stage.say(caption, picture, self.game.meter[len(stage.view.stack(self.seat))])

    def refuse(self) -> None:
        super().refuse()
        self._refusals += 1
        widgets.damage_hints()

    def ponder(self, ms: int) -> None:
        self.idle(ms)

    def idle(self, ms: int) -> None:
        before = self._ms // BEAT_MS
        self._ms = (self._ms + ms) % (BEATS * BEAT_MS)
        if self._ms // BEAT_MS != before:
            self.stage.machine.stir(before)
            if before % 2 and self.cursor != NOTHING:
                x, y, width, height = self.spots[self.cursor].box
                canvas.damage(x, y, width, height)

    def applies(self, lesson: int) -> bool:
        if lesson == lessons.MARKS:
            return self.game.has_marks(self.seat)
        return lessons.applies(lesson, self.game.options)

    def card(self, lesson: int) -> "Card":
        sentence = lessons.SENTENCES[lesson]
        return sentence[0], (sprite("gumgum.professor"),) + sentence[1:]

    def explain(self) -> "Card":
        if not self.is_choosing():
            return self.card(lessons.GOAL)
        lesson = lessons.OF_PHASE[self.stage.view.phase]
        if lesson == lessons.TAKING and self.cursor != NOTHING:
            spot = self.spots[self.cursor]
            if spot.key[-1] == at.SKIP:
                lesson = lessons.of_part(spot.picture - pictures.SYMBOL, self.game.options)
            elif spot.picture == pictures.GUM + at.LID:
                lesson = lessons.LID
        return self.card(lesson)

    def pause_rows(self) -> "list[Row]":
        """Only at a choice: in mid-move it would hold a secret still for as long as one liked."""
        row = sprite("gumgum.icon_pipes"), words("gumgum.follow_pipes"), screen("gumgum.tracer")
        return [row] if self.is_choosing() else []

    def paint(self) -> None:
        """The frames lie under the marks, and only the slider's may reach above the machine."""
        colour = ORANGE if self._ms // BEAT_MS & 2 else YELLOW
        self.stage.machine.paint()
        if self._framed and canvas.narrow(0, plan.MACHINE_TOP, SIZE, SIZE):
            draw_frames(self._framed, self.cursor, colour)
            canvas.widen()
        self.stage.paint()
        if self._framed and self.stage.view.phase == at.SLIDE:
            draw_frames(self._framed, self.cursor, colour)

    def hint(self) -> None:
        super().hint()
        if self._refusals and self.cursor == NOTHING:
            colour = YELLOW if self._refusals % 2 else ORANGE  # so that each press shows
            widgets.panel(18, HINTS_TOP, SIZE - 18, text.LINE, colour)
            text.write(words("gumgum.steer_first"), 24, HINTS_TOP, INK)

    def draw_banner(self) -> None:
        """In the bar, between the stick and the pause button."""
        if self._refusals or not self.is_choosing():
            return
        character, is_last = self.cast[self.seat], self.palette == palette("last_round")
        left = 0 if widgets.pointer else 16
        canvas.fill(left, HINTS_TOP, BANNER_RIGHT - left, text.LINE, INK)
        widgets.panel(18, HINTS_TOP, BANNER_RIGHT - 18, text.LINE, WHITE)
        call = words("gumgum.last_turn") if is_last else words("ui.your_turn")
        text.write(call, BANNER_RIGHT // 2 + 9, HINTS_TOP, INK, text.CENTRED, 0, character.name)
        has_recap = self.session.missed.is_owed(self.seat)
        if character.is_guest or has_recap:
            canvas.fill(BANNER_RIGHT, HINTS_TOP, SIZE - BANNER_RIGHT, text.LINE, INK)
        if character.is_guest:
            text.write(words("ui.guest"), SIZE - 2, HINTS_TOP, SILVER, text.FROM_RIGHT)
        elif has_recap and canvas.narrow(0, HINTS_TOP, SIZE, text.LINE):
            widgets.key(BACK, SIZE - 42, HINTS_TOP + 1)
            canvas.draw(icons.EYE, SIZE - 26, HINTS_TOP - 2)
            canvas.widen()


SCREEN = GumGumPlay
