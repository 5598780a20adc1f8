"""A monster or Pit, four times as large, on a blind that rolls down over the floor."""

from firmware.attic.floor import EDGE, PLACES, TILE, WIDTH, place_x, place_y
from firmware.graphics import canvas, text
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.names import sprite

ZOOM = 4
PICTURE = ZOOM * TILE
X = EDGE + (WIDTH - PICTURE) // 2
Y = EDGE + 2
CAPTION_Y = Y + PICTURE
SNACK = 16
CLOUD = 64
CLOUD_X = EDGE + WIDTH - CLOUD
NO_CLOUD = -1


class CloseUp:
    def __init__(self) -> None:
        self.lowered = 0  # how much of the floor it covers
        self.picture = 0
        self.is_monster = True
        self.caption = 0
        self.owners = b""
        self.count = 0  # of the snacks that lie in the mouth
        self.falling_y = 0  # of the next one, or 0
        self.cloud = NO_CLOUD  # the burp's frame
        self.cloud_y = 0

    def lower_to(self, lowered: int) -> None:
        top = min(lowered, self.lowered)
        canvas.damage(EDGE, EDGE + top, WIDTH, max(lowered, self.lowered) - top)
        self.lowered = lowered

    def snack_x(self, snack: int) -> int:
        return X + ZOOM * place_x(min(snack, PLACES - 1))

    def snack_y(self, snack: int) -> int:
        return Y + ZOOM * place_y(min(snack, PLACES - 1)) + 1

    def draw(self) -> None:
        """Needs the clip narrowed to the lowered part."""
        canvas.fill(EDGE, EDGE, WIDTH, WIDTH, INK)
        if self.is_monster:
            canvas.zoomed(self.picture, X, Y, 2)
            self._draw_snacks()
        else:
            canvas.zoomed(self.picture, X + 24, Y + 32, 2)
        if self.cloud != NO_CLOUD:
            canvas.zoomed(sprite("attic.burp") + self.cloud, CLOUD_X, self.cloud_y, 1)
        if self.caption and canvas.sees(EDGE, CAPTION_Y, WIDTH, 2 * text.LINE):
            y = CAPTION_Y + text.LINE + 1 - text.height(self.caption) // 2
            text.write(self.caption, EDGE + WIDTH // 2, y, WHITE, text.CENTRED)

    def _draw_snacks(self) -> None:
        if canvas.sees(X, Y + PICTURE // 3, PICTURE, PICTURE * 2 // 3):
            for snack in range(min(self.count, PLACES)):
                picture = sprite("attic.snack") + self.owners[snack]
                canvas.draw(picture, self.snack_x(snack), self.snack_y(snack))
        if self.falling_y:
            picture = sprite("attic.snack") + self.owners[self.count]
            canvas.draw(picture, self.snack_x(self.count), self.falling_y)
        if canvas.sees(EDGE, Y, 36, 32):
            canvas.fill(EDGE, Y, 36 if self.count > 9 else 20, 30, INK)
            text.number(self.count, EDGE + 3, Y - 2, YELLOW, text.FROM_LEFT, 1)
