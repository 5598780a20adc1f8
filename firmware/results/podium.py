"""The rivals' ranking on its blocks, where everyone reacts, and a highlight or two."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE
from firmware.graphics.colours import INK, ORANGE, SILVER, TAN, WHITE, YELLOW
from firmware.names import sprite, words
from firmware.results import highlights
from firmware.ui.cast import CALM, CHEER, GASP, GLOAT, PONDER, SULK, WAVE
from firmware.ui.stage import BOTTOM, HEIGHT, STRIP, TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.results.highlights import Measure
    from firmware.results.winner import Winner

BLOCK_WIDTH = 56
BLOCKS = {1: (54, YELLOW), 2: (46, SILVER), 3: (41, ORANGE), 4: (36, TAN)}  # height and colour
SCORE_TOP = BOTTOM - 19
HIGHLIGHT_HEIGHT = 34
PER_CENT_A_BRAIN = 40  # and everybody has one

# No robot gloats here, and no person is left sulking.
FIRST = bytes((CHEER, CALM, CHEER, GLOAT, GLOAT, GLOAT, CHEER, WAVE))
ROBOT_FIRST = bytes((CHEER, CALM, WAVE, CALM))
BEHIND = bytes((PONDER, PONDER, GASP, CALM, CHEER, CALM, WAVE, CALM))
ROBOT_BEHIND = bytes((GASP, GASP, SULK, SULK, SULK, SULK, SULK, PONDER, PONDER, CALM, CALM, WAVE))


class Podium:
    def __init__(self, stage: "Winner", measures: "list[Measure]") -> None:
        self._stage = stage
        cast, places = stage.party.cast, stage.outcome.places
        seats = range(len(cast))
        last_person = max(seats, key=lambda seat: (not cast[seat].is_robot, places[seat]))
        self.highlights = highlights.pick(measures, last_person)
        self._order = sorted(seats, key=lambda seat: (places[seat], seat))

    def draw_show(self) -> None:
        x = MIDDLE - (len(self._order) - 1) * STRIP // 2
        for seat in self._order:
            if canvas.sees(x - STRIP // 2, TOP, STRIP, HEIGHT):
                self._draw_block(seat, x)
            x += STRIP

    def _draw_block(self, seat: int, x: int) -> None:
        stage = self._stage
        character, outcome = stage.party.cast[seat], stage.outcome
        place = outcome.places[seat]
        height, colour = BLOCKS[place]
        top, is_first = BOTTOM - height, place == 1
        if character.is_robot:
            poses = ROBOT_FIRST if is_first else ROBOT_BEHIND
        else:
            poses = FIRST if is_first else BEHIND
        stage.party.draw_figure(character.figure, stage.pose(poses), x, top + 1, 2, is_first)
        if character.is_guest:  # whose result is not kept
            canvas.fill(x - 24, top - 66 + 4 * (not is_first), 48, text.LINE, INK)
            text.write(words("menus.guest"), x, top - 66 + 4 * (not is_first), WHITE, text.CENTRED)
        canvas.fill(x - BLOCK_WIDTH // 2, top, BLOCK_WIDTH, height, colour)
        text.number(place, x, top + 1, INK, text.CENTRED, int(is_first))
        if outcome.scores or outcome.memories[seat] is not None:
            canvas.fill(x - BLOCK_WIDTH // 2 + 2, SCORE_TOP, BLOCK_WIDTH - 4, HEIGHT, INK)
        if outcome.scores:
            canvas.draw(sprite("common.badge.star"), x - 20, SCORE_TOP + 4)
            text.number(outcome.scores[seat], x - 4, SCORE_TOP + 2, WHITE)
        elif outcome.memories[seat] is not None:
            brains = 1 + outcome.memories[seat] // PER_CENT_A_BRAIN
            for at in range(brains):
                canvas.draw(sprite("common.badge.brain"), x + 14 * at - 7 * brains + 1, BOTTOM - 15)

    def draw_caption(self) -> None:
        y = BOTTOM + 1
        for sentence, seat, number in self.highlights:
            canvas.draw(self._stage.party.cast[seat].figure, 6, y + 7)
            top = y + (HIGHLIGHT_HEIGHT - text.height(sentence)) // 2
            text.write(sentence, 30, top, WHITE, n=number)
            y += HIGHLIGHT_HEIGHT
        if not self.highlights:
            text.write(words("menus.good_game"), MIDDLE, y + 26, WHITE, text.CENTRED)
