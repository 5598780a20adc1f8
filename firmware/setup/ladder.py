"""The eight robots on their steps. The cursor starts on the next, and any can be played."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import GREEN, INK, SLATE, WHITE, YELLOW
from firmware.names import words
from firmware.saves.seats import NO_ONE, robot
from firmware.saves.slots import ON_THE_LADDER
from firmware.setup import robots
from firmware.ui.cast import CALM, WAVE, Character
from firmware.ui.grid import Grid
from firmware.ui.screen import Spot
from firmware.ui.starting import start_game
from firmware.ui.widgets import HINTS_TOP
from shared_rules.game import PERSON, ROBOT1, RUNGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.people import Person

FLOOR = 170
STEP_WIDTH = 30
RISE = 13
LOWEST = 36
FIGURE_HEIGHT = 40


class Ladder(Grid):
    verb = words("menus.play_it")

    def __init__(self, app: "App", game_id: str, person: "Person") -> None:
        self._game_id = game_id
        self._person = person
        self._character = Character(person)
        self._results = person.results(game_id)
        spots = []
        for rung in range(RUNGS):
            height, rival = FIGURE_HEIGHT + LOWEST + rung * RISE, Character(robot(ROBOT1 + rung))
            # A robot is a pixel wider than its step on each side.
            box = (rung * STEP_WIDTH - 2, FLOOR - height, STEP_WIDTH + 4, height)
            spots.append(Spot(ROBOT1 + rung, box, rival.figure, rival.name))
        super().__init__(app, spots, self._results.next_robot())

    def moved(self) -> None:
        canvas.damage(0, FLOOR, SIZE, HINTS_TOP - FLOOR)

    def draw_around(self) -> None:
        if canvas.sees(0, 0, SIZE // 2, 48):
            canvas.zoomed(self._character.figure, 6, 4, 1)
            text.plain(self._character.name, 44, 8, WHITE)
            text.fraction(len(self._results.beaten), RUNGS, 54, 26, YELLOW)
        if canvas.sees(0, FLOOR, SIZE, HINTS_TOP - FLOOR):
            rival = self.spots[self.cursor]
            canvas.fill(0, FLOOR, SIZE, HINTS_TOP - FLOOR - 1, INK)
            text.plain(rival.label, MIDDLE, FLOOR + 2, YELLOW, text.CENTRED)
            text.write(robots.LINES[rival.key], MIDDLE, FLOOR + 19, WHITE, text.CENTRED)

    def draw_spot(self, spot: Spot, is_here: bool) -> None:
        x, y, _, height = spot.box
        colour = YELLOW if is_here else GREEN if spot.key in self._results.beaten else SLATE
        top = y + FIGURE_HEIGHT
        canvas.fill(x + 3, top, STEP_WIDTH - 2, height - FIGURE_HEIGHT, colour)
        canvas.zoomed(spot.picture + (WAVE if is_here else CALM), x + 2, y, 1)
        text.number(spot.key - ROBOT1 + 1, x + 18, top + 2, INK if is_here else WHITE, text.CENTRED)
        robots.draw_badge(spot.key, self._results, x + 12, top + 20)

    def chosen(self, key: int) -> None:
        from firmware.setup.model import Setup

        options = Setup(self.app, self._game_id).options_for_a_duel()
        players = [(PERSON, self._person.id), (key, NO_ONE)]
        start_game(self.app, self._game_id, players, options, ON_THE_LADDER)


SCREEN = Ladder
