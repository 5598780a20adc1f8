"""The windows round the attic, with Pit and the figures, and the players' column beside them."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, INK, SEAT_COLOURS, WHITE
from firmware.names import sprite
from firmware.ui import icons
from firmware.ui.widgets import HINTS_TOP
from shared_rules.game import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.match import Match

FIELD = 20
PIT_WIDTH = 24
SIDE_WIDTH = FIELD + 2
FAR = 204  # where the right and the bottom fields begin
COLUMN_X = FAR + FIELD
COLUMN_WIDTH = SIZE - COLUMN_X
SEAT_HEIGHT = 56
GONE = 255  # in place of a figure's field

PIT_WATCHING = 0
PIT_CHEWING = 1
PIT_BARKING = 2


class Track:
    def __init__(self, match: "Match") -> None:
        game = match.game
        self.length: int = game.track
        # Clockwise from the top left, with a field in every corner.
        self.xs, self.ys = bytearray(), bytearray()
        for side in range(4):
            count = (self.length + 3 - side) // 4
            for field in range(count):
                along = FAR * field // count & ~1
                self.xs.append((along, FAR, FAR - along, 0)[side])
                self.ys.append((0, along, FAR, FAR - along)[side])
        players = range(game.players)
        self.fields = bytearray(
            GONE if game.is_out(s) else game.steps[s] % self.length for s in players
        )
        self.bones = bytearray(game.has_bone(seat) for seat in players)
        self.turns: int = game.turns
        self.active = NOBODY
        self.pit = PIT_WATCHING
        self.dots = 0  # how many thinking dots the active computer shows
        self.runner = NOBODY  # the figure that is between two fields, at runner_x and runner_y
        self.runner_x = self.runner_y = 0
        self.bone_flies = False
        self.bone_x = self.bone_y = 0

    def damage_field(self, field: int) -> None:
        if field != GONE:
            canvas.damage(self.xs[field] - 2, self.ys[field] - 2, FIELD + 6, FIELD + 4)

    def damage_seat(self, seat: int) -> None:
        """Its part of the column, and its field."""
        if seat != NOBODY:
            canvas.damage(COLUMN_X, seat * SEAT_HEIGHT, COLUMN_WIDTH, SEAT_HEIGHT)
            self.damage_field(self.fields[seat])

    def draw(self) -> None:
        """The four sides, without the figures, and the column."""
        for side in range(4):
            x = FAR - 2 if side == 1 else 0
            y = FAR - 2 if side == 2 else 0
            width = SIDE_WIDTH if side & 1 else COLUMN_X
            height = COLUMN_X if side & 1 else SIDE_WIDTH
            canvas.fill(x, y, width, height, BACKDROP)
        for field in range(self.length - 1):
            if canvas.sees(self.xs[field], self.ys[field], FIELD, FIELD):
                picture = sprite("attic.window") if field else sprite("attic.start")
                canvas.draw(picture, self.xs[field], self.ys[field])
        if canvas.sees(COLUMN_X, 0, COLUMN_WIDTH, HINTS_TOP):
            canvas.fill(COLUMN_X, 0, COLUMN_WIDTH, HINTS_TOP, INK)
            for seat in range(len(self.fields)):
                if canvas.sees(COLUMN_X, seat * SEAT_HEIGHT, COLUMN_WIDTH, SEAT_HEIGHT):
                    self._draw_seat(seat, seat * SEAT_HEIGHT)
            if len(self.fields) == 1:
                text.number(self.turns, COLUMN_X + 8, SEAT_HEIGHT + 4, WHITE, text.CENTRED)

    def _draw_seat(self, seat: int, y: int) -> None:
        if seat == self.active:
            canvas.fill(COLUMN_X, y, COLUMN_WIDTH, SEAT_HEIGHT, SEAT_COLOURS[seat])
            canvas.fill(COLUMN_X, y + 2, COLUMN_WIDTH, 24, WHITE)
            canvas.fill(COLUMN_X, y + 28, COLUMN_WIDTH, SEAT_HEIGHT - 30, INK)
            for dot in range(self.dots):
                canvas.fill(COLUMN_X + 1 + 5 * dot, y + 45, 4, 4, WHITE)
        if self.fields[seat] == GONE:
            canvas.draw(icons.SMALL_FIGURE + seat, COLUMN_X + 4, y + 8)
            text.plain(b"x", COLUMN_X + 5, y + 26, WHITE)
        else:
            canvas.draw(icons.FIGURE + seat, COLUMN_X, y + 4)
        if self.bones[seat]:
            canvas.draw(sprite("attic.bone"), COLUMN_X + 2, y + 30)

    def draw_figures(self) -> None:
        """Pit and the figures, which may reach over the floor's edge."""
        pit = self.length - 1
        if canvas.sees(0, self.ys[pit] - 1, PIT_WIDTH, SIDE_WIDTH):
            canvas.draw(sprite("attic.pit") + self.pit, 0, self.ys[pit] - 1)
        fields = self.fields
        for seat in range(len(fields)):
            field = fields[seat]
            if field == GONE or seat == self.runner:
                continue
            x, y = self.xs[field], self.ys[field]
            if not canvas.sees(x, y, FIELD, FIELD):
                continue
            company = field == pit
            for other in range(len(fields)):
                company |= other != seat and other != self.runner and fields[other] == field
            if company:
                canvas.draw(icons.SMALL_FIGURE + seat, x + seat % 2 * 10, y + seat // 2 * 9)
            else:
                canvas.draw(icons.FIGURE + seat, x + 2, y)
        if self.runner != NOBODY:
            canvas.draw(icons.CHEERING_FIGURE + self.runner, self.runner_x, self.runner_y)
        if self.bone_flies:
            canvas.zoomed(sprite("attic.bone"), self.bone_x, self.bone_y, 1)
