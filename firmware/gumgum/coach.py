"""The three guided turns of "Learn to play": a hand points at each move, and two lines say why."""

from firmware.graphics import text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.gumgum import tutorial
from firmware.gumgum.plan import MACHINE_BOTTOM, X, Y
from firmware.gumgum.scene import BLOCK, NO_PICTURE, WORDS
from firmware.names import sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.choices import Spot
    from firmware.gumgum.stage import Stage
    from firmware.saves.games import Sitting
    from firmware.ui.guide import Guide

HEIGHT = 2 * text.LINE + 6
TOP = MACHINE_BOTTOM - HEIGHT
HAND_DROP = 24  # below what it points at
WAVE = 3


class Coach:
    def __init__(self, stage: "Stage", sitting: "Sitting", guide: "Guide") -> None:
        self.stage = stage
        self.match = sitting.match
        self._is_tutorial = sitting.is_tutorial and self.match.seed == tutorial.SEED
        self.guide = guide
        self._sign = stage.keep(3)
        self._words = 0
        self._hand = self._hand_y = 0

    def is_guiding(self) -> bool:
        is_tutorial = self._is_tutorial and self.guide.is_on()
        return is_tutorial and self.match.moves_played() < len(tutorial.MOVES)

    def allows(self, spot: "Spot") -> bool:
        if not self.is_guiding():
            return True
        played = self.match.moves_played()
        return tuple(spot.moves) == tutorial.MOVES[played : played + len(spot.moves)]

    def move_in_place_of(self, move: int) -> int:
        """The robot keeps to the script as well, or the position would not be the one described."""
        return tutorial.MOVES[self.match.moves_played()] if self.is_guiding() else move

    def watch(self) -> None:
        """Put up what is to be said at this point of the script, if anything is."""
        is_tutorial = self._is_tutorial and self.guide.is_on()
        played = self.match.moves_played()
        words = tutorial.LINES.get(played, self._words if self.is_guiding() else 0)
        self._say(words if is_tutorial else 0)

    def advise(self, spots: "list[Spot]") -> None:
        """Add the hand to a person's choice."""
        self.watch()
        self._hand = 0
        for spot in spots if self.is_guiding() else ():
            if self.allows(spot):
                self._hand_y = spot.point[Y] + HAND_DROP
                self._hand = self.stage.add(
                    sprite("gumgum.hand"), (spot.point[X] + 2, self._hand_y)
                )

    def wave(self, is_up: bool) -> None:
        if self._hand:
            scene = self.stage.scene
            scene.move(self._hand, scene.x(self._hand), self._hand_y + (0 if is_up else WAVE))

    def _say(self, words: int) -> None:
        scene, first = self.stage.scene, self._sign
        if words == self._words:
            return
        self._words = words
        if words:
            scene.shape(first, BLOCK, NO_PICTURE, 0, TOP, SIZE, 2, YELLOW)
            scene.shape(first + 1, BLOCK, NO_PICTURE, 0, TOP + 2, SIZE, HEIGHT - 2, INK)
            scene.shape(first + 2, WORDS, words, 0, TOP + 4, SIZE, 2 * text.LINE, WHITE)
        else:
            for prop in range(first, first + 3):
                scene.hide(prop)
