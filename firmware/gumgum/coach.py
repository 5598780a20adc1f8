"""The guided turns of "Learn to play": a hand points at each move, and two lines say why."""

from firmware.graphics import text
from firmware.graphics.canvas import SIZE
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.gumgum.plan import MACHINE_BOTTOM, X, Y
from firmware.gumgum.scene import BLOCK, NO_PICTURE, WORDS
from firmware.gumgum.stage import NO_WORDS
from firmware.names import sprite, words
from shared_rules.gumgum.layout import SKIP, SLIDE, TAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gumgum.choices import Spot
    from firmware.gumgum.stage import Stage
    from firmware.ui.guide import Guide
    from shared_rules.match import Match

SIGN_HEIGHT = 2 * text.LINE + 4
SIGN_TOP = MACHINE_BOTTOM - SIGN_HEIGHT
SIGN_PROPS = 3
HAND_OFFSET = 18  # below and to the right of the centre of what it points at
WAVE = 3
GUIDED_TURNS = 3

# Each line with the moves that follow it, the robot's too. A number is a position of the slider.
SCRIPT = (
    (words("gumgum.coach_slider"), [4]),
    (words("gumgum.coach_first_gum"), [TAKE]),
    (words("gumgum.coach_symbol"), [TAKE]),
    (words("gumgum.coach_second_gum"), [TAKE]),
    (words("gumgum.coach_robot"), [0, TAKE]),
    (words("gumgum.coach_slider_again"), [1]),
    (words("gumgum.coach_past_lid"), [SKIP, TAKE]),
    (words("gumgum.coach_robot_again"), [0, TAKE, TAKE]),
    (words("gumgum.coach_arrow"), [4]),
    (words("gumgum.coach_lid"), [TAKE]),
)


class Coach:
    def __init__(self, stage: "Stage", match: "Match", guide: "Guide") -> None:
        self.stage = stage
        self.match = match
        self.guide = guide
        self._sign = stage.keep(SIGN_PROPS)
        self._shown = NO_WORDS
        self._hand = self._hand_y = 0

    def _cue(self) -> "tuple[int, list[int]]":
        """What to say now, and the moves that are to follow: none once the script is over."""
        played = self.match.moves_played()
        for line, moves in SCRIPT if self.guide.is_on() else ():
            if played < len(moves):
                # A save from another version may hold another position.
                fits = moves[played] in self.stage.game.legal_moves()
                return (line, moves[played:]) if fits else (NO_WORDS, [])
            played -= len(moves)
        is_farewell = (
            self.guide.is_on() and self.stage.game.board.turns_finished() <= 2 * GUIDED_TURNS
        )
        is_sliding = self.stage.view.phase == SLIDE
        return words("gumgum.coach_play_on") if is_farewell and is_sliding else NO_WORDS, []

    def advise(self, spots: "list[Spot]") -> None:
        """Add the line and the hand to a person's choice."""
        line, moves = self._cue()
        self._put_up(line)
        self._hand = 0
        for spot in spots:
            if moves and spot.moves == moves:
                x, self._hand_y = spot.point[X] + HAND_OFFSET, spot.point[Y] + HAND_OFFSET
                self._hand = self.stage.add(sprite("gumgum.hand"), (x, self._hand_y))

    def allows(self, spot: "Spot") -> bool:
        is_right = self._cue()[1] in ([], spot.moves)
        self._put_up(NO_WORDS if is_right else words("gumgum.coach_hand"))
        return is_right

    def in_place_of(self, move: int) -> int:
        """The robot keeps to the script as well, or the lines would describe another position."""
        line, moves = self._cue()
        self._put_up(line if moves else NO_WORDS)
        return moves[0] if moves else move

    def wave(self, is_up: bool) -> None:
        if self._hand:
            scene = self.stage.scene
            scene.move(self._hand, scene.x(self._hand), self._hand_y + (0 if is_up else WAVE))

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
