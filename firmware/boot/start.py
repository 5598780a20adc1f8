"""Power-on: starts the drivers, and runs the main loop."""

import gc

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.drivers.buttons import Buttons
    from firmware.drivers.display import Display
    from firmware.drivers.speaker import Speaker


def drivers() -> "tuple[Display, Buttons, Speaker]":
    from firmware.boot import wiring

    return wiring.drivers()


def boot(display: "Display", buttons: "Buttons", speaker: "Speaker", language: str = "") -> "App":
    from firmware.app import App  # loads while the display rests after its reset
    from firmware.boot import wiring
    from firmware.saves import slots  # noqa: F401 (every screen may need it, so it stays)
    from firmware.ui import loader

    for name in ("boot.wiring", "drivers.flash", "drivers.bringup"):
        loader.forget("firmware." + name)  # it has done its work once this function ends
    loader.forget("rp2")  # mostly an assembler for PIO
    app = App(display, buttons, speaker, language)
    app.home, app.notice = "menus.title", "menus.notice"
    wiring.fit_out(app)
    # Menus are out of reach with wrong wiring, so any button held at power-on opens the test.
    if wiring.held:
        app.start("menus.selftest")
    else:
        app.start(app.home, None, True)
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


def make_room(app: "App | None") -> str:
    """After an error, which may be a full heap: close all. Returns the slot that was open."""
    if not app:
        return ""
    slot = getattr(app.screens[0], "slot", "") if app.screens else ""
    app.screen = app.session = None  # type: ignore[assignment]
    app.close()
    gc.collect()
    return slot


def run() -> None:
    """Play until Ctrl-C, which ends at MicroPython's prompt. After an error, a press restarts."""
    micropython.alloc_emergency_exception_buf(160)  # for a traceback while the heap is locked
    display, buttons, speaker = drivers()
    app = None
    try:
        app = boot(display, buttons, speaker)
        _play(app)
    except Exception as error:
        speaker.stop()
        slot = make_room(app)
        from firmware.boot import crash

        crash.report(error, display, slot)
        crash.restart_at_a_press(display, buttons)
    finally:
        speaker.stop()
        buttons.close()
        display.close()
