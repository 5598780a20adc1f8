"""What is said and given when a game ends: the title, the crown and the fans, or a kind word."""

from firmware.graphics import canvas, text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import SKY, WHITE, YELLOW
from firmware.names import sprite, words
from firmware.ui import icons, widgets
from firmware.ui.stage import BOTTOM, FLOOR, stand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.results.winner import Winner
    from firmware.ui.entry import Entry

FAN_X = 38  # from either side
FAN_PITCH = 38
BEATS_A_FAN = 8  # in an ending, where they take turns


class Verdict:
    def __init__(self, stage: "Winner", entry: "Entry") -> None:
        self._stage = stage
        self._entry = entry
        outcome = stage.outcome
        self.ending = outcome.is_solo and entry.ending(stage.match.game)
        self.has_crown = not outcome.is_solo or outcome.solo_score == outcome.solo_best > 0
        if outcome.is_solo:
            self.words = self.ending  # or the scores instead
        elif outcome.is_together:
            self.words = words("menus.team_won") if stage.is_won else words("menus.team_lost")
        elif stage.is_won:
            self.words = entry.praise or words("menus.good_game")
        else:
            self.words = words("menus.rematch")

    def draw_show(self, figures: int) -> None:
        """Hearts, or a fan on either side. For an ending all the fans come, in two towers."""
        fans, beat = self._entry.fans, self._stage.beat
        if not self._stage.is_won:
            self._stage.shower(sprite("common.shower.hearts"), BOTTOM - 5 * beat, 2)
        elif fans and figures <= 2:
            first = beat // BEATS_A_FAN * 6 if self.ending else self._stage.match.seed
            for number in range(6 if self.ending else 2):
                fan = fans[(first + number) % len(fans)]
                y = FLOOR - number // 2 * FAN_PITCH - (beat // 2 + number) % 2 * 5
                x = SIZE - FAN_X if number % 2 else FAN_X
                widgets.centred(fan, x, y - canvas.height_of(fan) // 2)

    def draw_caption(self, name: bytes) -> None:
        outcome = self._stage.outcome
        if self.words:
            if self._stage.is_won:
                canvas.zoomed(sprite("common.cup"), 14, BOTTOM + 3, 1)
            else:
                stand(icons.HEART, 44, BOTTOM + 65, 60, 60)
            y = BOTTOM + 35 - text.height(self.words) // 2
            text.write(self.words, 158, y, YELLOW, text.CENTRED, 0, name)
        else:
            _draw_score(self._entry.solo_unit or words("menus.turns"), outcome.solo_score, BOTTOM)
            _draw_score(words("menus.best"), outcome.solo_best, BOTTOM + 34)


def _draw_score(label: int, score: int, y: int) -> None:
    text.write(label, 16, y + 11, SKY)
    text.number(score, SIZE - 16, y + 2, WHITE, text.FROM_RIGHT, 1)
