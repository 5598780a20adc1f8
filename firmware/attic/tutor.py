"""The guided turns of "Learn to play": a hand shows where to go, and which button gets there."""

from firmware.attic.actors import TILE
from firmware.attic.floor import NO_CELL, cell_x, cell_y, step_towards
from firmware.drivers.buttons import CONFIRM, NEXT, PREVIOUS, UP
from firmware.graphics import canvas
from firmware.graphics.colours import INK, RED, WHITE, YELLOW
from firmware.names import sprite
from firmware.ui import icons, widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.attic.floor import Floor
    from firmware.drivers.buttons import Buttons

# From the centre, with the robot one step from Pit: see the entry's `tutorial`.
GUIDED_MOVES = (
    13,  # the child finds a hungry monster, and feeds it
    8,  # so does the robot
    3,  # and the child again: the hand never leads to a burp
    13,  # the robot comes back to the first, which burps, and has to give Pit its bone
    11,  # the child, with the fed ones marked, slides a whole block to a hungry one
)

BEAT_MS = 400
WIDTH = 58  # of the hand and its bubble
HEIGHT = 24


def _arrow_for(step: int) -> int:
    if abs(step) == 1:
        return icons.POINT_RIGHT if step > 0 else icons.POINT_LEFT
    return icons.POINT_DOWN if step > 0 else icons.POINT_UP


class Tutor:
    def __init__(self, buttons: "Buttons", board: "Floor") -> None:
        self._labels: dict[int, bytes] = {}
        for action, label in zip(buttons.actions, buttons.labels):
            self._labels.setdefault(action, label.encode())
        self._floor = board
        self._ms = 0
        self.goal = NO_CELL
        self._is_refusing = False

    def point_at(self, cell: int) -> None:
        self.damage()
        self.goal = cell
        self.damage()

    def refuse(self) -> None:
        """The bubble turns red for a beat: that was not the button."""
        self._is_refusing = True
        self._ms = 0
        self.damage()

    def idle(self, ms: int) -> None:
        beat = self._ms // BEAT_MS
        self._ms = (self._ms + ms) % (2 * BEAT_MS)
        if beat != self._ms // BEAT_MS:
            self._is_refusing = False
            self.damage()

    def damage(self) -> None:
        if self.goal != NO_CELL:
            canvas.damage(self._x(), self._y(), WIDTH, HEIGHT + 4)

    def _x(self) -> int:
        return cell_x(self.goal) + 12

    def _y(self) -> int:
        return cell_y(self.goal) + TILE // 2

    def draw(self) -> None:
        if self.goal == NO_CELL or not canvas.sees(self._x(), self._y(), WIDTH, HEIGHT + 4):
            return
        x, y = self._x(), self._y()
        canvas.draw(sprite("attic.hand"), x, y + self._ms // BEAT_MS * 4)
        cursor = self._floor.cursor
        is_there = cursor == self.goal
        has_stick = UP in self._labels and not is_there
        x, y = x + 20, y + 6
        widgets.panel(x, y, 38 if has_stick else 22, 22, RED if self._is_refusing else YELLOW)
        widgets.panel(x + 2, y + 2, 34 if has_stick else 18, 18, INK)
        if has_stick:
            canvas.draw(sprite("common.stick"), x + 4, y + 4)
            canvas.tinted(_arrow_for(self._way(cursor)), x + 22, y + 5, WHITE)
        else:
            widgets.key(self._labels[CONFIRM if is_there else self._button(cursor)], x + 4, y + 4)

    def _button(self, cursor: int) -> int:
        """The shorter way round."""
        cells = self._floor.choices
        ahead = cells.index(self.goal) - (0 if cursor == NO_CELL else cells.index(cursor))
        return NEXT if ahead % len(cells) < len(cells) // 2 else PREVIOUS

    def _way(self, cursor: int) -> int:
        """A cursor in the other line starts again from the gap."""
        gap = self._floor.gap
        way = step_towards(gap, self.goal)
        if cursor != NO_CELL and abs(step_towards(gap, cursor)) == abs(way):
            return step_towards(cursor, self.goal)
        return way
