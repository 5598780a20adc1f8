"""Who is to sit on a chair: a person, a new person, a robot or nobody."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import INK, SEAT_COLOURS, SILVER, WHITE, YELLOW
from firmware.menus import menu, parts, robots
from firmware.menus.grid import Grid, box_at
from firmware.menus.seating import as_sitter
from firmware.names import screen, words
from firmware.saves.people import MOST_PEOPLE, NO_ONE
from firmware.ui import icons
from firmware.ui.looks import ROBOTS
from shared_rules.game import PERSON, ROBOT1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App
    from firmware.menus.draft import Draft, Player
    from firmware.menus.grid import Cell

# A player's cell has the player as its key.
NEW = "new"
NOBODY = "nobody"

HEADER_HEIGHT = 52
ACROSS = 5
WIDTH = 48
HEIGHT = 43


class Seat(Grid):
    def __init__(self, app: "App", draft: "Draft", seat: int) -> None:
        self._draft = draft
        self._seat = seat
        family = draft.family
        others = [family.find(person) for _, person in draft.players]
        del others[seat : seat + 1]
        climbers = [person for person in others if person]
        self._results = climbers[0].results(draft.game_id) if climbers else None

        persons: list[Any] = []
        for person in family.people:
            sitter = as_sitter(person)
            persons.append((sitter.figure, sitter.name, (PERSON, person.id)))
        if len(persons) < MOST_PEOPLE:
            persons.append((icons.PLUS, words("menus.new_person"), NEW))
        machines: list[Any] = [
            (ROBOTS[level].figure, ROBOTS[level].name, (level, NO_ONE)) for level in sorted(ROBOTS)
        ]
        is_empty = seat == len(draft.players)
        if is_empty or draft.can_spare_one():
            machines.append((icons.EMPTY_CHAIR, words("menus.nobody"), NOBODY))
        persons_top = HEADER_HEIGHT + (0 if len(persons) > ACROSS else HEIGHT // 2)
        cells = []
        for group, y in ((persons, persons_top), (machines, HEADER_HEIGHT + 2 * HEIGHT)):
            for number, row in enumerate(group):
                cells.append(row + (box_at(number, ACROSS, 0, y, WIDTH, HEIGHT),))
        free = [row[2] for row in persons + machines if row[2] not in draft.players]
        super().__init__(app, cells, free[0] if is_empty else draft.players[seat])

    def moved(self) -> None:
        canvas.damage(0, 0, SIZE, HEADER_HEIGHT)

    def draw_around(self) -> None:
        if not canvas.sees(0, 0, SIZE, HEADER_HEIGHT):
            return
        _, name, key, _ = self.rows[self.cursor]
        canvas.fill(0, 0, SIZE, HEADER_HEIGHT - 2, INK)
        if key in self._draft.players and self._draft.players.index(key) != self._seat:
            is_empty = self._seat == len(self._draft.players)
            about = words("menus.already_seated") if is_empty else words("menus.change_places")
        elif isinstance(key, tuple) and key[0] != PERSON:
            about = robots.LINES[key[0]]
        else:
            menu.draw_label(name, MIDDLE, 17, YELLOW, text.CENTRED)
            return
        menu.draw_label(name, MIDDLE, 1, YELLOW, text.CENTRED)
        text.write(about, MIDDLE, 17, WHITE, text.CENTRED)

    def draw_cell(self, cell: "Cell", is_here: bool) -> None:
        picture, _, key, (x, y, width, height) = cell
        if is_here:
            parts.tile(x, y, width, height, True)
        menu.draw_centred(picture, x + width // 2, y + height // 2, True)
        if key in self._draft.players:
            colour = SEAT_COLOURS[self._draft.players.index(key)]
            canvas.fill(x + 6, y + height - 4, width - 12, 4, colour)
        if isinstance(key, tuple) and key[0] != PERSON:
            text.number(key[0] - ROBOT1 + 1, x + 3, y + height - 19, SILVER)
            if self._results:
                robots.draw_badge(key[0], self._results, x + width - 14, y + 2)

    def chosen(self, key: "Any") -> None:
        if key == NEW:
            self.app.open(screen("menus.figure"), self._draft.family, None, self._seat_newcomer)
        elif key in self._draft.players and self._seat == len(self._draft.players):
            self.refuse()
        else:
            self._take(None if key == NOBODY else key)

    def _seat_newcomer(self, person: "Any") -> None:
        if person:
            self._take((PERSON, person.id))
        else:
            self.app.open(screen("menus.seat"), self._draft, self._seat)

    def _take(self, player: "Player | None") -> None:
        self._draft.seat(self._seat, player)
        self.back()

    def back(self) -> None:
        self.app.open(screen("menus.setup"), self._draft)


SCREEN = Seat
