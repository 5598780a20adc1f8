"""The table before a game: its chairs, and the ways to the start, the help and the options."""

from firmware.graphics import canvas, text
from firmware.graphics.colours import SEAT_COLOURS, WHITE, YELLOW
from firmware.names import screen, words
from firmware.setup.model import Setup
from firmware.ui import icons, parts, widgets
from firmware.ui.grid import Grid
from firmware.ui.menu import ROW_HEIGHT, VALUE_RIGHT, draw_row
from firmware.ui.screen import Spot
from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

START = "start"  # a row's key is otherwise the screen that it opens, and a chair's is its seat

CHAIRS_TOP = 30
CHAIR_WIDTH = 60
CHAIR_HEIGHT = 94
ROWS_TOP = 134


class Table(Grid):
    def __init__(self, app: "App", game_id: str, is_together: bool = False) -> None:
        self.setup = Setup(app, game_id, is_together)
        super().__init__(app, self._lay(), START)

    def _lay(self) -> list[Spot]:
        setup = self.setup
        chairs = [(character.figure, character.name) for character in setup.cast()]
        if len(chairs) < MAX_PLAYERS:
            chairs.append((icons.EMPTY_CHAIR, b""))
        left = (MAX_PLAYERS - len(chairs)) * CHAIR_WIDTH // 2
        spots = []
        for seat, (figure, name) in enumerate(chairs):
            box = left + seat * CHAIR_WIDTH, CHAIRS_TOP, CHAIR_WIDTH, CHAIR_HEIGHT
            spots.append(Spot(seat, box, figure, name))
        rows = [(icons.PLAY, words("menus.start"), START)]
        self._head_starts = self._marks = [0] * len(setup.players)
        if not setup.is_together:
            if setup.largest_head_start():
                self._head_starts, self._marks = setup.head_starts(), setup.marks()
                rows.append((icons.GIFT, words("menus.help"), screen("setup.help")))
            rows.append((icons.OPTIONS, words("menus.options"), screen("setup.options")))
        for number, (icon, label, key) in enumerate(rows):
            box = 0, ROWS_TOP + number * ROW_HEIGHT, canvas.SIZE, ROW_HEIGHT
            spots.append(Spot(key, box, icon, label))
        return spots

    def on_show(self) -> None:
        key = self.spots[self.cursor].key
        self.spots, self.cursor = self._lay(), 0
        self.go_to(key)
        self.setup.remember()

    def draw_around(self) -> None:
        is_together = self.setup.is_together
        parts.heading(words("menus.who_together") if is_together else words("menus.who_plays"))

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        if isinstance(spot.key, str):
            draw_row(spot, is_here)
            if spot.key == screen("setup.help") and self.setup.is_fair:
                widgets.centred(icons.SCALES, VALUE_RIGHT - 10, spot.box[1] + ROW_HEIGHT // 2)
            return
        x, y, width, _ = spot.box
        middle = x + width // 2
        parts.tile(spot.box, is_here)
        widgets.centred(spot.picture, middle, y + 44, True)
        if not spot.label:
            widgets.centred(icons.PLUS, middle, y + 78)
            return
        canvas.fill(x + 10, y + 65, width - 20, 4, SEAT_COLOURS[spot.key])
        text.plain(spot.label, middle, y + 72, WHITE, text.CENTRED)
        if spot.key == (0 if self.setup.is_together else self.setup.options["first"]):
            canvas.draw(icons.FLAG, x + 2, y + 4)
        if self._head_starts[spot.key]:
            canvas.draw(icons.GIFT, x + width - 22, y + 3)
            text.number(self._head_starts[spot.key], x + width - 22, y + 6, YELLOW, text.FROM_RIGHT)
        if self._marks[spot.key]:
            canvas.draw(icons.EYE, x + width - 22, y + 44)

    def chosen(self, key: "Any") -> None:
        if key == START:
            self.setup.start()
        elif isinstance(key, str):
            self.app.open(key, self.setup)
        else:
            self.app.open("setup.seat", self.setup, key)


SCREEN = Table
