"""The guided turns of "Learn to play": a hand points at each move, and two lines say why."""

from firmware.drivers.buttons import CONFIRM
from firmware.graphics import text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.gumgum.plan import MACHINE_BOTTOM, X, Y
from firmware.gumgum.play import GumGumPlay
from firmware.gumgum.scene import BLOCK, NO_PICTURE, WORDS
from firmware.gumgum.stage import NO_WORDS
from firmware.gumgum.tutorial import LINES, MOVES
from firmware.names import sprite, words
from firmware.ui import sounds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.gumgum.choices import Spot
    from shared_rules.match import Match

SIGN_HEIGHT = 2 * text.LINE + 4
SIGN_TOP = MACHINE_BOTTOM - SIGN_HEIGHT
SIGN_PROPS = 3
HAND_DROP = 20  # below the centre of what it points at
WAVE = 3


class CoachedPlay(GumGumPlay):
    calls_in_bar = False  # a learner needs to be told how to steer

    def __init__(self, app: "App", match: "Match", untaught: int) -> None:
        super().__init__(app, match, untaught)
        self._sign = self.stage.keep(SIGN_PROPS)
        self._shown = NO_WORDS
        self._hand = self._hand_y = 0

    def _script_ahead(self) -> "tuple[int, ...]":
        return MOVES[self.match.moves_played() :] if self.guide.is_on() else ()

    def _line(self) -> int:
        return LINES.get(self.match.moves_played(), NO_WORDS) if self.guide.is_on() else NO_WORDS

    def _allows(self, spot: "Spot") -> bool:
        ahead = self._script_ahead()
        return not ahead or tuple(spot.moves) == ahead[: len(spot.moves)]

    def on_show(self) -> None:
        super().on_show()
        if self.is_choosing() and not self.guide.is_on():  # switched off in the pause menu
            self.aim(self.choices.chosen)

    def begin_choice(self) -> None:
        if self.cast[self.seat].is_robot and self._line():
            self._put_up(self._line())
        super().begin_choice()

    def aim(self, chosen: int) -> None:
        super().aim(chosen)
        self._put_up(self._line())
        self._hand = 0
        for spot in self.choices.spots if self._script_ahead() else ():
            if self._allows(spot):
                self._hand_y = spot.point[Y] + HAND_DROP
                self._hand = self.stage.add(sprite("gumgum.hand"), (spot.point[X], self._hand_y))

    def choose(self, action: int) -> None:
        if action != CONFIRM:
            super().choose(action)
        elif self._allows(self.choices.spots[self.choices.chosen]):
            self._put_up(NO_WORDS)
            super().choose(action)
        else:
            self.app.speaker.play(sounds.REFUSE)
            self._put_up(words("gumgum.coach_hand"))

    def propose(self, move: int) -> None:
        """The robot keeps to the script as well, or the lines would describe another position."""
        ahead = self._script_ahead()
        super().propose(ahead[0] if ahead else move)

    def blink(self, is_bright: bool) -> None:
        super().blink(is_bright)
        if self._hand:
            scene = self.stage.scene
            scene.move(self._hand, scene.x(self._hand), self._hand_y + (0 if is_bright else WAVE))

    def _put_up(self, line: int) -> None:
        if line == self._shown:
            return
        self._shown = line
        scene, first = self.stage.scene, self._sign
        if line:
            scene.shape(first, BLOCK, NO_PICTURE, 0, SIGN_TOP, SIZE, SIGN_HEIGHT, YELLOW)
            scene.shape(first + 1, BLOCK, NO_PICTURE, 2, SIGN_TOP + 2, SIZE - 4, 2 * text.LINE, INK)
            scene.shape(first + 2, WORDS, line, 0, SIGN_TOP + 2, SIZE, 2 * text.LINE, WHITE)
        else:
            for prop in range(first, first + SIGN_PROPS):
                scene.hide(prop)
