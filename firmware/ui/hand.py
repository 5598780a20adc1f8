"""The tutor's hand in "Learn to play": it points at a good move, and shows the button to press.

It only advises. Whoever makes another move plays on without it, and with the tips.
"""

from firmware.drivers.buttons import CONFIRM, DOWN, LEFT, NEXT, NONE, PREVIOUS, RIGHT, UP
from firmware.graphics import canvas
from firmware.graphics.colours import INK, WHITE, YELLOW
from firmware.names import sprite
from firmware.ui import icons, widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.ui.play import PlayScreen
    from firmware.ui.screen import Screen

BEAT_MS = 400
REACH = 24  # of the hand, with its movement
BUBBLE_WIDTH = 38
BUBBLE_HEIGHT = 22
ARROWS = {
    UP: icons.POINT_UP,
    DOWN: icons.POINT_DOWN,
    LEFT: icons.POINT_LEFT,
    RIGHT: icons.POINT_RIGHT,
}


def way_to(screen: "Screen", goal: int, actions: "Sequence[int]") -> list[int]:
    """The fewest presses of these buttons that take a screen's cursor to a spot, and choose it."""
    ways = {screen.cursor: [CONFIRM]}
    reached = [screen.cursor]
    for cursor in reached:
        for action in actions:
            onward = screen.beside(cursor, action)
            if onward not in ways:
                ways[onward] = ways[cursor][:-1] + [action, CONFIRM]
                reached.append(onward)
        if goal in ways:
            break
    return ways[goal]


class Hand:
    def __init__(self, play: "PlayScreen") -> None:
        self.action = NONE  # the next button to press, while the hand shows
        self._play = play
        has_stick = UP in play.app.buttons.actions
        # Of the buttons that lead there equally fast, it shows the first.
        self.actions: Sequence[int] = (UP, DOWN, LEFT, RIGHT) if has_stick else (NEXT, PREVIOUS)
        self._x = self._y = self._ms = self._left = self._top = 0  # the last two of its bubble
        self._is_beside = False

    def advice(self) -> bytes:
        """The tutorial's moves that are still to come, the robot's too."""
        play = self._play
        moves, played = play.tutorial_moves, play.match.moves_played()
        if not play.session.untaught or played >= len(moves):
            return b""
        is_legal = moves[played] in play.game.legal_moves()  # an old save may hold another game
        return moves[played:] if is_legal and moves[:played] == play.match.moves else b""

    def point(self) -> None:
        """At the spot of the next advised move, if the screen offers that."""
        self._damage()
        self.action, advice = NONE, self.advice()
        for number, spot in enumerate(self._play.spots):
            if spot.key and advice.startswith(spot.key):
                self._place(*spot.box)
                self.action = way_to(self._play, number, self.actions)[0]
        self._damage()

    def idle(self, ms: int) -> None:
        beat = self._ms // BEAT_MS
        self._ms = (self._ms + ms) % (2 * BEAT_MS)
        if beat != self._ms // BEAT_MS:
            self._damage()

    def _place(self, x: int, y: int, width: int, height: int) -> None:
        """At the lower edge of a box, or at its right edge if another spot lies under it."""
        self._is_beside = any(
            spot.box[1] > y and abs(spot.box[0] - x) < width // 2 for spot in self._play.spots
        )
        last = canvas.SIZE - BUBBLE_WIDTH
        if self._is_beside:
            self._x, self._y = x + width - 4, y + height // 2 - 6
            self._left = min(self._x + REACH, last)
            self._top = self._y + (18 if self._left == last else -2)
        else:
            self._x = x + width // 2 - 6 & ~1
            self._y = min(y + height - 4, widgets.HINTS_TOP - REACH - 2)
            self._left = self._x + 20 if self._x + 20 <= last else self._x - BUBBLE_WIDTH
            self._top = self._y + 4

    def _damage(self) -> None:
        if self.action:
            canvas.damage(self._x, self._y, REACH, REACH)
            canvas.damage(self._left, self._top, BUBBLE_WIDTH, BUBBLE_HEIGHT)

    def draw(self) -> None:
        if not self.action:
            return
        x, y, away = self._left, self._top, self._ms // BEAT_MS * 4
        if self._is_beside:
            canvas.draw(sprite("common.hand_left"), self._x + away, self._y)
        else:
            canvas.draw(sprite("common.hand"), self._x, self._y + away)
        width = BUBBLE_WIDTH if self.action in ARROWS else BUBBLE_HEIGHT
        if widgets.pointer or not canvas.sees(x, y, width, BUBBLE_HEIGHT):  # a finger has no button
            return
        widgets.panel(x, y, width, BUBBLE_HEIGHT, YELLOW)
        widgets.panel(x + 2, y + 2, width - 4, BUBBLE_HEIGHT - 4, INK)
        if self.action in ARROWS:
            canvas.draw(sprite("common.stick"), x + 4, y + 4)
            canvas.tinted(ARROWS[self.action], x + 22, y + 5, WHITE)
        else:
            widgets.key(self.action, x + 4, y + 4)
