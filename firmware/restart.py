"""After a crash: leaves its message up, and starts again at a press."""

from time import sleep_ms

import machine

from firmware import power

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.buttons import Buttons
    from firmware.drivers.display import Display


def wait(display: "Display", buttons: "Buttons") -> None:
    buttons.stop_repeating()
    while buttons.take():
        pass  # these were meant for the game
    for _ in range(power.SLEEP_AFTER_MS // power.NAP_MS):
        if not buttons.waiting():
            sleep_ms(power.NAP_MS)
    display.sleep()
    while not buttons.take():
        power.sleep_on(buttons)
    while buttons.is_down(buttons.latest):  # or the test screen would open
        sleep_ms(power.NAP_MS)
    machine.reset()
