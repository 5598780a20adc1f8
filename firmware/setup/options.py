"""A game's options. The board on top shows and explains the choice under the cursor."""

from firmware.graphics import canvas, text
from firmware.names import words
from firmware.ui import icons, parts, widgets
from firmware.ui.entry import BY_LOT, PREVIEW_SIZE, Choice, Option
from firmware.ui.menu import Menu
from firmware.ui.parts import BOARD_HEIGHT, BOARD_PICTURE_X
from firmware.ui.screen import ACT, IDLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.setup.model import Setup

DONE = ""  # any other row has its name as its key


class Options(Menu):
    top = BOARD_HEIGHT + 4

    def __init__(self, app: "App", setup: "Setup") -> None:
        self._setup = setup
        starters = [Choice(seat, one.name, one.figure) for seat, one in enumerate(setup.cast())]
        label, about = words("menus.first"), words("menus.about_first")
        first = Option("first", icons.FLAG, label, about, starters + [Choice(BY_LOT)])
        self._rows = setup.rows + [first]
        lines = [(row.icon, row.label, row.name) for row in self._rows]
        super().__init__(app, lines + [(icons.TICK, words("menus.done"), DONE)])
        for row in self._rows:
            if isinstance(row, Option):
                choices = setup.choices_of(row)
                values = [choice.value for choice in choices]
                self.values[row.name] = (choices, values.index(setup.options[row.name]))
        self._show_choices()
        self.act()

    def _show_choices(self) -> None:
        for spot, row in zip(self.spots, self._rows):
            spot.picture = (row.choices and self.value(row.name).picture) or row.icon

    def moved(self) -> None:
        self.damage_header()

    def changed(self, key: str) -> None:
        self._setup.options[key] = self.value(key).value
        self._show_choices()
        self._is_stale = True

    def tick(self, ms: int) -> int:
        """A preview may take a while, so the row shows its new value first."""
        return ACT if self._is_stale else IDLE

    def act(self) -> None:
        self._is_stale = False
        self._setup.entry.prepare_preview(self._setup.options)
        self.damage_header()

    def draw_header(self) -> None:
        picture, key = self.spots[self.cursor].picture, self.key()
        if key == DONE:
            parts.board(words("menus.about_done"), picture)
            return
        choice = self.value(key) if key in self.values else None
        parts.board((choice and choice.about) or self._rows[self.cursor].about, 0)
        x, y = BOARD_PICTURE_X - PREVIEW_SIZE // 2, (BOARD_HEIGHT - PREVIEW_SIZE) // 2
        if not self._setup.entry.draw_preview(key, choice.value if choice else None, x, y):
            widgets.centred(picture, BOARD_PICTURE_X, BOARD_HEIGHT // 2, True)

    def draw_value(self, key: str, right: int, y: int, colour: int) -> None:
        if key not in self.values:
            return
        choice = self.value(key)
        if choice.words:
            widgets.label(choice.words, right, y, colour, text.FROM_RIGHT)
        elif choice.value == BY_LOT:
            canvas.draw(icons.DICE, right - 20, y - 2)
            text.write(words("menus.by_lot"), right - 24, y, colour, text.FROM_RIGHT)
        elif self._setup.entry.draw_option(key, choice.value, right, y, colour):
            return  # the game has a picture for it
        elif isinstance(choice.value, int):
            text.number(choice.value, right, y, colour, text.FROM_RIGHT)

    def chosen(self, key: str) -> None:
        if key == DONE:
            self.app.back()
        else:
            self.app.open(key, self._setup)


SCREEN = Options
