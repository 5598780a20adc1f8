"""The attic's play screen: choosing a slide. story.py shows what comes of it."""

from firmware.attic import floor, lessons, story
from firmware.attic.floor import NO_CELL
from firmware.attic.layout import cell_box, cell_x, cell_y, step_towards
from firmware.attic.room import SURE, UNSURE, Room
from firmware.drivers.buttons import BACK, DOWN, LEFT, RIGHT, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import GREEN, INK, WHITE, YELLOW
from firmware.names import palette, sprite, tune, words
from firmware.saves.session import TIPS_ON
from firmware.ui import icons, widgets
from firmware.ui.cast import CALM
from firmware.ui.play import POINTING_MS, PlayScreen
from firmware.ui.screen import NOTHING, Spot
from firmware.ui.widgets import CARD_LOW, HINTS_TOP, NO_HINT
from shared_rules.attic.options import LASTING
from shared_rules.attic.rules import CELLS, REVEAL, SIDE, STAGE, WALK
from shared_rules.game import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.app import App
    from firmware.ui.tutor import Card
    from shared_rules.game import Event
    from shared_rules.match import Match

MARKS_A_FRAME = 3
UNDER_PIT = 53  # the top of a card
DITHER_MS = 220
PEEK_MS = 2400  # for everyone to note a stage's hungry monsters, before a robot slides

STEPS = {UP: -SIDE, DOWN: SIDE, LEFT: -1, RIGHT: 1}


class AtticPlay(PlayScreen):
    palette = palette("attic")
    lessons = lessons.LESSONS
    # The robot keeps coming back to one monster, and so runs all the way to Pit.
    tutorial_moves = bytes((13, 8, 3, 13, 11, 13, 18, 13, 10, 11))
    banner_top = HINTS_TOP

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        super().__init__(app, match, untaught)
        self.room = Room(self.session, self.cast, UP in app.buttons.actions)
        self.floor = self.room.floor
        self._unmarked = 0  # how many cells have yet to get their marks
        if not self.game.turns and not self.session.flags:  # nothing at all has happened yet
            self.tell(story.opening(self))
            for lesson in lessons.ALWAYS_TAUGHT:
                if self.applies(lesson):
                    self.session.untaught |= TIPS_ON | 1 << lesson

    def applies(self, lesson: int) -> bool:
        game = self.game
        special = {
            lessons.MARKS: any(game.has_marks(seat) for seat in range(game.players)),
            lessons.GIFTS: bool(game.options["head_starts"]),
            lessons.LASTING: game.options["solo"] == LASTING,
            lessons.TOGETHER: game.is_together,
            lessons.PEEKING: bool(game.stages),  # in place of the others on finding monsters
        }
        return special.get(lesson, not game.stages or lesson in (lessons.BURPING, lessons.BONE))

    def tip(self, lesson: int) -> None:
        """Its card keeps clear of the open mouth, the scores and Pit."""
        self.teach(lesson, UNDER_PIT if self.game.gap >= 3 * SIDE else CARD_LOW)

    def card(self, lesson: int) -> "Card":
        monster = self.floor.monsters[self.game.gap]
        return self.lessons[lesson], lessons.pictures(lesson, self.cast, self.seat, monster)

    def begin_choice(self) -> None:
        self._unmarked = 0
        self.room.pose(0, self.seat, CALM)
        self.room.watch(0, self.seat, CALM)
        self.room.cards.activate(0, self.seat, 0)
        self.floor.choices = floor.round_the_gap(self.game.gap)
        if self.shown_seat != NOBODY:  # a move that is shown again gives no second peek
            return
        for lesson in lessons.BEFORE_THE_FIRST_MOVE:
            self.tip(lesson)
        for cell in self.game.peeking():  # only now, so that no card hides one
            self.wait(0, tune("G5 30"))
            self.add(self.floor.show_hungry, story.BREATH_MS, cell)
        if self.game.peeking() and self.cast[self.seat].is_robot:
            self.timeline.hold(PEEK_MS)

    def offer(self) -> None:
        self.push_goal = cell_x(self.game.gap), cell_y(self.game.gap)
        verb = words("attic.slide")
        self.spots = [Spot(bytes((cell,)), cell_box(cell), 0, verb) for cell in self.floor.choices]
        self.tip(lessons.SEARCHING)
        if self.game.has_marks(self.seat) and not self.game.peeking():
            self.tip(lessons.MARKS)
        self.point_at(NO_CELL)

    def show_marks(self) -> None:
        """The whole table saw every snack go in, so this tells nothing new."""
        if self.game.has_marks(self.seat):
            self._unmarked = CELLS

    def moved(self) -> None:
        self.point_at(NO_CELL if self.cursor == NOTHING else self.floor.choices[self.cursor])

    def refuse(self) -> None:
        super().refuse()
        self.room.stand_still()  # so that the first flash lasts a whole beat
        self.floor.flash(floor.FLASH_BEATS)

    def beside(self, cursor: int, action: int) -> int:
        """The stick leads to the next cell that way in the gap's row or column, over the gap."""
        if action not in STEPS:
            return super().beside(cursor, action)
        choices, gap, step = self.floor.choices, self.floor.gap, STEPS[action]
        cell = gap if cursor == NOTHING else choices[cursor]
        if abs(step_towards(gap, cell)) != abs(step):
            cell = gap
        cell += 2 * step if cell + step == gap else step
        is_in_line = cell in choices and abs(step_towards(gap, cell)) == abs(step)
        return choices.index(cell) if is_in_line else cursor

    def point_at(self, move: int) -> None:
        self.floor.aim(move, self.cast[self.seat].colour)

    def propose(self, move: int) -> None:
        """A robot is sure, or dithers over two cells. Those say nothing of what it remembers."""
        robot = self.match.computers.get(self.seat)
        if not robot or self.shown_seat != NOBODY:
            return super().propose(move)
        self.room.feel(0, self.seat, SURE if robot.is_sure() else UNSURE)
        self.wait(story.BREATH_MS, tune("C6 40 G6 80") if robot.is_sure() else tune("E5 60 F5 90"))
        others = [cell for cell in self.floor.choices if cell != move]
        for glance in range(0 if robot.is_sure() else 2):
            self.add(self._glance, DITHER_MS, others[(self.game.turns + 3 * glance) % len(others)])
        self.add(self._glance, POINTING_MS - DITHER_MS, move)
        self.commit(move)

    def _glance(self, progress: int, cell: int, _: int) -> None:
        if not progress:
            self.point_at(cell)

    def idle(self, ms: int) -> None:
        for _ in range(min(self._unmarked, MARKS_A_FRAME)):  # all at once would delay the cursor
            cell = self._unmarked = self._unmarked - 1
            if self.game.mouth(cell) and cell != self.game.gap:
                self.floor.mark(cell, self.game.mouth(cell))
        self.room.idle(ms)

    def ponder(self, ms: int) -> None:
        self.room.idle(ms)

    def explain(self) -> "Card":
        board = self.floor
        if self.game.peeking():
            return self.card(lessons.PEEKING)
        if board.cursor == NO_CELL:
            return words("attic.about_gap"), board.monsters[board.gap]
        return words("attic.about_junk"), board.junk[board.cursor]

    def script(self, events: "list[Event]") -> "Iterator[None]":
        return story.turn(self, events)

    def is_notable(self, event: "Event") -> bool:
        return event[0] in (REVEAL, WALK, STAGE)

    def recap(self, missed: "list[tuple[int, Event]]") -> "Iterator[None]":
        return story.recap(self, missed)

    def paint(self) -> None:
        self.room.scene.paint()

    def draw_banner(self) -> None:
        """In the place of the hints: there it covers neither the scores nor the track."""
        character, y = self.cast[self.seat], HINTS_TOP
        if self.tutor.card or not canvas.narrow(0, y, SIZE, text.LINE):
            return
        pen = INK if character.colour in (YELLOW, GREEN) else WHITE
        canvas.fill(0, y, SIZE, text.LINE, character.colour)
        canvas.tinted(sprite("attic.plate.lit"), 0, y - 2, character.colour)
        canvas.draw(character.figure, 2, y)
        text.write(words("ui.your_turn"), 26, y, pen, who=character.name)
        if character.is_guest:
            text.write(words("ui.guest"), SIZE - 8, y, pen, text.FROM_RIGHT)
        elif self.session.missed.is_owed(self.seat):
            widgets.key(BACK, SIZE - 44, y + 1)
            canvas.draw(icons.EYE, SIZE - 28, y - 2)
        canvas.widen()

    def hint(self) -> None:
        stages = self.game.stages
        if stages and stages.peeking and self.cursor == NOTHING:
            widgets.hints(words("ui.choose"), NO_HINT, words("ui.pause"))
            text.write(words("attic.stage"), 132, HINTS_TOP, YELLOW, text.CENTRED, n=stages.number)
        else:
            super().hint()


SCREEN = AtticPlay
