"""A handheld's wiring, and what the firmware needs to know of it."""

import dataclasses
from typing import Any, NamedTuple

from host_tools.boards import controllers
from host_tools.boards.controllers import MIRROR_COLUMNS, MIRROR_ROWS, RAM_ROWS, SWAP_AXES

PICTURE = 240  # the games' width and height
STEPS = ("previous", "next")
DIRECTIONS = ("up", "down", "left", "right")
ACTIONS = (*STEPS, "confirm", "back", *DIRECTIONS)
CORNERS = ("top_left", "top_right", "bottom_right", "bottom_left")  # clockwise

_ON_A_STICK = {"previous": "up", "next": "down"}
_FOR_THE_HOST = ("rotation", "bgr", "cautious_spi_mode", "pico")


class Button(NamedTuple):
    pin: int
    action: str
    label: str
    corner: str | None = None  # of the upright panel


class Led(NamedTuple):
    pin: int
    lit_by: int  # the level


class Battery(NamedTuple):
    pin: int
    divider: float  # the battery's voltage over the pin's
    low_volts: float
    full_volts: float


@dataclasses.dataclass(frozen=True)
class Board:
    """One handheld. The panel's size, offsets and `madctl` describe it before `rotation`."""

    name: str
    pico: str | None  # the Pico that it is built around, unless one is plugged in
    controller: str
    spi: int
    sck: int
    mosi: int
    cs: int | None
    dc: int
    reset: int | None
    backlight: int | None
    vsync: int | None
    baudrate: int
    spi_mode: int
    cautious_spi_mode: int
    reset_ms: int
    reset_wait_ms: int
    backlight_hz: int
    width: int
    height: int
    x_offset: int | None
    y_offset: int | None
    madctl: int
    rotation: int
    invert: bool
    bgr: bool
    colour_bits: int
    swap_bytes: bool
    registers: tuple[tuple[int, ...], ...]
    buttons: tuple[Button, ...]
    speaker: int | None
    leds: tuple[Led, ...]
    battery: Battery | None

    def pin_of(self, action: str) -> int:
        """The pin of the first button with that action. KeyError if there is none.

        Up and down stand in for a missing previous and next.
        """
        pins = {button.action: button.pin for button in reversed(self.buttons)}
        return pins[action if action in pins else _ON_A_STICK.get(action, action)]

    @property
    def display_controller(self) -> controllers.Controller:
        return controllers.CONTROLLERS[self.controller]

    @property
    def glass_rows(self) -> range:
        """The rows of the controller's RAM that can be seen. All its columns can."""
        swapped = self.madctl & SWAP_AXES
        length, offset = (self.width, self.x_offset) if swapped else (self.height, self.y_offset)
        unseen = RAM_ROWS - length
        if offset is None:  # as such glass is made: a square at the start, any other in the middle
            first = 0 if length == PICTURE else unseen // 2
        else:
            first = unseen - offset if self.madctl & MIRROR_ROWS else offset
        return range(first, first + length)

    def device_config(self) -> dict[str, Any]:
        """What the firmware reads from board.json."""
        madctl, width, height = self.madctl, self.width, self.height
        for _ in range(self.rotation // 90):
            madctl ^= SWAP_AXES | (MIRROR_ROWS if madctl & SWAP_AXES else MIRROR_COLUMNS)
            width, height = height, width
        swapped, rows = bool(madctl & SWAP_AXES), self.glass_rows
        offset = RAM_ROWS - rows.stop if madctl & MIRROR_ROWS else rows.start
        upwards = bool(madctl & controllers.REFRESH_UPWARDS)
        fields = dataclasses.asdict(self)
        return {key: value for key, value in fields.items() if key not in _FOR_THE_HOST} | {
            "width": width,
            "height": height,
            "x_offset": offset if swapped else 0,
            "y_offset": 0 if swapped else offset,
            "madctl": madctl | (controllers.BGR if self.bgr else 0),
            "refresh_across": swapped,
            "refresh_backwards": bool(madctl & MIRROR_ROWS) != upwards,
            "registers": [list(register) for register in self.registers],
            "buttons": [[button.pin, button.action, button.label] for button in self.buttons],
            "corners": self._corners(),
            "leds": [list(led) for led in self.leds],
            "battery": self.battery and self.battery._asdict(),
            "cautious": {  # what to change if the picture is wrong
                "colour_bits": 16,
                "baudrate": min(self.baudrate, 10_000_000),  # the slower controller's data sheet
                "spi_mode": self.cautious_spi_mode,
                "reset_ms": max(self.reset_ms, 100),
                "reset_wait_ms": max(self.reset_wait_ms, 200),
                "vsync": None,
            },
        }

    def _corners(self) -> dict[str, int]:
        """For each corner of the picture as it is turned, the number of the button there."""
        turns = self.rotation // 90
        return {
            CORNERS[(CORNERS.index(button.corner) - turns) % len(CORNERS)]: number
            for number, button in enumerate(self.buttons)
            if button.corner
        }


def pwm_slice(pin: int) -> int:
    """Which of the eight PWM counters drives a pin."""
    return pin // 2 % 8
