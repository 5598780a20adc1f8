"""Power-on: wires the drivers to the board's pins and runs the main loop."""

import json
from time import sleep_ms

import machine
import micropython

from firmware import power
from firmware.drivers.buttons import BACK, Buttons
from firmware.drivers.display import Display
from firmware.drivers.speaker import Speaker
from firmware.saves import caution

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

NARROWEST_MARGINS = 32  # both together; less is left black

_fittings: "dict[str, Any]" = {}  # what of the board file is still needed once the app exists


def drivers() -> tuple[Display, Buttons, Speaker]:
    with open("/pocketgames/board.json") as file:
        board = json.load(file)
    for pin, lit_by in board["leds"]:
        machine.Pin(pin, machine.Pin.OUT, value=1 - lit_by)  # left alone, some glow
    _fittings.update(corners=board["corners"], battery=board["battery"])
    buttons = Buttons(board["buttons"])
    caution.is_used = BACK in buttons.held() or caution.is_kept()
    if caution.is_used:
        board.update(board["cautious"])
    return Display(board), buttons, Speaker(board["speaker"])


def boot(display: Display, buttons: Buttons, speaker: Speaker, language: str = "") -> "App":
    # Menus are out of reach with wrong wiring, so any button held at power-on opens the test.
    wants_test = buttons.held() or (caution.is_used and not caution.is_kept())
    from firmware.app import App  # loads while the display rests after its reset

    app = App(display, buttons, speaker, language)
    _fit_out(app)
    app.start("menus.selftest" if wants_test else "menus.title")
    return app


def _fit_out(app: "App") -> None:
    """Load what only some boards have."""
    tasks = []
    if app.display.spare_width >= NARROWEST_MARGINS:
        from firmware.device.margins import Margins

        tasks.append(Margins(app, _fittings["corners"]).after_frame)
    if _fittings["battery"]:
        from firmware.device.gauge import Gauge
        from firmware.drivers.battery import Battery

        gauge = Gauge(app, Battery(_fittings["battery"]))
        app.overlay = gauge.draw
        tasks.append(gauge.after_frame)

    def after_frame() -> None:
        for task in tasks:
            task()

    app.after_frame = after_frame if tasks else None


def _play(app: "App") -> None:
    try:
        app.step()
        print("pocketgames shows", type(app.screen).__module__)  # deploy waits for this line
        while True:
            app.step()
    finally:
        micropython.heap_lock()  # whether or not a frame was cut short, it ends unlocked
        while micropython.heap_unlock():
            pass


def _restart_at_a_press(display: Display, buttons: Buttons) -> None:
    buttons.stop_repeating()
    while buttons.take():
        pass  # these were meant for the game
    waited_ms = 0
    while not buttons.take():
        if waited_ms >= power.SLEEP_AFTER_MS:
            power.sleep_on(buttons)
            continue
        sleep_ms(power.NAP_MS)
        waited_ms += power.NAP_MS
        if waited_ms >= power.SLEEP_AFTER_MS:
            display.sleep()
    while buttons.is_down(buttons.latest):  # or the test screen would open
        sleep_ms(power.NAP_MS)
    sleep_ms(power.NAP_MS)
    machine.reset()


def run() -> None:
    """Play until Ctrl-C, which ends at MicroPython's prompt. After an error, a press restarts."""
    micropython.alloc_emergency_exception_buf(160)  # for a traceback while the heap is locked
    display, buttons, speaker = drivers()
    try:
        _play(boot(display, buttons, speaker))
    except Exception as error:
        from firmware import crash

        speaker.stop()
        crash.report(error, display)
        _restart_at_a_press(display, buttons)
    finally:
        speaker.stop()
        buttons.close()
        display.close()
