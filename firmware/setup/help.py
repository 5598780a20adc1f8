"""Help, so that everyone at the table can win: each person's head start and marks."""

from firmware.graphics import canvas, text
from firmware.names import words
from firmware.ui import icons, parts
from firmware.ui.menu import Menu
from shared_rules.game import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.setup.model import Setup
    from firmware.ui.menu import Row

# A row's key is one of these and a seat.
FAIR = 0
HEAD_START = 1
MARKS = 2
DONE = 3
OFF_OR_ON = (words("menus.off"), words("menus.on"))
ABOUT = (
    words("menus.about_fair"),
    words("menus.about_head_start"),
    words("menus.about_own_marks"),
    words("menus.about_done"),
)


class Help(Menu):
    top = parts.BOARD_HEIGHT + 4

    def __init__(self, app: "App", setup: "Setup") -> None:
        self._setup = setup
        self._cast = setup.cast()
        self._seats = [seat for seat, (level, _) in enumerate(setup.players) if level == PERSON]
        self._has_taken_over = False  # just now, from "Make it fair"
        rows: list[Row] = [(icons.SCALES, words("menus.fair"), (FAIR, 0))]
        for seat in self._seats:
            rows.append((self._cast[seat].figure, self._cast[seat].name, (HEAD_START, seat)))
            rows.append((icons.EYE, words("menus.marks"), (MARKS, seat)))
        super().__init__(app, rows + [(icons.TICK, words("menus.done"), (DONE, 0))])
        self._take_values()

    def _take_values(self) -> None:
        setup = self._setup
        head_starts, marks = setup.head_starts(), setup.marks()
        self.values[FAIR, 0] = (OFF_OR_ON, int(setup.is_fair))
        choices = range(setup.largest_head_start() + 1)
        for seat in self._seats:
            self.values[HEAD_START, seat] = (choices, head_starts[seat])
            self.values[MARKS, seat] = (OFF_OR_ON, marks[seat])

    def changed(self, key: tuple[int, int]) -> None:
        """A head start that is set by hand takes over from "Make it fair", as that stood."""
        setup, (kind, _) = self._setup, key
        if setup.is_fair and kind == HEAD_START:
            self._has_taken_over = True
            self.damage_header()
        setup.is_fair = bool(self.values[FAIR, 0][1]) and kind != HEAD_START
        for seat in self._seats if kind != FAIR else ():
            _, person = setup.players[seat]
            kept, shown = setup.help.get(person, (0, 0))[0], self.value((HEAD_START, seat))
            setup.help[person] = (kept if setup.is_fair else shown, self.values[MARKS, seat][1])
        self._take_values()
        self.damage_rows()

    def moved(self) -> None:
        self._has_taken_over = False
        self.damage_header()

    def draw_header(self) -> None:
        kind, seat = self.key()
        picture = icons.GIFT if kind == HEAD_START else self.spots[self.cursor].picture
        if self._has_taken_over:
            parts.board(words("menus.fair_is_off"), icons.SCALES)
            canvas.draw(icons.CROSS, 32, 42)
        else:
            parts.board(ABOUT[kind], picture, self._cast[seat].name)

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        kind, seat = key
        if kind == HEAD_START:
            canvas.draw(icons.GIFT, right - 20, y - 2)
            text.number(self.value(key), right - 24, y, colour, text.FROM_RIGHT)
        elif kind != DONE:
            width = text.write(self.value(key), right, y, colour, text.FROM_RIGHT)
            if kind == MARKS:
                canvas.draw(self._cast[seat].small_figure, right - width - 16, y + 3)

    def chosen(self, key: "Any") -> None:
        self.app.back()


SCREEN = Help
