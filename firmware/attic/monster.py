"""A monster with the snacks in its mouth, at any size and pulling any face.

A face needs no pictures of that monster, so it works on a child's drawing too: the eyes and the
jaw are stretched apart, and cheeks or paws are laid over them in the colour of its skin.
"""

from firmware.attic.layout import TILE, WIDTH, X, Y, cell_x, cell_y
from firmware.attic.snacks import CRUMB, LARGE, SMALL
from firmware.graphics import canvas, text
from firmware.graphics.assets import cache, where
from firmware.graphics.colours import INK, PINK, YELLOW
from firmware.names import sprite
from firmware.ui.scene import PAINTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.attic.snacks import Snacks
    from firmware.ui.scene import Scene

GROWN = 2 * TILE  # it then leaves half of each neighbour in sight, and so keeps its place
CHEEK = 4  # how far a face reaches beyond a grown monster
FACE_HEIGHT = 48

# In the pixels of a tile.
EYES = 12  # the rows above the jaw
JAW = TILE - EYES
CHIN = 4  # the rows below the mouth
MOUTH_X = 6
MOUTH_WIDTH = 24
SKIN = (33 * TILE + 3) // 2  # the byte of its picture that ends with a pixel of its chin

FEW = 6
MANY = 24  # more than any game can put there
# Snacks pile up from the middle of the bottom row, and many lie closer than a few.
FEW_COLUMNS = (1, 0, 2)
MANY_COLUMNS = (2, 3, 1, 4, 0, 5)


class Monster:
    def __init__(self, scene: "Scene", snacks: "Snacks") -> None:
        self._scene, self._snacks = scene, snacks
        self.prop = scene.reserve()
        scene.painters[self.prop] = self._paint
        self.picture = self.cell = self.face = 0
        self.owners = b""  # the seat that gave each snack
        self.count = 0  # how many of them are in the mouth so far
        self.left = self.bottom = self.width = self.eyes = self.jaw = 0

    def become(self, picture: int, cell: int, owners: bytes, count: int) -> None:
        """It is hidden until `show`."""
        self.hide()
        self.picture, self.cell = picture, cell
        self.owners, self.count = owners, count

    def hide(self) -> None:
        self._scene.hide(self.prop)
        self.width = 0

    def show(self, width: int = TILE, eyes: int = 0, jaw: int = 0, face: int = 0) -> None:
        """Its eyes and its jaw are taller than usual by so many pixels. It stays on the floor."""
        width &= ~3
        eyes, jaw = eyes + width * EYES // TILE, jaw + width * JAW // TILE
        if width == self.width and eyes == self.eyes and jaw == self.jaw and face == self.face:
            return
        self.width, self.face = width, face
        self.eyes, self.jaw = eyes, jaw
        self.left = min(max(cell_x(self.cell) - width // 2, X), X + WIDTH - width)
        self.bottom = min(max(cell_y(self.cell) + width // 2, Y + eyes + jaw), Y + WIDTH)
        rim, top = CHEEK if face else 0, self.bottom - jaw - eyes
        self._scene.shape(
            self.prop, PAINTED, 0, self.left - rim, top, width + 2 * rim, eyes + jaw + rim, PINK
        )

    def snack_x(self, snack: int, count: int) -> int:
        """The centre of one of `count` snacks."""
        columns = FEW_COLUMNS if count <= FEW else MANY_COLUMNS
        pitch = MOUTH_WIDTH // len(columns)
        x = MOUTH_X + columns[snack % len(columns)] * pitch + pitch // 2
        return self.left + x * self.width // TILE

    def snack_y(self, snack: int, count: int) -> int:
        across = len(FEW_COLUMNS if count <= FEW else MANY_COLUMNS)
        pitch = MOUTH_WIDTH // across
        up = CHIN + min(snack, MANY - 1) // across * pitch + pitch // 2
        return self.bottom - up * self.jaw // JAW

    def _paint(self, x: int, top: int, width: int, height: int) -> None:
        is_shut = self.face in (sprite("attic.face.gulp"), sprite("attic.face.lick"))
        if self.width == TILE and self.eyes == EYES:
            canvas.draw(self.picture, self.left, top)
        else:
            self._paint_part(top, self.eyes, top, self.eyes * TILE // EYES)
            whole = self.jaw * TILE // JAW
            if not is_shut:
                self._paint_part(top + self.eyes, self.jaw, self.bottom - whole, whole)
        if self.count and not is_shut:
            self._paint_snacks(top)
        if self.face:
            canvas.tinted(self.face, x, self.bottom - FACE_HEIGHT, self._skin())

    def _skin(self) -> int:
        """The colour of its chin, or in a drawing that has none there, the nearest one above."""
        pixels, at = where[self.picture] + canvas.SPRITE_PIXELS, SKIN
        while at and cache[pixels + at] & 0x0F <= INK:
            at -= 1
        return cache[pixels + at] & 0x0F or INK

    def _paint_part(self, top: int, height: int, whole_top: int, whole_height: int) -> None:
        if canvas.narrow(self.left, top, self.width, height):
            canvas.stretched(self.picture, self.left, whole_top, self.width, whole_height)
            canvas.widen()

    def _paint_snacks(self, top: int) -> None:
        count, is_large = self.count, self.width > (TILE + GROWN) // 2
        size = (LARGE if is_large else SMALL) if count <= FEW else (SMALL if is_large else CRUMB)
        for snack in range(min(count, MANY)):
            y = self.snack_y(snack, count)
            if canvas.sees(self.left, y - size // 2, self.width, size):
                self._snacks.draw(self.owners[snack], size, self.snack_x(snack, count), y)
        if count > FEW:  # too many to count at a glance
            canvas.fill(self.left, top, 18 if count > 9 else 10, 12, INK)
            text.number(count, self.left + 1, top - 2, YELLOW)
