"""A game's options. The board on top shows and explains the choice under the cursor."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import WHITE
from firmware.menus import menu, parts
from firmware.menus.menu import Menu
from firmware.menus.parts import BOARD_HEIGHT, BOARD_PICTURE_X
from firmware.names import screen, words
from firmware.ui import icons
from firmware.ui.entry import BY_LOT, PREVIEW_SIZE, Choice, Door, Option
from firmware.ui.screen import ACT, IDLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.menus.draft import Draft

DONE = ""  # an option's row has its name as its key, and a door's has its screen


class Options(Menu):
    top = BOARD_HEIGHT + 4

    def __init__(self, app: "App", draft: "Draft", rows: "list[Option | Door]") -> None:
        self._draft = draft
        self._entry = draft.entry
        self._short = [name for _, _, name, _ in draft.entry.options]
        self._by_key = {row.name if isinstance(row, Option) else row.screen: row for row in rows}
        lines = [
            (row.icon, row.label, row.name if isinstance(row, Option) else row.screen)
            for row in rows
        ]
        super().__init__(app, lines + [(icons.TICK, words("menus.done"), DONE)])
        for row in rows:
            if isinstance(row, Option):
                choices = draft.choices_of(row)
                values = [choice.value for choice in choices]
                self.values[row.name] = (choices, values.index(draft.wishes[row.name]))
        self._show_choices()
        self._is_stale = False
        draft.entry.prepare_preview(draft.wishes)

    def _show_choices(self) -> None:
        for number, (_, label, key) in enumerate(self.rows):
            if key in self.values:
                self.rows[number] = (self.value(key).picture or self._by_key[key].icon, label, key)

    def moved(self) -> None:
        self.damage_header()

    def changed(self, key: str) -> None:
        self._draft.wishes[key] = self.value(key).value
        self._show_choices()
        self._is_stale = True

    def tick(self, ms: int) -> int:
        """A preview may take a while, so the row shows its new value first."""
        return ACT if self._is_stale else IDLE

    def act(self) -> None:
        self._is_stale = False
        self._entry.prepare_preview(self._draft.wishes)
        self.damage_header()

    def draw_header(self) -> None:
        picture, _, key = self.rows[self.cursor]
        if key == DONE:
            parts.board(words("menus.about_done"), picture)
            return
        about = self._by_key[key].about
        if key in self._short:  # its sentence is as wide as the screen
            parts.board(0, 0)
            menu.draw_centred(picture, MIDDLE, 28, True)
            if about:
                text.write(about, MIDDLE, 52, WHITE, text.CENTRED)
            return
        choice = self.value(key) if key in self.values else None
        parts.board((choice and choice.about) or about, 0)
        x, y = BOARD_PICTURE_X - PREVIEW_SIZE // 2, (BOARD_HEIGHT - PREVIEW_SIZE) // 2
        if not self._entry.draw_preview(key, choice.value if choice else None, x, y):
            menu.draw_centred(picture, BOARD_PICTURE_X, BOARD_HEIGHT // 2, True)

    def draw_value(self, key: "Any", right: int, y: int, colour: int) -> None:
        if key not in self.values:
            return
        choice = self.value(key)
        if choice.words:
            menu.draw_label(choice.words, right, y, colour, text.FROM_RIGHT)
        elif choice.value == BY_LOT:
            canvas.draw(icons.DICE, right - 20, y - 2)
            text.write(words("menus.by_lot"), right - 24, y, colour, text.FROM_RIGHT)
        elif self._entry.draw_option(key, choice.value, right, y, colour):
            pass
        elif isinstance(choice.value, int):
            text.number(choice.value, right, y, colour, text.FROM_RIGHT)

    def chosen(self, key: str) -> None:
        if key == DONE:
            self.back()
        else:
            self._draft.door = key
            self.app.open(key, self._draft)

    def back(self) -> None:
        self.app.open(screen("menus.setup"), self._draft)


def seats_of(draft: "Draft") -> list[Choice]:
    return [Choice(seat, sitter.name, sitter.figure) for seat, sitter in enumerate(draft.cast())]


def of_the_game(app: "App", draft: "Draft") -> Options:
    starters = seats_of(draft) + [Choice(BY_LOT)]
    first = Option("first", icons.FLAG, words("menus.first"), words("menus.about_first"), starters)
    options = Options(app, draft, draft.rows + [first])
    if draft.door:
        options.go_to(draft.door)
    return options


SCREEN = of_the_game
