"""A person draws their own snack, dot by dot or from a shape. It is stored as they go."""

from firmware.graphics import canvas
from firmware.graphics.colours import INK, ORANGE, SLATE, WHITE, YELLOW
from firmware.names import sprite, words
from firmware.saves.seats import SNACK_SIZE
from firmware.ui import icons, parts, widgets
from firmware.ui.cast import CHEER, PONDER, Character
from firmware.ui.grid import Grid, box_at
from firmware.ui.screen import ACT, IDLE, MOVING, Spot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.people import Family, Person

CELL = 25
DOTS = SNACK_SIZE * SNACK_SIZE  # the keys of the shapes follow those of the dots
# A heart, a fish, a lolly and a star; none; and last their own drawing, to go back to.
SHAPES = ("367f7f7f3e1c08", "004c7e7d7e4c00", "1c3e3e3e1c0808", "08087f3e1c3622", "")
PREVIEW_X = 190
STORED_AFTER_MS = 2000


def draw_snack(snack: "bytes | bytearray", x: int, y: int, dot: int) -> None:
    for row in range(len(snack)):
        for column in range(SNACK_SIZE):
            if snack[row] >> column & 1:
                canvas.fill(x + column * dot, y + row * dot, dot, dot, ORANGE)


class Snack(Grid):
    paintable = DOTS  # a finger that strokes the first so many spots chooses each of them

    def __init__(self, app: "App", family: "Family", person: "Person") -> None:
        self._family = family
        self._id = person.id
        self._figure = Character(person).figure
        self._shapes = [bytes.fromhex(shape) for shape in SHAPES + (person.snack,)]
        self._snack = self._shapes[-1]
        self._unstored_ms = 0
        spots = [
            Spot(dot, box_at(dot, SNACK_SIZE, 2, 2, CELL, CELL), 0, words("menus.draw"))
            for dot in range(DOTS)
        ]
        for shape in range(len(self._shapes)):
            label = words("menus.rub_out") if self._is_none(shape) else words("ui.ok")
            spots.append(Spot(DOTS + shape, (40 * shape, 181, 40, 40), 0, label))
        super().__init__(app, spots, DOTS // 2)

    def _is_none(self, shape: int) -> bool:
        return shape == len(SHAPES) - 1

    def chosen(self, key: int) -> None:
        if key < DOTS:
            rows = bytearray(self._snack or SNACK_SIZE)
            rows[key // SNACK_SIZE] ^= 1 << key % SNACK_SIZE
            self._snack = self._shapes[-1] = bytes(rows) if any(rows) else b""
            canvas.damage(*self.spots[key].box)
            canvas.damage(*self.spots[-1].box)
        else:
            self._snack = self._shapes[key - DOTS]
            canvas.damage(0, 0, PREVIEW_X, 180)
        canvas.damage(PREVIEW_X, 40, 36, 100)
        self._unstored_ms = STORED_AFTER_MS

    def moved(self) -> None:
        widgets.damage_hints()

    def tick(self, ms: int) -> int:
        if self._unstored_ms > ms:
            self._unstored_ms -= ms
            return MOVING
        return ACT if self._unstored_ms else IDLE

    def act(self) -> None:
        person = self._family.find(self._id)  # anew, since a write that fails replaces them
        if person and self._unstored_ms:
            person.snack, self._unstored_ms = self._snack.hex(), 0
            self._family.store()

    def back(self) -> None:
        self.act()
        super().back()

    def draw_around(self) -> None:
        """The snack at its size in a game, in a monster's mouth."""
        if canvas.sees(PREVIEW_X, 40, 36, 100):
            canvas.draw(sprite("attic.monster"), PREVIEW_X, 40)
            draw_snack(self._snack, PREVIEW_X + 11, 56, 2)
            canvas.zoomed(self._figure + (CHEER if self._snack else PONDER), PREVIEW_X + 2, 100, 1)

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        x, y, key = spot.box[0], spot.box[1], spot.key
        if key < DOTS:
            is_set = self._snack and self._snack[key // SNACK_SIZE] >> key % SNACK_SIZE & 1
            canvas.fill(x, y, CELL, CELL, SLATE)
            canvas.fill(x + 1, y + 1, CELL - 1, CELL - 1, ORANGE if is_set else INK)
            if is_here:
                widgets.outline(x, y, CELL, CELL, 3, WHITE if is_set else YELLOW)
            return
        parts.tile(spot.box, is_here)
        draw_snack(self._shapes[key - DOTS], x + 6, y + 6, 4)
        if not self._shapes[key - DOTS]:
            widgets.centred(
                icons.BIN if self._is_none(key - DOTS) else icons.PENCIL, x + 20, y + 20
            )

    def draw_hints(self) -> None:
        widgets.hints(words("ui.choose"), self.spots[self.cursor].label, words("menus.finished"))


SCREEN = Snack
