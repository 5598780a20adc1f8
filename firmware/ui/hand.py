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
WIDTH = 58  # of the hand and its bubble
HEIGHT = 28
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
        self._x = self._y = self._ms = 0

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
        self.action = NONE
        for number, spot in enumerate(self._play.spots):
            if spot.key and self.advice().startswith(spot.key):
                x, y, width, height = spot.box
                self._x, self._y = min(x + width // 2 - 6 & ~1, canvas.SIZE - 20), y + height // 2
                self.action = way_to(self._play, number, self.actions)[0]
        self._damage()

    def idle(self, ms: int) -> None:
        beat = self._ms // BEAT_MS
        self._ms = (self._ms + ms) % (2 * BEAT_MS)
        if beat != self._ms // BEAT_MS:
            self._damage()

    def _left(self) -> int:
        """Near the right edge, the bubble changes sides."""
        return self._x if self._x + WIDTH <= canvas.SIZE else self._x + 20 - WIDTH

    def _damage(self) -> None:
        if self.action:
            canvas.damage(self._left(), self._y, WIDTH, HEIGHT)

    def draw(self) -> None:
        if not self.action or not canvas.sees(self._left(), self._y, WIDTH, HEIGHT):
            return
        canvas.draw(sprite("common.hand"), self._x, self._y + self._ms // BEAT_MS * 4)
        if widgets.pointer:  # a finger needs no button
            return
        width = 38 if self.action in ARROWS else 22
        x, y = self._x + 20 if self._left() == self._x else self._x - width, self._y + 6
        widgets.panel(x, y, width, 22, YELLOW)
        widgets.panel(x + 2, y + 2, width - 4, 18, INK)
        if self.action in ARROWS:
            canvas.draw(sprite("common.stick"), x + 4, y + 4)
            canvas.tinted(ARROWS[self.action], x + 22, y + 5, WHITE)
        else:
            widgets.key(self.action, x + 4, y + 4)
