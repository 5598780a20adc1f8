"""The winner's screen. Reaching it also closes the game's books."""

import json
from binascii import crc32

from firmware.app import load
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BACKDROP, INK, RED, SKY, WHITE, YELLOW
from firmware.menus.page import Page
from firmware.names import sprite, words
from firmware.saves import storage
from firmware.ui import icons, sounds, widgets
from firmware.ui.screen import ACT, IDLE, MOVING
from firmware.ui.widgets import HINTS_TOP, NO_HINT
from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from shared_rules.match import Match

FIGURES_TOP = 66
PODIUM_TOP = FIGURES_TOP + 80
CONFETTI = 8
CONFETTI_TOP = 40
CONFETTI_FALL = PODIUM_TOP - CONFETTI_TOP + 6
PARTY_MS = 2400


class Winner(Page):
    def __init__(self, app: "App", match: "Match", number: int = 0) -> None:
        super().__init__(app, match, number)
        self.winners = self.game.winners()
        entry = load(match.game_id + ".entry").ENTRY
        self._scores = entry.scores(self.game)
        self._praise = entry.praise
        self._is_solo = len(match.seats) == 1
        if self._is_solo:
            best = load("saves.settings").read().get(match.game_id + ".best", 0)
            self._best = max(best, len(match.moves))
            is_best = len(match.moves) == self._best
            self._heading = words("menus.new_best") if is_best else words("menus.well_done")
        elif len(self.winners) == 1:
            self._heading = words("menus.seat_wins") + self.winners[0]
        else:
            self._heading = words("menus.shared_win")
        self._party_ms = -1  # until the books are closed

    def tick(self, ms: int) -> int:
        if self._party_ms < 0:
            return ACT
        if self._party_ms == PARTY_MS:
            return IDLE
        before, self._party_ms = self._party_ms, min(self._party_ms + ms, PARTY_MS)
        for piece in range(CONFETTI):
            y = _confetti_y(piece, before)
            if CONFETTI_TOP - 12 < y < PODIUM_TOP:
                canvas.damage(_confetti_x(piece), y, 6, _confetti_y(piece, self._party_ms) - y + 6)
        return MOVING

    def act(self) -> None:
        """The save goes last: after a power cut this is all done again, but counted once."""
        match, game_id = self.match, self.match.game_id
        settings = load("saves.settings")  # only now, so that the winner shows sooner
        stored = settings.read()
        fingerprint = crc32(match.moves, match.seed & 0xFFFFFF)
        if stored.get(game_id + ".counted") != fingerprint:
            storage.replace(game_id + ".json", (json.dumps(match.record()).encode(),))
            wins = stored.get(game_id + ".wins", [0] * MAX_PLAYERS)
            for seat in self.winners:
                wins[seat] += 1
            result = {game_id + ".best": self._best} if self._is_solo else {game_id + ".wins": wins}
            result[game_id + ".counted"] = fingerprint
            settings.store(self.app, result)
        storage.remove(game_id + ".sav")
        self._party_ms = 0
        self.app.speaker.play(sounds.FANFARE)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, HINTS_TOP, BACKDROP)
        if canvas.sees(0, 4, SIZE, 32):
            text.write(self._heading, MIDDLE, 4, YELLOW, text.CENTRED, 1)
        if canvas.narrow(0, CONFETTI_TOP, SIZE, PODIUM_TOP - CONFETTI_TOP):
            self._draw_party()
            canvas.widen()
        if canvas.sees(0, PODIUM_TOP, SIZE, HINTS_TOP - PODIUM_TOP):
            self._draw_podium()
        widgets.hints(NO_HINT, words("ui.next"), NO_HINT)

    def _draw_party(self) -> None:
        count = len(self.winners)
        pitch = min(72, SIZE // count)
        for place in range(count):
            x = MIDDLE - 32 + (2 * place - count + 1) * pitch // 2
            if canvas.sees(x, CONFETTI_TOP, 64, SIZE):
                canvas.zoomed(icons.CHEERING_FIGURE + self.winners[place], x, FIGURES_TOP, 2)
                canvas.zoomed(sprite("common.crown"), x + 12, CONFETTI_TOP, 1)
        # Only the pieces whose columns are being drawn: there is a rectangle for each.
        first = max(0, (canvas.clip[canvas.LEFT] - 18) // 30 + 1)
        for piece in range(first, min(CONFETTI, canvas.clip[canvas.RIGHT] // 30 + 1)):
            y = _confetti_y(piece, max(self._party_ms, 0))
            canvas.tinted(
                sprite("common.confetti") + piece % 4, _confetti_x(piece), y, RED + piece % 7
            )

    def _draw_podium(self) -> None:
        widgets.panel(4, PODIUM_TOP, SIZE - 8, 72, INK)
        if self._is_solo:
            for row in range(2):
                y = PODIUM_TOP + 4 + 32 * row
                text.write(words("menus.turns") + row, 16, y + 9, SKY)
                score = self._best if row else len(self.match.moves)
                text.number(score, SIZE - 16, y, WHITE, text.FROM_RIGHT, 1)
        elif self._scores:
            players = len(self.match.seats)
            for seat in range(players):
                x = MIDDLE + (2 * seat - players + 1) * 28
                colour = YELLOW if seat in self.winners else WHITE
                canvas.draw(icons.FIGURE + seat, x - 8, PODIUM_TOP + 10)
                text.number(self._scores[seat], x, PODIUM_TOP + 34, colour, text.CENTRED, 1)
        else:
            canvas.zoomed(sprite("common.cup"), 14, PODIUM_TOP + 4, 1)
            text.write(
                self._praise,
                156,
                PODIUM_TOP + 36 - text.height(self._praise) // 2,
                WHITE,
                text.CENTRED,
            )


def _confetti_x(piece: int) -> int:
    return 12 + 30 * piece


def _confetti_y(piece: int, ms: int) -> int:
    """Each piece sets off at a time of its own, and all have landed when the party ends."""
    return CONFETTI_TOP - 6 + (ms - piece * 5 % CONFETTI * 130) * CONFETTI_FALL // (PARTY_MS - 920)


SCREEN = Winner
