"""All that lies over the machine, and the gestures that every story uses.

A story is a generator. It changes props at once, and yields the milliseconds until it goes on.
Yielding 0 gives the changes so far a frame to themselves: several large ones would overrun it.
"""

from firmware.graphics import text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, INK, PINK, TEAL, WHITE, YELLOW
from firmware.gumgum import pictures, plan
from firmware.gumgum.machine import NO_PIPE, Machine
from firmware.gumgum.plan import GOAL_LEFT, MACHINE_TOP, PANELS_HEIGHT, SLIDER_Y, X, Y, within
from firmware.names import sprite, tune
from firmware.ui.cast import CALM, CHEER, WAVE
from firmware.ui.scene import BLOCK, NO_PICTURE, WORDS, Scene
from firmware.ui.timeline import END, between
from firmware.ui.widgets import CARD_LOW
from shared_rules.game import NOBODY
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.gumgum.plan import Point
    from firmware.ui.play import PlayScreen

    Story = Iterator[int]

# The first props are the players' panels, each with these.
FRAME = 0
PLINTH = 1
FIGURE = 3
SIGN = 4  # the ground of the score
SCORE = 5
STACK = 6 - at.RED  # plus a colour
PANEL = 6 + at.COLOURS
# By the number of players, from 1: where a panel's stack begins, and the pitch of its gums.
INDENTS = (64, 52, 37, 17)
PITCHES = (28, 22, 14, 14)

# These follow the panels. Their numbers count from `Stage.first`.
HANDLE = 1
GOAL = 2  # a picture and a number
CAPTION = 4  # its ground, its words and its picture
BALL = 7  # the figure in it, and the bubble that shows its mood
PASSING = 10  # the props from here on last only until `clear`

LENS_SIZE = 40
PORTRAIT_SIZE = 48
GUM_SIZE = 16
LARGE_SIZE = 32

SECRET_MS = 1000
MOOD_MS = 430  # to read a face
FRAME_MS = 16
SWELLING_MS = 130
FLIGHT_MS = 260

TIPS_A_TURN = 3
NO_WORDS = 0
NOTE_SIZE = 3  # bytes
# Each gum of a turn plays three of these notes, and begins one higher than the last.
SCALE = tune("C5 50 E5 50 G5 50 A5 50 C6 50 D6 50 E6 50 G6 50 A6 50")


class Stage(Scene):
    def __init__(self, screen: "PlayScreen") -> None:
        super().__init__()
        self.screen = screen
        self.game = screen.game
        self.cast = screen.cast
        self.sound = screen.app.speaker.play
        self.view = Board(self.game.view())  # as far as the events have been told
        self.machine = Machine(self.game.machine, self.view)
        for _ in self.machine.build():
            pass
        self.seat = self.view.seat
        self.here = plan.START_X, plan.START_Y  # where its figure is
        self._is_out = False  # whether that shows on the machine
        self.pipe = NO_PIPE
        self.route: list[Point] = []  # the bends and the end that lie ahead on that
        self.lens: Point | None = None  # where a secret is on show
        self.haul = 0  # the colours that this turn has added to its stack
        self.owed_ms = 0  # how much longer that has to stay
        self.motion: Any = None  # for the step that is yielded next
        for seat in range(len(self.cast)):
            self._add_panel(seat)
        self.first = self.add(sprite("gumgum.bag"), plan.BAG_X, SLIDER_Y)
        self.add(sprite("gumgum.handle"), *plan.on_slider(self.view.slider))
        self.add(NO_PICTURE, GOAL_LEFT + 8, SLIDER_Y)
        self.add_number(0, GOAL_LEFT + 26, SLIDER_Y, WHITE)
        self.reserve(PASSING - CAPTION)
        self.show_turn()

    def _add_panel(self, seat: int) -> None:
        count = len(self.cast)
        width, indent, pitch = SIZE // count, INDENTS[count - 1], PITCHES[count - 1]
        x = seat * width
        self.add_block(x, 0, width, PANELS_HEIGHT, BACKDROP)
        self.add_block(x + 1, 1, indent - 1, PANELS_HEIGHT - 2, BACKDROP)
        self.add_block(x + indent, 1, width - indent - 1, PANELS_HEIGHT - 2, INK)
        if count < 4:
            self.add(self.cast[seat].figure, x + (indent // 4 + 1 & ~1), 14)
            self.reserve()
            self.add_number(0, x + indent * 3 // 4 + 1, 14, WHITE)
        else:  # the figure stands behind its score
            self.add(self.cast[seat].figure, x + 8, 8)
            self.add_block(x, 15, indent + 1, 12, BACKDROP)
            self.add_number(0, x + 9, 21, WHITE)
        for i in range(at.COLOURS):
            column, y = (i, 14) if count == 1 else (i % 3, 8 + i // 3 * 13)
            self.add(NO_PICTURE, x + indent + pitch * column + pitch // 2 & ~1, y)
        self.show_stack(seat, self.view.stack(seat))

    def point(self, prop: int) -> "Point":
        return self.x(prop), self.y(prop)

    def show_stack(self, seat: int, colours: list[int]) -> None:
        """And the seat's score."""
        self.view.set_stack(seat, colours)
        self.show(seat * PANEL + SCORE, self.view.scores[seat])
        for colour in range(at.RED, at.LID):
            prop, is_held = seat * PANEL + STACK + colour, colour in colours
            first = sprite("gumgum.gum_small") if is_held else sprite("gumgum.gum_gap")
            self.show(prop, first + colour - at.RED)
            self.tint(prop, PINK if is_held else TEAL)

    def show_turn(self) -> None:
        """Whose it is, and the goal: the points that start the last round, or the turns left."""
        self.tips = 0 if self.cast[self.seat].is_robot else TIPS_A_TURN  # that may still come
        for seat, character in enumerate(self.cast):
            is_lit = seat == self.seat
            self.tint(seat * PANEL + FRAME, character.colour if is_lit else BACKDROP)
            self.tint(seat * PANEL + PLINTH, WHITE if is_lit else BACKDROP)
            self.tint(seat * PANEL + SIGN, WHITE if is_lit else BACKDROP)
            self.tint(seat * PANEL + SCORE, INK if is_lit else WHITE)
        picture, number = sprite("gumgum.flag"), self.game.options["target"]
        if len(self.cast) == 1:
            picture, number = sprite("gumgum.hourglass"), self.game.turns_left()
        elif self.view.closer != NOBODY:
            picture = sprite("last_round.finish")
            number = (self.view.closer - self.seat) % len(self.cast)
        self.show(self.first + GOAL, picture)
        self.show(self.first + GOAL + 1, number)

    def stand(self, point: "Point") -> None:
        """Put the figure down there, with a calm face."""
        x, y = self.here = point
        self._is_out = True
        self.put(self.first + BALL, sprite("gumgum.ball"), x, y, self.cast[self.seat].colour)
        self.put(self.first + BALL + 1, self.cast[self.seat].figure, x, y)
        self.pose(self.seat, CALM)

    def vanish(self) -> None:
        """The figure goes into a station, where it hides nothing."""
        self._is_out = False
        for prop in range(self.first + BALL, self.first + PASSING):
            self.hide(prop)

    def pose(self, seat: int, pose: int) -> None:
        """A figure shows its mood in its panel, and on the machine if it is there."""
        figure = self.cast[seat].figure + pose
        self.show(seat * PANEL + FIGURE, figure)
        if seat == self.seat and self._is_out:
            x, y = self.here
            bubble = sprite("gumgum.mood") + pose - CHEER if CALM < pose < WAVE else NO_PICTURE
            self.show(self.first + BALL + 1, figure)
            self.put(self.first + BALL + 2, bubble, min(x + 16, SIZE - 8), y - 12)

    def portrait(self, seat: int, pose: int, point: "Point | None" = None) -> int:
        """A figure twice as large: there, or else under its panel. Gives its prop."""
        x, y = within(point or self.point(seat * PANEL + FRAME), PORTRAIT_SIZE, MACHINE_TOP)
        self.pose(seat, pose)
        self.add(sprite("gumgum.plate"), x, y, self.cast[seat].colour)
        self.stretch(self.reserve(), self.cast[seat].figure + pose, x, y, 32, 40)
        return self.count - 1

    def say(self, words: int, picture: int = NO_PICTURE, n: int = 0, who: bytes = b"") -> None:
        """Put a caption in the slider's row, or give that row back with NO_WORDS."""
        prop, x = self.first + CAPTION, 20 if picture else 0
        self.n, self.who = n, who
        self.put(prop + 2, picture, 10, SLIDER_Y)
        if words:
            self.shape(prop, BLOCK, NO_PICTURE, 0, PANELS_HEIGHT, GOAL_LEFT, text.LINE, INK)
            self.shape(prop + 1, WORDS, words, x, PANELS_HEIGHT, GOAL_LEFT - x, text.LINE, WHITE)
        else:
            self.hide(prop)
            self.hide(prop + 1)

    def teach(self, lesson: int) -> bool:
        """Queue a tip, away from the figure. If this turn has had its share, it stays owed."""
        screen = self.screen
        if not (self.tips and screen.tutor.owes(lesson) and screen.applies(lesson)):
            return False
        self.tips -= 1
        screen.teach(lesson, CARD_LOW if self.here[Y] < CARD_LOW - 24 else MACHINE_TOP)
        return True

    def reveal(self, picture: int, point: "Point") -> None:
        """A secret comes to light in its place. It stays until `clear`, which waits for it."""
        x, y = self.lens = within(point, LENS_SIZE)
        self.owed_ms = SECRET_MS
        self.sound(tune("G5 50 C6 50 E6 110"))
        self.add(sprite("gumgum.lens"), x, y, YELLOW)
        self.add(picture, x, y)
        if self.here == point and self._is_out:
            self.stand((x + (30 if x < SIZE // 2 else -30), y))

    def clear(self) -> "Story":
        """Take away all that was only on show, a prop in each frame."""
        if self.lens:
            yield self.owed_ms
        self.lens = None
        while self.count > self.first + PASSING:
            self.drop_from(self.count - 1)
            yield 0

    def glide(self, prop: int, end: "Point", ms: int, picture: int = 0, *sizes: int) -> int:
        """To be yielded. With a square picture and two sizes, the prop also grows or shrinks."""
        self.motion = self.point(prop), end, picture, sizes, prop
        return ms

    def travel(self, end: "Point", ms: int) -> int:
        """To be yielded: the figure goes there."""
        self.here = end
        return self.glide(self.first + BALL, end, ms)

    def collect(self, gum: int, start: "Point", is_stacked: int, ms: int = 0) -> "Story":
        """A gum pops up, stays for `ms`, and flies to the stack or into the bag."""
        prop, picture = self.add(NO_PICTURE, *start), pictures.LARGE_GUM + gum
        end = within((start[X], start[Y] - LARGE_SIZE), LARGE_SIZE, MACHINE_TOP)
        yield self.glide(prop, end, SWELLING_MS, picture, GUM_SIZE, LARGE_SIZE)
        yield ms
        end = self.point(self.seat * PANEL + (SCORE if gum == at.LID else STACK + gum))
        notes = SCALE[NOTE_SIZE * self.haul : NOTE_SIZE * (self.haul + 3)]
        self.sound(notes if is_stacked else tune("E4 50 C4 70"))
        end = end if is_stacked else (plan.BAG_X, SLIDER_Y)
        yield self.glide(prop, end, FLIGHT_MS, picture, LARGE_SIZE, GUM_SIZE)
        self.drop_from(prop)
        if is_stacked and gum != at.LID:
            self.show_stack(self.seat, self.view.stack(self.seat) + [gum])
            self.haul += 1

    def run(self, story: "Story") -> "Iterator[None]":
        """Give a story to the timeline. No hurry cuts out the time that a secret is owed."""
        timeline = self.screen.timeline
        for ms in story:
            if self.lens:
                timeline.hold(max(ms, 0), self._move, self.motion)
                self.owed_ms -= max(ms, FRAME_MS)
            else:
                timeline.add(self._move, max(ms, 0), self.motion)
            self.motion = None
            yield

    def _move(self, progress: int, motion: "Any", _: int) -> None:
        if not motion:
            return
        start, end, picture, sizes, prop = motion
        x, y = between(start[X], end[X], progress), between(start[Y], end[Y], progress)
        if picture and progress == END and sizes[1] > sizes[0]:
            self.put(prop, picture, x, y)
        elif picture:
            size = between(sizes[0], sizes[1], progress)
            self.stretch(prop, picture, x, y, size, size)
        else:
            self.move(prop, x, y)
        if prop == self.first + BALL:
            self.move(prop + 1, x, y)
            self.move(prop + 2, min(x + 16, SIZE - 8), y - 12)
