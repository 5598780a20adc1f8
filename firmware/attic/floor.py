"""The 5×5 floor as the table sees it: junk, the one open mouth, and the block that slides."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import BOTTOM, LEFT, RIGHT, TOP, clip
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.names import sprite
from firmware.ui import icons, widgets
from shared_rules.attic.rules import CELLS, SIDE
from shared_rules.game import MAX_PLAYERS
from shared_rules.generator import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.attic.rules import Attic
    from shared_rules.match import Match

TILE = 36
EDGE = 22  # of the floor, from the screen's top left corner
WIDTH = SIDE * TILE
NO_CELL = -1

# A mouth holds 6×4 snacks, which is more than any game can put there.
MOUTH_X = 6
MOUTH_Y = 16
CRUMB = 4
ACROSS = 6
PLACES = 24
FEW = 6  # so many fit at twice the size
MORSEL = 2 * CRUMB


def cell_x(cell: int) -> int:
    return EDGE + cell % SIDE * TILE


def cell_y(cell: int) -> int:
    return EDGE + cell // SIDE * TILE


def place_x(snack: int) -> int:
    """Snacks pile up from the middle of the bottom row. In a tile's pixels."""
    return MOUTH_X + b"\2\3\1\4\0\5"[snack % ACROSS] * CRUMB


def place_y(snack: int) -> int:
    return MOUTH_Y + (3 - snack // ACROSS) * CRUMB


def snacks_of(game: "Attic", cell: int, last_seat: int = MAX_PLAYERS - 1) -> bytes:
    """Whose each snack in a mouth is, with those of `last_seat` at the end."""
    owners = b""
    for turn in range(MAX_PLAYERS):
        seat = (last_seat + 1 + turn) % MAX_PLAYERS
        owners += bytes([seat]) * game.snacks[cell * MAX_PLAYERS + seat]
    return owners


def draw_monster(cell: int, owners: bytes, count: int) -> None:
    x, y = cell_x(cell), cell_y(cell)
    canvas.draw(sprite("attic.monster") + cell, x, y)
    for snack in range(min(count, PLACES)):
        if count <= FEW:
            left = MOUTH_X + b"\1\0\2"[snack % 3] * MORSEL
            top = MOUTH_Y + (1 - snack // 3) * MORSEL
            canvas.draw(sprite("attic.morsel") + owners[snack], x + left, y + top)
        else:
            picture = sprite("attic.crumb") + owners[snack]
            canvas.draw(picture, x + place_x(snack), y + place_y(snack))
    if count > FEW:  # too small to count at a glance
        canvas.fill(x + 2, y + 2, 18 if count > 9 else 10, 12, INK)
        text.number(count, x + 3, y, YELLOW)


def step_towards(cell: int, goal: int) -> int:
    """From a cell to its neighbour on the way to one in the same row or column."""
    step = 1 if cell // SIDE == goal // SIDE else SIDE
    return step if goal > cell else -step


class Floor:
    def __init__(self, match: "Match") -> None:
        game = match.game
        # Where the junk lies means nothing to the rules, so it follows from the seed and moves.
        self.junk = bytearray(range(CELLS - 1))
        Generator(match.seed).shuffle(self.junk)
        self.gap: int = game.options["monster"] if match.moves else game.gap
        self.junk = self.junk[: self.gap] + b"\0" + self.junk[self.gap :]
        for move in match.moves:
            self.shift_junk(move % CELLS)
        self.gap = game.gap
        self.owners = snacks_of(game, self.gap)
        self.count = len(self.owners)  # how many of them are shown

        self.cursor = NO_CELL  # the far end of the block
        self.colour = 0  # of the cursor and its arrows; 0 hides them
        self.slid = 0  # how far the block has moved, in pixels
        self.coming = b""  # the snacks in the mouth that it uncovers, and then the new one

    def shift_junk(self, far_end: int) -> None:
        """Move the block by one cell, so that its far end becomes the gap."""
        step = step_towards(self.gap, far_end)
        for _ in range((far_end - self.gap) // step):
            self.junk[self.gap] = self.junk[self.gap + step]
            self.gap += step

    def damage_block(self) -> None:
        """The cursor's block and the gap; with no cursor, the arrows round the gap."""
        x, y = cell_x(self.gap), cell_y(self.gap)
        if self.cursor == NO_CELL:
            canvas.damage(x - 14, y - 14, TILE + 28, TILE + 28)
        else:
            far_x, far_y = cell_x(self.cursor), cell_y(self.cursor)
            canvas.damage(
                min(x, far_x), min(y, far_y), abs(x - far_x) + TILE, abs(y - far_y) + TILE
            )

    def draw(self) -> None:
        """Needs the clip narrowed to the floor."""
        for row in range((clip[TOP] - EDGE) // TILE, (clip[BOTTOM] - 1 - EDGE) // TILE + 1):
            for column in range((clip[LEFT] - EDGE) // TILE, (clip[RIGHT] - 1 - EDGE) // TILE + 1):
                cell = row * SIDE + column
                if cell == self.gap:
                    draw_monster(cell, self.owners, self.count)
                elif self.slid and cell == self.cursor:
                    draw_monster(cell, self.coming, len(self.coming) - 1)
                elif not (self.slid and self._in_block(cell)):
                    self._draw_junk(cell, 0, 0)
        if self.slid:
            self._draw_sliding()
        elif self.colour and self.cursor == NO_CELL:
            self._draw_invitation()
        elif self.colour:
            self._draw_cursor()

    def _in_block(self, cell: int) -> bool:
        gap, far_end = self.gap, self.cursor
        in_line = (cell - gap) % step_towards(gap, far_end) == 0
        return in_line and min(gap, far_end) <= cell <= max(gap, far_end)

    def _draw_junk(self, cell: int, right: int, down: int) -> None:
        canvas.draw(
            sprite("attic.junk") + self.junk[cell], cell_x(cell) + right, cell_y(cell) + down
        )

    def _draw_sliding(self) -> None:
        """The tiles stay edge to edge, so the mouths that they pass over never show."""
        step = step_towards(self.cursor, self.gap)
        moved = self.slid if step > 0 else -self.slid
        cell = self.cursor
        while cell != self.gap:
            self._draw_junk(cell, moved if abs(step) == 1 else 0, 0 if abs(step) == 1 else moved)
            cell += step

    def _draw_invitation(self) -> None:
        """An arrow on each side of the gap that has junk to choose."""
        gap, x, y = self.gap, cell_x(self.gap), cell_y(self.gap)
        widgets.outline(x - 2, y - 2, TILE + 4, TILE + 4, 4, WHITE)
        widgets.outline(x - 2, y - 2, TILE + 4, TILE + 4, 2, self.colour)
        if gap >= SIDE:
            canvas.tinted(icons.POINT_UP, x + 12, y - 13, WHITE)
        if gap < CELLS - SIDE:
            canvas.tinted(icons.POINT_DOWN, x + 12, y + TILE + 1, WHITE)
        if gap % SIDE:
            canvas.tinted(icons.POINT_LEFT, x - 14, y + 12, WHITE)
        if gap % SIDE < SIDE - 1:
            canvas.tinted(icons.POINT_RIGHT, x + TILE + 2, y + 12, WHITE)

    def _draw_cursor(self) -> None:
        """A frame round the block, an arrow where it will go, and a question on its far end."""
        step = step_towards(self.cursor, self.gap)
        x, y = cell_x(self.cursor), cell_y(self.cursor)
        near_x, near_y = cell_x(self.gap - step), cell_y(self.gap - step)
        left, top = min(x, near_x), min(y, near_y)
        width, height = abs(x - near_x) + TILE, abs(y - near_y) + TILE
        widgets.outline(left, top, width, height, 6, INK)
        widgets.outline(left, top, width, height, 5, self.colour)
        widgets.outline(left, top, width, height, 2, WHITE)
        canvas.draw(sprite("attic.question"), x + 2, y + 2)
        if abs(step) == 1:
            arrow = icons.POINT_RIGHT if step > 0 else icons.POINT_LEFT
            canvas.tinted(arrow, near_x + 12 + 22 * step, near_y + 12, WHITE)
        else:
            arrow = icons.POINT_DOWN if step > 0 else icons.POINT_UP
            canvas.tinted(arrow, near_x + 12, near_y + 12 + 22 * step // SIDE, WHITE)
