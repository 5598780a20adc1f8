"""The last page after a game: the next robot, the same again, a new set-up, or home."""

from firmware.app import load
from firmware.graphics import canvas
from firmware.menus.menu import Menu
from firmware.menus.page import pages
from firmware.menus.start import start_game
from firmware.names import screen, words
from firmware.ui import icons, widgets
from firmware.ui.entry import BY_LOT, COVER_STRIPS
from firmware.ui.looks import ROBOTS
from shared_rules.game import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.game import Options
    from shared_rules.match import Match

AGAIN = 0
NEW = 1
HOME = 2
NEXT_ROBOT = 3


class Again(Menu):
    top = 104

    def __init__(self, app: "App", match: "Match", number: int) -> None:
        self._match = match
        self._number = number
        self._entry = load(match.game_id + ".entry").ENTRY
        self._is_solo = len(match.seats) == 1
        self._who = app.sitting.who if app.sitting else b""
        self._was_tutorial = bool(app.sitting and app.sitting.is_tutorial)
        self._next_robot = _next_robot(match)
        other = words("menus.other_player") if self._is_solo else words("menus.new_game")
        rows = [
            (icons.AGAIN, words("menus.again"), AGAIN),
            (icons.PLAYERS if self._is_solo else icons.NEW, other, NEW),
            (icons.HOME, words("menus.home"), HOME),
        ]
        if self._next_robot:
            rows.insert(0, (icons.LADDER, words("menus.next_robot"), NEXT_ROBOT))
        super().__init__(app, rows)

    def draw_header(self) -> None:
        widgets.picture(self._entry.cover, COVER_STRIPS, 8, 12)

    def draw_value(self, key: int, right: int, y: int, colour: int) -> None:
        if key == NEXT_ROBOT:
            canvas.draw(ROBOTS[self._next_robot].figure, right - 18, y - 2)

    def chosen(self, key: int) -> None:
        game_id, seats = self._match.game_id, self._match.seats
        if key == NEW:
            self.app.open(screen("menus.solo") if self._is_solo else screen("menus.setup"), game_id)
        elif key == HOME:
            self.app.open(screen("menus.title"), game_id)
        else:
            if key == NEXT_ROBOT:
                seats = [PERSON if level == PERSON else self._next_robot for level in seats]
            start_game(self.app, game_id, seats, self._options(), self._who)

    def _options(self) -> "Options":
        """What was chosen stays, and what was left to chance is drawn again."""
        from firmware.menus.draft import Draft

        match = self._match
        if self._is_solo and self._entry.solo:
            return self._entry.solo
        wished = Draft(match.game_id).options_for_a_duel()
        if self._was_tutorial:  # its help ends, but its length stays: that is its only number
            taught = self._entry.tutorial.options
            wished.update({name: taught[name] for name in taught if isinstance(taught[name], int)})
            return wished
        options = dict(match.game.options)
        options.update({name: BY_LOT for name in wished if wished[name] == BY_LOT})
        options["first"] = (options["first"] + 1) % len(match.seats)  # in turn, to be fair
        return options

    def back(self) -> None:
        self.app.open(pages(self._match)[self._number - 1], self._match, self._number - 1)


def _next_robot(match: "Match") -> int:
    """The next rung, if a person has just beaten a robot in a game of two. Otherwise 0.

    As in the books, a win with help climbs no ladder.
    """
    winners = [match.seats[seat] for seat in match.game.winners()]
    beaten = max(match.seats)
    is_climb = len(match.seats) == 2 and winners == [PERSON] and beaten in ROBOTS
    is_climb = is_climb and not match.game.is_helped(match.seats.index(PERSON))
    return beaten + 1 if is_climb and beaten + 1 in ROBOTS else 0


SCREEN = Again
