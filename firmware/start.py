"""Power-on: wires the drivers to the board's pins and runs the main loop."""

import json

import micropython

from firmware.drivers.buttons import Buttons
from firmware.drivers.speaker import Speaker
from firmware.drivers.st7789 import Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App


def drivers() -> tuple[Display, Buttons, Speaker]:
    with open("/pocketgames/board.json") as file:
        board = json.load(file)
    return Display(board), Buttons(board["buttons"]), Speaker(board["speaker"])


def boot(display: Display, buttons: Buttons, speaker: Speaker) -> "App":
    from firmware.app import App  # loads while the display rests after its reset

    app = App(display, buttons, speaker)
    # Menus are out of reach with wrong wiring, so any button held at power-on opens the test.
    held = any(buttons.is_down(button) for button in range(len(buttons.actions)))
    app.start("menus.selftest" if held else "menus.title")
    return app


def _play(app: "App") -> None:
    try:
        while True:
            app.step()
    finally:
        micropython.heap_lock()  # whether or not a frame was cut short, it ends unlocked
        while micropython.heap_unlock():
            pass


def run() -> None:
    """Play until Ctrl-C or an error. Either ends at MicroPython's prompt, reachable over USB."""
    micropython.alloc_emergency_exception_buf(160)  # for a traceback while the heap is locked
    display, buttons, speaker = drivers()
    try:
        _play(boot(display, buttons, speaker))
    except Exception as error:
        from firmware import crash

        crash.report(error, display)
    finally:
        speaker.stop()
        buttons.close()
        display.close()
