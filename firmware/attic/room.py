"""All that the play screen shows, and the steps that involve more than one part of it.

A method that begins with `progress` is a step of the timeline, and runs with the heap locked.
"""

from firmware.attic import layout
from firmware.attic.cards import Cards
from firmware.attic.floor import Floor
from firmware.attic.layout import TILE, WIDTH, X, Y
from firmware.attic.monster import GROWN, Monster
from firmware.attic.snacks import LARGE, Snacks
from firmware.attic.track import AWAY, BOTTOM_Y, HOP, LEFT_X, RIGHT_X, Track
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, PINK
from firmware.names import sprite
from firmware.ui.cast import CALM, CHEER, GASP, GLOAT, PONDER, SULK, WAVE
from firmware.ui.scene import BLOCK, NO_PICTURE, NUMBER, PAINTED, Scene
from firmware.ui.timeline import END, between, ease, swell
from firmware.ui.widgets import HINTS_TOP
from shared_rules.game import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.session import Session
    from firmware.ui.cast import Character

    Mood = tuple[int, int]

# A mood is a pose, and what stands over the figure's head.
UNSURE = (PONDER, sprite("attic.feeling.unsure"))
SURE = (GLOAT, sprite("attic.feeling.sure"))
CAUGHT_OUT = (GASP, sprite("attic.feeling.caught"))
GLAD = (CHEER, sprite("attic.feeling.glad"))
SCARED = (GASP, sprite("attic.feeling.scared"))
SAD = (SULK, sprite("attic.feeling.sad"))

ACTOR_WIDTH = 32  # of a figure that shows its mood
ACTOR_HEIGHT = 40
KENNEL = 28
NEAR_PIT = 4  # fields
GIFT_Y = Y + 62
FLEEING_Y = Y + 3 * KENNEL + 50
MIDDLE_Y = Y + WIDTH // 2

# A waiting room goes round this many beats.
BEAT_MS = 200
BEATS = 18
BLINKS = (4, 6)
PIT_BLINKS = 13


class Room:
    def __init__(self, session: "Session", cast: "list[Character]", has_stick: bool) -> None:
        game, room = session.match.game, layout.room_of(session)
        self._cast, self._is_together = cast, game.is_together
        self._snacks = Snacks(session.seats)
        self.scene = scene = Scene()
        for half in range(2):
            scene.add(sprite("attic.roof") + 2 * room + half, MIDDLE // 2 + half * MIDDLE, Y // 2)
        wall = sprite("attic.wall") + room
        scene.add_tiles(wall, 0, Y, X, WIDTH, PINK)
        scene.add_tiles(wall, X + WIDTH, Y, X, WIDTH, PINK)
        scene.add_tiles(wall, 0, Y + WIDTH, SIZE, HINTS_TOP - Y - WIDTH, PINK)
        self.track = Track(scene, game, cast)
        self.floor = Floor(scene, session, self._snacks, has_stick)
        self.cards = Cards(scene, game, cast)
        self.track.add_figures()
        self.actor = scene.reserve()
        self.monster = Monster(scene, self._snacks)  # the one that has grown out of its cell
        self.feeling = scene.reserve()
        self.pit = scene.reserve()
        self._band = scene.reserve(2 + len(cast))  # its rim, its ground and its figures
        self.gift = scene.reserve(2)  # and its number
        self.flyer = scene.reserve()  # a burp, a bone, a star or a cup
        self._snack = scene.reserve()
        scene.painters[self._snack] = self._paint_snack
        self.acting = NOBODY  # the seat whose figure shows its mood
        self._mood = GLAD
        self._idle_ms = 0
        self.rest_pit(0, 0, 0)

    # Waiting.

    def idle(self, ms: int) -> None:
        """The arrows beckon, the monster blinks, the player waves, and Pit snores or watches."""
        before = self._idle_ms // BEAT_MS
        self._idle_ms = (self._idle_ms + ms) % (BEATS * BEAT_MS)
        beat, floor = self._idle_ms // BEAT_MS, self.floor
        if beat != before:
            floor.monster.show(TILE, -6 if beat in BLINKS else 0)
            self.rest_pit(0, beat, 0)
            if floor.flashes:
                floor.flash(floor.flashes - 1)
            elif beat % 3 == 0:
                floor.beckon(beat % 2 * 3)
            elif beat % 3 == 2:
                self._strike(self.cards.active, CALM if beat % 2 else WAVE)

    def stand_still(self) -> None:
        self._idle_ms = 0
        self.floor.monster.show()

    # The players' moods.

    def feel(self, progress: int, seat: int, mood: "Mood") -> None:
        """A figure grows where it stands, and shows its mood until `pose`."""
        track = self.track
        if not progress:
            if seat != self.acting:
                self._stop_acting()
            self.acting, self._mood = seat, mood
            track.lift(seat)
            self.cards.pose(seat, mood[0])
            x, y = track.figure_xs[seat], track.figure_ys[seat]
            if Y + 56 < y < BOTTOM_Y:  # along a side wall there is room above it
                x, y = LEFT_X if x < MIDDLE else RIGHT_X, y - 32
            else:
                x, y = x + (32 if x < MIDDLE else -32), Y + 12 if y < MIDDLE else BOTTOM_Y - 2
            self.scene.put(self.feeling, mood[1], x, y)
        self._fidget(progress)

    def _fidget(self, progress: int) -> None:
        """Whoever is glad jumps, and whoever gasps trembles."""
        seat, pose = self.acting, self._mood[0]
        x = min(max(self.track.figure_xs[seat], ACTOR_WIDTH // 2), SIZE - ACTOR_WIDTH // 2)
        y = min(self.track.figure_ys[seat], HINTS_TOP - ACTOR_HEIGHT // 2)
        if pose == CHEER:
            y -= swell(2 * progress % END, HOP)
        elif pose == GASP:
            x += 2 * (progress // 32 % 2)
        figure = self._cast[seat].figure + pose
        self.scene.stretch(self.actor, figure, x, y, ACTOR_WIDTH, ACTOR_HEIGHT)

    def _stop_acting(self) -> None:
        if self.acting != NOBODY:
            self.track.pose(self.acting, CALM)
            self.scene.hide(self.actor)
            self.scene.hide(self.feeling)
            self.acting = NOBODY

    def pose(self, progress: int, seat: int, pose: int) -> None:
        """Of a figure at its own size, and of those who play with it."""
        self._stop_acting()
        for other in range(len(self._cast)):
            if self.track.is_with(seat, other) and not progress:
                self._strike(other, pose)

    def watch(self, progress: int, seat: int, pose: int) -> None:
        """How the others take what happens to a seat."""
        for other in range(len(self._cast)):
            if other != seat and not progress:
                self._strike(other, pose)

    def _strike(self, seat: int, pose: int) -> None:
        self.track.pose(seat, pose)
        self.cards.pose(seat, pose)

    def step_forward(self, progress: int, seat: int, prize: int) -> None:
        """On a band across the floor, a figure waves hello or cheers for a prize."""
        scene, character, beat = self.scene, self._cast[seat], progress // 32 % 2
        if not progress:
            scene.shape(self._band, BLOCK, 0, X, MIDDLE_Y - 46, WIDTH, 92, character.colour)
            scene.shape(self._band + 1, BLOCK, 0, X, MIDDLE_Y - 43, WIDTH, 86, BACKDROP)
        elif progress == END:
            for prop in range(self._band, self.flyer + 1):
                scene.hide(prop)
        elif progress > END // 32:  # in a later frame than the band
            pose = WAVE if beat else CHEER if prize else CALM
            self._show_team(seat, pose, MIDDLE - 36 if prize else MIDDLE, MIDDLE_Y)
            if prize == sprite("attic.gift"):
                self._show_gift(seat, MIDDLE + 36, MIDDLE_Y - 6 * beat)
            elif prize:
                scene.stretch(self.flyer, prize, MIDDLE + 46, MIDDLE_Y, 64, 64)

    def _show_team(self, seat: int, pose: int, x: int, y: int) -> None:
        """A figure, large, or side by side all who play together."""
        count = len(self._cast) if self._is_together else 1
        width = min(64, 96 // count)
        for place in range(count):
            figure = self._cast[place if self._is_together else seat].figure + pose
            its_x = x + (2 * place + 1 - count) * width // 2
            self.scene.stretch(self._band + 2 + place, figure, its_x, y, width, width * 5 // 4)

    # The monster that has been found.

    def grow(self, progress: int, cell: int, owners: bytes) -> None:
        """Over its junk, if it has any. `owners` ends with the snack that is still to be given."""
        if not progress:
            self.monster.become(self.floor.monsters[cell], cell, owners, len(owners) - 1)
            if cell == self.floor.gap:
                self.floor.monster.hide()
        self.monster.show(between(TILE, GROWN, progress), swell(progress, 8))

    def shrink(self, progress: int, _: int, __: int) -> None:
        monster = self.monster
        monster.show(between(GROWN, TILE, ease(progress)))
        if progress == END:
            monster.hide()
            if monster.cell == self.floor.gap:
                self.floor.monster.owners, self.floor.monster.count = monster.owners, monster.count
                self.floor.monster.show()

    def beg(self, progress: int, prize: int, _: int) -> None:
        """With huge eyes and its paws up. A heart or stars spring out of it, above its mouth."""
        beat = progress // 43 % 2
        self.monster.show(GROWN, 12 - 4 * beat, 0, sprite("attic.face.beg") + beat)
        self._fidget(progress)
        x = between(self.monster.left + TILE, self.cards.middle(self.acting), progress)
        y = between(self.monster.bottom - GROWN, Y // 2, progress)
        self.scene.put(self.flyer, prize if progress < END else NO_PICTURE, x & ~1, y)

    def heave(self, progress: int, _: int, __: int) -> None:
        """Its eyes bulge: something is coming up."""
        self.monster.show(GROWN, between(0, 8, progress) * 2, -between(0, 3, progress) * 2)

    def burp(self, progress: int, seat: int, _: int) -> None:
        """With its eyes screwed shut. The cloud starts above the mouth, which stays in sight."""
        monster = self.monster
        monster.show(GROWN, -14, 16 - 4 * (progress // 64 % 2))
        picture = sprite("attic.burp.puff") if progress < END // 5 else sprite("attic.burp.cloud")
        x = between(monster.left + TILE, self.track.figure_xs[seat], progress)
        y = between(monster.bottom - GROWN, self.track.figure_ys[seat], progress * progress // END)
        self.scene.put(self.flyer, picture if progress < END else NO_PICTURE, x & ~1, y)
        if progress == END:
            monster.show(GROWN)

    def feed(self, progress: int, seat: int, _: int) -> None:
        """The player throws a snack, from wherever they stand."""
        monster, track = self.monster, self.track
        count = monster.count + 1
        monster.show(GROWN, 4, 4)
        x = between(track.figure_xs[seat], monster.snack_x(count - 1, count), progress)
        y = between(track.figure_ys[seat], monster.snack_y(count - 1, count), progress)
        y -= swell(progress, 2 * HOP)
        self.scene.shape(self._snack, PAINTED, 0, x - 8 & ~1, y - 8, 16, 16, PINK)
        if progress == END:
            self.scene.hide(self._snack)
            monster.count = count
            monster.show(GROWN)

    def _paint_snack(self, x: int, y: int, width: int, height: int) -> None:
        self._snacks.draw(self.monster.owners[-1], LARGE, x + width // 2, y + height // 2)

    def gulp(self, progress: int, _: int, __: int) -> None:
        """It swallows with fat cheeks, licks its lips, and opens up again."""
        if progress < END // 2:
            self.monster.show(GROWN, -12, 0, sprite("attic.face.gulp"))
        else:
            self.monster.show(GROWN, 0, 0, sprite("attic.face.lick") if progress < END else 0)

    # Gifts.

    def use_gift(self, progress: int, seat: int, _: int) -> None:
        """It pops into stars, and its owner need not run."""
        if not progress:
            self.cards.gifts[seat] -= 1
            self.cards.to_go[seat] -= 1
            self.cards.refresh(seat)
            self._show_gift(seat, SIZE - 20, GIFT_Y)
        size, y = between(12, 48, progress), GIFT_Y + between(16, 48, progress)
        self.scene.stretch(self.flyer, sprite("attic.pop"), SIZE - 20, y, size, size)
        if progress == END:
            self.scene.hide(self.flyer)

    def _show_gift(self, seat: int, x: int, y: int) -> None:
        self.scene.put(self.gift, sprite("attic.gift"), x, y)
        self.scene.shape(self.gift + 1, NUMBER, self.cards.gifts[seat], x - 10, y + 1, 20, 16, INK)

    def put_gift_away(self, progress: int, _: int, __: int) -> None:
        self.scene.hide(self.gift)
        self.scene.hide(self.gift + 1)

    # Running, and Pit.

    def run(self, progress: int, seat: int, steps: int) -> None:
        """One hop, which the card counts."""
        self.track.hop(progress, seat, steps)
        if progress == END:
            self.cards.to_go[self.cards.of(seat)] = 2 * self.track.length - 1 - steps
            self.cards.refresh(seat)

    def rest_pit(self, progress: int, beat: int, _: int) -> None:
        """He sleeps until somebody comes near."""
        mood = sprite("attic.kennel.blinking") + (beat // 3 % 2 == 0)
        for field in self.track.fields:
            if field != AWAY and field + NEAR_PIT >= self.track.length - 1:
                is_shut = beat == PIT_BLINKS
                mood = sprite("attic.kennel.blinking") if is_shut else sprite("attic.kennel")
        self.scene.put(self.pit, mood, LEFT_X, Y + KENNEL // 2)

    def rouse_pit(self, progress: int, mood: int, is_growing: bool) -> None:
        """He grows out of his corner, or goes back into it."""
        grown = progress if is_growing else END - progress
        size = between(KENNEL, 3 * KENNEL, grown)
        x = between(0, X, grown) + size // 2
        self.scene.stretch(self.pit, mood, x, Y + size // 2, size, size)

    def shake_pit(self, progress: int, mood: int, _: int) -> None:
        self.rouse_pit(END - progress // 43 % 2 * END // 10, mood, True)

    def flee(self, progress: int, seat: int, _: int) -> None:
        """Whoever Pit has caught bolts across the floor, and out of the attic."""
        for other in range(len(self._cast)):
            if self.track.is_with(seat, other) and not progress:
                self.track.lift(other)
                self.track.fields[other] = AWAY
        x = between(X + 20, SIZE + 48, progress * progress // END)
        self._show_team(seat, GASP, x, FLEEING_Y - swell(5 * progress % END, HOP))
        for place in range(len(self._cast) if progress == END else 0):
            self.scene.hide(self._band + 2 + place)

    def throw_bone(self, progress: int, seat: int, _: int) -> None:
        if not progress:
            self.cards.bones[self.cards.of(seat)] = False
            self.cards.refresh(seat)
        x = between(self.cards.middle(seat), self.scene.x(self.pit), progress)
        y = between(Y // 2, self.scene.y(self.pit) + KENNEL // 2, progress * progress // END)
        self.scene.stretch(self.flyer, sprite("attic.bone"), x, y, 44, 24)
        if progress == END:
            self.scene.hide(self.flyer)
