"""The middle layer that gives every game its turns, saving, animation, computers and lessons.

    begin_choice → choose, or think and point_at → play and save → script → its steps → again

The rules are always a whole move ahead of the picture. A game's screen therefore keeps what it
shows apart from the game, and its steps bring that up to date.
"""

import gc
from time import ticks_diff, ticks_ms

from firmware.drivers.buttons import BACK, CONFIRM
from firmware.graphics import canvas
from firmware.names import words
from firmware.saves import storage
from firmware.ui import icons, sounds, widgets
from firmware.ui.screen import ACT, IDLE, MOVING, MUSING, Screen
from firmware.ui.widgets import CARD_HEIGHT, CARD_LOW, HINTS_TOP, NO_HINT
from shared_rules.game import NOBODY, PERSON, THINKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from firmware.app import App
    from shared_rules.game import Event
    from shared_rules.match import Match

    Step = Callable[[int, Any, Any], None]

END = 256  # a step's progress runs from 0 to this
NO_MOVE = -1
GUIDE_ON = 1 << 29  # no lesson's bit: it stays set until the guide is skipped
ALL_LESSONS = GUIDE_ON | GUIDE_ON - 1

# Phases, each of which begins once the steps before it have run.
CHOOSING = 0  # a person is at the buttons
PONDERING = 1  # a computer is thinking
DECIDED = 2  # it has its move, and has yet to point at it
CHOSEN = 3  # the move is to be played
SHOWING = 4  # it has been, and the next decision follows

POINTING_MS = 800
ANNOUNCING_MS = 2200
UNROLLING_MS = 120  # a card in one go would take two frames
QUARTERS = 4  # the three speeds are 3, 4 and 7 of these
HURRIED = 4  # times as fast, after one press
SKIPPING = HURRIED * HURRIED  # after two, nothing takes any time


def ease(progress: int) -> int:
    """Progress that starts and ends gently."""
    return progress * progress * (3 * END - 2 * progress) // (END * END)


def between(start: int, end: int, progress: int) -> int:
    return start + (end - start) * progress // END


class PlayScreen(Screen):
    """A game supplies `lessons` and the methods from `applies` on."""

    lessons: tuple[int, ...] = ()  # words and a sprite for each, 29 at most
    extras: "tuple[tuple[int, int, str], ...]" = ()  # pause menu rows: icon, words, screen's module

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        """`untaught` has a bit for each lesson that the guide still owes."""
        super().__init__(app)
        self.match = match
        self.game = match.game
        self.untaught = untaught
        self.phase = SHOWING
        self.seat = max(self.game.to_move(), 0)  # whose turn is on the screen
        self._move = NO_MOVE
        self._thoughts: Iterator[int] | None = None
        self._steps: list[tuple[Step, int, Any, Any]] = []
        self._step = 0
        self._elapsed = -1  # in the current step; -1 until it has begun
        self._haste = 1
        self._card: tuple[int, int, int] | None = None
        self._unrolled = 0  # how much of its height shows
        self._teaching = False
        self._can_save = True

    def is_choosing(self) -> bool:
        """Whether the buttons belong to a person's choice."""
        return self.phase == CHOOSING and self._step == len(self._steps) and not self._teaching

    def press(self, action: int) -> None:
        if self._teaching:
            if action == BACK:
                self.untaught = 0
            if action in (CONFIRM, BACK):
                self._teaching = False
                widgets.damage_hints()
        elif action == BACK:
            self.pause()
        elif self.is_choosing():
            self.choose(action)
        else:
            self._haste = min(self._haste * HURRIED, SKIPPING)

    def pause(self) -> None:
        self.app.speaker.play(sounds.BACK)
        self.app.open("menus.pause", self)

    def commit(self, move: int) -> None:
        """Play a legal move, once the steps that are waiting have run."""
        if self.phase == CHOOSING:
            widgets.damage_hints()
        self._move = move
        self.phase = CHOSEN

    def propose(self, move: int) -> None:
        """Point at a move for long enough to follow it, and then play it."""
        self.point_at(move)
        self.wait(POINTING_MS)
        self.commit(move)

    def add(self, step: "Step", ms: int, first: "Any" = 0, second: "Any" = 0) -> None:
        """Queue `step(progress, first, second)`, to be called with the heap locked.

        However fast the animation runs, it sees 0 once at the start and END once at the end.
        """
        self._steps.append((step, ms * QUARTERS, first, second))

    def wait(self, ms: int, tune: bytes = b"") -> None:
        """Queue a pause, with a tune at its start."""
        self.add(self._sound, ms, tune)

    def announce(self, sentence: int, illustration: int, y: int = CARD_LOW) -> None:
        """Queue a card that goes away by itself."""
        self.add(self._unroll, UNROLLING_MS, (sentence, illustration, y))
        self.wait(ANNOUNCING_MS)
        self.add(self._unroll, UNROLLING_MS)

    def card(self, lesson: int) -> tuple[int, int]:
        """A lesson's words and its sprite."""
        return self.lessons[2 * lesson], self.lessons[2 * lesson + 1]

    def teach(self, lesson: int, y: int = CARD_LOW, picture: int = 0) -> None:
        """Queue a lesson's card, if the guide still owes it. It stays until a press.

        `picture` shows the very thing at hand, in place of the lesson's own example.
        """
        if self.untaught & 1 << lesson and self.applies(lesson):
            self.untaught ^= 1 << lesson
            sentence, example = self.card(lesson)
            self.add(self._unroll, UNROLLING_MS, (sentence, picture or example, y), True)
            self.add(self._teach, 0)
            self.add(self._unroll, UNROLLING_MS)

    def _sound(self, progress: int, tune: bytes, _: int) -> None:
        if tune and not progress:
            self.app.speaker.play(tune)

    def _unroll(self, progress: int, card: "tuple[int, int, int] | None", is_lesson: bool) -> None:
        """Bring a card out or, given none, roll up the one that is there."""
        shown = card or self._card
        if shown and (self.untaught or not is_lesson):  # the guide may have been skipped since
            before = self._unrolled
            self._unrolled = now = between(0, CARD_HEIGHT, progress if card else END - progress)
            self._card = card or (shown if now else None)
            canvas.damage(0, shown[2] + min(before, now), canvas.SIZE, abs(now - before))

    def _teach(self, progress: int, _: int, __: int) -> None:
        if self._card and not progress:
            self._teaching = True
            self._haste = 1
            widgets.damage_hints()
            self.app.speaker.play(sounds.LESSON)

    def tick(self, ms: int) -> int:
        if self._teaching:
            return IDLE
        if self._step < len(self._steps):
            self._animate(ms)
            return MOVING
        if self.phase == CHOOSING:
            return IDLE
        if self.phase == PONDERING:
            self.ponder(ms)
            return MUSING
        return ACT

    def _animate(self, ms: int) -> None:
        time = ms * b"\3\4\7"[self.app.settings["pace"]] * self._haste
        while self._step < len(self._steps) and not self._teaching:
            step, length, first, second = self._steps[self._step]
            if self._elapsed < 0:
                self._elapsed = 0
                step(0, first, second)
            self._elapsed += time
            time = self._elapsed - length
            if time < 0 and self._haste < SKIPPING:
                step(max(1, self._elapsed * END // length), first, second)
                return
            step(END, first, second)
            time = max(time, 0)  # what is left over goes to the next step
            self._step += 1
            self._elapsed = -1
        if self.is_choosing():
            widgets.damage_hints()

    def muse(self, until: int) -> None:
        while self._thoughts and ticks_diff(until, ticks_ms()) > 0:
            self._move = next(self._thoughts)
            if self._move != THINKING:
                self._thoughts = None
                self.phase = DECIDED

    def act(self) -> None:
        self._steps = []
        self._step = 0
        if self.phase == DECIDED:
            self.propose(self._move)
        elif self.phase == CHOSEN:
            self._play()
        elif self.game.to_move() == NOBODY:
            self.app.unload_games()  # the match keeps its rules alive, and these screens can go
            self.app.open("menus.winner", self.match)
        else:
            self._next_decision()

    def _play(self) -> None:
        events = self.match.play(self._move)
        self.phase = SHOWING
        # Saved before anything is shown, so that switching off is no way to peek.
        self.app.speaker.stop()  # or its note would last as long as the write
        could_save = self._can_save
        self._can_save = storage.store_game(self.match, self.untaught)
        self.script(events)
        if could_save and not self._can_save:
            self.announce(words("ui.flash_full"), icons.WARNING)

    def _next_decision(self) -> None:
        seat = self.game.to_move()
        is_person = self.match.seats[seat] == PERSON
        if is_person or seat != self.seat:
            self._haste = 1
            widgets.damage_hints()
        self.seat = seat
        self.phase = CHOOSING if is_person else PONDERING
        self._thoughts = None if is_person else self.match.think()
        self.begin_choice()
        gc.collect()  # now, while nothing moves

    def draw(self) -> None:
        # Nothing shows through a card or the hints, so what lies under them is not painted.
        top, bottom = canvas.clip[canvas.TOP], canvas.clip[canvas.BOTTOM]
        card = self._card
        if top < HINTS_TOP and not (card and card[2] <= top and bottom <= card[2] + self._unrolled):
            self.paint()
        if card and canvas.narrow(0, card[2], canvas.SIZE, self._unrolled):
            widgets.card(card[0], card[1], card[2])
            canvas.widen()
        if self._teaching:
            widgets.hints(NO_HINT, words("ui.got_it"), words("ui.no_guide"))
        elif self.is_choosing():
            self.hint()
        else:
            widgets.hints(NO_HINT, words("ui.faster"), words("ui.pause"))
            widgets.turn_hint(self.seat)

    def applies(self, lesson: int) -> bool:
        """Whether a lesson's rule is part of this game, as it is set up."""
        raise NotImplementedError

    def begin_choice(self) -> None:
        """`seat` is to decide: set up the cursor. May queue steps."""
        raise NotImplementedError

    def choose(self, action: int) -> None:
        """A person's press, other than BACK: move the cursor or call `commit`."""
        raise NotImplementedError

    def ponder(self, ms: int) -> None:
        """Keep something moving while a computer thinks. The heap is locked."""
        raise NotImplementedError

    def point_at(self, move: int) -> None:
        """Put the cursor on a move that is about to be played."""
        raise NotImplementedError

    def script(self, events: "list[Event]") -> None:
        """Queue the steps that show these events."""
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
