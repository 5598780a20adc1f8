"""The attic's play screen: choosing a slide, and the order in which a turn is shown."""

from firmware.attic import floor, lessons
from firmware.attic.actors import TILE
from firmware.attic.floor import NO_CELL, NO_CURSOR, NO_NOTES, PEEKING, cell_x, cell_y
from firmware.attic.scene import Scene
from firmware.drivers.buttons import DOWN, LEFT, RIGHT, UP
from firmware.graphics import text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import YELLOW
from firmware.names import palette, sprite, tune, words
from firmware.saves.session import TIPS_ON
from firmware.ui import widgets
from firmware.ui.play import PlayScreen
from firmware.ui.screen import NOTHING, Spot
from firmware.ui.timeline import END
from firmware.ui.widgets import CARD_HIGH, CARD_LOW, HINTS_TOP, NO_HINT
from shared_rules.attic.options import IN_STAGES, LASTING
from shared_rules.attic.rules import BONE, CELLS, OUT, REVEAL, SIDE, STAGE, WALK
from shared_rules.attic.stages import hungry_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.app import App
    from firmware.ui.tutor import Card
    from shared_rules.game import Event
    from shared_rules.match import Match

SLIDE_MS = 260
GROW_MS = 200
SECRET_MS = 900
HOP_MS = 190
NOTES_MS = 240
PEEK_MS = 600
LIFT_MS = 800
BREATH_MS = 40  # puts two large changes in different frames

STEPS = {UP: -SIDE, DOWN: SIDE, LEFT: -1, RIGHT: 1}


class AtticPlay(PlayScreen):
    palette = palette("attic")
    lessons = lessons.LESSONS
    guided_moves = bytes((13, 8, 3, 13, 11))
    banner_top = 0

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        super().__init__(app, match, untaught)
        self.scene = Scene(match, self.session.moves(), self.cast, UP in app.buttons.actions)
        self.floor = self.scene.floor
        self.is_looking = False  # at the hungry monsters of a new stage
        if not self.game.turns:  # what sets this game apart is said even to those who can play
            for lesson in (lessons.MARKS, lessons.LASTING, lessons.PEEKING):
                if self.applies(lesson):
                    self.session.untaught |= TIPS_ON | 1 << lesson

    def applies(self, lesson: int) -> bool:
        solo = self.game.options["solo"]
        if lesson == lessons.MARKS:
            return any(self.game.has_marks(seat) for seat in range(self.game.players))
        if lesson == lessons.LASTING:
            return solo == LASTING
        if solo == IN_STAGES:  # its own tip takes the place of the others on finding monsters
            return lesson in (lessons.PEEKING, lessons.BURPING, lessons.BONE)
        return lesson != lessons.PEEKING

    def _teach(self, lesson: int) -> None:
        """Its card keeps clear of the open monster, and shows that very one."""
        self.teach(lesson, CARD_HIGH if self.game.gap >= 3 * SIDE else CARD_LOW)

    def card(self, lesson: int) -> "Card":
        sentence, _ = self.lessons[lesson]
        return sentence, lessons.strips(self.cast[self.seat], self.seat, self.game.gap)[sentence]

    # Choosing.

    def begin_choice(self) -> None:
        self.scene.roster.activate(self.seat)
        self.floor.choices = floor.round_the_gap(self.game.gap)

    def offer(self) -> None:
        self.push_goal = cell_x(self.game.gap) + TILE // 2, cell_y(self.game.gap) + TILE // 2
        self.spots = [
            Spot(bytes((cell,)), (cell_x(cell), cell_y(cell), TILE, TILE), 0, words("attic.slide"))
            for cell in self.floor.choices
        ]
        if self.game.peeking():
            self._show_the_hungry()
            return
        self._teach(lessons.LASTING)
        self._teach(lessons.GOAL)
        self._teach(lessons.SEARCHING)
        self.floor.aim(NO_CELL, self.cast[self.seat].colour)

    def show_marks(self) -> None:
        """The whole table saw every snack go in, so this tells nothing new."""
        if self.game.has_marks(self.seat):
            self.scene.annotate(END, bytes(self.game.mouth(cell) for cell in range(CELLS)), 0)

    def _show_the_hungry(self) -> None:
        hungry = self.game.peeking()
        self.is_looking = True
        self._teach(lessons.PEEKING)
        self.wait(0, tune("C5 60 E5 60 G5 60 E5 60 G5 60 C6 120"))
        notes = bytes(PEEKING if cell in hungry else floor.NO_NOTE for cell in range(CELLS))
        self.add(self.scene.annotate, PEEK_MS, notes)
        self.timeline.hold(SECRET_MS)

    def moved(self) -> None:
        if self.is_looking:
            self.is_looking = False
            self.scene.annotate(END, NO_NOTES, 0)
        if self.cursor != NOTHING:
            self.point_at(self.floor.choices[self.cursor])

    def refuse(self) -> None:
        super().refuse()
        self.scene.stand_still()  # so that the first flash lasts a whole beat
        self.floor.pulse(floor.PULSE_BEATS)

    def beside(self, cursor: int, action: int) -> int:
        moves = self.floor.choices
        if action not in STEPS:
            return super().beside(cursor, action)
        cell = self._neighbour(NO_CELL if cursor == NOTHING else moves[cursor], STEPS[action])
        return moves.index(cell) if cell in moves else cursor

    def _neighbour(self, cell: int, step: int) -> int:
        """The next cell that way along the gap's row or column, over the gap."""
        gap = self.floor.gap
        if cell == NO_CELL or abs(floor.step_towards(gap, cell)) != abs(step):
            cell = gap
        cell += 2 * step if cell + step == gap else step
        same_row = cell // SIDE == gap // SIDE
        return cell if 0 <= cell < CELLS and same_row == (abs(step) == 1) else NO_CELL

    def point_at(self, move: int) -> None:
        self.floor.aim(move, self.cast[self.seat].colour)

    def idle(self, ms: int) -> None:
        self.scene.idle(ms)

    def ponder(self, ms: int) -> None:
        self.scene.idle(ms)

    def explain(self) -> "Card":
        if self.is_looking:
            return self.card(lessons.PEEKING)
        if self.floor.cursor == NO_CELL:
            return words("attic.about_gap"), sprite("attic.monster") + self.floor.gap
        return words("attic.about_junk"), sprite("attic.junk") + self.floor.junk[self.floor.cursor]

    # Showing a turn.

    def script(self, events: "list[Event]") -> "Iterator[None]":
        """The monster burps, the figure runs, and only then does the new snack go in."""
        scene, seat = self.scene, self.seat
        seen = {event[0]: event for event in events}
        _, cell, found, _ = seen[REVEAL]
        # A new stage has already filled the mouths anew.
        owners = bytes(found + 1) if STAGE in seen else floor.snacks_of(self.game, cell, seat)
        self.is_looking = False
        scene.stand_still()
        if any(self.floor.notes):
            self.add(scene.annotate, NOTES_MS, NO_NOTES)
        self.wait(0, tune("C4 40 E4 40 G4 40"))
        self.add(scene.slide, SLIDE_MS, cell, owners)
        self._script_growing()
        yield  # queueing the rest would hold the slide up
        if found:
            self._script_run(seen[WALK], BONE in seen, OUT in seen)
        else:
            self.wait(0, tune("E5 60 G5 60 C6 100"))
            self.timeline.hold(SECRET_MS, scene.cheer, seat)
            self._teach(lessons.HUNGRY)
        self.add(scene.feed, 340, seat)
        self.wait(BREATH_MS, tune("C5 30 G4 30 C5 30"))
        self.add(scene.wobble, 200, 8, -16)
        self.wait(160)
        self._teach(lessons.FEEDING)
        if self.game.options["solo"]:
            self.add(scene.score, 0, self.game.score())
        self.add(scene.shrink, GROW_MS)
        if STAGE in seen:
            self._script_stage(seen[STAGE])

    def _script_growing(self) -> None:
        self.wait(BREATH_MS)
        self.add(self.scene.grow, GROW_MS)
        self.wait(BREATH_MS)

    def _script_run(self, walk: "Event", loses_bone: bool, is_out: bool) -> None:
        scene = self.scene
        _, seat, start, end = walk
        pit = scene.track.length - 1
        end = min(end, 2 * pit + 1)
        self.add(scene.light_way, min(end - start, 4) * 40, start, end)
        self.timeline.hold(SECRET_MS // 2, scene.wobble, 10, 6)
        self.wait(0, tune("G3 70 E3 50 F3 50 C3 160"))
        self.timeline.hold(SECRET_MS // 2, scene.burp, seat)
        for steps in range(start + 1, end + 1):
            self.wait(0, tune("A4 20"))
            self.add(scene.hop, 3 * HOP_MS if steps == pit + 1 else HOP_MS, seat, steps)
            self.wait(BREATH_MS)
            if steps == pit and loses_bone:
                self.add(scene.stand, 0, seat, steps)
                self._script_bone()
        if is_out:
            self._script_out()
        else:
            self.add(scene.stand, 0, seat, end)
        self._teach(lessons.BURPING)
        if loses_bone:
            self._teach(lessons.BONE)

    def _script_bone(self) -> None:
        scene, chewing = self.scene, sprite("attic.pit.chewing")
        self.add(scene.shrink, GROW_MS)  # or Pit might cover it
        self.wait(BREATH_MS)
        self.add(scene.rouse_pit, GROW_MS, sprite("attic.pit.barking"), True)
        self.wait(0, tune("D4 80 - 60 D4 80"))
        self.add(scene.shake_pit, 500, sprite("attic.pit.barking"))
        self.wait(BREATH_MS)
        self.add(scene.throw_bone, 500, self.seat)
        self.wait(0, tune("E5 50 C5 50 E5 50 C5 50"))
        self.add(scene.shake_pit, 600, chewing)
        self.add(scene.rouse_pit, GROW_MS, chewing, False)
        self._script_growing()

    def _script_out(self) -> None:
        scene, barking = self.scene, sprite("attic.pit.barking")
        self.add(scene.shrink, GROW_MS)
        self.wait(BREATH_MS)
        self.add(scene.rouse_pit, GROW_MS, barking, True)
        self.wait(0, tune("D4 80 - 60 D4 80 - 60 A3 260"))
        self.add(scene.shake_pit, 900, barking)
        self.add(scene.flee, 500, self.seat)
        self.add(scene.rouse_pit, GROW_MS, sprite("attic.pit.watching"), False)
        self.wait(0, tune("E4 160 D4 160 C4 160 G3 320"))
        self.add(scene.stamp, 900, sprite("attic.cross"), (scene.roster.middle(self.seat), 32))
        self._script_growing()

    def _script_stage(self, stage: "Event") -> None:
        _, number, snacks, _ = stage
        self.wait(0, tune("G5 80 C6 80 E6 80 G6 240 E6 80 G6 320"))
        self.add(self.scene.stamp, 1200, sprite("common.cup"), (MIDDLE, floor.Y + floor.WIDTH // 2))
        self.add(self.scene.set_hearts, 0, hungry_in(number))
        self.add(self.scene.fill_mouth, 0, bytes(snacks))

    def is_notable(self, event: "Event") -> bool:
        return event[0] == REVEAL or event[0] == WALK

    def recap(self, missed: "list[tuple[int, Event]]") -> "Iterator[None]":
        """Each monster that was found looks out of its place, and its finder runs again."""
        scene = self.scene
        scene.stand_still()
        self.floor.aim(NO_CELL, NO_CURSOR)
        walks = {seat: event for seat, event in missed if event[0] == WALK}
        for seat, (kind, cell, _, _) in missed:
            if kind != REVEAL:
                continue
            self.shown_seat = seat
            widgets.damage_hints()
            self.wait(BREATH_MS, tune("E5 40"))
            self.add(scene.highlight, 0, seat)
            self.wait(BREATH_MS)
            self.add(scene.pop_up, GROW_MS, cell, floor.snacks_of(self.game, cell, seat))
            self.timeline.hold(SECRET_MS)
            if seat in walks and not self.game.is_out(seat):
                _, _, start, end = walks[seat]
                self.add(scene.stand, BREATH_MS, seat, start)
                for steps in range(start + 1, end + 1):
                    self.add(scene.hop, HOP_MS, seat, steps)
                self.add(scene.stand, 0, seat, end)
                self.wait(BREATH_MS)
            self.add(scene.duck, GROW_MS, cell)
            self.wait(BREATH_MS)
            yield
        self.add(scene.highlight, 0, self.seat)
        self.wait(BREATH_MS)

    def paint(self) -> None:
        self.scene.draw(not self.has_banner)

    def hint(self) -> None:
        if self.is_looking:
            widgets.hints(words("ui.choose"), NO_HINT, words("ui.pause"))
            stage = self.game.stages.number
            text.write(words("attic.stage"), MIDDLE + 12, HINTS_TOP, YELLOW, text.CENTRED, n=stage)
        else:
            super().hint()


SCREEN = AtticPlay
