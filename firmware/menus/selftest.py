"""For new wiring: named colours, a one-pixel border, every button, and a note for each.

If the display runs on its safe settings, this is where they are kept or given up.
"""

from firmware.drivers.buttons import BACK, CONFIRM, DOWN, LEFT, NONE, RIGHT, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BLUE, GREEN, INK, RED, SILVER, SLATE, WHITE, YELLOW
from firmware.names import tune, words
from firmware.saves import storage
from firmware.ui import widgets
from firmware.ui.icons import POINT_DOWN, POINT_LEFT, POINT_RIGHT, POINT_UP
from firmware.ui.screen import IDLE, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

SCALE = tune("C5 200 D5 200 E5 200 F5 200 G5 200 A5 200 B5 200 C6 200")
NOTE_SIZE = 3
BARS = (
    (RED, words("ui.red")),
    (GREEN, words("ui.green")),
    (BLUE, words("ui.blue")),
    (WHITE, words("ui.white")),
)
ARROWS = {UP: POINT_UP, DOWN: POINT_DOWN, LEFT: POINT_LEFT, RIGHT: POINT_RIGHT}
BAR_WIDTH = 58
BUTTONS_TOP = 112
IN_A_ROW = 8
PITCH = 28
SAFE_TOP = 180
LEAVE_TOP = 220


class SelfTest(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        buttons = app.buttons
        self._labels = [label.encode() for label in buttons.labels]
        self.lights = bytearray([SLATE] * len(buttons.actions))  # yellow while down, then green
        self._is_kept = storage.exists(storage.SAFE_DISPLAY)
        self._last_action = NONE

    def press(self, action: int) -> None:
        is_twice, self._last_action = action == self._last_action, action
        if is_twice and action == BACK:
            self.app.back()
        elif is_twice and action == CONFIRM and self.app.display.is_safe:
            if self._is_kept:
                storage.remove(storage.SAFE_DISPLAY)
            else:
                storage.store(storage.SAFE_DISPLAY, (), 1)
            self._is_kept = storage.exists(storage.SAFE_DISPLAY)
            self._last_action = NONE
            canvas.damage(0, SAFE_TOP, SIZE, LEAVE_TOP - SAFE_TOP)
        self._light(self.app.buttons.latest, YELLOW)  # even if it is already up again
        self.app.speaker.play(SCALE[(action - 1) * NOTE_SIZE : action * NOTE_SIZE])

    def tick(self, ms: int) -> int:
        for button in range(len(self.lights)):
            if self.app.buttons.is_down(button):
                self._light(button, YELLOW)
            elif self.lights[button] == YELLOW:
                self._light(button, GREEN)
        return IDLE

    def _light(self, button: int, colour: int) -> None:
        if colour != self.lights[button]:
            self.lights[button] = colour
            canvas.damage(_x(button), _y(button), PITCH, PITCH)

    def draw(self) -> None:
        canvas.fill(0, 0, SIZE, SIZE, INK)
        x = 4
        for colour, name in BARS:
            canvas.fill(x, 4, BAR_WIDTH, 44, colour)
            text.write(name, x + BAR_WIDTH // 2, 50, WHITE, text.CENTRED)
            x += BAR_WIDTH
        for colour in range(16):
            canvas.fill(8 + 14 * colour, 68, 14, 18, colour)
        text.write(words("ui.press_all"), MIDDLE, 93, WHITE, text.CENTRED)
        for button in range(len(self.lights)):
            self._draw_button(button, _x(button), _y(button))
        if self.app.display.is_safe:
            state = words("ui.safe_kept") if self._is_kept else words("ui.safe_once")
            text.write(state, 6, SAFE_TOP, YELLOW)
            offer = words("ui.forget") if self._is_kept else words("ui.keep")
            self._draw_hint(CONFIRM, offer, SAFE_TOP + 20)
        self._draw_hint(BACK, words("ui.leave_test"), LEAVE_TOP)
        widgets.outline(0, 0, SIZE, SIZE, 1, WHITE)

    def _draw_button(self, button: int, x: int, y: int) -> None:
        light, action = self.lights[button], self.app.buttons.actions[button]
        widgets.panel(x + 2, y + 2, PITCH - 4, PITCH - 4, light)
        if action in ARROWS:
            canvas.tinted(ARROWS[action], x + 8, y + 8, INK if light == YELLOW else WHITE)
        else:
            widgets.cap(self._labels[button], x + 8, y + 7)

    def _draw_hint(self, action: int, hint: int, y: int) -> None:
        widgets.key(action, 6, y + 1)
        text.write(hint, 24, y, SILVER)


def _x(button: int) -> int:
    return 8 + button % IN_A_ROW * PITCH


def _y(button: int) -> int:
    return BUTTONS_TOP + button // IN_A_ROW * PITCH


SCREEN = SelfTest
