"""The table before a game: its chairs, and the ways to the start, the help and the options."""

from firmware.graphics import canvas, text
from firmware.graphics.colours import INK, SEAT_COLOURS, SKY, WHITE
from firmware.menus import menu, parts
from firmware.menus.grid import Grid, box_at
from firmware.menus.menu import ROW_HEIGHT, VALUE_RIGHT, draw_row
from firmware.names import screen, words
from firmware.ui import icons
from shared_rules.game import MAX_PLAYERS, NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.menus.draft import Draft
    from firmware.menus.grid import Cell

# A chair has its seat's number as its key.
START = -1
HELP = -2
OPTIONS = -3

CHAIRS_TOP = 30
CHAIR_WIDTH = 60
CHAIR_HEIGHT = 94
ROWS_TOP = 134


class Setup(Grid):
    def __init__(self, app: "App", draft: "Draft") -> None:
        self.draft = draft
        self._cast = draft.cast()
        chairs = [(sitter.figure, sitter.name) for sitter in self._cast]
        if len(chairs) < MAX_PLAYERS:
            chairs.append((icons.EMPTY_CHAIR, b""))
        left = (MAX_PLAYERS - len(chairs)) * CHAIR_WIDTH // 2
        cells: list[Cell] = [
            chair + (seat, box_at(seat, MAX_PLAYERS, left, CHAIRS_TOP, CHAIR_WIDTH, CHAIR_HEIGHT))
            for seat, chair in enumerate(chairs)
        ]
        rows = [(icons.PLAY, words("menus.start"), START)]
        if draft.entry.has_help:
            rows.append((icons.HEART, words("menus.help"), HELP))
        rows.append((icons.OPTIONS, words("menus.options"), OPTIONS))
        for number, row in enumerate(rows):
            cells.append(row + (box_at(number, 1, 0, ROWS_TOP, canvas.SIZE, ROW_HEIGHT),))
        super().__init__(app, cells, START if draft.cursor is None else draft.cursor)

    def draw_around(self) -> None:
        parts.heading(words("menus.who_plays"))

    def draw_cell(self, cell: "Cell", is_here: bool) -> None:
        picture, label, key, (x, y, width, height) = cell
        wishes = self.draft.wishes
        if key < 0:
            draw_row(picture, label, y, is_here)
            if key == HELP and wishes["helped"] != NOBODY:
                canvas.draw(self._cast[wishes["helped"]].figure, VALUE_RIGHT - 16, y + 4)
            elif key == HELP:
                colour = INK if is_here else SKY
                text.write(words("menus.off"), VALUE_RIGHT, y + 6, colour, text.FROM_RIGHT)
            return
        middle = x + width // 2
        parts.tile(x, y, width, height, is_here)
        menu.draw_centred(picture, middle, y + 44, True)
        if not label:
            menu.draw_centred(icons.PLUS, middle, y + 78)
            return
        canvas.fill(x + 10, y + 65, width - 20, 4, SEAT_COLOURS[key])
        text.plain(label, middle, y + 72, WHITE, text.CENTRED)
        if key == wishes["first"]:
            canvas.draw(icons.FLAG, x + 6, y + 4)
        if key == wishes["helped"]:
            canvas.draw(icons.HEART, x + width - 24, y + 4)

    def chosen(self, key: int) -> None:
        self.draft.cursor = key
        if key == START:
            self.draft.start(self.app)
        elif key == HELP:
            self.app.open(screen("menus.help"), self.draft)
        elif key == OPTIONS:
            self.draft.door = ""
            self.app.open(screen("menus.options"), self.draft)
        else:
            self.app.open(screen("menus.seat"), self.draft, key)

    def back(self) -> None:
        self.app.open(screen("menus.game"), self.draft.game_id)


def set_up(app: "App", draft: "Draft | str") -> Setup:
    """Given a game's id, it opens as it was last left."""
    if isinstance(draft, str):
        from firmware.menus.draft import Draft

        draft = Draft(draft)
    return Setup(app, draft)


SCREEN = set_up
