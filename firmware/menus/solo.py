"""A game's solo challenge: what to do, everyone's best, and who is to try."""

from firmware.app import load
from firmware.graphics import canvas, text
from firmware.menus import game_rows, parts
from firmware.menus.roll import Roll
from firmware.menus.start import start_game
from firmware.names import screen, sprite, words
from firmware.saves import people, slots
from firmware.ui import icons
from shared_rules.game import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

CONTINUE = -1


class Solo(Roll):
    top = parts.BOARD_HEIGHT + 4

    def __init__(self, app: "App", game_id: str) -> None:
        self._game_id = game_id
        self._entry = load(game_id + ".entry").ENTRY
        self._slot = slots.slot_of(game_id, True)
        saved = (
            [(icons.PLAY, words("menus.continue"), CONTINUE)] if slots.exists(self._slot) else []
        )
        super().__init__(app, people.read(), saved)
        kind = people.solo_kind(self._entry.solo)
        self._bests = {one.id: one.results(game_id).bests.get(kind) for one in self.family.people}
        self._record = max([best or 0 for best in self._bests.values()])

    def draw_header(self) -> None:
        parts.board(self._entry.solo_about or words("menus.about_solo"), icons.SOLO)

    def draw_value(self, key: int, right: int, y: int, colour: int) -> None:
        best = self._bests.get(key)
        if best is not None:
            width = text.write(words("menus.best_of"), right, y, colour, text.FROM_RIGHT, n=best)
            if best == self._record:
                canvas.draw(sprite("common.crown"), right - width - 24, y)

    def chosen(self, key: int) -> None:
        if key == CONTINUE:
            self.app.open(screen("menus.launch"), self._slot)
        else:
            is_first_try = self._bests[key] is None  # and so it has tips
            options, who = self._entry.solo, bytes((key,))
            start_game(self.app, self._game_id, [PERSON], options, who, is_first_try)

    def back(self) -> None:
        self.app.open(screen("menus.game"), self._game_id, game_rows.SOLO)


SCREEN = Solo
