"""A game's tally: each person's wins, and more about the one under the cursor."""

from firmware.graphics import canvas, text
from firmware.graphics.colours import WHITE
from firmware.names import sprite, words
from firmware.saves import people
from firmware.ui import icons, parts, widgets
from firmware.ui.entry import entry_of
from firmware.ui.people_menu import PeopleMenu
from firmware.ui.widgets import NO_HINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.saves.people import Results


class Wins(PeopleMenu):
    top = parts.BOARD_HEIGHT + 4

    def __init__(self, app: "App", game_id: str) -> None:
        super().__init__(app)
        solo = entry_of(game_id).solo
        results = {person.id: person.results(game_id) for person in self.family.people}
        self.wins = {key: its.wins for key, its in results.items()}
        self._most = max(self.wins.values())
        self._facts = {
            key: _facts(its, people.solo_kind(solo or {})) for key, its in results.items()
        }

    def moved(self) -> None:
        self.damage_header()

    def draw_header(self) -> None:
        parts.board(0, self.spots[self.cursor].picture)
        facts = self._facts[self.key()]
        y = (parts.BOARD_HEIGHT - len(facts) * text.LINE) // 2
        for sentence, number in facts:
            text.write(sentence, parts.BOARD_TEXT_X, y, WHITE, n=number)
            y += text.LINE

    def draw_value(self, key: int, right: int, y: int, colour: int) -> None:
        canvas.draw(icons.TROPHY, right - 20, y - 2)
        width = text.number(self.wins[key], right - 24, y, colour, text.FROM_RIGHT)
        if self.wins[key] == self._most > 0:
            canvas.draw(sprite("common.crown"), right - width - 48, y)

    def draw_hints(self) -> None:
        widgets.hints(words("ui.choose"), NO_HINT, words("ui.back"))

    def chosen(self, key: int) -> None:
        self.app.back()


def _facts(results: "Results", solo_kind: str) -> list[tuple[int, int]]:
    facts = [
        (words("menus.games_played"), results.played),
        (words("menus.robots_beaten"), len(results.beaten)),
    ]
    if results.memory:
        facts.append((words("menus.best_memory"), results.memory))
    if solo_kind in results.bests:
        facts.append((words("menus.solo_best"), results.bests[solo_kind]))
    elif people.FIRST_SOLO in results.bests:
        facts.append((words("menus.old_solo_best"), results.bests[people.FIRST_SOLO]))
    return facts


SCREEN = Wins
