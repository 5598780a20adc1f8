"""The things that move over the board, at any size: above all, the monster that grows."""

from firmware.graphics import assets, canvas, text
from firmware.graphics.colours import BLUE, INK, YELLOW
from firmware.names import sprite
from firmware.ui import widgets

HIDDEN = 0  # in place of a picture

TILE = 36
GROWN = 2 * TILE  # it then leaves half of each neighbour in sight, and so keeps its place

# A mouth, in the pixels of a tile.
MOUTH_X = 6
MOUTH_BOTTOM = 32
MOUTH_WIDTH = 24
FEW = 6
SOME = 12
MANY = 24  # more than any game can put there
# Snacks pile up from the middle of the bottom row, and the more there are, the closer they lie.
FEW_COLUMNS = (1, 0, 2)
SOME_COLUMNS = (1, 2, 0, 3)
MANY_COLUMNS = (2, 3, 1, 4, 0, 5)


def _columns(count: int) -> tuple[int, ...]:
    return FEW_COLUMNS if count <= FEW else SOME_COLUMNS if count <= SOME else MANY_COLUMNS


class Actor:
    """A sprite that damages the places that it leaves and enters."""

    def __init__(self) -> None:
        self.picture = HIDDEN
        self.left = self.top = self.width = self.height = 0

    def show(self, picture: int, x: int, y: int, width: int, height: int) -> None:
        """`x` and `y` are its centre."""
        width &= ~1
        left = (x - width // 2) & ~1
        top = y - height // 2
        is_still = left == self.left and top == self.top and picture == self.picture
        if is_still and width == self.width and height == self.height:
            return
        self.hide()
        self.picture = picture
        self.left, self.top = left, top
        self.width, self.height = width, height
        self.damage()

    def hide(self) -> None:
        self.damage()
        self.picture = HIDDEN

    def damage(self) -> None:
        if self.picture:
            canvas.damage(self.left, self.top, self.width, self.height)

    def draw(self) -> None:
        if self.picture and canvas.sees(self.left, self.top, self.width, self.height):
            self.draw_seen()

    def draw_seen(self) -> None:
        at = assets.load(self.picture)
        is_as_wide = 2 * assets.cache[at + canvas.SPRITE_STRIDE] == self.width
        if is_as_wide and assets.cache[at + canvas.SPRITE_HEIGHT] == self.height:
            canvas.draw(self.picture, self.left, self.top)
        else:
            canvas.stretched(self.picture, self.left, self.top, self.width, self.height)


class Runner(Actor):
    """A figure in the air. It takes its plate along, and is as large as that."""

    def __init__(self) -> None:
        super().__init__()
        self.colour = INK
        self.is_scared = False

    def draw_seen(self) -> None:
        canvas.tinted(sprite("attic.plate"), self.left, self.top, self.colour)
        canvas.draw(self.picture, self.left + 2, self.top)
        if self.is_scared:
            canvas.draw(sprite("attic.sweat"), self.left + 14, self.top)


class Dog(Actor):
    """Pit, who is as brown as the junk, and so needs a blue ground behind him when he grows."""

    def draw_seen(self) -> None:
        if self.width > TILE:
            widgets.panel(self.left, self.top, self.width, self.height, BLUE)
        Actor.draw_seen(self)


class Monster(Actor):
    """An actor with snacks in its mouth, which follow it as it grows and gulps."""

    def __init__(self) -> None:
        super().__init__()
        self.owners = b""  # the seat that gave each snack
        self.count = 0  # how many of them are in the mouth so far

    def put(self, cell: int, left: int, top: int, owners: bytes) -> None:
        """Set it down at its own size and damage nothing, to draw it there and then."""
        self.picture = sprite("attic.monster") + cell
        self.left, self.top = left, top
        self.width = self.height = TILE
        self.owners = owners
        self.count = len(owners)

    def snack_x(self, snack: int, count: int) -> int:
        """The centre of one of `count` snacks."""
        columns = _columns(count)
        pitch = MOUTH_WIDTH // len(columns)
        x = MOUTH_X + columns[snack % len(columns)] * pitch + pitch // 2
        return self.left + x * self.width // TILE

    def snack_y(self, snack: int, count: int) -> int:
        across = len(_columns(count))
        pitch = MOUTH_WIDTH // across
        y = MOUTH_BOTTOM - min(snack, MANY - 1) // across * pitch - pitch // 2
        return self.top + y * self.height // TILE

    def draw_seen(self) -> None:
        Actor.draw_seen(self)  # `super` would allocate
        count = self.count
        is_large = self.width > (TILE + GROWN) // 2
        if is_large and count <= SOME:
            self._draw_snacks(sprite("attic.snack"), 7)
        elif is_large or count <= SOME:
            self._draw_snacks(sprite("attic.morsel"), 4)
        else:
            self._draw_snacks(sprite("attic.crumb"), 2)
        if count > FEW:  # too many to count at a glance
            canvas.fill(self.left, self.top, 18 if count > 9 else 10, 12, INK)
            text.number(count, self.left + 1, self.top - 2, YELLOW)

    def _draw_snacks(self, sheet: int, radius: int) -> None:
        count = self.count
        for snack in range(min(count, MANY)):
            x = self.snack_x(snack, count) - radius + 1  # since an odd one is rounded down
            canvas.draw(sheet + self.owners[snack], x, self.snack_y(snack, count) - radius)
