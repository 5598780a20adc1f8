"""A change of scene: the new screen comes down over the old one, behind a bright hem."""

from firmware.graphics import canvas
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, YELLOW

DROP = 34  # rows in a frame: few enough to draw and send within it
HEM = 4


class Curtain:
    def __init__(self) -> None:
        self.edge = SIZE  # the first row that still shows the old screen

    def is_falling(self) -> bool:
        return self.edge < SIZE

    def lift(self) -> None:
        self.edge = 0

    def fall(self, rows: int) -> None:
        """Damage the next rows."""
        top = max(0, self.edge - HEM)
        self.edge = SIZE if self.edge + rows + HEM > SIZE else self.edge + rows
        canvas.damage(0, top, SIZE, self.edge - top)

    def draw(self) -> None:
        canvas.fill(0, self.edge - HEM, SIZE, 1, INK)
        canvas.fill(0, self.edge - HEM + 1, SIZE, HEM - 1, YELLOW)
