"""A monster, large, with its name, its line and its deed."""

from firmware.album.monsters import MONSTERS, picture_of
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, SKY, SLATE, WHITE, YELLOW
from firmware.names import sprite, words
from firmware.ui import widgets
from firmware.ui.widgets import HINTS_TOP

PICTURE_TOP = 28
PICTURE_SIZE = 72
NAME_TOP = 106
DEED_TOP = 184


class Portrait:
    def __init__(self, number: int, is_earned: bool) -> None:
        self._number = number
        self._is_earned = is_earned
        self._monster = MONSTERS[number]

    def draw(self) -> None:
        x = MIDDLE - PICTURE_SIZE // 2
        canvas.fill(0, 0, SIZE, HINTS_TOP, BACKDROP)
        if canvas.sees(x - 4, PICTURE_TOP - 4, PICTURE_SIZE + 8, PICTURE_SIZE + 8):
            widgets.panel(x - 4, PICTURE_TOP - 4, PICTURE_SIZE + 8, PICTURE_SIZE + 8, INK)
            if self._is_earned:
                canvas.zoomed(picture_of(self._number), x, PICTURE_TOP, 1)
            else:
                canvas.zoomed(sprite("common.missing"), x, PICTURE_TOP, 1)
                text.plain(b"?", MIDDLE, PICTURE_TOP + 22, SLATE, text.CENTRED, 1)
        self.draw_caption(NAME_TOP, 1)

    def draw_caption(self, y: int, big: int) -> None:
        """All but the picture, from `y` down."""
        monster = self._monster
        if canvas.sees(0, y, SIZE, DEED_TOP - y):
            if self._is_earned:
                text.write(monster.name, MIDDLE, y, YELLOW, text.CENTRED, big)
                text.write(monster.line, MIDDLE, y + (text.LINE + 2 << big), WHITE, text.CENTRED)
            else:
                text.write(words("album.missing"), MIDDLE, y + 24, WHITE, text.CENTRED)
        if canvas.sees(0, DEED_TOP, SIZE, HINTS_TOP - DEED_TOP):
            middle = (DEED_TOP + HINTS_TOP) // 2
            canvas.fill(0, DEED_TOP, SIZE, HINTS_TOP - DEED_TOP - 1, INK)
            widgets.centred(monster.badge, 16, middle)
            y = middle - text.height(monster.deed) // 2
            text.write(monster.deed, 32, y, SKY, who=monster.rival, n=monster.amount)
