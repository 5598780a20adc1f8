"""What the main loop asks of a screen, and how a cursor chooses on one."""

from firmware.drivers.buttons import BACK, CONFIRM, DOWN, LEFT, PREVIOUS, RIGHT, UP
from firmware.graphics import canvas
from firmware.names import palette
from firmware.ui import sounds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.app import App

    Box = tuple[int, int, int, int]  # x, y, width, height

# What `Screen.tick` answers.
IDLE = 0
MOVING = 1
ACT = 2  # call `act` once this frame is on the display
THINKING = 3  # moving, and call `think_until` in the rest of the frame

NOTHING = -1  # the cursor, while nothing is picked


class Spot:
    """Something that can be chosen. The cursor, the tutor's hand and a finger all go by these."""

    def __init__(self, key: "Any", box: "Box", picture: int = 0, label: "Any" = 0) -> None:
        self.key = key  # what `Screen.chosen` is given
        self.box = box
        self.picture = picture
        self.label = label  # words, or a name


def step_of(action: int) -> int:
    """Whether a button leads backwards or forwards through a list."""
    return -1 if action in (PREVIOUS, UP, LEFT) else 1


class Screen:
    """`tick` and `draw` run with the heap locked. `press` and `act` may allocate."""

    palette = palette("common")
    collects_itself = False  # whether it calls `gc.collect`, at moments when nothing moves
    push_goal: "tuple[int, int] | None" = None  # a finger may push a spot towards this point
    shows_battery = False  # on a board that has one, even while it is not low

    def __init__(self, app: "App") -> None:
        self.app = app
        self.spots: Sequence[Spot] = ()
        self.cursor = NOTHING  # or the number of a spot

    def on_show(self) -> None:
        """The screen is about to be drawn afresh: it is new, or another has covered it."""

    def tick(self, ms: int) -> int:
        """Move on by `ms`, and damage what has changed. An IDLE screen lets the light dim."""
        return IDLE

    def think_until(self, ticks: int) -> None:
        """Work in small steps until `ticks_ms` reaches `ticks`. The heap is locked."""
        raise NotImplementedError

    def act(self) -> None:
        """Do the slow work that `tick` asked time for."""
        raise NotImplementedError

    def draw(self) -> None:
        """Paint every pixel within the canvas's clip, and change nothing else."""
        raise NotImplementedError

    def press(self, action: int) -> None:
        if action == BACK:
            self.back()
        elif action == CONFIRM:
            self.confirm()
        elif self.spots:
            self.app.speaker.play(sounds.MOVE)
            self.aim(self.beside(self.cursor, action))

    def back(self) -> None:
        self.app.speaker.play(sounds.BACK)
        self.app.back()

    def confirm(self) -> None:
        if self.cursor == NOTHING:
            self.refuse()
        else:
            self.app.speaker.play(sounds.CONFIRM)
            self.chosen(self.spots[self.cursor].key)

    def refuse(self) -> None:
        self.app.speaker.play(sounds.REFUSE)

    def beside(self, cursor: int, action: int) -> int:
        """The spot to which a button leads. It changes nothing, so the tutor can look ahead.

        Left and right go round a line. Up and down go to the nearest spot of the next line. Where
        there is nothing that way, and for previous and next, the cursor goes round the list.
        """
        spots, step = self.spots, step_of(action)
        if cursor == NOTHING:
            return len(spots) - 1 if action == PREVIOUS else 0
        x, y, width, _ = spots[cursor].box
        line = [number for number, spot in enumerate(spots) if spot.box[1] == y]
        if action in (LEFT, RIGHT) and len(line) > 1:
            return line[(line.index(cursor) + step) % len(line)]
        if action not in (UP, DOWN) or len(line) == len(spots):
            return (cursor + step) % len(spots)

        def distance(number: int) -> tuple[int, int]:
            its_x, its_y, its_width, _ = spots[number].box
            return ((its_y - y) * step - 1) % canvas.SIZE, abs(2 * (its_x - x) + its_width - width)

        return min(range(len(spots)), key=distance)

    def aim(self, cursor: int) -> None:
        """Put the cursor on a spot."""
        before, self.cursor = self.cursor, cursor
        for number in (cursor, before):
            if number != NOTHING:
                canvas.damage(*self.spots[number].box)
        self.moved()

    def go_to(self, key: "Any") -> None:
        """Put the cursor on the spot with that key, if there is one, before the screen shows."""
        keys = [spot.key for spot in self.spots]
        if key in keys:
            self.cursor = keys.index(key)

    def moved(self) -> None:
        """The cursor is on another spot."""

    def chosen(self, key: "Any") -> None:
        raise NotImplementedError
