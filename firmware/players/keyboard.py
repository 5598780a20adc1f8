"""A name, entered letter by letter. Each of its words starts with a capital by itself."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, SLATE, WHITE, YELLOW
from firmware.names import words
from firmware.saves.people import LONGEST_NAME
from firmware.ui import icons, parts, widgets
from firmware.ui.cast import NAME_WIDTH
from firmware.ui.grid import Grid, box_at
from firmware.ui.screen import Spot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.app import App

# Each key as a capital and a small letter, the second of which is the spot's key. MicroPython's
# `upper` knows only ASCII.
KEYS = (
    "Aa Bb Cc Dd Ee Ff Gg Hh Ii Jj Kk Ll Mm Nn Oo Pp Qq Rr Ss Tt Uu Vv Ww Xx Yy Zz "
    "Ää Öö Üü ßß Éé Èè Êê Ëë Ïï Îî Çç Ôô Àà --"
)
RUB_OUT = "rub out"
DONE = "done"

NAME_HEIGHT = 56
NAME_X = 70
ACROSS = 10
KEY_WIDTH = 24
KEY_HEIGHT = 31
BUTTONS_TOP = 186


class Keyboard(Grid):
    def __init__(self, app: "App", figure: int, name: str, then: "Callable[[str], None]") -> None:
        """`then` gets the new name, unless the player goes back."""
        self._figure = figure
        self._then = then
        self._capitals = {}
        spots: list[Spot] = []
        for pair in KEYS.split():
            capital, small = pair[0], pair[1]
            self._capitals[small] = capital
            box = box_at(len(spots), ACROSS, 0, NAME_HEIGHT + 2, KEY_WIDTH, KEY_HEIGHT)
            spots.append(Spot(small, box, 0, (text.encode(small), text.encode(capital))))
        for number, (icon, key) in enumerate(((icons.RUB_OUT, RUB_OUT), (icons.TICK, DONE))):
            spots.append(Spot(key, box_at(number, 2, 0, BUTTONS_TOP, SIZE // 2, 34), icon))
        super().__init__(app, spots)
        self._wants_capital = True
        self._set(name)

    def _set(self, name: str) -> None:
        self.name = name
        self._letters = text.encode(name)
        canvas.damage(0, 0, SIZE, NAME_HEIGHT)
        widgets.damage_hints()
        if self._wants_capital != (name[-1:] in ("", "-")):
            self._wants_capital = not self._wants_capital
            canvas.damage(0, NAME_HEIGHT, SIZE, BUTTONS_TOP - NAME_HEIGHT)

    def draw_around(self) -> None:
        if canvas.sees(0, 0, SIZE, NAME_HEIGHT):
            canvas.fill(0, 0, SIZE, NAME_HEIGHT - 2, INK)
            canvas.zoomed(self._figure, 22, 7, 1)
            canvas.fill(NAME_X, 46, 2 * NAME_WIDTH + 8, 2, SLATE)
            text.plain(self._letters, NAME_X, 12, YELLOW, text.FROM_LEFT, 1)
            canvas.fill(NAME_X + 2 * text.width_of(self._letters) + 4, 14, 2, 28, WHITE)

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        x, y, width, height = spot.box
        if spot.picture:
            parts.tile(spot.box, is_here)
            widgets.centred(spot.picture, x + width // 2, y + height // 2)
            return
        if is_here:
            widgets.panel(x, y, width, height, YELLOW)
        letter = spot.label[self._wants_capital]
        text.plain(letter, x + width // 2, y + 7, INK if is_here else WHITE, text.CENTRED)

    def draw_hints(self) -> None:
        back = words("menus.rub_out") if self.name else words("ui.back")
        widgets.hints(words("ui.choose"), words("ui.ok"), back)

    def chosen(self, key: str) -> None:
        if key == DONE:
            self.app.back()
            self._then(self.name)
        elif key == RUB_OUT:
            self._set(self.name[:-1])
        else:
            name = self.name + (self._capitals[key] if self._wants_capital else key)
            if len(name) > LONGEST_NAME or text.width_of(text.encode(name)) > NAME_WIDTH:
                self.refuse()
            else:
                self._set(name)

    def back(self) -> None:
        if self.name:
            self._set(self.name[:-1])
        else:
            super().back()


SCREEN = Keyboard
