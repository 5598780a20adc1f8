"""The 5×5 floor as the table sees it: junk, the block that slides, and the cursor."""

from firmware.attic.actors import FEW, TILE
from firmware.graphics import canvas, text
from firmware.graphics.canvas import BOTTOM, LEFT, RIGHT, TOP, clip
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.names import sprite
from firmware.ui import icons, widgets
from shared_rules.attic.rules import CELLS, SIDE, in_reach
from shared_rules.game import MAX_PLAYERS
from shared_rules.generator import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from shared_rules.attic.rules import Attic
    from shared_rules.match import Match

WIDTH = SIDE * TILE
X = (canvas.SIZE - WIDTH) // 2
Y = 22
NO_CELL = -1
NO_CURSOR = 0  # in place of its colour
ARROW = 12
MARK = 20
PULSE_BEATS = 5  # lit on the odd ones

# What a covered cell gives away. Any other note is the number of snacks that the table has seen.
NO_NOTE = 0
PEEKING = 255
NO_NOTES = bytes(CELLS)


def cell_x(cell: int) -> int:
    return X + cell % SIDE * TILE


def cell_y(cell: int) -> int:
    return Y + cell // SIDE * TILE


def damage_cell(cell: int) -> None:
    canvas.damage(cell_x(cell), cell_y(cell), TILE, TILE)


def frame_as_hungry(x: int, y: int) -> None:
    """The heart keeps out of the mouth, where it could be taken for a snack."""
    widgets.outline(x, y, TILE, TILE, 2, YELLOW)
    canvas.draw(sprite("attic.heart.full"), x + TILE - 12, y)


def snacks_of(game: "Attic", cell: int, last_seat: int = MAX_PLAYERS - 1) -> bytes:
    """Whose each snack in a mouth is, with those of `last_seat` at the end."""
    owners = b""
    for turn in range(MAX_PLAYERS):
        seat = (last_seat + 1 + turn) % MAX_PLAYERS
        owners += bytes([seat]) * game.snacks[cell * MAX_PLAYERS + seat]
    return owners


def step_towards(cell: int, goal: int) -> int:
    """From a cell to its neighbour on the way to one in the same row or column."""
    step = 1 if cell // SIDE == goal // SIDE else SIDE
    return step if goal > cell else -step


def round_the_gap(gap: int) -> list[int]:
    """The cells in reach, clockwise from above, and on each side from the gap outwards."""
    sides = (-SIDE, 1, SIDE, -1)
    return sorted(
        in_reach(gap), key=lambda cell: (sides.index(step_towards(gap, cell)), abs(cell - gap))
    )


class Floor:
    def __init__(self, match: "Match", moves: "Iterable[int]", has_stick: bool) -> None:
        # Where the junk lies means nothing to the rules, so it follows from the seed and moves.
        self.junk = bytearray(range(CELLS - 1))
        Generator(match.seed).shuffle(self.junk)
        self.gap: int = match.game.options["monster"]
        self.junk = self.junk[: self.gap] + bytes(1) + self.junk[self.gap :]
        for move in moves:
            self.shift_junk(move % CELLS)
        self.junk[self.gap] = self.junk[match.game.gap]  # a record may start from any position
        self.gap = match.game.gap

        self.notes = bytearray(CELLS)
        self.cursor = NO_CELL  # the far end of the block
        self.colour = NO_CURSOR
        self.choices = round_the_gap(self.gap)  # as they were when the turn began
        self.has_arrows = has_stick  # without one, they would promise buttons that are not there
        self.pulses = 0  # how many beats the choices go on flashing
        self.beckons = False  # the arrows round the gap lean outwards
        self.slid = 0  # how far the block has moved, in pixels

    def shift_junk(self, far_end: int) -> None:
        """Move the block by one cell, so that its far end becomes the gap."""
        step = step_towards(self.gap, far_end)
        for _ in range((far_end - self.gap) // step):
            self.junk[self.gap] = self.junk[self.gap + step]
            self.gap += step

    def aim(self, cell: int, colour: int) -> None:
        if self.colour:
            self.damage_block()
        self.cursor, self.colour, self.pulses = cell, colour, 0
        if colour:
            self.damage_block()

    def pulse(self, beats: int) -> None:
        self.pulses = beats
        self._damage_choices()

    def _damage_choices(self) -> None:
        x, y = cell_x(self.gap), cell_y(self.gap)
        canvas.damage(X, y, WIDTH, TILE)
        canvas.damage(x, Y, TILE, y - Y)
        canvas.damage(x, y + TILE, TILE, Y + WIDTH - y - TILE)

    def note(self, cell: int, note: int) -> None:
        if self.notes[cell] != note:
            self.notes[cell] = note
            damage_cell(cell)

    def damage_block(self) -> None:
        """The cursor's block and the gap; with no block chosen, what invites to choose one."""
        x, y = cell_x(self.gap), cell_y(self.gap)
        if self.cursor == NO_CELL and (self.pulses or not self.has_arrows):
            self._damage_choices()
        elif self.cursor == NO_CELL:
            reach = ARROW + 6  # as a cross, which spares the four tiles at its corners
            canvas.damage(x - reach, y, TILE + 2 * reach, TILE)
            canvas.damage(x, y - reach, TILE, reach)
            canvas.damage(x, y + TILE, TILE, reach)
        else:
            far_x, far_y = cell_x(self.cursor), cell_y(self.cursor)
            canvas.damage(
                min(x, far_x), min(y, far_y), abs(x - far_x) + TILE, abs(y - far_y) + TILE
            )

    def draw_holes(self) -> None:
        """What the monsters sit on."""
        canvas.fill(cell_x(self.gap), cell_y(self.gap), TILE, TILE, INK)
        if self.slid:
            canvas.fill(cell_x(self.cursor), cell_y(self.cursor), TILE, TILE, INK)

    def draw_junk(self) -> None:
        """Needs the clip narrowed to the floor."""
        for row in range((clip[TOP] - Y) // TILE, (clip[BOTTOM] - 1 - Y) // TILE + 1):
            for column in range((clip[LEFT] - X) // TILE, (clip[RIGHT] - 1 - X) // TILE + 1):
                cell = row * SIDE + column
                if cell != self.gap and not (self.slid and self._in_block(cell)):
                    self._draw_cell(cell, X + column * TILE, Y + row * TILE)
        if self.slid:
            self._draw_sliding()

    def draw_cursor(self) -> None:
        if self.colour and self.cursor != NO_CELL:
            self._draw_block()
        elif self.colour and self.has_arrows:
            self._draw_invitation()

    def _in_block(self, cell: int) -> bool:
        gap, far_end = self.gap, self.cursor
        in_line = (cell - gap) % step_towards(gap, far_end) == 0
        return in_line and min(gap, far_end) <= cell <= max(gap, far_end)

    def _draw_cell(self, cell: int, x: int, y: int) -> None:
        note = self.notes[cell]
        if note == PEEKING:
            canvas.fill(x, y, TILE, TILE, INK)
            canvas.draw(sprite("attic.monster") + cell, x, y)
            frame_as_hungry(x, y)
            return
        canvas.draw(sprite("attic.junk") + self.junk[cell], x, y)
        if self.colour and self.cursor == NO_CELL and cell in self.choices:
            self._draw_as_choice(x, y)
        if note:
            self._draw_mark(cell, x, y)

    def _draw_as_choice(self, x: int, y: int) -> None:
        if self.pulses & 1:
            widgets.outline(x, y, TILE, TILE, 6, self.colour)
            widgets.outline(x + 1, y + 1, TILE - 2, TILE - 2, 3, WHITE)
        elif not self.has_arrows:
            widgets.outline(x, y, TILE, TILE, 4, WHITE)
            widgets.outline(x, y, TILE, TILE, 3, self.colour)

    def _draw_mark(self, cell: int, x: int, y: int) -> None:
        """On the side away from the gap, which leaves room for the arrows."""
        note = self.notes[cell]
        x += TILE - MARK if cell % SIDE >= self.gap % SIDE else 0
        y += TILE - MARK if cell // SIDE >= self.gap // SIDE else 0
        canvas.draw(sprite("attic.mark") + min(note - 1, FEW), x, y)
        if note > FEW:
            text.number(note, x + MARK // 2, y + 2, WHITE, text.CENTRED)

    def _draw_sliding(self) -> None:
        """The tiles stay edge to edge, so the mouths that they pass over never show."""
        step = step_towards(self.cursor, self.gap)
        moved = self.slid if step > 0 else -self.slid
        right, down = (moved if abs(step) == 1 else 0), (0 if abs(step) == 1 else moved)
        cell = self.cursor
        while cell != self.gap:
            picture = sprite("attic.junk") + self.junk[cell]
            canvas.draw(picture, cell_x(cell) + right, cell_y(cell) + down)
            cell += step

    def _draw_invitation(self) -> None:
        """An arrow on each side of the gap that has junk to choose."""
        gap, x, y = self.gap, cell_x(self.gap), cell_y(self.gap)
        away = 2 if self.beckons else 0
        if gap >= SIDE:
            self._draw_arrow(icons.POINT_UP, x + 10, y - 16 - away)
        if gap < CELLS - SIDE:
            self._draw_arrow(icons.POINT_DOWN, x + 10, y + TILE + away)
        if gap % SIDE:
            self._draw_arrow(icons.POINT_LEFT, x - 16 - away, y + 10)
        if gap % SIDE < SIDE - 1:
            self._draw_arrow(icons.POINT_RIGHT, x + TILE + away, y + 10)

    def _draw_arrow(self, arrow: int, x: int, y: int) -> None:
        """On a plate, or it would be lost in the junk."""
        if canvas.sees(x, y, ARROW + 4, ARROW + 4):
            canvas.fill(x, y, ARROW + 4, ARROW + 4, INK)
            canvas.fill(x + 1, y + 1, ARROW + 2, ARROW + 2, self.colour)
            canvas.tinted(arrow, x + 2, y + 2, INK if self.colour == YELLOW else WHITE)

    def _draw_block(self) -> None:
        """A frame round it, and a question on its far end."""
        step = step_towards(self.cursor, self.gap)
        x, y = cell_x(self.cursor), cell_y(self.cursor)
        near_x, near_y = cell_x(self.gap - step), cell_y(self.gap - step)
        left, top = min(x, near_x), min(y, near_y)
        width, height = abs(x - near_x) + TILE, abs(y - near_y) + TILE
        widgets.outline(left, top, width, height, 7, INK)
        widgets.outline(left, top, width, height, 5, self.colour)
        widgets.outline(left, top, width, height, 2, WHITE)
        if self.notes[self.cursor]:  # the frame has covered the mark's edge
            self._draw_mark(self.cursor, x, y)
        else:
            canvas.draw(sprite("attic.question"), x + 10, y + 11)
