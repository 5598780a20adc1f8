"""Shows the battery in a corner of the title and the pause menu, and everywhere once it is low."""

from firmware.drivers.battery import FULL, LOW, Battery
from firmware.graphics import canvas
from firmware.graphics.colours import GREEN, INK, RED, WHITE, YELLOW
from firmware.names import tune, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

X = 218
Y = 2
WIDTH = 20
HEIGHT = 11
BAR_PITCH = 4
BLINK_FRAMES = 32
MEASURE_FRAMES = 10 * BLINK_FRAMES  # about five seconds
ALARM = tune("G5 120 - 60 E5 120 - 60 C5 300")


class Gauge:
    def __init__(self, app: "App", battery: Battery) -> None:
        self._app = app
        self._battery = battery
        self._level = battery.level()
        self._frames = 0
        self._has_warned = False

    def after_frame(self) -> None:
        if self._app.power.is_dim():  # nobody is there to be told
            return
        self._frames = (self._frames + 1) % MEASURE_FRAMES
        if not self._frames:
            self._measure()
        if self._level == LOW and not self._frames % BLINK_FRAMES:
            canvas.damage(X, Y, WIDTH, HEIGHT)
            if not self._has_warned:
                self._has_warned = True
                self._app.speaker.play(ALARM)
                self._app.warn(words("ui.battery_low"))

    def _measure(self) -> None:
        level = self._battery.level()
        if level != self._level:
            self._level = level
            canvas.damage(X, Y, WIDTH, HEIGHT)
        if level > LOW + 1:  # it has been charged
            self._has_warned = False

    def draw(self) -> None:
        if not canvas.sees(X, Y, WIDTH, HEIGHT):
            return
        level = self._level
        if level != LOW and not self._app.screen.shows_battery:
            return
        case = RED if level == LOW and self._frames // BLINK_FRAMES % 2 == 0 else WHITE
        canvas.fill(X, Y, WIDTH - 3, HEIGHT, INK)
        canvas.fill(X + WIDTH - 3, Y + 3, 2, HEIGHT - 6, INK)
        canvas.fill(X + 1, Y + 1, WIDTH - 5, HEIGHT - 2, case)
        canvas.fill(X + WIDTH - 4, Y + 4, 2, HEIGHT - 8, case)
        canvas.fill(X + 2, Y + 2, FULL * BAR_PITCH + 1, HEIGHT - 4, INK)
        for bar in range(level):
            colour = GREEN if level > LOW + 1 else YELLOW
            canvas.fill(X + 3 + bar * BAR_PITCH, Y + 3, BAR_PITCH - 1, HEIGHT - 6, colour)
        if level == LOW:
            canvas.fill(X + 3, Y + 3, 1, HEIGHT - 6, RED)
