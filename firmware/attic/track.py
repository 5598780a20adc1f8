"""The race: windows down the right wall, along the bottom and up to Pit, and who stands where."""

from firmware.attic import floor
from firmware.graphics import canvas
from firmware.graphics.canvas import BOTTOM, LEFT, RIGHT, SIZE, clip
from firmware.graphics.colours import BACKDROP
from firmware.names import sprite
from shared_rules.game import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.cast import Character
    from shared_rules.attic.rules import Attic

FIELD = 20
FIGURE_WIDTH = 16
FIGURE_HEIGHT = 20
PLATE_HEIGHT = 22  # of the bright plate behind each figure, which is as wide as a field
ELBOW_ROOM = 14  # between figures that share a field
ROW = 18  # between two rows of them
AWAY = 255  # in place of the field of a figure that is running or out

# The centres of the fields at the ends and in the corners.
LEFT_X = 16
RIGHT_X = SIZE - 16
START_Y = floor.Y + 20
PIT_FIELD_Y = floor.Y + 38
BOTTOM_Y = floor.Y + floor.WIDTH + FIELD // 2
WALL = floor.X
OVERHANG = 4
ROOM_FOR_ARROW = FIELD + 9


def is_in_sight() -> bool:
    """Whether what is being drawn reaches a wall, or a crowd that overhangs the floor."""
    if clip[BOTTOM] <= floor.Y:
        return False
    if clip[LEFT] < WALL + OVERHANG or clip[RIGHT] > SIZE - WALL - OVERHANG:
        return True
    return clip[BOTTOM] > floor.Y + floor.WIDTH


class Track:
    def __init__(self, game: "Attic", cast: "list[Character]") -> None:
        self.length: int = game.track
        self.xs, self.ys = bytearray((RIGHT_X,)), bytearray((START_Y,))
        self._wall = (self.length * 10 + 5) // 32  # fields a side wall: a little under a third
        self._lay(RIGHT_X, BOTTOM_Y, self._wall)
        self._lay(LEFT_X, BOTTOM_Y, self.length - 1 - 2 * self._wall)
        self._lay(LEFT_X, PIT_FIELD_Y, self._wall)
        self.lit = bytearray(self.length)

        self._cast = cast
        self.fields = bytearray(
            AWAY if game.is_out(seat) else game.steps[seat] % self.length
            for seat in range(game.players)
        )
        self.jumper = NOBODY  # the seat whose figure is in the air, and keeps its place
        self.figure_xs, self.figure_ys = bytearray(game.players), bytearray(game.players)
        self._arrange()

    def _lay(self, x: int, y: int, fields: int) -> None:
        """Go on from the last field to there."""
        from_x, from_y = self.xs[-1], self.ys[-1]
        for field in range(1, fields + 1):
            self.xs.append(from_x + (x - from_x) * field // fields & ~1)
            self.ys.append(from_y + (y - from_y) * field // fields)

    def light(self, field: int, is_lit: bool) -> None:
        self.lit[field] = is_lit
        self._damage_field(field)

    def place(self, seat: int, field: int) -> None:
        """Stand a figure on a field, or take it AWAY. The others there make room."""
        self._damage_field(self.fields[seat])
        self._damage_field(field)
        self.fields[seat] = field
        self._arrange()

    def _damage_field(self, field: int) -> None:
        if field != AWAY:
            canvas.damage(self.xs[field] - FIELD // 2, self.ys[field] - FIELD // 2, FIELD, FIELD)

    def _arrange(self) -> None:
        """Figures that share a field stand side by side, and in two rows where it is narrow."""
        for seat in range(len(self.fields)):
            field = self.fields[seat]
            x = y = 0
            if field != AWAY:
                crowd = self._crowd(field, len(self.fields))
                place = self._crowd(field, seat)
                x, y = self.xs[field], self.ys[field]
                if crowd > 2 and x in (LEFT_X, RIGHT_X):
                    y += place // 2 * ROW - ROW // (1 if y == BOTTOM_Y else 2)
                    crowd, place = (2 if place < 2 else crowd - 2), place % 2
                x += (2 * place + 1 - crowd) * ELBOW_ROOM // 2 & ~1
            if x != self.figure_xs[seat] or y != self.figure_ys[seat]:
                self.damage_figure(seat)
                self.figure_xs[seat], self.figure_ys[seat] = x, y
                self.damage_figure(seat)

    def _crowd(self, field: int, seats: int) -> int:
        """How many of the first `seats` figures stand there."""
        crowd = 0
        for seat in range(seats):
            crowd += self.fields[seat] == field
        return crowd

    def damage_figure(self, seat: int) -> None:
        if self.figure_ys[seat]:
            x, y = self.figure_xs[seat] - FIELD // 2, self.figure_ys[seat] - FIELD // 2
            canvas.damage(x, y, FIELD, PLATE_HEIGHT)

    def draw(self) -> None:
        """The three walls, without the figures."""
        bottom = floor.Y + floor.WIDTH
        last = self.length - 1
        canvas.fill(0, bottom, SIZE, PLATE_HEIGHT, BACKDROP)
        canvas.fill(0, floor.Y, WALL, floor.WIDTH, BACKDROP)
        canvas.fill(SIZE - WALL, floor.Y, WALL, floor.WIDTH, BACKDROP)
        if canvas.sees(SIZE - WALL, floor.Y, WALL, SIZE):
            self._draw_fields(0, self._wall, sprite("attic.way.down"))
        if canvas.sees(0, bottom, SIZE, FIELD):
            self._draw_fields(self._wall, last - self._wall, sprite("attic.way.left"))
        if canvas.sees(0, floor.Y, WALL, SIZE):
            self._draw_fields(last - self._wall, last, sprite("attic.way.up"))

    def _draw_fields(self, first: int, last: int, way: int) -> None:
        xs, ys = self.xs, self.ys
        pitch = abs(xs[first] - xs[first + 1]) + abs(ys[first] - ys[first + 1])
        for field in range(first, last + 1):
            x, y = xs[field], ys[field]
            if canvas.sees(x - FIELD // 2, y - FIELD // 2, FIELD, FIELD):
                canvas.draw(self._picture(field), x - FIELD // 2, y - FIELD // 2)
            if field < last and pitch >= ROOM_FOR_ARROW:
                x, y = (x + xs[field + 1]) // 2 - 4, (y + ys[field + 1]) // 2 - 3
                if canvas.sees(x & ~1, y, 8, 8):
                    canvas.draw(way, x, y)

    def _picture(self, field: int) -> int:
        if self.lit[field]:
            return sprite("attic.window.lit")
        if field == self.length - 1:
            return sprite("attic.mat")
        return sprite("attic.window.plain") if field else sprite("attic.start")

    def draw_figures(self) -> None:
        """All the plates first, so that none hides the figure beside it."""
        for seat in range(len(self.fields)):
            if self._sees(seat):
                x, y = self.figure_xs[seat] - FIELD // 2, self.figure_ys[seat] - FIELD // 2
                canvas.tinted(sprite("attic.plate"), x, y, self._cast[seat].colour)
        for seat in range(len(self.fields)):
            if self._sees(seat):
                x = self.figure_xs[seat] - FIGURE_WIDTH // 2
                canvas.draw(self._cast[seat].figure, x, self.figure_ys[seat] - FIGURE_HEIGHT // 2)

    def _sees(self, seat: int) -> bool:
        x, y = self.figure_xs[seat] - FIELD // 2, self.figure_ys[seat] - FIELD // 2
        is_standing = self.fields[seat] != AWAY and seat != self.jumper
        return is_standing and canvas.sees(x, y, FIELD, PLATE_HEIGHT)
