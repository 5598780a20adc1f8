"""Reads a board file, key by key."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from host_tools.boards.checks import PINS, faults
from host_tools.boards.controllers import CONTROLLERS, RAM_ROWS
from host_tools.boards.model import ACTIONS, CORNERS, Battery, Board, Button, Led
from host_tools.errors import UserError
from host_tools.table import Table
from host_tools.textfiles import check_format, read_toml
from host_tools.uf2.picos import PICOS

FORMAT = 2

_ANALOGUE_PINS = range(26, 30)
_REQUIRED = ("spi", "sck", "mosi", "dc", "width", "height", "madctl", "invert")  # in [display]
_FLAGS = ("invert", "bgr", "swap_bytes")
_NUMBERS: dict[str, tuple[Sequence[int], int | None]] = {  # what each may be, and its default
    **dict.fromkeys(("sck", "mosi", "cs", "dc", "reset", "backlight", "vsync"), (PINS, None)),
    **dict.fromkeys(("width", "height"), (range(1, 10_000), None)),
    **dict.fromkeys(("x_offset", "y_offset"), (range(RAM_ROWS), None)),
    "spi": ((0, 1), None),
    "madctl": (range(256), None),
    "rotation": ((0, 90, 180, 270), 0),
    "reset_ms": (range(1, 1001), 10),
    "reset_wait_ms": (range(120, 1001), 120),  # what a panel that was awake needs
}
_OTHERS = ("controller", "baudrate", "colour_bits", "spi_mode", "backlight_hz", "registers")


def read(path: Path) -> Board:
    values = read_toml(path)
    check_format(values, str(path), FORMAT)
    optional = ("pico", "speaker", "leds", "battery")
    file = Table(values, str(path), ("format", "name", "buttons", "display"), optional)
    name = file.text("name", "(?s).{1,60}", "text of 1 to 60 characters")
    buttons = file.entries("buttons", 16, '{ pin = 15, action = "confirm", label = "A" }')
    leds = file.entries("leds", 16, '{ pin = 6, lit_by = "low" }')
    speaker, battery = values.get("speaker"), values.get("battery")
    board = Board(
        name=" ".join(name.split()),
        pico=file.word("pico", PICOS),
        buttons=tuple(_button(row, f"{path}: button {n}") for n, row in buttons),
        leds=tuple(_led(row, f"{path}: LED {n}") for n, row in leds),
        speaker=None if speaker is None else _speaker(speaker, f"{path}: [speaker]"),
        battery=None if battery is None else _battery(battery, f"{path}: [battery]"),
        **_display(values["display"], f"{path}: [display]", is_format_1=values["format"] == 1),
    )
    for fault in faults(board):
        raise UserError(f"{path}: {fault}")
    return board


def _display(values: Any, where: str, is_format_1: bool) -> dict[str, Any]:
    table = Table(values, where, _REQUIRED, (*_NUMBERS, *_FLAGS, *_OTHERS))
    kind = table.word("controller", CONTROLLERS, "st7789")
    mode = table.number("spi_mode", (0, 3), 0 if "cs" in values else 3)
    registers = table.entries("registers", 32, "[0xB7, 0x35]")
    return {
        **{key: table.number(key, *rule) for key, rule in _NUMBERS.items()},
        **{key: table.flag(key) for key in _FLAGS},
        "controller": kind,
        "baudrate": table.number("baudrate", range(10**6, 62_500_001), CONTROLLERS[kind].baudrate),
        "colour_bits": table.number("colour_bits", (12, 16), CONTROLLERS[kind].colour_bits[0]),
        "registers": tuple(_register(row, f"{where}: entry {n}") for n, row in registers),
        "cautious_spi_mode": mode,
        # Format 1 differs only in these two defaults.
        "spi_mode": values.get("spi_mode", 3) if is_format_1 else mode,
        "backlight_hz": table.number(
            "backlight_hz", range(100, 100_001), 20_000 if is_format_1 else 1000
        ),
    }


def _register(row: Any, where: str) -> tuple[int, ...]:
    is_list = isinstance(row, list) and 0 < len(row) <= 17
    if not is_list or any(type(byte) is not int or not 0 <= byte <= 255 for byte in row):
        raise UserError(f"{where} of 'registers' must be a command and up to 16 values, 0 to 0xFF.")
    return tuple(row)


def _button(values: Any, where: str) -> Button:
    table = Table(values, where, ("pin", "action"), ("label", "corner"))
    label = table.text("label", "[A-Za-z0-9]?", "one letter or digit")
    action, corner = table.word("action", ACTIONS), table.word("corner", CORNERS)
    return Button(table.number("pin", PINS), action, label.upper(), corner)


def _led(values: Any, where: str) -> Led:
    table = Table(values, where, Led._fields)
    return Led(table.number("pin", PINS), int(table.word("lit_by", ("low", "high")) == "high"))


def _speaker(values: Any, where: str) -> int:
    return Table(values, where, ("pin",)).number("pin", PINS)


def _battery(values: Any, where: str) -> Battery:
    table = Table(values, where, Battery._fields)
    table.number("pin", _ANALOGUE_PINS)
    for key in ("divider", "low_volts", "full_volts"):
        if type(values[key]) not in (int, float) or not 1 <= values[key] <= 10:
            table.refuse(key, "a number from 1 to 10, without quotes")
    return Battery(**values)
