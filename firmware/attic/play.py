"""The attic's play screen: choosing a slide, and the steps that show a turn."""

from firmware.attic import closeup, floor, track
from firmware.attic.closeup import CloseUp
from firmware.attic.floor import EDGE, NO_CELL, TILE, WIDTH, Floor
from firmware.attic.track import FIELD, GONE, Track
from firmware.drivers.buttons import CONFIRM, DOWN, LEFT, NEXT, PREVIOUS, RIGHT, UP
from firmware.graphics import canvas
from firmware.graphics.canvas import BOTTOM, TOP, clip
from firmware.graphics.colours import SEAT_COLOURS
from firmware.names import palette, sprite, tune, words
from firmware.ui import icons, sounds, widgets
from firmware.ui.play import END, GUIDE_ON, PlayScreen, between, ease
from firmware.ui.widgets import CARD_HIGH, CARD_LOW, NO_HINT
from shared_rules.attic.rules import BONE, CELLS, OUT, REVEAL, SIDE, SLIDE, WALK
from shared_rules.game import NOBODY, PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.game import Event
    from shared_rules.match import Match

# The lessons, in the order of `lessons` below.
GOAL = 0
MONSTERS = 1
HOW_TO_SLIDE = 2
EMPTY_MOUTH = 3
FEEDING = 4
WALKING = 5
PIT = 6
LAST_ONE = 7
SOLO_GOAL = 8

BLIND_MS = 220
DOT_MS = 90
HOP = 5


class AtticPlay(PlayScreen):
    palette = palette("attic")
    lessons = (
        words("attic.goal"), sprite("attic.pit"),
        words("attic.monsters"), sprite("attic.monster"),
        words("attic.how_to_slide"), sprite("attic.junk"),
        words("attic.empty_mouth"), sprite("attic.heart"),
        words("attic.feed"), sprite("attic.snack"),
        words("attic.walk"), sprite("attic.burp") + 1,
        words("attic.pit"), sprite("attic.pit") + track.PIT_CHEWING,
        words("attic.last"), icons.TROPHY,
        words("attic.goal_solo"), icons.SOLO,
    )  # fmt: skip

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        super().__init__(app, match, untaught)
        self.floor = Floor(match)
        self.track = Track(match)
        self.closeup = CloseUp()
        self._pondered_ms = 0
        if self.applies(SOLO_GOAL) and not match.moves:
            self.untaught |= GUIDE_ON | 1 << SOLO_GOAL

    def applies(self, lesson: int) -> bool:
        return lesson != (LAST_ONE if self.game.options["solo"] else SOLO_GOAL)

    def begin_choice(self) -> None:
        self.track.damage_seat(self.track.active)
        self.track.active = self.seat
        self.track.damage_seat(self.seat)
        if self.match.seats[self.seat] != PERSON:
            return
        self._aim(NO_CELL)
        self.teach(GOAL)  # low, since Pit lies near the top
        for lesson in (SOLO_GOAL, MONSTERS, HOW_TO_SLIDE):
            self.teach(lesson, CARD_HIGH if self.floor.gap >= 3 * SIDE else CARD_LOW)

    def _aim(self, cell: int) -> None:
        if self.floor.colour:
            self.floor.damage_block()
        self.floor.cursor = cell
        self.floor.colour = SEAT_COLOURS[self.seat]
        self.floor.damage_block()

    def choose(self, action: int) -> None:
        cursor, moves = self.floor.cursor, self.game.legal_moves()
        if action == CONFIRM and cursor != NO_CELL:
            self.commit(cursor)
            return
        if action == CONFIRM:  # presses that were meant to hurry must never play a move
            cell = NO_CELL
        elif action in (UP, DOWN, LEFT, RIGHT):
            cell = self._neighbour(action)
        elif cursor == NO_CELL:
            cell = moves[-1 if action == PREVIOUS else 0]
        else:
            cell = moves[(moves.index(cursor) + (1 if action == NEXT else -1)) % len(moves)]
        self.app.speaker.play(sounds.MOVE if cell in moves else sounds.REFUSE)
        if cell in moves:
            if cursor == NO_CELL:
                widgets.damage_hints()
            self._aim(cell)

    def _neighbour(self, direction: int) -> int:
        """The next cell that way along the gap's row or column, over the gap."""
        gap, cell = self.floor.gap, self.floor.cursor
        step = {UP: -SIDE, DOWN: SIDE, LEFT: -1, RIGHT: 1}[direction]
        if cell == NO_CELL or abs(floor.step_towards(gap, cell)) != abs(step):
            cell = gap
        cell += 2 * step if cell + step == gap else step
        same_row = cell // SIDE == gap // SIDE
        return cell if 0 <= cell < CELLS and same_row == (abs(step) == 1) else NO_CELL

    def ponder(self, ms: int) -> None:
        self._pondered_ms = (self._pondered_ms + ms) % (3 * DOT_MS)
        dots = 1 + self._pondered_ms // DOT_MS
        if dots != self.track.dots:
            self.track.dots = dots
            canvas.damage(track.COLUMN_X, self.seat * track.SEAT_HEIGHT + 40, 16, 16)

    def point_at(self, move: int) -> None:
        self.track.dots = 0
        self.track.damage_seat(self.seat)
        self._aim(move)

    def explain(self) -> tuple[int, int]:
        if self.floor.cursor == NO_CELL:
            return words("attic.about_gap"), sprite("attic.monster") + self.floor.gap
        return words("attic.about_junk"), sprite("attic.junk") + self.floor.junk[self.floor.cursor]

    def script(self, events: "list[Event]") -> None:
        """The monster burps, the figure runs, and only then does the new snack drop in."""
        seen = {event[0]: event for event in events}
        cell, found = seen[REVEAL][1:3]
        self.floor.coming = floor.snacks_of(self.game, cell, self.seat)
        self.wait(0, tune("C4 40 E4 40 G4 40"))
        self.add(self._slide, 280, seen[SLIDE][3])
        caption = words("attic.burp") if found else words("attic.hungry")
        self.add(self._show_monster, BLIND_MS, cell, caption)
        if found:
            self.wait(0, tune("G3 70 E3 50 F3 50 C3 160"))
            self.add(self._burp, 560)
            self.teach(WALKING)
            self._script_walk(seen[WALK][2], seen[WALK][3], BONE in seen, OUT in seen)
        else:
            self.wait(800, tune("E5 60 G5 60 C6 100"))
            self.teach(EMPTY_MOUTH)
        self.add(self._feed, 360)
        self.wait(520, tune("C5 30 G4 30 C5 30"))
        self.teach(FEEDING)
        self.add(self._raise_blind, BLIND_MS)

    def _script_walk(self, start: int, end: int, loses_bone: bool, is_out: bool) -> None:
        length = self.track.length
        for steps in range(start + 1, min(end, 2 * length - 1) + 1):
            self.wait(0, tune("A4 20"))
            self.add(self._hop, 240, steps % length)
            if steps == length - 1 and loses_bone:
                self._script_pit(track.PIT_CHEWING, tune("E5 50 C5 50 E5 50 C5 50"), PIT)
        if is_out:
            self._script_pit(track.PIT_BARKING, tune("D4 80 - 60 D4 80 - 60 A3 260"), LAST_ONE)

    def _script_pit(self, mood: int, sound: bytes, lesson: int) -> None:
        self.add(self._raise_blind, BLIND_MS)
        if mood == track.PIT_CHEWING:
            self.add(self._throw_bone, 500)
        self.add(self._show_pit, BLIND_MS, mood)
        self.wait(1300, sound)
        self.teach(lesson)
        self.add(self._raise_blind, BLIND_MS)
        self.add(self._leave_pit, 0, mood)
        self.add(self._show_monster, BLIND_MS, self.game.gap, words("attic.feeding"))

    def _slide(self, progress: int, far_end: int, _: int) -> None:
        board = self.floor
        board.cursor = far_end
        board.colour = 0
        board.slid = between(0, TILE, ease(progress)) & ~1
        board.damage_block()
        if progress == END:
            board.shift_junk(far_end)
            board.cursor = NO_CELL
            board.slid = 0
            board.owners = board.coming
            board.count = len(board.coming) - 1

    def _show_monster(self, progress: int, cell: int, caption: int) -> None:
        view = self.closeup
        view.picture = sprite("attic.monster") + cell
        view.is_monster = True
        view.caption = caption + self.seat
        view.owners = self.floor.owners
        view.count = self.floor.count
        view.lower_to(between(0, WIDTH, progress))

    def _show_pit(self, progress: int, mood: int, _: int) -> None:
        view = self.closeup
        view.picture = sprite("attic.pit") + mood
        view.is_monster = False
        caption = words("attic.bone") if mood == track.PIT_CHEWING else words("attic.out")
        view.caption = caption + self.seat
        view.lower_to(between(0, WIDTH, progress))
        if not progress:
            self.track.pit = mood
            self.track.damage_field(self.track.length - 1)

    def _leave_pit(self, progress: int, mood: int, _: int) -> None:
        self.track.damage_seat(self.seat)
        self.track.pit = track.PIT_WATCHING
        if mood == track.PIT_BARKING:
            self.track.fields[self.seat] = GONE

    def _raise_blind(self, progress: int, _: int, __: int) -> None:
        self.closeup.lower_to(between(WIDTH, 0, progress))

    def _burp(self, progress: int, _: int, __: int) -> None:
        view = self.closeup
        if progress:
            canvas.damage(closeup.CLOUD_X, view.cloud_y, closeup.CLOUD, closeup.CLOUD)
        view.cloud = closeup.NO_CLOUD if progress == END else 3 * progress // END
        view.cloud_y = between(closeup.Y + 56, closeup.Y, progress)
        canvas.damage(closeup.CLOUD_X, view.cloud_y, closeup.CLOUD, closeup.CLOUD)

    def _hop(self, progress: int, field: int, _: int) -> None:
        ring, seat = self.track, self.seat
        start = ring.fields[seat]
        if progress:
            canvas.damage(ring.runner_x - 1, ring.runner_y, FIELD, FIELD)
        else:
            ring.damage_field(start)
        ring.runner = seat
        ring.runner_x = between(ring.xs[start], ring.xs[field], progress) + 2
        lift = HOP * 4 * progress * (END - progress) // (END * END)
        ring.runner_y = between(ring.ys[start], ring.ys[field], progress) - lift
        canvas.damage(ring.runner_x - 1, ring.runner_y, FIELD, FIELD)
        if progress == END:
            ring.runner = NOBODY
            ring.fields[seat] = field
            ring.damage_field(field)

    def _throw_bone(self, progress: int, _: int, __: int) -> None:
        ring = self.track
        if progress:
            canvas.damage(ring.bone_x - 1, ring.bone_y, 30, 16)
        else:
            ring.bones[self.seat] = False
            ring.damage_seat(self.seat)
        ring.bone_x = between(track.COLUMN_X - 12, 0, progress)
        ring.bone_y = between(self.seat * track.SEAT_HEIGHT + 26, ring.ys[-1], ease(progress))
        ring.bone_flies = progress != END
        canvas.damage(ring.bone_x - 1, ring.bone_y, 30, 16)

    def _feed(self, progress: int, _: int, __: int) -> None:
        view = self.closeup
        if not progress:
            view.caption = words("attic.feeding") + self.seat
            canvas.damage(EDGE, closeup.CAPTION_Y, WIDTH, EDGE + WIDTH - closeup.CAPTION_Y)
        x, before = view.snack_x(view.count), view.falling_y or EDGE
        view.falling_y = between(EDGE, view.snack_y(view.count), progress * progress // END)
        canvas.damage(x, before, closeup.SNACK, view.falling_y - before + closeup.SNACK)
        if progress == END:
            view.falling_y = 0
            view.count += 1
            self.floor.count = view.count
            canvas.damage(EDGE, closeup.Y, 36, 32)
            self.track.turns += 1
            canvas.damage(track.COLUMN_X, track.SEAT_HEIGHT, track.COLUMN_WIDTH, 24)

    def paint(self) -> None:
        far = EDGE + WIDTH
        inside = clip[TOP] >= EDGE and clip[BOTTOM] <= far
        inside = inside and clip[canvas.LEFT] >= EDGE and clip[canvas.RIGHT] <= far
        if not inside:
            self.track.draw()
        lowered = self.closeup.lowered
        if canvas.narrow(EDGE, EDGE + lowered, WIDTH, WIDTH - lowered):
            self.floor.draw()
            canvas.widen()
        if canvas.narrow(EDGE, EDGE, WIDTH, lowered):
            self.closeup.draw()
            canvas.widen()
        self.track.draw_figures()

    def hint(self) -> None:
        chosen = self.floor.cursor != NO_CELL
        widgets.hints(
            words("ui.choose"), words("attic.slide") if chosen else NO_HINT, words("ui.pause")
        )
        if not chosen:
            widgets.turn_hint(self.seat)


SCREEN = AtticPlay
