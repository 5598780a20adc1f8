"""Wires the drivers to the board's pins. This runs only at power-on, and is then dropped."""

import json

from machine import Pin

import firmware
from firmware.drivers import bringup
from firmware.drivers.buttons import BACK, Buttons
from firmware.drivers.speaker import Speaker
from firmware.drivers.thumb import SIZE
from firmware.saves import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.drivers.display import Display

NARROWEST_MARGIN = 16  # less is left black

with open("/pocketgames/board.json") as file:
    board = json.load(file)
firmware.open = storage.open_file  # type: ignore[attr-defined]  # for boot/packs.py too
held: list[int] = []  # the actions of the buttons that were down at power-on


def drivers() -> "tuple[Display, Buttons, Speaker]":
    for pin, lit_by in board["leds"]:
        Pin(pin, Pin.OUT, value=1 - lit_by)  # left alone, some glow
    buttons = Buttons(board["buttons"])
    held[:] = [action for button, action in enumerate(buttons.actions) if buttons.is_down(button)]
    is_safe = BACK in held or storage.exists(storage.SAFE_DISPLAY)
    if is_safe:
        board.update(board["cautious"])
    display = bringup.reset(board)
    display.is_safe = is_safe
    return display, buttons, Speaker(board["speaker"])


def fit_out(app: "App") -> None:
    """Load what only some boards have."""
    margin = (board["width"] - SIZE) // 2
    if margin >= NARROWEST_MARGIN:
        from firmware.ui.margins import Margins

        app.margins = Margins(app, margin, board["corners"]).update
    if board["battery"]:
        from firmware.drivers.battery import Battery
        from firmware.ui.gauge import Gauge

        gauge = Gauge(app, Battery(board["battery"]))
        app.after_frame, app.overlay = gauge.after_frame, gauge.draw
