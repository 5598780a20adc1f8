"""The eight robots on their steps. The cursor starts on the next, and any can be played."""

from firmware.drivers.buttons import DOWN, LEFT, NEXT, PREVIOUS, RIGHT, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import GREEN, INK, SLATE, WHITE, YELLOW
from firmware.menus import menu, robots
from firmware.menus.grid import Grid
from firmware.menus.seating import as_sitter
from firmware.menus.start import start_game
from firmware.names import screen, words
from firmware.saves.people import NO_ONE
from firmware.ui import widgets
from firmware.ui.looks import ROBOTS
from firmware.ui.widgets import HINTS_TOP
from shared_rules.game import PERSON, ROBOT1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.menus.grid import Cell
    from firmware.saves.people import Person

FLOOR = 170
STEP_WIDTH = 30
RISE = 13
LOWEST = 36
FIGURE_HEIGHT = 40


class Ladder(Grid):
    def __init__(self, app: "App", game_id: str, person: "Person") -> None:
        self._game_id = game_id
        self._person = person
        self._sitter = as_sitter(person)
        self._results = person.results(game_id)
        cells: list[Cell] = []
        for rung, level in enumerate(sorted(ROBOTS)):
            height = FIGURE_HEIGHT + LOWEST + rung * RISE
            # A robot is a pixel wider than its step on each side.
            box = (rung * STEP_WIDTH - 2, FLOOR - height, STEP_WIDTH + 4, height)
            cells.append((ROBOTS[level].figure, ROBOTS[level].name, level, box))
        super().__init__(app, cells, self._results.next_robot())

    def press(self, action: int) -> None:
        super().press({UP: NEXT, RIGHT: NEXT, DOWN: PREVIOUS, LEFT: PREVIOUS}.get(action, action))

    def moved(self) -> None:
        canvas.damage(0, FLOOR, SIZE, HINTS_TOP - FLOOR)

    def draw_around(self) -> None:
        if canvas.sees(0, 0, SIZE // 2, 48):
            canvas.zoomed(self._sitter.figure, 6, 4, 1)
            text.plain(self._sitter.name, 44, 8, WHITE)
            text.fraction(len(self._results.beaten), len(ROBOTS), 54, 26, YELLOW)
        if canvas.sees(0, FLOOR, SIZE, HINTS_TOP - FLOOR):
            _, name, level, _ = self.rows[self.cursor]
            canvas.fill(0, FLOOR, SIZE, HINTS_TOP - FLOOR - 1, INK)
            menu.draw_label(name, canvas.MIDDLE, FLOOR + 2, YELLOW, text.CENTRED)
            text.write(robots.LINES[level], canvas.MIDDLE, FLOOR + 19, WHITE, text.CENTRED)

    def draw_cell(self, cell: "Cell", is_here: bool) -> None:
        figure, _, level, (x, y, _, height) = cell
        colour = YELLOW if is_here else GREEN if level in self._results.beaten else SLATE
        top = y + FIGURE_HEIGHT
        canvas.fill(x + 3, top, STEP_WIDTH - 2, height - FIGURE_HEIGHT, colour)
        canvas.zoomed(ROBOTS[level].cheering_figure if is_here else figure, x + 2, y, 1)
        text.number(level - ROBOT1 + 1, x + 18, top + 2, INK if is_here else WHITE, text.CENTRED)
        robots.draw_badge(level, self._results, x + 12, top + 20)

    def draw_hints(self) -> None:
        widgets.hints(words("ui.choose"), words("menus.play_it"), words("ui.back"))

    def chosen(self, key: int) -> None:
        from firmware.menus.draft import Draft

        options, who = Draft(self._game_id).options_for_a_duel(), bytes((self._person.id, NO_ONE))
        start_game(self.app, self._game_id, [PERSON, key], options, who)

    def back(self) -> None:
        self.app.open(screen("menus.climbers"), self._game_id, self._person.id)


SCREEN = Ladder
