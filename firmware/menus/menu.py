"""A list of rows under a header. A row does something, or holds a value to change."""

from firmware.app import has_game
from firmware.drivers.buttons import BACK, CONFIRM, DOWN, LEFT, NEXT, PREVIOUS, RIGHT, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import BACKDROP, INK, ORANGE, SKY, WHITE, YELLOW
from firmware.names import words
from firmware.ui import icons, sounds, widgets
from firmware.ui.screen import ACT, IDLE, Screen
from firmware.ui.widgets import HINTS_TOP, NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

# A row is a tuple of these.
ICON = 0
LABEL = 1
KEY = 2  # tells the rows apart

ROW_HEIGHT = 28
VALUE_RIGHT = 228
FEW = 5  # confirm steps through this many choices or fewer, and opens a longer list


class Menu(Screen):
    top = 24  # where the header ends
    can_go_back = True

    def __init__(self, app: "App", rows: "list[tuple[int, int, Any]]", cursor: int = 0) -> None:
        super().__init__(app)
        self.rows = rows
        self.cursor = cursor
        self.values: dict[Any, tuple[Any, int]] = {}  # by key: the choices, and which is chosen
        self._shown = (HINTS_TOP - self.top) // ROW_HEIGHT
        self._first = max(0, cursor - self._shown + 1)
        self._editing = False

    def press(self, action: int) -> None:
        key = self.rows[self.cursor][KEY]
        step = -1 if action in (PREVIOUS, UP, LEFT) else 1
        tune = sounds.MOVE
        if action == BACK and not self._editing:
            tune = sounds.BACK
            self.back()
        elif action in (CONFIRM, BACK):
            if key not in self.values:
                tune = sounds.CONFIRM
                self.chosen(key)
            elif len(self.values[key][0]) <= FEW:
                self._turn(key, 1)
            else:
                self._editing = not self._editing
                self.damage_row(self.cursor)
                widgets.damage_hints()
        elif self._editing or action in (LEFT, RIGHT):
            if key not in self.values:
                return
            self._turn(key, step)
        elif action in (PREVIOUS, NEXT, UP, DOWN):
            self._move((self.cursor + step) % len(self.rows))
        self.app.speaker.play(tune)

    def _turn(self, key: "Any", step: int) -> None:
        choices, chosen = self.values[key]
        self.values[key] = (choices, (chosen + step) % len(choices))
        self.damage_row(self.cursor)
        self.changed(key)

    def _move(self, cursor: int) -> None:
        before, self.cursor = self.cursor, cursor
        first = max(min(self._first, cursor), cursor - self._shown + 1)
        if first == self._first:
            self.damage_row(cursor)
            self.damage_row(before)
        else:
            self._first = first
            self.damage_rows()
        widgets.damage_hints()

    def tick(self, ms: int) -> int:
        """Settings are written once their change shows. Over a game there is no room till later."""
        return ACT if self.app.unstored and not has_game() else IDLE

    def act(self) -> None:
        self.app.store_settings()

    def value(self, key: "Any") -> "Any":
        choices, chosen = self.values[key]
        return choices[chosen]

    def damage_row(self, row: int) -> None:
        if 0 <= row - self._first < self._shown:
            canvas.damage(0, self.top + (row - self._first) * ROW_HEIGHT, SIZE, ROW_HEIGHT)

    def damage_rows(self) -> None:
        """One by one, so that the first is on the display before the last is drawn."""
        for row in range(len(self.rows)):
            self.damage_row(row)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, HINTS_TOP, BACKDROP)
        if canvas.sees(0, 0, SIZE, self.top):
            self.draw_header()
        last = min(len(self.rows), self._first + self._shown) - 1
        for row in range(self._first, last + 1):
            y = self.top + (row - self._first) * ROW_HEIGHT
            if canvas.sees(0, y, SIZE, ROW_HEIGHT):
                self._draw_row(row, y)
                if row == self._first > 0:
                    canvas.tinted(icons.POINT_UP, VALUE_RIGHT, y, ORANGE)
                elif row == last < len(self.rows) - 1:
                    canvas.tinted(icons.POINT_DOWN, VALUE_RIGHT, y + 16, ORANGE)
        changes = self.rows[self.cursor][KEY] in self.values and not self._editing
        widgets.hints(
            words("ui.change") if self._editing else words("ui.choose"),
            words("ui.change") if changes else words("ui.ok"),
            words("ui.back") if self.can_go_back else NO_HINT,
        )

    def _draw_row(self, row: int, y: int) -> None:
        icon, label, key = self.rows[row]
        here = row == self.cursor
        widgets.panel(4, y + 1, SIZE - 8, ROW_HEIGHT - 2, YELLOW if here else INK)
        if here:
            widgets.panel(6, y + 3, 28, ROW_HEIGHT - 6, INK)
        canvas.draw(icon, 10, y + 4)
        text.write(label, 38, y + 6, INK if here else WHITE)
        if here and self._editing:
            canvas.tinted(icons.POINT_LEFT, VALUE_RIGHT - 76, y + 8, ORANGE)
            canvas.tinted(icons.POINT_RIGHT, VALUE_RIGHT - 8, y + 8, ORANGE)
        right = VALUE_RIGHT - 14 if here and self._editing else VALUE_RIGHT
        self.draw_value(key, right, y + 6, INK if here else SKY)

    def draw_header(self) -> None:
        raise NotImplementedError

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        """Draw the right-hand end of a row, if it has one."""

    def chosen(self, key: "Any") -> None:
        raise NotImplementedError

    def changed(self, key: "Any") -> None:
        """A value has been turned."""

    def back(self) -> None:
        raise NotImplementedError
