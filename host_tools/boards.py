"""Reads and checks board files, and derives what the firmware needs to know from them."""

import argparse
import dataclasses
from pathlib import Path
from typing import Any, NamedTuple

from host_tools import paths
from host_tools.errors import UserError, brief, suggest
from host_tools.textfiles import check_format, check_keys, read_toml

DEFAULT = "waveshare_13"
FORMAT = 1

REQUIRED_ACTIONS = ("previous", "next", "confirm", "back")
DIRECTIONS = ("up", "down", "left", "right")

RAM_COLUMNS = 240
RAM_ROWS = 320
TOP_BAUDRATE = 62_500_000

# Bits of the controller's MADCTL register.
MIRROR_ROWS = 0x80
MIRROR_COLUMNS = 0x40
SWAP_AXES = 0x20
BGR = 0x08

_PINS = range(30)
_MOST_BUTTONS = 16
_MOST_REGISTERS = 32
_REQUIRED_DISPLAY = ("spi", "sck", "mosi", "cs", "dc", "width", "height", "madctl", "invert")
_OPTIONAL_DISPLAY = (
    *("reset", "backlight", "baudrate", "rotation"),
    *("bgr", "colour_bits", "swap_bytes", "registers"),
)
# Reset, sleep, inversion, display on and off, window, pixels, MADCTL and COLMOD.
_DRIVER_COMMANDS = (0x01, 0x10, 0x11, 0x20, 0x21, 0x28, 0x29, 0x2A, 0x2B, 0x2C, 0x36, 0x3A, 0x3C)


class Button(NamedTuple):
    pin: int
    action: str
    label: str


@dataclasses.dataclass(frozen=True)
class Board:
    """One handheld. `width`, `height` and `madctl` describe it upright, before `rotation`."""

    name: str
    spi: int
    sck: int
    mosi: int
    cs: int
    dc: int
    reset: int | None
    backlight: int | None
    baudrate: int
    width: int
    height: int
    madctl: int
    rotation: int
    invert: bool
    bgr: bool
    colour_bits: int
    swap_bytes: bool
    registers: tuple[tuple[int, ...], ...]
    buttons: tuple[Button, ...]
    speaker: int | None

    def pin_of(self, action: str) -> int:
        """The pin of the first button with that action. KeyError if there is none."""
        return {button.action: button.pin for button in reversed(self.buttons)}[action]

    def device_config(self) -> dict[str, Any]:
        """What the firmware reads from board.json."""
        madctl, width, height = self.madctl, self.width, self.height
        for _ in range(self.rotation // 90):
            madctl ^= SWAP_AXES | (MIRROR_ROWS if madctl & SWAP_AXES else MIRROR_COLUMNS)
            width, height = height, width
        # A short glass shows the RAM's first rows, which mirroring addresses last.
        swapped = madctl & SWAP_AXES
        unseen = RAM_ROWS - (width if swapped else height) if madctl & MIRROR_ROWS else 0
        config = dataclasses.asdict(self)
        del config["rotation"], config["bgr"]
        return config | {
            "width": width,
            "height": height,
            "x_offset": unseen if swapped else 0,
            "y_offset": 0 if swapped else unseen,
            "madctl": madctl | (BGR if self.bgr else 0),
            "registers": [list(register) for register in self.registers],
            "buttons": [list(button) for button in self.buttons],
        }


def names() -> list[str]:
    """The boards that come with pocketgames."""
    return sorted(path.stem for path in paths.BOARDS.glob("*.toml"))


def add_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        default=DEFAULT,
        metavar="B",
        help=f"{', '.join(names())}, or the path of your own board file (default: {DEFAULT})",
    )


def load(name_or_path: str | Path = DEFAULT) -> Board:
    """A shipped board by its name, or a user's own by its path."""
    path = locate(str(name_or_path))
    where = str(path)
    table = read_toml(path)
    check_format(table, where, FORMAT)
    check_keys(table, where, ("format", "name", "buttons", "display"), ("speaker",))
    name = table["name"]
    if not isinstance(name, str) or not 0 < len(name) <= 60:
        raise UserError(f"{where}: 'name' must be text of 1 to 60 characters, in quotes.")
    speaker = None
    if "speaker" in table:
        check_keys(table["speaker"], f"{where}: [speaker]", ("pin",))
        speaker = _number(table["speaker"], "pin", _PINS, f"{where}: [speaker]")
    board = Board(
        name=" ".join(name.split()),
        buttons=_buttons(table["buttons"], where),
        speaker=speaker,
        **_display(table["display"], f"{where}: [display]"),
    )
    _check_wiring(board, where)
    _check_picture(board, f"{where}: [display]")
    return board


def locate(given: str) -> Path:
    """The file that --board means."""
    name = given.strip().lower().replace("-", "_")
    if name in names():
        return paths.BOARDS / f"{name}.toml"
    path = Path(given)
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return path
    own = [file.name for file in Path().glob("*.toml") if file.stem.lower() == given.lower()]
    raise UserError(
        f"there is no board '{given}'. {suggest(own[0], own) if own else suggest(given, names())} "
        "For a board of your own, give the path of its .toml file."
    )


def _number(
    table: dict[str, Any], key: str, allowed: range | tuple[int, ...], where: str, default: int = 0
) -> int:
    value = table.get(key, default)
    if type(value) is int and value in allowed:
        return value
    if isinstance(allowed, range):
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    else:
        wanted = " or ".join(map(str, allowed))
    raise UserError(f"{where}: '{key}' is {brief(value)}. Make it {wanted}, without quotes.")


def _flag(table: dict[str, Any], key: str, where: str) -> bool:
    value = table.get(key, False)
    if not isinstance(value, bool):
        raise UserError(
            f"{where}: '{key}' is {brief(value)}. Make it true or false, without quotes."
        )
    return value


def _display(table: Any, where: str) -> dict[str, Any]:
    check_keys(table, where, _REQUIRED_DISPLAY, _OPTIONAL_DISPLAY)
    fields: dict[str, Any] = {
        key: _number(table, key, _PINS, where) if key in table else None
        for key in ("sck", "mosi", "cs", "dc", "reset", "backlight")
    }
    fields |= {key: _flag(table, key, where) for key in ("invert", "bgr", "swap_bytes")}
    baudrates = range(1_000_000, TOP_BAUDRATE + 1)
    return fields | {
        "spi": _number(table, "spi", (0, 1), where),
        "baudrate": _number(table, "baudrate", baudrates, where, TOP_BAUDRATE),
        "width": _number(table, "width", (RAM_COLUMNS, RAM_ROWS), where),
        "height": _number(table, "height", (RAM_COLUMNS, RAM_ROWS), where),
        "madctl": _number(table, "madctl", range(256), where),
        "rotation": _number(table, "rotation", (0, 90, 180, 270), where),
        "colour_bits": _number(table, "colour_bits", (12, 16), where, 12),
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
        if row[0] in _DRIVER_COMMANDS:
            raise UserError(
                f"{where}: entry {number} of 'registers' is command 0x{row[0]:02X}, "
                "which the driver sends itself. Remove it."
            )
    return tuple(tuple(row) for row in rows)


def _buttons(rows: Any, where: str) -> tuple[Button, ...]:
    if not isinstance(rows, list) or len(rows) > _MOST_BUTTONS:
        raise UserError(
            f"{where}: 'buttons' must be a list of at most {_MOST_BUTTONS} entries "
            'such as { pin = 15, action = "confirm", label = "A" }.'
        )
    buttons = tuple(_button(row, f"{where}: button {n}") for n, row in enumerate(rows, 1))
    actions = {button.action for button in buttons}
    for action in REQUIRED_ACTIONS:
        if action not in actions:
            raise UserError(f"{where}: no button has the action '{action}'. Give it to one.")
    missing = [action for action in DIRECTIONS if action not in actions]
    if 0 < len(missing) < len(DIRECTIONS):
        raise UserError(
            f"{where}: no button has the action '{missing[0]}'. Give all four directions, or none."
        )
    return buttons


def _button(row: Any, where: str) -> Button:
    check_keys(row, where, ("pin", "action"), ("label",))
    action, label = str(row["action"]).lower(), row.get("label", "")
    known = REQUIRED_ACTIONS + DIRECTIONS
    if action not in known:
        raise UserError(f"{where}: unknown action {brief(action)}. {suggest(action, known)}")
    if not isinstance(label, str) or (label and not (label.isascii() and label.isalnum())):
        raise UserError(
            f"{where}: 'label' is {brief(label)}. Make it a letter or digit, in quotes."
        )
    if len(label) > 1:
        raise UserError(
            f"{where}: 'label' is {brief(label)}, but only one character fits. Shorten it."
        )
    return Button(_number(row, "pin", _PINS, where), action, label.upper())


def _check_wiring(board: Board, where: str) -> None:
    signals = ("sck", "mosi", "cs", "dc", "reset", "backlight", "speaker")
    uses = [(getattr(board, signal), f"'{signal}'") for signal in signals]
    uses += [(b.pin, f"button {n} ('{b.action}')") for n, b in enumerate(board.buttons, 1)]
    users: dict[int, str] = {}
    for pin, user in uses:
        if pin is not None and users.setdefault(pin, user) != user:
            raise UserError(
                f"{where}: pin {pin} is used twice, by {users[pin]} and by {user}. Move one."
            )
    # The RP2040 offers the four SPI signals in turn, and changes bus every eight pins.
    for signal, pin, place in (("sck", board.sck, 2), ("mosi", board.mosi, 3)):
        usable = [p for p in _PINS if p % 4 == place and p // 8 % 2 == board.spi]
        if pin not in usable:
            raise UserError(
                f"{where}: SPI bus {board.spi} cannot use pin {pin} as '{signal}'. "
                f"Use one of {', '.join(map(str, usable))}, or change 'spi'."
            )
    light, speaker = board.backlight, board.speaker
    if light is not None and speaker is not None and pwm_slice(light) == pwm_slice(speaker):
        raise UserError(
            f"{where}: 'backlight' (pin {light}) and 'speaker' (pin {speaker}) share PWM slice "
            f"{pwm_slice(light)}, so every tone would change the light. Move one."
        )


def pwm_slice(pin: int) -> int:
    """Which of the RP2040's eight PWM counters drives a pin."""
    return pin // 2 % 8


def _check_picture(board: Board, where: str) -> None:
    if board.madctl & BGR:
        raise UserError(
            f"{where}: 'madctl' has the BGR bit. Make it 0x{board.madctl ^ BGR:02X} "
            "and set 'bgr = true'."
        )
    side = "height" if board.madctl & SWAP_AXES else "width"
    if getattr(board, side) > RAM_COLUMNS:
        raise UserError(
            f"{where}: with 'madctl' 0x{board.madctl:02X}, '{side}' can only be {RAM_COLUMNS}. "
            "Change it, or flip bit 0x20 of 'madctl', which exchanges the axes."
        )
    if board.swap_bytes and board.colour_bits != 16:
        raise UserError(f"{where}: 'swap_bytes' needs 'colour_bits = 16'. Set that, or remove it.")
