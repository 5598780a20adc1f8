"""The board, the panels and the figure together, and the few gestures that every story uses.

A gesture is a generator. It changes props at once, queues motions, and yields to let them run.
"""

from firmware.graphics import text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.gumgum import pictures, plan
from firmware.gumgum.motions import Appear, Glide, Grow, Roll
from firmware.gumgum.panels import COLOURS, SCORE
from firmware.gumgum.pictures import LARGE
from firmware.gumgum.plan import PANELS_HEIGHT, SLIDER_Y, X, Y, along, within
from firmware.names import sprite, tune
from firmware.ui import loader
from firmware.ui.scene import BLOCK, NO_PICTURE, WORDS, Scene
from shared_rules.game import NOBODY
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board as View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.drivers.speaker import Speaker
    from firmware.gumgum.marks import Marks
    from firmware.gumgum.motions import Motion
    from firmware.gumgum.plan import Point
    from firmware.ui.cast import Character
    from firmware.ui.timeline import Timeline

    Story = Iterator[None]

LENS_SIZE = 40
BALL_SIZE = 28
GUM_SIZE = 16
LARGE_SIZE = 32
SHORT_OF_A_SLOT = 26  # where the ball stops, so that it hides neither gum nor symbol
MOUTH = 28  # along a pipe from the centre of its switch
DOT_PITCH = 11
DOT_MARGIN = 20  # the way begins outside the lens, and ends outside the ring

SECRET_MS = 1000
WAY_MS = 350  # a secret that leads somewhere stays for these three together
GOAL_MS = 330
JUMP_MS = 280
FLIGHT_MS = 300
LONGEST_ROLL_MS = 350

NO_WORDS = 0


def _along(route: "list[Point]", distance: int) -> "Point":
    return along(route, distance, X), along(route, distance, Y)


class Stage:
    def __init__(
        self, game: "Any", cast: "list[Character]", timeline: "Timeline", speaker: "Speaker"
    ) -> None:
        self.game = game
        self.cast = cast
        self.timeline = timeline
        self.speaker = speaker
        self.view = View(game.view())  # as far as the events have been told
        self.seat = self.view.seat
        self.scene = scene = Scene()
        loader.briefly(self._fit)
        self.plan = self.board.plan
        self._marks: Marks | None = None
        if game.marks:
            from firmware.gumgum import marks  # other games need not hold its code

            self._marks = marks.Marks(self.board)
        self._goal = scene.add(NO_PICTURE, 208, SLIDER_Y)
        scene.add_number(0, 226, SLIDER_Y, WHITE)
        self._line = scene.reserve(3)
        self.caption = (NO_WORDS, NO_PICTURE, 0, b"")  # what `say` was last given
        self.ball = scene.reserve(2)  # and the figure in it
        self._passing = scene.count  # props from here on last only until `clear`
        self.lens: Point | None = None  # where a secret is on show
        self.is_fresh = False  # whether that has only just come to light
        self.waiting: list[tuple[int, int]] = []  # gums out of the conveyor, with their props
        self._distance = 0  # of the ball along the lit pipe
        self.show_goal()
        self.set_down(self.seat, plan.START)

    def _fit(self) -> None:
        from firmware.gumgum import fitting

        self.board = fitting.board_of(self.scene, self.game.machine, self.view)
        self.panels = fitting.panels_of(self.scene, self.cast, self.view)

    # At once.

    def show_goal(self) -> None:
        """The points that start the last round, or the turns that a solo game has left."""
        if self.game.options["solo"]:
            picture, value = sprite("gumgum.hourglass"), self.game.turns_left()
        else:
            picture, value = sprite("gumgum.flag"), self.game.options["target"]
        self.scene.show(self._goal, picture)
        self.scene.show(self._goal + 1, value)
        self.scene.tint(self._goal + 1, YELLOW if self.view.closer != NOBODY else WHITE)

    def mark(self, known: "bytearray | None") -> None:
        """Put up the marks for a seat's fuller view, or take them down for None."""
        if self._marks:
            self._marks.show(known)

    def refresh_marks(self) -> None:
        if self._marks:
            self._marks.refresh()

    def set_down(self, seat: int, point: "Point") -> None:
        self.seat = seat
        self.panels.point_out(seat)
        x, y = within(point, BALL_SIZE)
        self.scene.put(self.ball, sprite("gumgum.ball"), x, y, self.cast[seat].colour)
        self.scene.put(self.ball + 1, self.cast[seat].figure, x, y)

    def centre(self, prop: int) -> "Point":
        return self.scene.x(prop), self.scene.y(prop)

    def add(self, picture: int, point: "Point") -> int:
        return self.scene.add(picture, point[X], point[Y])

    def keep(self, count: int) -> int:
        """Reserve props that `clear` leaves alone. Gives the first."""
        self._passing += count
        return self.scene.reserve(count)

    def clear(self) -> None:
        """Take away all that was only on show."""
        self.scene.drop_from(self._passing)
        self.scene.floor = 0
        self.lens = None

    def say(self, words: int, picture: int = NO_PICTURE, n: int = 0, who: bytes = b"") -> None:
        """Put a line in the slider's row, or give that row back with NO_WORDS."""
        scene, first = self.scene, self._line
        if self.caption == (words, picture, n, who):
            return
        self.caption = words, picture, n, who
        scene.n, scene.who = n, who
        scene.put(first + 2, picture, 10, SLIDER_Y)
        if words:
            indent = 20 if picture else 0
            scene.shape(first, BLOCK, NO_PICTURE, 0, PANELS_HEIGHT, SIZE, text.LINE, INK)
            scene.shape(
                first + 1, WORDS, words, indent, PANELS_HEIGHT, SIZE - indent, text.LINE, WHITE
            )
        else:
            scene.hide(first)
            scene.hide(first + 1)

    def magnify(self, picture: int, point: "Point", lens: int = sprite("gumgum.lens")) -> int:
        """Show a large picture where the thing itself lies. Gives the first of its two props."""
        x, y = within(point, LENS_SIZE)
        first = self.scene.add(lens, x, y, YELLOW)
        self.scene.add(picture, x, y)
        return first

    def _lay_way(self, start: "Point", end: "Point") -> Appear:
        """Add the hidden dots of a straight way. The motion shows them."""
        across, down = end[X] - start[X], end[Y] - start[Y]
        length = max(abs(across), abs(down)) + min(abs(across), abs(down)) * 3 // 8  # near enough
        first = self.scene.count
        for gone in range(DOT_MARGIN + 4, length - DOT_MARGIN + 4, DOT_PITCH):
            x, y = start[X] + across * gone // length, start[Y] + down * gone // length
            self.scene.add(NO_PICTURE, x & ~1, y, YELLOW)
        return Appear(first, [sprite("gumgum.dot")] * (self.scene.count - first))

    def ring(self, point: "Point") -> int:
        """Circle a switch or a part."""
        return self.scene.add(sprite("gumgum.ring"), point[X], point[Y], YELLOW)

    def bar(self, point: "Point") -> None:
        self.scene.add(sprite("gumgum.barred"), point[X] + 6 & ~1, point[Y] + 6)

    # Queued.

    def run(self, ms: int, *motions: "Motion") -> None:
        """While a secret is on show, hurrying does not cut the time out."""
        if self.lens:
            self.timeline.hold(ms, self._advance, motions)
        else:
            self.timeline.add(self._advance, ms, motions)

    def _advance(self, progress: int, motions: "tuple[Motion, ...]", _: int) -> None:
        for motion in motions:
            motion.advance(self.scene, progress)

    # Gestures.

    def flush(self) -> "Story":
        """Give the changes so far a frame to themselves: several large ones would overrun it."""
        self.run(0)
        yield

    def sweep(self) -> "Story":
        """`clear`, a prop at a time, for what is too large to take away in one frame."""
        while self.scene.count > self._passing:
            self.scene.drop_from(self.scene.count - 1)
            yield from self.flush()
        self.clear()

    def reveal(self, picture: int, point: "Point") -> int:
        """A secret comes to light. Follow this with `dwell` or `point_the_way`."""
        self.speaker.play(tune("G5 50 C6 50 E6 110"))
        lens = self.magnify(picture, point)
        self.lens, self.is_fresh = self.centre(lens), True
        return lens

    def dwell(self, ms: int = SECRET_MS) -> "Story":
        self.run(ms)
        yield
        yield from self.sweep()

    def point_the_way(self, goal: "Point") -> "Story":
        """Draw the way from the secret on show to where it sends the player."""
        self.run(WAY_MS, self._lay_way(self.lens or plan.START, goal))
        yield
        self.ring(goal)

    def jump(self, point: "Point") -> "Story":
        """The figure goes where it is sent. A secret that sent it then closes."""
        self.speaker.play(tune("C5 30 E5 30 G5 30 C6 50"))
        self.run(JUMP_MS, Glide(self.ball, self.centre(self.ball), within(point, BALL_SIZE), 10, 2))
        yield
        yield from self.sweep()
        self.say(NO_WORDS)

    def enter(self, pipe: int) -> "Story":
        """Light a pipe in place of the last one."""
        self.board.show_switches(pipe)
        for _ in self.board.lighting(pipe):
            yield from self.flush()
        self._distance = 0

    def mouth(self) -> "Point":
        """Where the ball begins on a switch's pipe, so that the switch stays in sight."""
        self._distance = min(MOUTH, self._short_of(0))
        return self.point_at(self._distance)

    def point_at(self, distance: int) -> "Point":
        """On the lit pipe."""
        return _along(self.plan.route(self.board.lit), distance)

    def _short_of(self, step: int) -> int:
        """The distance at which the ball waits before a slot of the lit pipe, or before its end."""
        distances = self.plan.distances(self.board.lit)
        distance, part = distances[step], self.plan.end(self.board.lit)
        if step + 1 < len(distances):
            return max(0, distance - SHORT_OF_A_SLOT)
        route = self.plan.route(self.board.lit)
        while distance > 0 and self.plan.is_over(part, _along(route, distance)):
            distance -= 4
        return max(0, distance)

    def stand_before(self, step: int) -> None:
        self._distance = self._short_of(step)
        self.set_down(self.seat, self.point_at(self._distance))

    def roll_before(self, step: int) -> "Story":
        start, self._distance = self._distance, max(self._distance, self._short_of(step))
        if self._distance > start:
            ms = min(LONGEST_ROLL_MS, 30 + 3 * (self._distance - start))
            self.run(ms, Roll(self.ball, self.plan.route(self.board.lit), start, self._distance))
            yield

    def collect(self, gum: int, start: "Point", is_stacked: bool, prop: int = 0) -> "Story":
        """A large gum, perhaps already on `prop`, flies to the stack or into the bag."""
        prop = prop or self.scene.reserve()
        end = plan.BAG
        if is_stacked:
            end = self.panels.centre(self.seat, SCORE if gum == at.LID else COLOURS + gum)
        self.speaker.play(tune("E5 40 G5 40 C6 70") if is_stacked else tune("E4 50 C4 70"))
        self.run(
            FLIGHT_MS, Grow(prop, pictures.gum(gum, LARGE), start, end, (LARGE_SIZE, GUM_SIZE))
        )
        yield
        self.is_fresh = False
        self.scene.hide(prop)
        if is_stacked and gum != at.LID:
            self.panels.restack(self.seat, self.view.stack(self.seat) + [gum])
