"""The picture of a game's outcome: the ranking on its blocks, confetti, and a highlight or two."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import INK, ORANGE, RED, SILVER, SKY, TAN, WHITE, YELLOW
from firmware.names import sprite, words
from firmware.results import highlights
from firmware.ui import icons
from firmware.ui.cast import CALM, CHEER
from firmware.ui.widgets import HINTS_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.results.highlights import Measure
    from firmware.saves.outcome import Outcome
    from firmware.ui.cast import Character
    from firmware.ui.entry import Entry

HEADING_HEIGHT = 34
FLOOR = 154
BLOCK_WIDTH = 56
PITCH = 58
BLOCKS = {1: (62, YELLOW), 2: (52, SILVER), 3: (46, ORANGE), 4: (40, TAN)}  # height and colour
FIGURE_HEIGHT = 40
CROWN_HEIGHT = 14
HOP = 4
HOP_MS = 240
HIGHLIGHT_HEIGHT = 34
PER_CENT_A_BRAIN = 40  # and everybody has one

CONFETTI = 6
CONFETTI_PITCH = 40
CONFETTI_SIZE = 6
PARTY_MS = 2400


class Podium:
    def __init__(
        self, outcome: "Outcome", cast: "list[Character]", entry: "Entry", measures: "list[Measure]"
    ) -> None:
        self.outcome = outcome
        self._cast = cast
        self._entry = entry
        seats = range(len(cast))
        last_person = max(seats, key=lambda seat: (not cast[seat].is_robot, outcome.places[seat]))
        self.highlights = highlights.pick(measures, last_person)
        self._order = sorted(seats, key=lambda seat: (outcome.places[seat], seat))
        self._party_ms = 0

    def tick(self, ms: int) -> bool:
        """Whether the party is still on."""
        if self._party_ms == PARTY_MS:
            return False
        before, self._party_ms = self._party_ms, min(self._party_ms + ms, PARTY_MS)
        if _hop(before) != _hop(self._party_ms):
            top = FLOOR - BLOCKS[1][0] - FIGURE_HEIGHT - CROWN_HEIGHT - HOP
            width = self.outcome.places.count(1) * PITCH - 24
            canvas.damage(self._block_x(0) + 12, top, width, FIGURE_HEIGHT + CROWN_HEIGHT + HOP)
        for piece in range(CONFETTI):
            y, below = _confetti_y(piece, before), _confetti_y(piece, self._party_ms)
            if below > HEADING_HEIGHT - CONFETTI_SIZE and y < FLOOR:
                canvas.damage(_confetti_x(piece), y, CONFETTI_SIZE, below - y + CONFETTI_SIZE)
        return True

    def draw(self) -> None:
        if canvas.narrow(0, HEADING_HEIGHT, SIZE, FLOOR - HEADING_HEIGHT):
            self._draw_confetti()
            for column in range(len(self._order)):
                x = self._block_x(column)
                if canvas.sees(x, HEADING_HEIGHT, BLOCK_WIDTH, FLOOR):
                    self._draw_block(self._order[column], x)
            canvas.widen()
        if canvas.sees(0, FLOOR, SIZE, HINTS_TOP - FLOOR):
            canvas.fill(0, FLOOR, SIZE, HINTS_TOP - FLOOR - 1, INK)
            self._draw_highlights()

    def _block_x(self, column: int) -> int:
        return (MIDDLE + (2 * column - len(self._order)) * PITCH // 2 + 1) & ~1

    def _draw_confetti(self) -> None:
        """Only the pieces whose columns are being drawn: there is a rectangle for each."""
        last = (canvas.clip[canvas.RIGHT] - 1) // CONFETTI_PITCH
        for piece in range(canvas.clip[canvas.LEFT] // CONFETTI_PITCH, last + 1):
            y = _confetti_y(piece, self._party_ms)
            canvas.tinted(sprite("common.confetti") + piece % 4, _confetti_x(piece), y, RED + piece)

    def _draw_block(self, seat: int, x: int) -> None:
        outcome = self.outcome
        character, place = self._cast[seat], outcome.places[seat]
        height, colour = BLOCKS[place]
        top, middle = FLOOR - height, x + BLOCK_WIDTH // 2
        y = top - FIGURE_HEIGHT - (_hop(self._party_ms) if place == 1 else 0)
        if canvas.sees(x + 12, y - CROWN_HEIGHT, 32, FIGURE_HEIGHT + CROWN_HEIGHT):
            canvas.zoomed(character.figure + (CHEER if place == 1 else CALM), x + 12, y, 1)
            if place == 1 and (not outcome.is_solo or outcome.solo_score == outcome.solo_best > 0):
                canvas.draw(sprite("common.crown"), x + 18, y - CROWN_HEIGHT + 1)
        if not canvas.sees(x, top, BLOCK_WIDTH, height):
            return
        canvas.fill(x, top, BLOCK_WIDTH, height, colour)
        if outcome.is_solo:
            canvas.zoomed(icons.SOLO, x + 8, top + 10, 1)
            return
        text.number(
            place, middle, top + (2 if place == 1 else 1), INK, text.CENTRED, int(place == 1)
        )
        if outcome.scores:
            canvas.fill(x + 2, FLOOR - 22, BLOCK_WIDTH - 4, 22, INK)
            canvas.draw(sprite("common.badge.star"), x + 8, FLOOR - 17)
            text.number(outcome.scores[seat], x + 24, FLOOR - 19, WHITE)
        elif outcome.memories[seat] is not None:
            canvas.fill(x + 2, FLOOR - 22, BLOCK_WIDTH - 4, 22, INK)
            brains = 1 + outcome.memories[seat] // PER_CENT_A_BRAIN
            for brain in range(brains):
                x = middle - 7 * brains + 14 * brain + 1
                canvas.draw(sprite("common.badge.brain"), x, FLOOR - 17)

    def _draw_highlights(self) -> None:
        outcome, y = self.outcome, FLOOR + 1
        if outcome.is_solo:
            _draw_score(self._entry.solo_unit or words("menus.turns"), outcome.solo_score, y)
            _draw_score(words("menus.best"), outcome.solo_best, y + HIGHLIGHT_HEIGHT)
        elif self.highlights:
            for sentence, seat, number in self.highlights:
                canvas.draw(self._cast[seat].figure, 6, y + 7)
                top = y + (HIGHLIGHT_HEIGHT - text.height(sentence)) // 2
                text.write(sentence, 30, top, WHITE, n=number)
                y += HIGHLIGHT_HEIGHT
        else:
            praise = self._entry.praise or words("menus.good_game")
            canvas.zoomed(sprite("common.cup"), 14, y + 2, 1)
            text.write(praise, 156, y + 34 - text.height(praise) // 2, WHITE, text.CENTRED)


def _draw_score(label: int, score: int, y: int) -> None:
    text.write(label, 16, y + 10, SKY)
    text.number(score, SIZE - 16, y + 1, WHITE, text.FROM_RIGHT, 1)


def _hop(ms: int) -> int:
    return ms // HOP_MS % 2 * HOP


def _confetti_x(piece: int) -> int:
    return 16 + CONFETTI_PITCH * piece


def _confetti_y(piece: int, ms: int) -> int:
    """Each piece sets off at a time of its own, and all have landed when the party ends."""
    delay, falling_ms = piece * 5 % CONFETTI * 180, PARTY_MS - CONFETTI * 180
    top = HEADING_HEIGHT - CONFETTI_SIZE
    return top + (ms - delay) * (FLOOR - top) // falling_ms
