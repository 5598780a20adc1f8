"""Reads a board file, key by key."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from host_tools.boards.checks import PINS, check
from host_tools.boards.controllers import CONTROLLERS, RAM_ROWS
from host_tools.boards.model import ACTIONS, CORNERS, Battery, Board, Button, Led
from host_tools.errors import UserError, brief, suggest
from host_tools.textfiles import check_format, check_keys, read_toml
from host_tools.uf2.picos import PICOS

FORMAT = 2

_ANALOGUE_PINS = range(26, 30)
_ANALOGUE_VOLTS = 3.3
_BAUDRATES = range(1_000_000, 62_500_001)
_SHORTEST_WAIT_MS = 120  # what a panel that was awake needs after a reset
_MOST_ENTRIES = 16
_MOST_REGISTERS = 32
_REQUIRED_DISPLAY = ("spi", "sck", "mosi", "dc", "width", "height", "madctl", "invert")
_OPTIONAL_DISPLAY = (
    *("controller", "cs", "reset", "backlight", "vsync", "x_offset", "y_offset", "rotation"),
    *("baudrate", "spi_mode", "reset_ms", "reset_wait_ms", "backlight_hz"),
    *("bgr", "colour_bits", "swap_bytes", "registers"),
)


def read(path: Path) -> Board:
    where = str(path)
    table = read_toml(path)
    check_format(table, where, FORMAT)
    optional = ("pico", "speaker", "leds", "battery")
    check_keys(table, where, ("format", "name", "buttons", "display"), optional)
    name = table["name"]
    if not isinstance(name, str) or not 0 < len(name) <= 60:
        raise UserError(f"{where}: 'name' must be text of 1 to 60 characters, in quotes.")
    buttons = _entries(table, "buttons", 'pin = 15, action = "confirm", label = "A"', where)
    leds = _entries(table, "leds", 'pin = 6, lit_by = "low"', where)
    board = Board(
        name=" ".join(name.split()),
        pico=_word(table, "pico", tuple(PICOS), where) if "pico" in table else None,
        buttons=tuple(_button(row, f"{where}: button {n}") for n, row in buttons),
        leds=tuple(_led(row, f"{where}: LED {n}") for n, row in leds),
        speaker=_speaker(table["speaker"], f"{where}: [speaker]") if "speaker" in table else None,
        battery=_battery(table["battery"], f"{where}: [battery]") if "battery" in table else None,
        **_display(table["display"], f"{where}: [display]", table["format"]),
    )
    check(board, where)
    return board


def _display(table: Any, where: str, version: int) -> dict[str, Any]:
    check_keys(table, where, _REQUIRED_DISPLAY, _OPTIONAL_DISPLAY)
    kind = _word(table, "controller", tuple(CONTROLLERS), where, "st7789")
    controller = CONTROLLERS[kind]

    def number(key: str, allowed: Sequence[int], default: int | None = None) -> Any:
        return _number(table, key, allowed, where) if key in table else default

    pins = ("sck", "mosi", "cs", "dc", "reset", "backlight", "vsync")
    mode = number("spi_mode", (0, 3), 0 if "cs" in table else 3)
    return {
        **{key: number(key, PINS) for key in pins},
        **{key: number(key, range(1, 10_000)) for key in ("width", "height")},
        **{key: number(key, range(RAM_ROWS)) for key in ("x_offset", "y_offset")},
        **{key: _flag(table, key, where) for key in ("invert", "bgr", "swap_bytes")},
        "controller": kind,
        "spi": number("spi", (0, 1)),
        "baudrate": number("baudrate", _BAUDRATES, controller.baudrate),
        # Format 1 differs only in these two defaults.
        "spi_mode": number("spi_mode", (0, 3), 3) if version == 1 else mode,
        "backlight_hz": number(
            "backlight_hz", range(100, 100_001), 20_000 if version == 1 else 1000
        ),
        "cautious_spi_mode": mode,
        "reset_ms": number("reset_ms", range(1, 1001), 10),
        "reset_wait_ms": number("reset_wait_ms", range(_SHORTEST_WAIT_MS, 1001), _SHORTEST_WAIT_MS),
        "madctl": number("madctl", range(256)),
        "rotation": number("rotation", (0, 90, 180, 270), 0),
        "colour_bits": number("colour_bits", (12, 16), controller.colour_bits[0]),
        "registers": _registers(table.get("registers", []), where),
    }


def _registers(rows: Any, where: str) -> tuple[tuple[int, ...], ...]:
    if not isinstance(rows, list) or len(rows) > _MOST_REGISTERS:
        raise UserError(f"{where}: 'registers' must be a list of at most {_MOST_REGISTERS} lists.")
    for number, row in enumerate(rows, 1):
        sound = isinstance(row, list) and 0 < len(row) <= 17
        if not sound or any(type(byte) is not int or not 0 <= byte <= 255 for byte in row):
            raise UserError(
                f"{where}: entry {number} of 'registers' must be a command and up to 16 values, "
                "each from 0x00 to 0xFF, such as [0xB7, 0x35]."
            )
    return tuple(tuple(row) for row in rows)


def _button(row: Any, where: str) -> Button:
    check_keys(row, where, ("pin", "action"), ("label", "corner"))
    action, label = _word(row, "action", ACTIONS, where), row.get("label", "")
    if not isinstance(label, str) or (label and not (label.isascii() and label.isalnum())):
        raise UserError(
            f"{where}: 'label' is {brief(label)}. Make it a letter or digit, in quotes."
        )
    if len(label) > 1:
        raise UserError(
            f"{where}: 'label' is {brief(label)}, but only one character fits. Shorten it."
        )
    corner = _word(row, "corner", CORNERS, where) if "corner" in row else None
    return Button(_number(row, "pin", PINS, where), action, label.upper(), corner)


def _led(row: Any, where: str) -> Led:
    check_keys(row, where, ("pin", "lit_by"))
    is_lit_by_high = _word(row, "lit_by", ("low", "high"), where) == "high"
    return Led(_number(row, "pin", PINS, where), int(is_lit_by_high))


def _speaker(table: Any, where: str) -> int:
    check_keys(table, where, ("pin",))
    return _number(table, "pin", PINS, where)


def _battery(table: Any, where: str) -> Battery:
    check_keys(table, where, Battery._fields)
    for key in ("divider", "low_volts", "full_volts"):
        if type(table[key]) not in (int, float) or not 1 <= table[key] <= 10:
            raise UserError(
                f"{where}: '{key}' is {brief(table[key])}. "
                "Make it a number from 1 to 10, without quotes."
            )
    battery = Battery(**table | {"pin": _number(table, "pin", _ANALOGUE_PINS, where)})
    if battery.full_volts - battery.low_volts < 0.1:
        raise UserError(f"{where}: 'full_volts' must be well above 'low_volts'. Correct one.")
    if battery.full_volts > battery.divider * _ANALOGUE_VOLTS:
        raise UserError(
            f"{where}: with that 'divider', a full battery would put more than "
            f"{_ANALOGUE_VOLTS} V on the pin. Correct it, and check the wiring."
        )
    return battery


def _entries(
    table: dict[str, Any], key: str, example: str, where: str
) -> Iterator[tuple[int, Any]]:
    """A list's entries, numbered from 1."""
    rows = table.get(key, [])
    if not isinstance(rows, list) or len(rows) > _MOST_ENTRIES:
        raise UserError(
            f"{where}: '{key}' must be a list of at most {_MOST_ENTRIES} entries "
            f"such as {{ {example} }}."
        )
    return enumerate(rows, 1)


def _number(table: dict[str, Any], key: str, allowed: Sequence[int], where: str) -> int:
    value = table[key]
    if type(value) is int and value in allowed:
        return value
    if isinstance(allowed, range):
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    else:
        wanted = " or ".join(map(str, allowed))
    quotes = "" if type(value) is int else ", without quotes"
    raise UserError(f"{where}: '{key}' is {brief(value)}. Make it {wanted}{quotes}.")


def _word(
    table: dict[str, Any], key: str, known: Sequence[str], where: str, default: str = ""
) -> str:
    word = str(table.get(key, default)).strip().lower().replace("-", "_").replace(" ", "_")
    if word not in known:
        raise UserError(f"{where}: unknown {key} {brief(word)}. {suggest(word, known)}")
    return word


def _flag(table: dict[str, Any], key: str, where: str) -> bool:
    value = table.get(key, False)
    if not isinstance(value, bool):
        raise UserError(
            f"{where}: '{key}' is {brief(value)}. Make it true or false, without quotes."
        )
    return value
