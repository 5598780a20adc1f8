"""The race: a carpet from the door, round the floor and up to Pit, and who stands where on it."""

from firmware.attic.layout import WIDTH, Y
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import PINK
from firmware.names import sprite
from firmware.ui.timeline import END, between, swell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.cast import Character
    from firmware.ui.scene import Scene
    from shared_rules.attic.rules import Attic

AWAY = 255  # in place of the field of a figure that is out
ELBOW_ROOM = 12  # between figures that share a field
ROW = 18  # between two rows of them
HOP = 8
CARPET = 12
ROOMY = 22  # the longest track that has room for large windows

# The centres of the fields at the ends and in the corners.
LEFT_X = 14
RIGHT_X = SIZE - 14
START_Y = Y + 19
MAT_Y = Y + 42
BOTTOM_Y = Y + WIDTH + 10
BEAM_Y = Y - 12  # of a figure that runs back from Pit to the door


class Track:
    def __init__(self, scene: "Scene", game: "Attic", cast: "list[Character]") -> None:
        """The figures follow with `add_figures`, since they stand in front of the floor."""
        self._scene, self._cast = scene, cast
        self.length: int = game.track
        self._is_together = game.is_together
        is_roomy = self.length <= ROOMY
        self._window = sprite("attic.window") if is_roomy else sprite("attic.window_small")
        self.xs, self.ys = bytearray((RIGHT_X,)), bytearray((START_Y,))
        wall = (self.length * 10 + 5) // 32  # fields along a side wall: a little under a third
        self._lay(RIGHT_X, BOTTOM_Y, wall, sprite("attic.way.down"))
        self._lay(LEFT_X, BOTTOM_Y, self.length - 1 - 2 * wall, sprite("attic.way.left"))
        self._lay(LEFT_X, MAT_Y, wall, sprite("attic.way.up"))
        self._windows = scene.add(sprite("attic.start"), RIGHT_X, START_Y - 4)
        for field in range(1, self.length - 1):
            scene.add(self._window, self.xs[field], self.ys[field])
        scene.add(sprite("attic.mat"), LEFT_X, MAT_Y)

        seats = range(game.players)
        self.fields = bytearray(
            AWAY if game.is_out(seat) else game.steps[seat] % self.length for seat in seats
        )
        self.figure_xs, self.figure_ys = bytearray(len(seats)), bytearray(len(seats))
        self._from_xs, self._from_ys = bytearray(len(seats)), bytearray(len(seats))
        self._plates = self._figures = 0
        self._arrange()

    def _lay(self, x: int, y: int, fields: int, way: int) -> None:
        """Roll the carpet on to there, with an arrow before each field."""
        scene, from_x, from_y = self._scene, self.xs[-1], self.ys[-1]
        if y == from_y:
            across = sprite("attic.carpet.across")
            scene.add_tiles(across, x, y - CARPET // 2, from_x - x, CARPET, PINK)
        else:
            down = sprite("attic.carpet.down")
            scene.add_tiles(down, x - CARPET // 2, Y - 1, CARPET, BOTTOM_Y - Y, PINK)
        for field in range(1, fields + 1):
            self.xs.append(from_x + (x - from_x) * field // fields & ~1)
            self.ys.append(from_y + (y - from_y) * field // fields)
            scene.add(way, sum(self.xs[-2:]) // 2 + 1 & ~1, sum(self.ys[-2:]) // 2)

    def add_figures(self) -> None:
        """All the plates first, so that none hides the figure beside it."""
        self._plates = self._scene.reserve(len(self._cast))
        self._figures = self._scene.reserve(len(self._cast))
        for seat in range(len(self._cast)):
            self.pose(seat, 0)

    def pose(self, seat: int, pose: int) -> None:
        if self.fields[seat] != AWAY:
            character, x, y = self._cast[seat], self.figure_xs[seat], self.figure_ys[seat]
            self._scene.put(self._plates + seat, sprite("attic.plate.lit"), x, y, character.colour)
            self._scene.put(self._figures + seat, character.figure + pose, x, y)

    def lift(self, seat: int) -> None:
        """Hide a figure until its next `pose`."""
        self._scene.hide(self._plates + seat)
        self._scene.hide(self._figures + seat)

    def is_with(self, seat: int, other: int) -> bool:
        """Those who play together run together."""
        return seat == other or self._is_together

    def light_way(self, progress: int, start: int, end: int) -> None:
        """One window for each snack."""
        for steps in range(start + 1, between(start, end, progress) + 1):
            self._light(steps % self.length, True)

    def _light(self, field: int, is_lit: bool) -> None:
        if 0 < field < self.length - 1:
            self._scene.show(self._windows + field, self._window + is_lit)

    def hop(self, progress: int, seat: int, steps: int) -> None:
        """To the field that lies so many steps from the door. The others make room."""
        field = steps % self.length
        if not progress:
            for other in range(len(self.fields)):
                self._from_xs[other] = self.figure_xs[other]
                self._from_ys[other] = self.figure_ys[other]
                if self.is_with(seat, other):
                    self.fields[other] = field
            self._arrange()
        rise = swell(progress, HOP if field else SIZE)  # from Pit, the way is along the beam
        for other in range(len(self.fields)):
            x = between(self._from_xs[other], self.figure_xs[other], progress)
            y = between(self._from_ys[other], self.figure_ys[other], progress)
            if self.is_with(seat, other):
                y = max(y - rise, BEAM_Y)
            self._scene.move(self._plates + other, x, y)
            self._scene.move(self._figures + other, x, y)
        if progress == END:
            self._light(field, False)

    def _arrange(self) -> None:
        """Figures that share a field stand side by side, and in two rows where it is narrow."""
        for seat in range(len(self.fields)):
            field = self.fields[seat]
            if field == AWAY:
                continue
            crowd, place = self._crowd(field, len(self.fields)), self._crowd(field, seat)
            x, y = self.xs[field], self.ys[field]
            if crowd > 2 and x in (LEFT_X, RIGHT_X):
                y += place // 2 * ROW - ROW // (1 if y == BOTTOM_Y else 2)
                crowd, place = (2 if place < 2 else crowd - 2), place % 2
            self.figure_xs[seat] = x + (2 * place + 1 - crowd) * ELBOW_ROOM // 2
            self.figure_ys[seat] = y

    def _crowd(self, field: int, seats: int) -> int:
        """How many of the first `seats` figures stand there."""
        crowd = 0
        for seat in range(seats):
            crowd += self.fields[seat] == field
        return crowd
