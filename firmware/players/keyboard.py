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

RUB_OUT = "rub out"
DONE = "done"

NAME_HEIGHT = 56
NAME_X = 70
ROWS = 4
LEAST_ACROSS = 10
KEY_HEIGHT = 31
BUTTONS_TOP = 186


class Keyboard(Grid):
    def __init__(self, app: "App", figure: int, name: str, then: "Callable[[str], None]") -> None:
        """`then` gets the new name, unless the player goes back."""
        self._figure = figure
        self._then = then
        small = text.letters_of(words("keyboard.small")).decode()
        capitals = text.letters_of(words("keyboard.capitals")).decode()  # `upper` knows only ASCII
        self._capitals = dict(zip(small, capitals))
        across = max(LEAST_ACROSS, (len(small) + ROWS - 1) // ROWS)
        width = SIZE // across & ~1
        spots: list[Spot] = []
        for key in small:
            left = (SIZE - across * width) // 2
            box = box_at(len(spots), across, left, NAME_HEIGHT + 2, width, KEY_HEIGHT)
            spots.append(Spot(key, box))
        for number, (icon, key) in enumerate(((icons.RUB_OUT, RUB_OUT), (icons.TICK, DONE))):
            spots.append(Spot(key, box_at(number, 2, 0, BUTTONS_TOP, SIZE // 2, 34), icon))
        super().__init__(app, spots)
        self._wants_capital: bool | None = None
        self._set(name)

    def _set(self, name: str) -> None:
        self.name = name
        self._letters = name.encode()
        canvas.damage(0, 0, SIZE, NAME_HEIGHT)
        widgets.damage_hints()
        wants_capital = name[-1:] in ("", "-")
        if wants_capital != self._wants_capital:
            self._wants_capital = wants_capital
            for spot in self.spots[:-2]:
                spot.label = self._typed(spot.key).encode()
            canvas.damage(0, NAME_HEIGHT, SIZE, BUTTONS_TOP - NAME_HEIGHT)

    def _typed(self, key: str) -> str:
        return self._capitals[key] if self._wants_capital else key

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
        text.plain(spot.label, x + width // 2, y + 7, INK if is_here else WHITE, text.CENTRED)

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
            name = self.name + self._typed(key)
            if len(name) > LONGEST_NAME or text.width_of(name.encode()) > NAME_WIDTH:
                self.refuse()
            else:
                self._set(name)

    def typed(self, letter: str) -> None:
        """On a real keyboard, whose Enter then ends the name."""
        keys = [small for small, capital in self._capitals.items() if letter in (small, capital)]
        if keys:
            self.chosen(keys[0])
        else:
            self.refuse()
        self.aim(len(self.spots) - 1)

    def back(self) -> None:
        if self.name:
            self._set(self.name[:-1])
        else:
            super().back()


SCREEN = Keyboard
