"""The middle layer that gives every game its turns, for people and robots alike.

    begin_choice → choose, or think and point_at → play and save → script → its steps → again

The rules are always a whole move ahead of the picture. A game's screen therefore keeps what it
shows apart from the game, and its steps bring that up to date.

The steps run on a `Timeline`, the `Guide` shows tips, the `Guard` keeps stray presses from
choosing, and the `Sitting` keeps the game in flash.
"""

import gc
from time import ticks_diff, ticks_ms

from firmware.drivers.buttons import BACK, CONFIRM
from firmware.graphics import canvas
from firmware.names import words
from firmware.saves.games import Sitting
from firmware.ui import guide, icons, sounds, timeline, tips, widgets
from firmware.ui.guard import Guard
from firmware.ui.screen import ACT, IDLE, MOVING, MUSING, Screen
from firmware.ui.widgets import BANNER_HEIGHT, CARD_LOW, HINTS_TOP, NO_HINT
from shared_rules.game import NOBODY, PERSON, THINKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.app import App
    from firmware.ui.cast import Sitter
    from firmware.ui.timeline import Step
    from shared_rules.game import Event
    from shared_rules.match import Match

    Story = Iterator[None] | None

# A game finds these here too, so that one import serves it.
END = timeline.END
QUARTERS = timeline.QUARTERS
HURRIED = timeline.HURRIED
SKIPPING = timeline.SKIPPING
GUIDE_ON = tips.GUIDE_ON
ALL_LESSONS = tips.ALL_LESSONS
ANNOUNCING_MS = guide.ANNOUNCING_MS
UNROLLING_MS = guide.UNROLLING_MS
ease = timeline.ease
between = timeline.between

# Phases, each of which begins once the steps before it have run.
CHOOSING = 0  # a person is at the buttons
PONDERING = 1  # a robot is thinking
DECIDED = 2  # it has its move, and has yet to point at it
CHOSEN = 3  # the move is to be played
SHOWING = 4  # it has been, and the next decision follows

NO_MOVE = -1
POINTING_MS = 800
SPEEDS = (3, QUARTERS, 7)  # slow, normal and fast


def _guests(match: "Match") -> "list[Sitter]":
    """The cast of a match that did not come through the menus, such as a record's."""
    from firmware.menus.seating import cast_of

    return cast_of(match.seats, b"")


class PlayScreen(Screen):
    """A game supplies `lessons` and the methods from `applies` on."""

    # Words and a sprite by each lesson's number, which is below 29; or all in one flat tuple.
    lessons: "dict[int, tuple[int, int]] | tuple[int, ...]" = ()
    extras: "tuple[tuple[int, int, str], ...]" = ()  # pause menu rows: icon, words, screen's module
    banner_top = HINTS_TOP - BANNER_HEIGHT  # where a person is told that it is their turn
    collects_itself = True

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        """`untaught` has a bit for each lesson that the guide still owes."""
        super().__init__(app)
        self.match = match
        self.game = match.game
        sitting = app.sitting
        self.sitting = sitting if sitting and sitting.match is match else Sitting(match)
        self.cast = widgets.seated = self.sitting.cast or _guests(match)
        self.timeline = timeline.Timeline()
        self.guide = guide.Guide(self.timeline, app.speaker, untaught)
        self.guard = Guard()
        self.phase = SHOWING
        self.seat = max(self.game.to_move(), 0)  # whose turn is on the screen
        self.shown_seat = NOBODY  # in a recap, whose move is being shown again
        self.has_banner = False
        self._last_to_decide = self._last_person = NOBODY
        self._move = NO_MOVE
        self._thoughts: Iterator[int] | None = None
        self._story: Story = None
        self._can_save = True

    @property
    def untaught(self) -> int:
        return self.guide.untaught

    @untaught.setter
    def untaught(self, lessons: int) -> None:
        self.guide.untaught = lessons

    def is_choosing(self) -> bool:
        """Whether the buttons belong to a person's choice."""
        return self.phase == CHOOSING and not self._story and not self.timeline.is_running()

    def on_show(self) -> None:
        self.guard.note_press()  # the one that led here

    def press(self, action: int) -> None:
        if action == BACK:
            self.pause()
        elif self.guide.is_waiting:
            if action == CONFIRM and self.guard.admits(action):
                self.guide.put_away()
            self.guard.note_press()
        elif not self.is_choosing():
            self.guard.note_press()
            if action == CONFIRM:
                self.timeline.hurry()
        elif self.guard.admits(action):
            self.choose(action)
            self._show_banner(False)
            if not self.is_choosing() and action == CONFIRM:
                self.guard.note_press()

    def pause(self) -> None:
        self.app.speaker.play(sounds.BACK)
        self.app.open("menus.pause", self)

    def commit(self, move: int) -> None:
        """Play a legal move, once the steps that are waiting have run."""
        if self.phase == CHOOSING:
            widgets.damage_hints()
        self._show_banner(False)
        self._move = move
        self.phase = CHOSEN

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

    def announce(self, sentence: int, illustration: int, y: int = CARD_LOW) -> None:
        """Queue a card that goes away by itself."""
        self.guide.announce((sentence, illustration, y))

    def tell(self, story: "Story") -> None:
        """Have a generator queue steps before the next decision, as `script` may."""
        self._story = story

    def lesson_numbers(self) -> list[int]:
        """Those that apply to this game, in order."""
        lessons = self.lessons
        numbers = sorted(lessons) if isinstance(lessons, dict) else range(len(lessons) // 2)
        return [lesson for lesson in numbers if self.applies(lesson)]

    def card(self, lesson: int) -> tuple[int, int]:
        """A lesson's words and its sprite."""
        if isinstance(self.lessons, dict):
            return self.lessons[lesson]
        return self.lessons[2 * lesson], self.lessons[2 * lesson + 1]

    def teach(self, lesson: int, y: int = CARD_LOW, picture: int = 0) -> None:
        """Queue a lesson's card, if the guide still owes it. It stays until a press.

        `picture` shows the very thing at hand, in place of the lesson's own example.
        """
        if self.guide.owes(lesson) and self.applies(lesson):
            sentence, example = self.card(lesson)
            self.guide.teach(lesson, (sentence, picture or example, y))

    def can_recap(self) -> bool:
        return self.is_choosing() and self.sitting.missed.is_owed(self.seat)

    def show_recap(self) -> None:
        """Show what has happened since this person's last turn. Once, so it is no notebook."""
        missed = self.sitting.missed.take(self.seat)
        self._store()
        self._show_banner(False)
        self.timeline.calm()
        self.tell(self.recap(missed))

    def tick(self, ms: int) -> int:
        was_guarded = self.guard.is_up()
        self.guard.tick(ms)
        if self.guide.is_waiting or self.is_choosing():
            if was_guarded:
                return MOVING
            if self.is_choosing():
                self.idle(ms)
            return IDLE
        self.guard.note_motion()
        if self.timeline.is_running():
            self.timeline.run(ms, SPEEDS[self.app.settings["pace"]])
            if self.is_choosing():
                widgets.damage_hints()
            return ACT if self._story and not self.timeline.is_running() else MOVING
        if self.phase == PONDERING and not self._story:
            self.ponder(ms)
            return MUSING
        return ACT

    def muse(self, until: int) -> None:
        while self._thoughts and ticks_diff(until, ticks_ms()) > 0:
            self._move = next(self._thoughts)
            if self._move != THINKING:
                self._thoughts = None
                self.phase = DECIDED

    def act(self) -> None:
        if self._story:
            self._tell_on(self._story)
        elif self.phase == DECIDED:
            self.propose(self._move)
        elif self.phase == CHOSEN:
            self._play()
        elif self.game.to_move() == NOBODY:
            self.app.sitting = self.sitting
            self.app.open("menus.winner", self.match)
        else:
            self._next_decision()

    def _play(self) -> None:
        events = self.sitting.play(self._move, self.is_notable)
        self.phase = SHOWING
        self._store()  # before anything is shown, so that switching off is no way to peek
        self.tell(self.script(events))

    def _store(self) -> None:
        self.app.speaker.stop()  # or its note would last as long as the write
        self.sitting.untaught = self.guide.untaught
        could_save, self._can_save = self._can_save, self.sitting.store()
        if could_save and not self._can_save:
            self.announce(words("ui.flash_full"), icons.WARNING)

    def _tell_on(self, story: "Iterator[None]") -> None:
        for _ in story:
            if self.timeline.is_running():
                return
        self._story = None
        self.shown_seat = NOBODY
        widgets.damage_hints()

    def _next_decision(self) -> None:
        seat = self.seat = self.game.to_move()
        is_person = self.match.seats[seat] == PERSON
        has_passed, self._last_to_decide = seat != self._last_to_decide, seat
        if is_person or has_passed:
            self.timeline.calm()
            widgets.damage_hints()
        if is_person and has_passed:
            self._hand_over()
        self.phase = CHOOSING if is_person else PONDERING
        self.begin_choice()
        self._thoughts = self.match.think() if self.phase == PONDERING else None
        if has_passed or self.phase == CHOOSING:  # now, while nothing moves
            self.sitting.tidy()
            gc.collect()

    def _hand_over(self) -> None:
        self._show_banner(len(self.match.seats) > 1)
        if self._last_person not in (NOBODY, self.seat):
            self.guard.hand_over()
            self.app.buttons.stop_repeating()
        self._last_person = self.seat

    def _show_banner(self, is_shown: bool) -> None:
        if is_shown or self.has_banner:
            canvas.damage(0, self.banner_top, canvas.SIZE, BANNER_HEIGHT)
        self.has_banner = is_shown

    def _sound(self, progress: int, tune: bytes, _: int) -> None:
        if tune and not progress:
            self.app.speaker.play(tune)

    def draw(self) -> None:
        # Nothing shows through a card or the hints, so what lies under them is not painted.
        top, bottom = canvas.clip[canvas.TOP], canvas.clip[canvas.BOTTOM]
        card = self.guide.card
        if top < HINTS_TOP and not (card and self.guide.covers(top, bottom)):
            self.paint()
            if self.has_banner and canvas.sees(0, self.banner_top, canvas.SIZE, BANNER_HEIGHT):
                self.draw_banner()
        if card and canvas.narrow(0, card[2], canvas.SIZE, self.guide.unrolled):
            self.draw_card(card[0], card[1], card[2])
            canvas.widen()
        if bottom <= HINTS_TOP:
            return
        if self.guide.is_waiting:
            widgets.hints(NO_HINT, words("ui.got_it"), words("ui.pause"))
        elif self.is_choosing():
            self.hint()
        elif self.shown_seat != NOBODY and self._story:
            widgets.hints(NO_HINT, NO_HINT, words("ui.pause"))
            widgets.recap_hint(self.shown_seat)
        else:
            widgets.hints(NO_HINT, words("ui.faster"), words("ui.pause"))
            widgets.turn_hint(self.seat)

    def applies(self, lesson: int) -> bool:
        """Whether a lesson's rule is part of this game, as it is set up."""
        raise NotImplementedError

    def begin_choice(self) -> None:
        """`seat` is to decide: set up the cursor. May queue steps, or `commit` at once."""
        raise NotImplementedError

    def choose(self, action: int) -> None:
        """A person's press, other than BACK: move the cursor or call `commit`."""
        raise NotImplementedError

    def ponder(self, ms: int) -> None:
        """Keep something moving while a robot thinks. The heap is locked."""
        raise NotImplementedError

    def point_at(self, move: int) -> None:
        """Put the cursor on a move that is about to be played."""
        raise NotImplementedError

    def script(self, events: "list[Event]") -> "Story":
        """Queue the steps that show these events.

        As a generator, it goes on from each `yield` once the steps so far have run.
        """
        raise NotImplementedError

    def explain(self) -> tuple[int, int]:
        """Words and a sprite for the thing under the cursor."""
        raise NotImplementedError

    def paint(self) -> None:
        """Draw everything above the hints."""
        raise NotImplementedError

    def hint(self) -> None:
        """Draw the hints for a person's choice."""
        raise NotImplementedError

    # The rest is optional.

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

    def draw_banner(self) -> None:
        widgets.banner(self.seat, self.banner_top, self.sitting.missed.is_owed(self.seat))

    def draw_card(self, sentence: int, illustration: int, y: int) -> None:
        widgets.card(sentence, illustration, y)
