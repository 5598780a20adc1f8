"""A list of rows under a header. A row does something, or holds a value to change."""

from firmware.drivers.buttons import BACK, CONFIRM, DOWN, LEFT, NEXT, PREVIOUS, RIGHT, UP
from firmware.graphics import assets, canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, ORANGE, SKY, WHITE, YELLOW
from firmware.names import words
from firmware.ui import icons, sounds, widgets
from firmware.ui.screen import Screen
from firmware.ui.widgets import HINTS_TOP, NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

    Row = tuple[int, Any, Any]

# A row is a tuple of these.
ICON = 0
LABEL = 1  # words, or a name
KEY = 2  # tells the rows apart

HEADING_HEIGHT = 24
ROW_HEIGHT = 28
SMALL = 24  # a picture of this size or less fits a row, and may be enlarged
VALUE_RIGHT = 228
EDITED_RIGHT = MIDDLE + 56  # of a value that stands alone between its arrows
SCROLL_MARK_X = 226
FEW = 5  # confirm steps through this many choices or fewer, and opens a longer list


def draw_label(
    what: "int | bytes", x: int, y: int, colour: int, align: int = text.FROM_LEFT
) -> None:
    """Words, or a name."""
    if isinstance(what, bytes):
        text.plain(what, x, y, colour, align)
    else:
        text.write(what, x, y, colour, align)


def draw_centred(picture: int, x: int, y: int, enlarged: bool = False) -> None:
    """A sprite with its centre at that point."""
    at = assets.load(picture)
    half_width = assets.cache[at + canvas.SPRITE_STRIDE]
    height = assets.cache[at + canvas.SPRITE_HEIGHT]
    if enlarged and 2 * half_width <= SMALL and height <= SMALL:
        canvas.zoomed(picture, x - 2 * half_width, y - height, 1)
    else:
        canvas.draw(picture, x - half_width, y - height // 2)


def draw_row(icon: int, label: "int | bytes", y: int, is_here: bool) -> None:
    widgets.panel(4, y + 1, SIZE - 8, ROW_HEIGHT - 2, YELLOW if is_here else INK)
    if is_here:
        widgets.panel(6, y + 3, 28, ROW_HEIGHT - 6, INK)
    draw_centred(icon, 20, y + ROW_HEIGHT // 2)
    draw_label(label, 38, y + 6, INK if is_here else WHITE)


class Menu(Screen):
    top = HEADING_HEIGHT  # where the header ends
    can_go_back = True

    def __init__(self, app: "App", rows: "list[Row]", cursor: int = 0) -> None:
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
            canvas.damage(SCROLL_MARK_X, 0, SIZE - SCROLL_MARK_X, HINTS_TOP)
        widgets.damage_hints()
        self.moved()

    def go_to(self, key: "Any") -> None:
        """Start with the cursor on the row with that key, if there is one."""
        for number, row in enumerate(self.rows):
            if row[KEY] == key:
                self.cursor = number
                self._first = max(0, number - self._shown + 1)

    def value(self, key: "Any") -> "Any":
        choices, chosen = self.values[key]
        return choices[chosen]

    def damage_row(self, row: int) -> None:
        if 0 <= row - self._first < self._shown:
            canvas.damage(0, self.top + (row - self._first) * ROW_HEIGHT, SIZE, ROW_HEIGHT)

    def damage_header(self) -> None:
        canvas.damage(0, 0, SIZE, self.top)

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
        if self._first:
            canvas.tinted(icons.POINT_UP, SCROLL_MARK_X, self.top - 5, ORANGE)
        if last < len(self.rows) - 1:
            bottom = self.top + self._shown * ROW_HEIGHT
            canvas.tinted(icons.POINT_DOWN, SCROLL_MARK_X, bottom - 7, ORANGE)
        self.draw_hints()

    def draw_hints(self) -> None:
        changes = self.rows[self.cursor][KEY] in self.values and not self._editing
        widgets.hints(
            words("ui.change") if self._editing else words("ui.choose"),
            words("ui.change") if changes else words("ui.ok"),
            words("ui.back") if self.can_go_back else NO_HINT,
        )

    def _draw_row(self, row: int, y: int) -> None:
        icon, label, key = self.rows[row]
        here = row == self.cursor
        if here and self._editing:  # the value has the row to itself, so nothing can collide
            widgets.panel(4, y + 1, SIZE - 8, ROW_HEIGHT - 2, YELLOW)
            canvas.tinted(icons.POINT_LEFT, 20, y + 8, ORANGE)
            canvas.tinted(icons.POINT_RIGHT, SIZE - 32, y + 8, ORANGE)
            self.draw_value(key, EDITED_RIGHT, y + 6, INK)
        else:
            draw_row(icon, label, y, here)
            self.draw_value(key, VALUE_RIGHT, y + 6, INK if here else SKY)

    def draw_header(self) -> None:
        raise NotImplementedError

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        """Draw the right-hand end of a row, if it has one."""

    def chosen(self, key: "Any") -> None:
        raise NotImplementedError

    def moved(self) -> None:
        """The cursor is on another row."""

    def changed(self, key: "Any") -> None:
        """A value has been turned."""

    def back(self) -> None:
        raise NotImplementedError
