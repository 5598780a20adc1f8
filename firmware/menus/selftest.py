"""For new wiring: named colours, a one-pixel border, every button, and a note for each."""

from firmware.drivers.buttons import BACK, UP
from firmware.graphics import canvas, text
from firmware.graphics.canvas import MIDDLE, SIZE
from firmware.graphics.colours import BLUE, GREEN, INK, RED, SLATE, WHITE, YELLOW
from firmware.names import tune, words
from firmware.ui import icons, widgets
from firmware.ui.screen import IDLE, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

SCALE = tune("C5 200 D5 200 E5 200 F5 200 G5 200 A5 200 B5 200 C6 200")
NOTE_SIZE = 3
BUTTONS_TOP = 124
IN_A_ROW = 6
PITCH = 38


class SelfTest(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        buttons = app.buttons
        self._labels = [label.encode() for label in buttons.labels]
        self.lights = bytearray([SLATE] * len(buttons.actions))  # yellow while down, then green
        self._last_action = 0

    def press(self, action: int) -> None:
        if action == self._last_action == BACK:
            self.app.open("menus.title")
        self._last_action = action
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
        for bar in range(4):
            canvas.fill(4 + 58 * bar, 4, 58, 48, (RED, GREEN, BLUE, WHITE)[bar])
            text.write(words("menus.bar_red") + bar, 33 + 58 * bar, 54, WHITE, text.CENTRED)
        for colour in range(16):
            canvas.fill(8 + 14 * colour, 74, 14, 20, colour)
        text.write(words("menus.press_all"), MIDDLE, 102, WHITE, text.CENTRED)
        for button in range(len(self.lights)):
            x, y = _x(button), _y(button)
            widgets.panel(x + 2, y + 2, PITCH - 4, PITCH - 4, self.lights[button])
            direction = self.app.buttons.actions[button] - UP
            if direction >= 0:
                canvas.tinted(icons.POINT_UP + b"\0\2\3\1"[direction], x + 12, y + 13, WHITE)
            else:
                widgets.key(self._labels[button], x + 12, y + 12)
        widgets.hints(widgets.NO_HINT, widgets.NO_HINT, words("menus.twice"))
        widgets.outline(0, 0, SIZE, SIZE, 1, WHITE)


def _x(button: int) -> int:
    return 6 + button % IN_A_ROW * PITCH


def _y(button: int) -> int:
    return BUTTONS_TOP + button // IN_A_ROW * PITCH


SCREEN = SelfTest
