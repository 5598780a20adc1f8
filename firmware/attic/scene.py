"""All that the play screen shows, and the steps that change it. It knows nothing of buttons.

A method that begins with `progress` is a step of the timeline, and runs with the heap locked.
"""

from firmware.attic import floor, roster, track
from firmware.attic.actors import GROWN, TILE, Actor, Dog, Monster, Runner
from firmware.attic.floor import NO_CELL, NO_CURSOR, Floor, cell_x, cell_y
from firmware.attic.roster import Roster
from firmware.attic.track import AWAY, FIELD, PLATE_HEIGHT, Track
from firmware.graphics import canvas
from firmware.graphics.canvas import TOP, clip
from firmware.names import sprite
from firmware.ui.cast import CHEER
from firmware.ui.timeline import END, between, ease
from shared_rules.attic.rules import CELLS, SIDE
from shared_rules.game import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from firmware.ui.cast import Character
    from shared_rules.match import Match

PIT_WIDTH = 24
PIT_HEIGHT = 22
PIT_TOP = floor.Y + 4
PIT_LEFT = 4
HOP = 8
ROOF = 400
CLOUD = 32
SNACK = 14

# A waiting board goes round this many beats.
BEAT_MS = 200
BEATS = 18
CHOMPS = (4, 6)
BLINK = 13


def swell(progress: int, most: int) -> int:
    """From 0 up to `most` and back to 0."""
    return most * 4 * progress * (END - progress) // (END * END)


class Scene:
    def __init__(
        self, match: "Match", moves: "Iterable[int]", cast: "list[Character]", has_stick: bool
    ) -> None:
        game = match.game
        self.floor = Floor(match, moves, has_stick)
        self.track = Track(game, cast)
        self.roster = Roster(game, cast)
        self.monster = Monster()  # the one in the gap
        self.other = Monster()  # the one that a slide is uncovering, or that a recap brings up
        self.pit = Dog()
        self.runner = Runner()
        self.flyer = Actor()  # a snack, a burp, a heart or a bone
        self._cast = cast
        self._idle_ms = 0
        self._from_x = self._from_y = 0  # where a hop or a flight began
        self.fill_mouth(0, floor.snacks_of(game, game.gap), 0)
        self._size_monster(self.monster, game.gap, TILE, TILE)
        self.rouse_pit(0, sprite("attic.pit.watching"), True)

    def _size_monster(self, monster: Monster, cell: int, width: int, height: int) -> None:
        """In the top row it grows downwards, to keep off the players' cards."""
        x, y = cell_x(cell) + TILE // 2, max(cell_y(cell) + TILE // 2, floor.Y + height // 2)
        monster.show(sprite("attic.monster") + cell, x, y, width, height)

    def idle(self, ms: int) -> None:
        """The arrows beckon, the monster snaps for food, and Pit blinks."""
        beat = self._idle_ms // BEAT_MS
        self._idle_ms = (self._idle_ms + ms) % (BEATS * BEAT_MS)
        if beat != self._idle_ms // BEAT_MS:
            self._pose(self._idle_ms // BEAT_MS)
            if self.floor.pulses:
                self.floor.pulse(self.floor.pulses - 1)

    def stand_still(self) -> None:
        self._idle_ms = 0
        self._pose(0)

    def _pose(self, beat: int) -> None:
        board = self.floor
        self._size_monster(self.monster, board.gap, TILE, TILE - 6 if beat in CHOMPS else TILE)
        eyes = sprite("attic.pit.blinking") if beat == BLINK else sprite("attic.pit.watching")
        self.rouse_pit(0, eyes, True)
        if board.has_arrows and board.beckons != (beat // 3 % 2 == 1):
            board.beckons = not board.beckons
            if board.colour and board.cursor == NO_CELL:
                board.damage_block()

    # The floor and its monsters.

    def annotate(self, progress: int, notes: bytes, _: int) -> None:
        """A few cells in each frame, since all of them would take two."""
        for cell in range(between(0, CELLS, progress)):
            self.floor.note(cell, notes[cell])

    def lift_mark(self, progress: int, cell: int, snacks: int) -> None:
        """A mark leaves the junk for good, and goes into the player's head."""
        if not progress:
            self._from_x, self._from_y = cell_x(cell) + TILE // 2, cell_y(cell) + TILE // 2
            self.floor.note(cell, floor.NO_NOTE)
        x, size = self.roster.face(), floor.MARK + swell(progress, floor.MARK)
        self._fly(progress, sprite("attic.mark") + snacks - 1, x, roster.HEIGHT, size, size)

    def slide(self, progress: int, far_end: int, owners: bytes) -> None:
        """`owners` ends with the snack that is still to be given."""
        board = self.floor
        if not progress:
            board.aim(far_end, NO_CURSOR)
            self.other.put(far_end, cell_x(far_end), cell_y(far_end), owners)
            self.other.count -= 1
        board.slid = max(2, between(0, TILE, ease(progress)) & ~1)
        board.damage_block()
        if progress == END:
            board.shift_junk(far_end)
            board.cursor = NO_CELL
            board.slid = 0
            self.monster, self.other = self.other, self.monster
            self.other.hide()

    def grow(self, progress: int, _: int, __: int) -> None:
        size = between(TILE, GROWN, progress)
        self._size_monster(self.monster, self.floor.gap, size, size + swell(progress, 10))

    def shrink(self, progress: int, _: int, __: int) -> None:
        size = between(GROWN, TILE, ease(progress))
        self._size_monster(self.monster, self.floor.gap, size, size)

    def wobble(self, progress: int, wider: int, taller: int) -> None:
        width, height = GROWN + swell(progress, wider), GROWN + swell(progress, taller)
        self._size_monster(self.monster, self.floor.gap, width, height)

    def feed(self, progress: int, seat: int, _: int) -> None:
        """The player throws a snack, from wherever they stand."""
        monster = self.monster
        if not progress:
            self._take_off(seat)
        count = monster.count + 1
        x, y = monster.snack_x(count - 1, count), monster.snack_y(count - 1, count)
        self._fly(progress, sprite("attic.snack") + seat, x, y, SNACK, SNACK)
        if progress == END:
            monster.count = count
            monster.damage()

    def fill_mouth(self, progress: int, owners: bytes, _: int) -> None:
        self.monster.owners = owners
        self.monster.count = len(owners)
        self.monster.damage()

    def pop_up(self, progress: int, cell: int, owners: bytes) -> None:
        """A monster looks out over its junk."""
        self.other.owners = owners
        self.other.count = len(owners)
        size = between(TILE // 2, GROWN, progress)
        self._size_monster(self.other, cell, size, size)

    def duck(self, progress: int, cell: int, _: int) -> None:
        size = between(GROWN, TILE // 2, progress)
        self._size_monster(self.other, cell, size, size)
        if progress == END:
            self.other.hide()

    # What a monster does to a player.

    def cheer(self, progress: int, seat: int, _: int) -> None:
        """A heart beats beside the hungry monster, and the figure jumps twice where it stands."""
        gap = self.floor.gap
        bounce = swell(2 * progress % END, HOP)
        size = 24 + bounce
        x = cell_x(gap) + (TILE + 12 if gap % SIDE < SIDE // 2 else -12)
        y = max(cell_y(gap) - 8, floor.Y + 16)
        self.flyer.show(sprite("attic.heart.full"), x, y, size, size)
        if not progress:
            self._take_off(seat)
            self.track.jumper = seat
            self.track.damage_figure(seat)
        self._show_runner(seat, self._from_x, self._from_y - bounce, False)
        if progress == END:
            self.flyer.hide()
            self.runner.hide()
            self.track.jumper = NOBODY
            self.track.damage_figure(seat)

    def burp(self, progress: int, seat: int, _: int) -> None:
        """The cloud rolls from the monster to the figure that it will scare."""
        if not progress:
            self._from_x = cell_x(self.floor.gap) + TILE // 2
            self._from_y = cell_y(self.floor.gap) - 8  # above the mouth, which must stay in sight
        picture = sprite("attic.burp.puff") if progress < END // 5 else sprite("attic.burp.cloud")
        x, y = self.track.figure_xs[seat], self.track.figure_ys[seat]
        self._fly(progress, picture, x, y, CLOUD, CLOUD)

    def light_way(self, progress: int, start: int, end: int) -> None:
        """One window for each snack."""
        for steps in range(start + 1, between(start, end, progress) + 1):
            if not self.track.lit[steps % self.track.length]:
                self.track.light(steps % self.track.length, True)

    def hop(self, progress: int, seat: int, steps: int) -> None:
        """To the field that lies so many steps from the start."""
        ring = self.track
        field = steps % ring.length
        if not progress:
            self._take_off(seat)
            ring.place(seat, AWAY)
        x = between(self._from_x, ring.xs[field], progress)
        y = between(self._from_y, ring.ys[field], progress)
        # From Pit to the door, the way is over the roof.
        y = max(y - swell(progress, HOP if field else ROOF), roster.HEIGHT // 2)
        self._show_runner(seat, x, y, True)
        if progress == END:
            ring.light(field, False)
            self.roster.steps[seat] = steps
            self.roster.damage_steps(seat)

    def stand(self, progress: int, seat: int, steps: int) -> None:
        self.runner.hide()
        self.track.place(seat, steps % self.track.length)

    def stamp(self, progress: int, picture: int, place: tuple[int, int]) -> None:
        """A verdict springs up there, and stays a moment."""
        size = between(CLOUD // 4, 2 * CLOUD, min(4 * progress, END))
        self.flyer.show(picture, place[0], place[1], size, size)
        if progress == END:
            self.flyer.hide()

    # Pit.

    def rouse_pit(self, progress: int, mood: int, is_growing: bool) -> None:
        """He grows out of his corner, or goes back into it."""
        grown = progress if is_growing else END - progress
        width = between(PIT_WIDTH, 3 * PIT_WIDTH, grown) & ~1
        height = between(PIT_HEIGHT, 3 * PIT_HEIGHT, grown)
        left = between(PIT_LEFT, track.WALL, grown)
        self.pit.show(mood, left + width // 2, PIT_TOP + height // 2, width, height)

    def shake_pit(self, progress: int, mood: int, _: int) -> None:
        self.rouse_pit(END - swell(3 * progress % END, END // 10), mood, True)

    def throw_bone(self, progress: int, seat: int, _: int) -> None:
        if not progress:
            self._from_x, self._from_y = self.roster.middle(seat), roster.HEIGHT
            self.roster.bones[seat] = False
            self.roster.damage(seat)
        x, y = self.pit.left + self.pit.width // 2, self.pit.top + self.pit.height * 2 // 3
        self._fly(progress, sprite("attic.bone"), x, y, 42, 24)

    def flee(self, progress: int, seat: int, _: int) -> None:
        """Out of the attic, by the top of the screen."""
        y = between(track.PIT_FIELD_Y, -PLATE_HEIGHT, progress * progress // END)
        self._show_runner(seat, track.LEFT_X, y, True)
        if progress == END:
            self.runner.hide()
            self.roster.gone[seat] = True
            self.roster.damage(seat)

    # The roster.

    def highlight(self, progress: int, seat: int, _: int) -> None:
        self.roster.activate(seat)

    def score(self, progress: int, score: int, _: int) -> None:
        self.roster.hearts_won += score - self.roster.score
        self.roster.score = score
        self.roster.damage_score()

    def set_hearts(self, progress: int, hearts: int, _: int) -> None:
        self.roster.hearts = hearts
        self.roster.hearts_won = 0
        self.roster.damage_score()

    def _take_off(self, seat: int) -> None:
        runner = self.runner
        if self.track.fields[seat] == AWAY:  # between two hops, or out and above the screen
            self._from_x = runner.left + runner.width // 2
            self._from_y = runner.top + FIELD // 2
        else:
            self._from_x, self._from_y = self.track.figure_xs[seat], self.track.figure_ys[seat]

    def _show_runner(self, seat: int, x: int, y: int, is_scared: bool) -> None:
        character, runner = self._cast[seat], self.runner
        runner.colour, runner.is_scared = character.colour, is_scared
        figure = character.figure if is_scared else character.figure + CHEER
        runner.show(figure, x, y + 1, FIELD, PLATE_HEIGHT)

    def _fly(self, progress: int, picture: int, x: int, y: int, width: int, height: int) -> None:
        x = between(self._from_x, x, progress)
        y = between(self._from_y, y, progress) - swell(progress, 2 * HOP)
        self.flyer.show(picture, x, y, width, height)
        if progress == END:
            self.flyer.hide()

    def draw(self, with_roster: bool) -> None:
        board = self.floor
        if with_roster and clip[TOP] < floor.Y:
            self.roster.draw()
        is_by_a_wall = track.is_in_sight()
        if is_by_a_wall:
            self.track.draw()
        if canvas.narrow(floor.X, floor.Y, floor.WIDTH, floor.WIDTH):
            board.draw_holes()
            if board.slid:  # the block passes over both
                self.monster.draw()
                self.other.draw()
            board.draw_junk()
            canvas.widen()
        if is_by_a_wall:  # before the monster, since none may stand in front of a snack
            self.track.draw_figures()
        if not board.slid:
            self.monster.draw()
            board.draw_cursor()
            self.other.draw()
        self.pit.draw()
        self.runner.draw()
        self.flyer.draw()
