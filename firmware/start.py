"""Power-on: starts the drivers, and runs the main loop."""

import sys

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.drivers.buttons import Buttons
    from firmware.drivers.display import Display
    from firmware.drivers.speaker import Speaker


def drivers() -> "tuple[Display, Buttons, Speaker]":
    from firmware import wiring

    return wiring.drivers()


def boot(display: "Display", buttons: "Buttons", speaker: "Speaker", language: str = "") -> "App":
    from firmware import loading, wiring
    from firmware.app import App  # loads while the display rests after its reset

    # These last only until this function is done with them.
    loading.unload("firmware.wiring")
    loading.unload("firmware.mapping")
    loading.unload("firmware.drivers.bringup")
    sys.modules.pop("rp2", None)  # mostly an assembler for PIO
    app = App(display, buttons, speaker, language)
    wiring.fit_out(app)
    # Menus are out of reach with wrong wiring, so any button held at power-on opens the test.
    app.start("menus.selftest" if wiring.held else "menus.title")
    return app


def _announce(app: "App") -> None:
    """Deploy waits for this line. In `_play`, the screen's class would stay on its stack."""
    print("pocketgames shows", type(app.screen).__module__)


def _play(app: "App") -> None:
    try:
        app.step()
        _announce(app)
        while True:
            app.step()
    finally:
        micropython.heap_lock()  # whether or not a frame was cut short, it ends unlocked
        while micropython.heap_unlock():
            pass


def run() -> None:
    """Play until Ctrl-C, which ends at MicroPython's prompt. After an error, a press restarts."""
    micropython.alloc_emergency_exception_buf(160)  # for a traceback while the heap is locked
    display, buttons, speaker = drivers()
    try:
        _play(boot(display, buttons, speaker))
    except Exception as error:
        from firmware import crash, restart

        speaker.stop()
        crash.report(error, display)
        restart.wait(display, buttons)
    finally:
        speaker.stop()
        buttons.close()
        display.close()
