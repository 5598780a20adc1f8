"""The two strips beside the picture on a wide panel: wallpaper, and what each corner button does.

The canvas knows only the picture. So each quarter is painted as if it were the picture's top
left corner, and then sent to its own place.
"""

from time import ticks_diff, ticks_ms

import micropython

from firmware.drivers.buttons import BACK, CONFIRM, LEFT, PREVIOUS, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, BLUE, BROWN, GREEN, INK, RED, SLATE, TAN, WHITE
from firmware.names import sprite, words
from firmware.ui import widgets
from firmware.ui.screen import IDLE
from firmware.ui.widgets import NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.names import Object

HALF = SIZE // 2
TILE = 40
TRIM = 4  # the frame along the picture
DISC = 28
SIGN = 16
DISC_INSET = 2
# A margin is narrower than most words, so they run along it.
LONGEST_WORD = HALF - DISC - DISC_INSET - 6
PATIENCE_FRAMES = 10  # hints that come and go with an animation are not worth following
LATEST_MS = 5  # into a moving frame, for a quarter to begin and not hold the next one up
STALE = -1


class Quarter:
    """The upper or lower half of a margin."""

    def __init__(self, is_right: bool, is_low: bool, action: int) -> None:
        self.is_right = is_right
        self.is_low = is_low
        self.action = action  # of the button there, or 0
        self.hint = NO_HINT  # as shown

    def wanted_hint(self) -> int:
        hinted = widgets.hinted
        if self.action == CONFIRM:
            return hinted[1]
        if self.action == BACK:
            return hinted[2]
        return hinted[0] if self.action else NO_HINT

    def sign(self) -> int:
        if self.action == CONFIRM:
            return sprite("device.sign.tick")
        if self.action == BACK:
            is_pause = self.hint == words("ui.pause")
            return sprite("device.sign.pause") if is_pause else sprite("device.sign.back")
        if self.action == PREVIOUS or self.action == UP or self.action == LEFT:
            return sprite("device.sign.up")
        return sprite("device.sign.down")

    def colour(self) -> int:
        if self.action == CONFIRM:  # games leave its hint out for lack of room
            return GREEN
        if not self.hint:
            return SLATE
        return RED if self.action == BACK else BLUE


class Margins:
    def __init__(self, app: "App", width: int, corners: dict[str, int]) -> None:
        """`corners` holds the number of the button at each corner that has one."""
        self._app = app
        self._width = width & ~1
        self._quarters = []
        for name in ("top_left", "top_right", "bottom_left", "bottom_right"):
            has_sign = name in corners and self._width >= DISC + TRIM
            action = app.buttons.actions[corners[name]] if has_sign else 0
            self._quarters.append(Quarter("right" in name, "bottom" in name, action))
        self._word = bytearray(text.LINE // 2 * LONGEST_WORD)
        self._palette = self._language = -1
        self._waited = 0

    def update(self, frame_start: int) -> None:
        """Once the picture has been sent, so that the canvas owes it nothing."""
        app = self._app
        palette, language = app.screen.palette, app.settings.language
        self._waited += 1
        if palette != self._palette or language != self._language:
            self._palette, self._language = palette, language
            self._waited = PATIENCE_FRAMES
            for quarter in self._quarters:
                quarter.hint = STALE
        if app.activity != IDLE and self._waited < PATIENCE_FRAMES:
            return
        for quarter in self._quarters:
            if quarter.hint != quarter.wanted_hint():
                if app.activity != IDLE and ticks_diff(ticks_ms(), frame_start) > LATEST_MS:
                    return
                quarter.hint = quarter.wanted_hint()
                self._show(quarter)
        self._waited = 0

    def _show(self, quarter: Quarter) -> None:
        display, place, width = self._app.display, canvas.place, self._width
        length = self._turn_word(quarter.hint)
        x, y = SIZE if quarter.is_right else -width, HALF if quarter.is_low else 0
        middle = (width + (TRIM if quarter.is_right else -TRIM)) // 2 & ~1
        word_top = DISC_INSET + DISC + 2
        if quarter.is_low:
            word_top = HALF - word_top - length
        canvas.damage(0, 0, width, HALF)
        while canvas.next_band():
            self._paint_wall(quarter, middle)
            if length:
                widgets.panel(middle - 10, word_top - 4, 20, length + 8, INK)
            if quarter.action:
                top = HALF - DISC_INSET - DISC if quarter.is_low else DISC_INSET
                canvas.tinted(sprite("device.disc"), middle - DISC // 2, top, quarter.colour())
                canvas.tinted(quarter.sign(), middle - SIGN // 2, top + (DISC - SIGN) // 2, WHITE)
            top, rows = place[canvas.TOP], place[canvas.BOTTOM] - place[canvas.TOP]
            display.send(canvas.band, place[canvas.STRIDE], x, y + top, width, rows)
        x += middle - text.LINE // 2
        display.send(self._word, text.LINE // 2, x, y + word_top, text.LINE, length)

    def _paint_wall(self, quarter: Quarter, middle: int) -> None:
        width = self._width
        canvas.fill(0, 0, width, HALF, INK)
        canvas.fill(middle - TILE // 2, 0, TILE, HALF, BACKDROP)
        for row in range(HALF // TILE):
            is_ball = (row + quarter.is_low + quarter.is_right) % 2
            tile = sprite("device.wallpaper.ball") if is_ball else sprite("device.wallpaper.moon")
            canvas.draw(tile, middle - TILE // 2, row * TILE)
        trim = 0 if quarter.is_right else width - TRIM
        canvas.fill(trim, 0, TRIM, HALF, BROWN)
        canvas.fill(trim + 1, 0, TRIM - 2, HALF, TAN)

    def _turn_word(self, hint: int) -> int:
        """Set the hint to be read upwards. Returns its length, or 0 if it does not fit."""
        if not hint:
            return 0
        canvas.damage(0, 0, LONGEST_WORD, text.LINE)
        canvas.next_band()
        canvas.fill(0, 0, LONGEST_WORD, text.LINE, INK)
        length = text.write(hint, 0, 0, WHITE)
        if length > LONGEST_WORD:
            return 0
        _turn(canvas.band, canvas.place[canvas.STRIDE], self._word, length)
        return length


@micropython.viper
def _turn(band: Object, stride: int, word: Object, length: int) -> None:
    """Copy a line of text from the band, turned anticlockwise."""
    source, target = ptr8(band), ptr8(word)
    to = 0
    while length:
        length -= 1
        at = length >> 1
        shift = 0 if length & 1 else 4
        end = to + text.LINE // 2
        while to < end:
            target[to] = (source[at] >> shift & 15) << 4 | source[at + stride] >> shift & 15
            at += 2 * stride
            to += 1
