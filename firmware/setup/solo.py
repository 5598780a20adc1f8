"""A game's solo challenge: what to do, everyone's best, and who is to try."""

from firmware.graphics import canvas, text
from firmware.names import sprite, words
from firmware.saves import contents, people, slots
from firmware.ui import icons, parts
from firmware.ui.cast import Character
from firmware.ui.entry import entry_of
from firmware.ui.people_menu import PeopleMenu
from firmware.ui.starting import start_game
from shared_rules.game import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

CONTINUE = -1


class Solo(PeopleMenu):
    top = parts.BOARD_HEIGHT + 4

    def __init__(self, app: "App", game_id: str) -> None:
        super().__init__(app, game_id)
        self._entry = entry_of(game_id)
        self._options = self._entry.solo or {}
        self._slot = slots.slot_of(game_id, True)
        kind = people.solo_kind(self._options)
        self.bests = {one.id: one.results(game_id).bests.get(kind) for one in self.family.people}
        seats = contents.seats_of(self._slot)
        self._owners = [Character(seat) for seat in seats]
        for seat in seats:  # a run that is under way counts already
            score = contents.solo_score(self._slot)
            if seat.id in self.bests and score > (self.bests[seat.id] or 0):
                self.bests[seat.id] = score
        if slots.exists(self._slot):
            self.set_rows([(icons.PLAY, words("menus.continue"), CONTINUE)] + self.rows(), CONTINUE)
        self._record = max([best or 0 for best in self.bests.values()])

    def draw_header(self) -> None:
        parts.board(self._entry.solo_about or words("menus.about_solo"), icons.SOLO)

    def draw_value(self, key: int, right: int, y: int, colour: int) -> None:
        best = self.bests.get(key)
        if key == CONTINUE:
            parts.players(self._owners, right + 6, y)
            for owner in self._owners:
                text.plain(owner.name, right - 16, y, colour, text.FROM_RIGHT)
        elif best is not None:
            width = text.write(words("menus.best_of"), right, y, colour, text.FROM_RIGHT, n=best)
            if best == self._record > 0:
                canvas.draw(sprite("common.crown"), right - width - 24, y)

    def chosen(self, key: int) -> None:
        if key == CONTINUE:
            self.app.start_over("setup.launch", self._slot)
        else:
            mode = slots.FIRST_TRY if self.bests[key] is None else slots.AT_THE_TABLE
            start_game(self.app, self.game_id, [(PERSON, key)], self._options, mode)


SCREEN = Solo
