"""The middle layer that gives every game its turns, for people and robots alike.

    begin_choice → offer and choose, or think → the session stores the move → script → again

This screen only shows and asks: the `Session` owns the match. The rules are always a whole move
ahead of the picture, so a game's screen keeps what it shows apart, and its steps catch up.

Every choice begins with nothing picked. So confirm alone never makes a move, however it is tapped.
"""

import gc
from time import ticks_diff, ticks_ms

from firmware.drivers.buttons import BACK, CONFIRM
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, SILVER, WHITE, YELLOW
from firmware.names import words
from firmware.saves.session import NO_MOVE
from firmware.saves.slots import TUTORIAL
from firmware.ui import icons, sounds, widgets
from firmware.ui.cast import WAVE, cast_of
from firmware.ui.screen import ACT, IDLE, MOVING, NOTHING, THINKING, Screen
from firmware.ui.timeline import QUARTERS, Timeline
from firmware.ui.tutor import Tutor
from firmware.ui.widgets import CARD_LOW, HINTS_TOP, NO_HINT
from shared_rules.game import NOBODY, PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

    from firmware.app import App
    from firmware.ui.hand import Hand
    from firmware.ui.menu import Row
    from firmware.ui.timeline import Step
    from firmware.ui.tutor import Card, Pictures
    from shared_rules.game import Event
    from shared_rules.match import Match

    Story = Iterator[None] | None

# Phases, each of which begins once the steps before it have run.
CHOOSING = 0  # a person is at the buttons
PONDERING = 1  # a robot is thinking
DECIDED = 2  # it has its move, and has yet to point at it
CHOSEN = 3  # the move is to be played
SHOWING = 4  # it has been, and the next decision follows

POINTING_MS = 800
PUSH_MS = 600  # a push that puts a tip away also steers, if a choice follows this soon
SPEEDS = (3, QUARTERS, 7)  # slow, normal and fast
BANNER_HEIGHT = 22


class PlayScreen(Screen):
    """A game supplies `lessons` and the methods from `applies` on."""

    lessons: "Mapping[int, Any]" = {}  # what `card` gives, by each lesson's number, below 29
    tutorial_moves = b""  # how the tutorial begins, with the robot's moves too
    banner_top = HINTS_TOP - BANNER_HEIGHT  # where a person is told that it is their turn
    collects_itself = True

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        """`match` is that of the app's session. `untaught` has a bit for each tip that is owed."""
        super().__init__(app)
        assert app.session
        self.session = app.session
        self.match = match
        self.game = match.game
        self.cast = cast_of(self.session.seats)
        self.timeline = Timeline()
        self.tutor = Tutor(self.session, self.timeline, app.speaker)
        self.hand: Hand | None = None
        if self.session.mode == TUTORIAL and untaught:
            from firmware.ui import hand  # other games need not hold its code

            self.hand = hand.Hand(self)
        self.phase = SHOWING
        self.seat = max(self.game.to_move(), 0)  # whose turn is on the screen
        self.shown_seat = NOBODY  # whose move is being shown again
        self.has_banner = False
        self._last_to_decide = NOBODY
        # Who has the handheld, as far as it can tell: the person who steered last.
        self._holder = match.seats.index(PERSON) if match.seats.count(PERSON) == 1 else NOBODY
        self._was_stored = self.session.is_stored  # at the last move: a full flash is told once
        self._move = NO_MOVE
        self._push = self._push_ms = 0
        self._planned = b""  # the further moves of the spot that was chosen
        self._thoughts: Iterator[int] | None = None
        self._story: Story = None

    def is_choosing(self) -> bool:
        """Whether the buttons belong to a person's choice."""
        return self.phase == CHOOSING and not self._story and not self.timeline.is_running()

    def on_show(self) -> None:
        for character in self.cast:
            character.translate()
        if not self.session.untaught:
            self.tutor.put_away()
        self._point()

    def press(self, action: int) -> None:
        self._push_ms = 0
        if action == BACK:
            self.app.speaker.play(sounds.BACK)
            self.app.open("menus.pause", self)
        elif self.tutor.is_waiting:
            self.tutor.put_away()
            self._push, self._push_ms = action, 0 if action == CONFIRM else PUSH_MS
        elif self.is_choosing():
            self.choose(action)
            if action != CONFIRM:
                self._show_banner(False)
        elif action == CONFIRM:
            self.timeline.hurry()

    def choose(self, action: int) -> None:
        """A person's press, other than BACK: it moves the cursor among `spots`, or chooses one."""
        Screen.press(self, action)

    def aim(self, cursor: int) -> None:
        self._show_banner(False)
        super().aim(cursor)
        self._point()
        widgets.damage_hints()
        if self._holder != self.seat:
            self._holder = self.seat
            self.show_marks()

    def chosen(self, key: bytes) -> None:
        """A spot's key is its moves: to roll past two gums and take the third is three."""
        self._planned = key[1:]
        self.commit(key[0])

    def commit(self, move: int) -> None:
        """Play a legal move, once the steps that are waiting have run."""
        if self.phase == CHOOSING:
            widgets.damage_hints()
        self._show_banner(False)
        self._move, self.phase = move, CHOSEN
        self.spots, self.cursor = (), NOTHING
        self._point()

    def propose(self, move: int) -> None:
        """Point at a move for long enough to follow it, and then play it."""
        self.point_at(move)
        self.wait(POINTING_MS)
        self.commit(move)

    def add(self, step: "Step", ms: int, first: "Any" = 0, second: "Any" = 0) -> None:
        """Queue a step: see `Timeline.add`."""
        self.timeline.add(step, ms, first, second)

    def wait(self, ms: int, tune: bytes = b"") -> None:
        """Queue a pause, with a tune at its start."""
        self.timeline.add(self._sound, ms, tune)

    def announce(self, sentence: int, picture: "int | Pictures", y: int = CARD_LOW) -> None:
        """Queue a card that goes away by itself."""
        self.tutor.announce((sentence, picture), y)

    def teach(self, lesson: int, y: int = CARD_LOW, picture: int = 0) -> None:
        """Queue a lesson's card, if it is still owed. `picture` stands in for its own."""
        if self.tutor.owes(lesson) and self.applies(lesson):
            sentence, its_own = self.card(lesson)
            self.tutor.teach(lesson, (sentence, picture or its_own), y)

    def card(self, lesson: int) -> "Card":
        return self.lessons[lesson]

    def tell(self, story: "Story") -> None:
        """Have a generator queue steps before the next decision, as `script` may."""
        self._story = story

    def can_recap(self) -> bool:
        return self.is_choosing() and self.session.missed.is_owed(self.seat)

    def recap_story(self) -> "Iterator[None]":
        """What has happened since this person's last turn. Once, so that it is no notebook."""
        self._show_banner(False)
        self.spots, self.cursor = (), NOTHING
        self._point()
        self.timeline.calm()
        yield from self.recap(self.session.missed.owed(self.seat)) or ()
        yield
        self.app.speaker.stop()
        self.session.note_recap_seen()
        self._offer()

    def tick(self, ms: int) -> int:
        if self.tutor.is_waiting:
            return IDLE
        if self.is_choosing():
            self.idle(ms)
            if self.hand:
                self.hand.idle(ms)
            return ACT if self._push_ms else IDLE
        self._push_ms = max(0, self._push_ms - ms)
        if self.timeline.is_running():
            self.timeline.run(ms, SPEEDS[self.app.settings.pace])
            if self.is_choosing():
                widgets.damage_hints()
            return ACT if self._story and not self.timeline.is_running() else MOVING
        if self.phase == PONDERING and not self._story:
            self.ponder(ms)
            return THINKING
        return ACT

    def think_until(self, ticks: int) -> None:
        while self._thoughts and ticks_diff(ticks, ticks_ms()) > 0:
            self._move = next(self._thoughts)
            if self._move >= 0:
                self._thoughts = None
                self.phase = DECIDED

    def act(self) -> None:
        if self._story:
            self._tell_on(self._story)
        elif self.phase == CHOOSING:
            self.press(self._push)
        elif self.phase == DECIDED:
            advice = self.hand.advice() if self.hand else b""
            self.propose(advice[0] if advice else self._move)
        elif self.phase == CHOSEN:
            self._play()
        elif self.game.to_move() == NOBODY:
            self.app.replace("results.winner", self.match)
        else:
            self._next_decision()

    def _play(self) -> None:
        self.app.speaker.stop()  # or its note would last as long as the write
        events = self.session.play(self._move, self.is_notable)
        if self._was_stored and not self.session.is_stored:
            self.announce(words("ui.flash_full"), icons.WARNING)
        self._was_stored = self.session.is_stored
        self.phase = SHOWING
        self.tell(self.script(events))

    def _tell_on(self, story: "Iterator[None]") -> None:
        for _ in story:
            if self.timeline.is_running():
                return
        self._story = None
        widgets.damage_hints()

    def _next_decision(self) -> None:
        seat = self.seat = self.game.to_move()
        has_passed, self._last_to_decide = seat != self._last_to_decide, seat
        is_person = self.match.seats[seat] == PERSON
        move = self.session.last_move
        self.shown_seat = NOBODY if move == NO_MOVE else seat
        self.phase = CHOOSING if is_person and move == NO_MOVE else PONDERING
        if has_passed:
            self._push_ms = 0
        if has_passed or (is_person and not self._planned):
            self.timeline.calm()
            widgets.damage_hints()
        self.begin_choice()
        if move != NO_MOVE:  # the game was just continued, and shows its last move once more
            self._last_to_decide = NOBODY
            self.propose(move)
        elif self._planned:
            self.chosen(self._planned)
        elif self.phase == CHOOSING:
            self._show_banner(has_passed and len(self.cast) > 1)
            self.app.buttons.stop_repeating()
            self._offer()
        elif self.phase == PONDERING:
            self._thoughts = self.match.think()
        if has_passed or self.phase == CHOOSING:  # now, while nothing moves
            self.session.file_moves()
            gc.collect()

    def _offer(self) -> None:
        self.shown_seat = NOBODY
        self.offer()
        self._point()
        if self._holder == self.seat:
            self.show_marks()

    def _point(self) -> None:
        if self.hand:
            self.hand.point()

    def _show_banner(self, is_shown: bool) -> None:
        if is_shown or self.has_banner:
            canvas.damage(0, self.banner_top, SIZE, BANNER_HEIGHT)
        self.has_banner = is_shown

    def _sound(self, progress: int, tune: bytes, _: int) -> None:
        if tune and not progress:
            self.app.speaker.play(tune)

    def draw(self) -> None:
        # Nothing shows through a card or the hints, so what lies under them is not painted.
        top, bottom, tutor = canvas.clip[canvas.TOP], canvas.clip[canvas.BOTTOM], self.tutor
        if top < HINTS_TOP and not (tutor.top <= top and bottom <= tutor.top + tutor.unrolled):
            self.paint()
            if self.hand:
                self.hand.draw()
        if bottom > HINTS_TOP:
            self._draw_bar()
        if self.has_banner and canvas.sees(0, self.banner_top, SIZE, BANNER_HEIGHT):
            self.draw_banner()
        tutor.draw()

    def _draw_bar(self) -> None:
        if self.tutor.card:
            got_it = words("ui.got_it") if self.tutor.is_waiting else NO_HINT
            widgets.hints(NO_HINT, got_it, words("ui.pause"))
        elif self.is_choosing():
            self.hint()
        elif self.shown_seat == NOBODY:
            widgets.hints(NO_HINT, words("ui.faster"), words("ui.pause"))
            self.draw_name(self.seat)
        else:
            widgets.hints(NO_HINT, NO_HINT, words("ui.pause"))
            text.write(words("ui.earlier"), 26, HINTS_TOP, YELLOW)
            self.draw_name(self.shown_seat)
            if canvas.narrow(0, HINTS_TOP, SIZE, text.LINE):
                canvas.draw(icons.EYE, 2, HINTS_TOP - 2)
                canvas.widen()

    def draw_name(self, seat: int) -> None:
        """In the middle of a bar that has room there."""
        canvas.draw(self.cast[seat].small_figure, 94, HINTS_TOP + 3)
        text.plain(self.cast[seat].name, 107, HINTS_TOP, WHITE)

    def draw_banner(self) -> None:
        """Calls a person to their turn. The eye says that the pause menu shows what they missed."""
        character, y = self.cast[self.seat], self.banner_top
        canvas.fill(0, y, SIZE, BANNER_HEIGHT, INK)
        widgets.panel(0, y, SIZE, BANNER_HEIGHT, character.colour)
        widgets.panel(26, y + 2, SIZE - 28, BANNER_HEIGHT - 4, INK)
        widgets.panel(2, y, 22, BANNER_HEIGHT, WHITE)
        canvas.draw(character.figure + WAVE, 6, y + 1)
        text.write(words("ui.your_turn"), 32, y + 3, WHITE, who=character.name)
        if character.is_guest:
            text.write(words("ui.guest"), SIZE - 4, y + 3, SILVER, text.FROM_RIGHT)
        elif self.session.missed.is_owed(self.seat):
            widgets.key(BACK, SIZE - 42, y + 4)
            canvas.draw(icons.EYE, SIZE - 26, y + 1)

    def applies(self, lesson: int) -> bool:
        """Whether a lesson's rule is part of this game, as it is set up."""
        raise NotImplementedError

    def begin_choice(self) -> None:
        """`seat` is to decide, or to make a move that is known already. May queue steps."""
        raise NotImplementedError

    def ponder(self, ms: int) -> None:
        """Keep something moving while a robot thinks. The heap is locked."""
        raise NotImplementedError

    def point_at(self, move: int) -> None:
        """Show which move is about to be played."""
        raise NotImplementedError

    def script(self, events: "list[Event]") -> "Story":
        """Queue the steps that show these events.

        As a generator, it goes on from each `yield` once the steps so far have run.
        """
        raise NotImplementedError

    def explain(self) -> "Card":
        """A card for the thing under the cursor."""
        raise NotImplementedError

    def paint(self) -> None:
        """Draw everything above the hints."""
        raise NotImplementedError

    # The rest is optional.

    def offer(self) -> None:
        """A person is to choose: set `spots`, each with its moves as its key and a [hint] label."""

    def show_marks(self) -> None:
        """The person who is to choose has the handheld. Show what is for their eyes only."""

    def hint(self) -> None:
        """Draw the hints for a person's choice."""
        is_picked = self.cursor != NOTHING
        verb = self.spots[self.cursor].label if is_picked else NO_HINT
        widgets.hints(words("ui.choose"), verb, words("ui.pause"))
        if not is_picked:
            self.draw_name(self.seat)

    def pause_rows(self) -> "list[Row]":
        """Further rows of the pause menu. Each key is a screen, which is given this one."""
        return []

    def is_notable(self, event: "Event") -> bool:
        """Whether `recap` wants this event. Its kind must be below 64, and its numbers bytes."""
        return False

    def recap(self, missed: "list[tuple[int, Event]]") -> "Story":
        """Like `script`, but briefly and changing nothing: each event with whose move it was.

        As a generator, it may set `shown_seat` to have the bar name that player.
        """
        return None

    def idle(self, ms: int) -> None:
        """Keep the waiting board alive with small changes. The heap is locked."""
