"""A list of rows under a header. A row does something, or holds a value to change."""

from firmware.drivers.buttons import BACK, CONFIRM, LEFT, RIGHT
from firmware.graphics import canvas
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, ORANGE, SKY, WHITE, YELLOW
from firmware.names import words
from firmware.ui import icons, sounds, widgets
from firmware.ui.screen import ACT, IDLE, NOTHING, Screen, Spot, step_of
from firmware.ui.widgets import HINTS_TOP, NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.app import App

    Row = tuple[int, Any, Any]  # its icon, its words or a name, and its key

HEADING_HEIGHT = 24
ROW_HEIGHT = 28
VALUE_RIGHT = 228
EDITED_RIGHT = MIDDLE + 56  # of a value that stands alone between its arrows
SCROLL_MARK_X = 226
FEW = 5  # confirm steps through this many choices or fewer, and opens a longer list
OUT_OF_SIGHT = (0, 0, 0, 0)  # the box of a row that has scrolled away


def draw_row(row: Spot, is_here: bool) -> None:
    y = row.box[1]
    widgets.panel(4, y + 1, SIZE - 8, ROW_HEIGHT - 2, YELLOW if is_here else INK)
    if is_here:
        widgets.panel(6, y + 3, 28, ROW_HEIGHT - 6, INK)
    widgets.centred(row.picture, 20, y + ROW_HEIGHT // 2)
    widgets.label(row.label, 38, y + 6, INK if is_here else WHITE)


class Menu(Screen):
    top = HEADING_HEIGHT  # where the header ends
    back_hint = words("ui.back")

    def __init__(self, app: "App", rows: "list[Row]", key: "Any" = None) -> None:
        """The cursor starts on the row with that key, or else on the first."""
        super().__init__(app)
        self.values: dict[Any, tuple[Any, int]] = {}  # by key: the choices, and which is chosen
        self.is_editing = False  # a value with many choices, which has the buttons to itself
        self.cursor = self._first = 0
        # Slow work that the rows' screens will need. A piece is done between two frames.
        self.ahead: list[Callable[[], Any]] = []
        self.set_rows(rows, key)

    def set_rows(self, rows: "list[Row]", key: "Any" = None) -> None:
        self.spots = [Spot(its_key, OUT_OF_SIGHT, icon, label) for icon, label, its_key in rows]
        self.cursor = min(self.cursor, len(rows) - 1)
        self.go_to(key)
        self._scroll()

    def _scroll(self) -> None:
        """Give each row its box, so that the cursor's is in sight."""
        shown = (HINTS_TOP - self.top) // ROW_HEIGHT
        self._first = max(0, min(self._first, self.cursor), self.cursor - shown + 1)
        for number, row in enumerate(self.spots):
            line = number - self._first
            box = 0, self.top + line * ROW_HEIGHT, SIZE, ROW_HEIGHT
            row.box = box if 0 <= line < shown else OUT_OF_SIGHT

    def key(self) -> "Any":
        """Of the row under the cursor."""
        return None if self.cursor == NOTHING else self.spots[self.cursor].key

    def value(self, key: "Any") -> "Any":
        choices, chosen = self.values[key]
        return choices[chosen]

    def tick(self, ms: int) -> int:
        return ACT if self.ahead else IDLE

    def act(self) -> None:
        self.ahead.pop(0)()

    def press(self, action: int) -> None:
        if self.is_editing and action == BACK:
            self.confirm()
        elif self.key() in self.values and (
            action in (LEFT, RIGHT) or (self.is_editing and action != CONFIRM)
        ):
            self.turn(step_of(action))
        else:
            super().press(action)

    def confirm(self) -> None:
        if self.key() not in self.values:
            super().confirm()
        elif len(self.values[self.key()][0]) <= FEW:
            self.turn(1)
        else:
            self.app.speaker.play(sounds.MOVE)
            self.is_editing = not self.is_editing
            canvas.damage(*self.spots[self.cursor].box)
            widgets.damage_hints()

    def turn(self, step: int) -> None:
        """Change the value under the cursor."""
        self.app.speaker.play(sounds.MOVE)
        choices, chosen = self.values[self.key()]
        self.values[self.key()] = (choices, (chosen + step) % len(choices))
        canvas.damage(*self.spots[self.cursor].box)
        self.changed(self.key())

    def beside(self, cursor: int, action: int) -> int:
        return 0 if cursor == NOTHING else (cursor + step_of(action)) % len(self.spots)

    def aim(self, cursor: int) -> None:
        first = self._first
        super().aim(cursor)
        self._scroll()
        if first != self._first:
            self.damage_rows()
            canvas.damage(SCROLL_MARK_X, 0, SIZE - SCROLL_MARK_X, HINTS_TOP)
        widgets.damage_hints()

    def damage_header(self) -> None:
        canvas.damage(0, 0, SIZE, self.top)

    def damage_rows(self) -> None:
        """One by one, so that the first is on the display before the last is drawn."""
        for row in self.spots:
            canvas.damage(*row.box)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, HINTS_TOP, BACKDROP)
        if canvas.sees(0, 0, SIZE, self.top):
            self.draw_header()
        bottom = 0
        for number in range(len(self.spots)):
            _, y, width, height = self.spots[number].box
            bottom = max(bottom, y + height)
            if canvas.sees(0, y, width, height):
                self._draw_row(self.spots[number], number == self.cursor)
        if self._first:
            canvas.tinted(icons.POINT_UP, SCROLL_MARK_X, self.top - 5, ORANGE)
        if self.spots[-1].box is OUT_OF_SIGHT:
            canvas.tinted(icons.POINT_DOWN, SCROLL_MARK_X, bottom - 7, ORANGE)
        self.draw_hints()

    def draw_hints(self) -> None:
        changes = self.key() in self.values and not self.is_editing
        confirm = words("ui.change") if changes else words("ui.ok")
        widgets.hints(
            words("ui.change") if self.is_editing else words("ui.choose"),
            NO_HINT if self.cursor == NOTHING else confirm,
            self.back_hint,
        )

    def _draw_row(self, row: Spot, is_here: bool) -> None:
        y = row.box[1]
        if is_here and self.is_editing:  # the value has the row to itself, so nothing can collide
            widgets.panel(4, y + 1, SIZE - 8, ROW_HEIGHT - 2, YELLOW)
            canvas.tinted(icons.POINT_LEFT, 20, y + 8, ORANGE)
            canvas.tinted(icons.POINT_RIGHT, SIZE - 32, y + 8, ORANGE)
            self.draw_value(row.key, EDITED_RIGHT, y + 6, INK)
        else:
            draw_row(row, is_here)
            self.draw_value(row.key, VALUE_RIGHT, y + 6, INK if is_here else SKY)

    def draw_header(self) -> None:
        raise NotImplementedError

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        """Draw the right-hand end of a row, if it has one."""

    def changed(self, key: "Any") -> None:
        """A value has been turned."""
