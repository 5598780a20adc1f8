"""The last page after a game: the next robot, the same again, a new set-up, or home.

Nothing is picked at first, so that presses which leafed through the pages start no game.
"""

from firmware.drivers.buttons import NEXT, UP
from firmware.graphics import canvas
from firmware.graphics.colours import INK, ORANGE, YELLOW
from firmware.names import sprite, words
from firmware.saves.seats import NO_ONE, robot
from firmware.saves.slots import AT_THE_TABLE, ON_THE_LADDER, TUTORIAL
from firmware.ui import icons, widgets
from firmware.ui.cast import Character
from firmware.ui.entry import COVER_STRIPS, entry_of
from firmware.ui.menu import Menu
from firmware.ui.screen import NOTHING
from firmware.ui.starting import start_game
from shared_rules.game import PERSON, ROBOT1, ROBOT8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.match import Match

AGAIN = 0
NEW = 1
HOME = 2
NEXT_ROBOT = 3


class Again(Menu):
    top = 104

    def __init__(self, app: "App", match: "Match", _: tuple[str, ...]) -> None:
        assert app.session
        self._session = app.session
        self._match = match
        self._entry = entry_of(match.game_id)
        self._is_solo = len(match.seats) == 1
        self._next_robot = _next_robot(match)
        other = words("menus.other_player") if self._is_solo else words("menus.new_game")
        rows = [
            (icons.AGAIN, words("menus.again"), AGAIN),
            (icons.PLAYERS if self._is_solo else icons.NEW, other, NEW),
            (icons.HOME, words("menus.home"), HOME),
        ]
        if self._next_robot:
            self._rival = Character(robot(self._next_robot)).figure
            rows.insert(0, (icons.LADDER, words("menus.next_robot"), NEXT_ROBOT))
        super().__init__(app, rows)
        self.cursor = NOTHING
        self._refusals = 0

    def refuse(self) -> None:
        super().refuse()
        self._refusals += 1
        self.damage_header()

    def moved(self) -> None:
        if self._refusals:
            self._refusals = 0
            self.damage_header()

    def draw_header(self) -> None:
        widgets.picture(self._entry.cover, COVER_STRIPS, 8, 12)
        if self._refusals:  # a hand on what to push, which each further press moves
            beat = self._refusals % 2
            widgets.panel(8, 10, 224, 88, YELLOW if beat else ORANGE)
            widgets.panel(12, 14, 216, 80, INK)
            if UP in self.app.buttons.actions:
                canvas.zoomed(sprite("common.stick"), 84, 18, 1)
            else:
                widgets.key(NEXT, 90, 28)
            canvas.zoomed(sprite("common.hand"), 84, 42 + 6 * beat, 1)
            for y in range(26 + 8 * beat, 76, 18):
                canvas.tinted(icons.POINT_DOWN, 144, y, YELLOW)

    def draw_value(self, key: int, right: int, y: int, colour: int) -> None:
        if key == NEXT_ROBOT:
            canvas.draw(self._rival, right - 18, y - 2)

    def chosen(self, key: int) -> None:
        app, match = self.app, self._match
        if key == HOME:
            app.start_over(app.home, match.game_id)
        elif key == NEW and self._is_solo:
            app.start_over("setup.solo", match.game_id)
        elif key == NEW:
            app.start_over("setup.table", match.game_id, bool(match.game.options.get("solo")))
        elif key == NEXT_ROBOT:
            self._start([level and self._next_robot for level in match.seats], ON_THE_LADDER)
        else:
            mode = self._session.mode
            self._start(match.seats, ON_THE_LADDER if mode == TUTORIAL else mode)

    def _start(self, levels: list[int], mode: int) -> None:
        """The options of a game of rivals are renewed behind the loading screen."""
        entry, game_id, options = self._entry, self._match.game_id, self._match.game.options
        ids = [NO_ONE if seat.id is None else seat.id for seat in self._session.seats]
        players, first = list(zip(levels, ids)), (options["first"] + 1) % len(ids)
        if self._session.mode == TUTORIAL:  # only its length stays, which is its only number
            options = {name: n for name, n in entry.tutorial.options.items() if type(n) is int}
            first = 0
        has_rivals = not options.get("solo")
        if not has_rivals:
            options, mode = (entry.solo if self._is_solo else entry.together) or {}, AT_THE_TABLE
        start_game(self.app, game_id, players, dict(options, first=first), mode, has_rivals)


def _next_robot(match: "Match") -> int:
    """The next rung, if a person has just beaten a robot in a game of two. Otherwise 0.

    A win with help climbs no ladder.
    """
    winners = [match.seats[seat] for seat in match.game.winners()]
    beaten = max(match.seats)
    is_climb = len(match.seats) == 2 and winners == [PERSON] and ROBOT1 <= beaten < ROBOT8
    is_climb = is_climb and not match.game.is_helped(match.seats.index(PERSON))
    return beaten + 1 if is_climb else 0


SCREEN = Again
