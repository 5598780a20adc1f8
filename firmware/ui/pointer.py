"""A finger or a mouse, on any screen. Only the page and the window load this.

It goes by the screen's spots and by the hints' bar. In a menu, a finger that comes down shows and
lifting it chooses. A move in a game is shown by one tap and made by a second, or by a push.
"""

from time import ticks_add, ticks_diff, ticks_ms

from firmware.drivers.buttons import BACK, CONFIRM, LEFT, NEXT, NONE, PREVIOUS, RIGHT
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import SILVER, WHITE, YELLOW
from firmware.names import sprite, words
from firmware.ui import sounds, widgets
from firmware.ui.screen import NOTHING
from firmware.ui.widgets import HINTS_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.app import App
    from firmware.ui.screen import Box, Spot

NEAR = 16  # a touch that is further from a spot picks it, but never chooses it
PUSH = 14  # how far a finger must push
SCROLL = 20  # and how far it must stroke a list, for each row
SLIP = 5  # a finger may slip this far, and still be tapping
STUTTER_MS = 300  # a tap so soon after one that changed the screen is the same tap, doubled
THIRD = SIZE // 3
TICK, TURN_BACK, PAUSE, UP, DOWN, FASTER = range(6)  # the frames of "device.sign"
ARROW_X = 214  # from here on, a list's first and last rows hold the marks that scroll it


def _distance(box: "Box", x: int, y: int) -> tuple[int, int]:
    """Squared: to the box, and then to its centre, since boxes may overlap."""
    left, top, width, height = box
    across, down = max(left - x, 0, x - left - width + 1), max(top - y, 0, y - top - height + 1)
    return across**2 + down**2, (left + width // 2 - x) ** 2 + (top + height // 2 - y) ** 2


class Pointer:
    """Call it between the app's steps. Points are the picture's, and may lie outside it."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.lit = NONE  # the button whose sign stands out
        self._spots: Sequence[Spot] | None = None  # those that were there when it came down
        self._start = 0, 0
        self._spot = NOTHING  # what lifting will choose,
        self._action = NONE  # or press
        self._pushed = NOTHING  # what it came down on, and may push
        self._hinted = b""
        self._ready_at = ticks_ms()

    def use(self, is_in_use: bool) -> None:
        """Have the hints speak to a finger, or of the buttons."""
        if is_in_use != (widgets.pointer is self):
            widgets.pointer = self if is_in_use else None
            canvas.damage()

    def offers(self) -> dict[int, int]:
        """The buttons that a finger needs beside the spots, each with its words if it has any."""
        move, confirm, back = widgets.hinted
        offers = {action: verb for action, verb in ((CONFIRM, confirm), (BACK, back)) if verb}
        if move and (self._has_hidden_spots() or not self.app.screen.spots):
            offers[PREVIOUS] = offers[NEXT] = 0
        return offers

    def press(self, action: int) -> None:
        """One of `offers`."""
        if not self._attend():
            return
        screen = self.app.screen
        if action in (PREVIOUS, NEXT) and self._has_hidden_spots():
            self._scroll(1 if action == NEXT else -1)
        else:
            self.app.press(action)
        if self.app.screen is not screen:
            self._ready_at = ticks_add(ticks_ms(), STUTTER_MS)

    def down(self, x: int, y: int) -> None:
        self.cancel()
        if not self._attend() or _distance((0, 0, SIZE, SIZE), x, y)[0] > NEAR**2:
            return
        screen = self.app.screen
        self._spots, self._hinted, self._start = screen.spots, bytes(widgets.hinted), (x, y)
        nearest, is_near = self._nearest(x, y)
        self._action = self._button_at(x, y, nearest)
        if self._action or not is_near:
            self._light(self._action or CONFIRM)  # a touch of nothing shows where to go on
        if not self._action and nearest != NOTHING:
            if getattr(screen, "is_editing", False) and nearest != screen.cursor:
                self.app.press(CONFIRM)
            needs_two = hasattr(screen, "tutor") or widgets.hinted[1] == words("ui.next")
            if is_near and (nearest == screen.cursor or not needs_two):
                self._spot = nearest
            self._pushed = nearest if is_near else NOTHING
            self._aim(nearest)
        if 0 < ticks_diff(self._ready_at, ticks_ms()) <= STUTTER_MS:
            self._spot, self._action = NOTHING, NONE

    def move(self, x: int, y: int) -> None:
        """A finger that leaves what it came down on only looks, scrolls, pushes or paints."""
        across, down = x - self._start[0], y - self._start[1]
        if self.app.screen.spots is not self._spots or max(abs(across), abs(down)) <= SLIP:
            return
        nearest, is_near = self._nearest(x, y)
        if self._action:
            if self._button_at(x, y, nearest) != self._action:
                self.cancel()
        elif self._push(across, down):
            self._spot = self._pushed if self._push(across, down) >= PUSH else self._spot
        elif self._has_hidden_spots() and abs(down) >= SCROLL:
            self._spot, self._start = NOTHING, (x, y)
            self._scroll(-1 if down > 0 else 1)
        elif nearest != self.app.screen.cursor or not is_near:
            paintable = range(getattr(self.app.screen, "paintable", 0))
            is_painting = self._spot in paintable
            if is_painting:
                self.app.press(CONFIRM)
            self._spot = nearest if is_painting and is_near and nearest in paintable else NOTHING
            self._pushed = NOTHING
            if nearest != NOTHING and not self._has_hidden_spots():
                self._aim(nearest)

    def up(self, x: int, y: int) -> None:
        self.move(x, y)
        screen, spot, action = self.app.screen, self._spot, self._action
        is_same = screen.spots is self._spots
        self.cancel()
        if action and bytes(widgets.hinted) == self._hinted:  # the game may have gone on meanwhile
            self.press(action)
        elif is_same and spot == screen.cursor != NOTHING:
            self.press(CONFIRM)

    def cancel(self, x: int = 0, y: int = 0) -> None:
        self._spots, self._action = None, NONE
        self._spot = self._pushed = NOTHING
        self._light(NONE)

    def type(self, letter: str) -> bool:
        """A key of a real keyboard. False unless the screen takes letters."""
        self._catch_up()
        typed = getattr(self.app.screen, "typed", None)
        if typed and self.app.attend():
            typed(letter)
        return typed is not None

    def _catch_up(self) -> None:
        while self.app.buttons.waiting():  # those presses came first
            self.app.step()

    def _attend(self) -> bool:
        self._catch_up()
        self.use(True)
        return self.app.attend()

    def _nearest(self, x: int, y: int) -> tuple[int, bool]:
        """The nearest spot that can be chosen now, and whether it is near."""
        screen = self.app.screen
        found = [
            (_distance(spot.box, x, y), number)
            for number, spot in enumerate(screen.spots)
            if spot.box[2]
        ]
        if not found or not getattr(screen, "is_choosing", lambda: True)():
            return NOTHING, False
        (distance, _), number = min(found)
        if distance and y >= HINTS_TOP:  # whoever still hurries there must not pick a move
            return NOTHING, False
        return number, distance <= NEAR**2

    def _button_at(self, x: int, y: int, nearest: int) -> int:
        """The button that a touch there stands for. NONE if it is meant for a spot."""
        screen, offers = self.app.screen, self.offers()
        if y >= HINTS_TOP and offers:
            if x < THIRD and NEXT in offers:
                return PREVIOUS if x < THIRD // 2 else NEXT
            if BACK in offers and x >= 2 * THIRD:
                return BACK
            return CONFIRM if CONFIRM in offers and (x >= THIRD or not widgets.hinted[0]) else NONE
        if nearest == NOTHING:
            if hasattr(screen, "tutor"):
                return CONFIRM if offers.get(CONFIRM) == words("ui.got_it") else NONE
            if NEXT in offers:
                return PREVIOUS if x < MIDDLE else NEXT
            return CONFIRM if CONFIRM in offers else BACK
        if getattr(screen, "is_editing", False) and nearest == screen.cursor:
            return (LEFT, CONFIRM, RIGHT)[max(0, min(x // THIRD, 2))]
        for action, beyond in ((PREVIOUS, nearest - 1), (NEXT, nearest + 1)):
            if x >= ARROW_X and self._is_hidden(beyond):
                _, top, _, height = screen.spots[nearest].box
                if (y >= top + height // 2) == (action == NEXT):
                    return action
        return NONE

    def _push(self, across: int, down: int) -> int:
        """How far the finger has gone towards the screen's `push_goal`. 0 if it went elsewhere."""
        goal = self.app.screen.push_goal
        if not goal or self._pushed == NOTHING:
            return 0
        x, y, width, height = self.app.screen.spots[self._pushed].box
        to_x, to_y = goal[0] - x - width // 2, goal[1] - y - height // 2
        if abs(to_y) > abs(to_x):
            across, down, to_x = down, across, to_y
        return abs(across) if across * to_x > 0 and abs(across) > abs(down) else 0

    def _aim(self, spot: int) -> None:
        if spot != self.app.screen.cursor:
            self.app.speaker.play(sounds.MOVE)
            self.app.screen.aim(spot)

    def _is_hidden(self, spot: int) -> bool:
        spots = self.app.screen.spots
        return 0 <= spot < len(spots) and not spots[spot].box[2]

    def _has_hidden_spots(self) -> bool:
        return self._is_hidden(0) or self._is_hidden(len(self.app.screen.spots) - 1)

    def _scroll(self, step: int) -> None:
        """Bring the next hidden spot into sight."""
        screen = self.app.screen
        if getattr(screen, "is_editing", False):
            self.app.press(CONFIRM)
        shown = [number for number, spot in enumerate(screen.spots) if spot.box[2]]
        self._aim(min(shown[-1] + 1, len(screen.spots) - 1) if step > 0 else max(shown[0] - 1, 0))

    def _light(self, action: int) -> None:
        if action != self.lit:
            self.lit = action
            widgets.damage_hints()

    def draw_moves(self) -> None:
        """In place of the hint for the directions."""
        screen = self.app.screen
        if self._has_hidden_spots() or not screen.spots:
            self.draw_sign(PREVIOUS, 12, HINTS_TOP + 1)
            self.draw_sign(NEXT, 52, HINTS_TOP + 1)
        else:
            is_shown = hasattr(screen, "tutor") and screen.cursor != NOTHING
            text.write(words("ui.tap_again") if is_shown else words("ui.tap"), 2, HINTS_TOP, SILVER)

    def sign(self, action: int) -> int:
        """The one that stands for a button just now."""
        if action == CONFIRM:
            return FASTER if widgets.hinted[1] == words("ui.faster") else TICK
        if action == BACK:
            return PAUSE if hasattr(self.app.screen, "tutor") else TURN_BACK
        return DOWN if action == NEXT else UP

    def draw_sign(self, action: int, x: int, y: int) -> None:
        """In place of a button's letter."""
        colour = YELLOW if action == self.lit else WHITE
        canvas.tinted(sprite("device.sign") + self.sign(action), max(x - 2, 0) & ~1, y - 1, colour)
