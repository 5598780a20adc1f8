"""Finds what is wrong with a board whose values are each in order, but cannot work together."""

from collections.abc import Iterator

from host_tools.boards.controllers import BGR, DRIVER_COMMANDS, RAM_COLUMNS, RAM_ROWS, SWAP_AXES
from host_tools.boards.model import DIRECTIONS, PICTURE, STEPS, Board, pwm_slice
from host_tools.errors import UserError
from host_tools.uf2.picos import PICOS

PINS = range(30)
_RADIO_PINS = (23, 24, 25, 29)


def faults(board: Board) -> Iterator[str]:
    """A sentence for each, with its cure."""
    yield from _buttons(board)
    yield from _wiring(board)
    for check in (_glass, _signals):
        yield from (f"[display]: {fault}" for fault in check(board))
    if battery := board.battery:
        if battery.full_volts - battery.low_volts < 0.1:
            yield "[battery]: 'full_volts' must be well above 'low_volts'. Correct one."
        if battery.full_volts > battery.divider * 3.3:
            yield "[battery]: that 'divider' puts more than 3.3 V on the pin. Check the wiring."
    if board.pico:
        check_pico(board, board.pico)


def check_pico(board: Board, pico: str) -> None:
    """Refuse a Pico, named as for --pico, that this board cannot be run by."""
    if board.pico and board.pico != pico:
        raise UserError(
            f"{board.name} has its chip built in, and takes the firmware of a "
            f"{PICOS[board.pico].name}, not of a {PICOS[pico].name}. Use --pico {board.pico}."
        )
    for pin, user in _uses(board):
        if PICOS[pico].has_radio and pin in _RADIO_PINS:
            raise UserError(
                f"{board.name}: {user} is on pin {pin}, but on a {PICOS[pico].name} the pins "
                f"{', '.join(map(str, _RADIO_PINS))} belong to the radio. Move it to another pin."
            )


def _uses(board: Board) -> list[tuple[int, str]]:
    signals = ("sck", "mosi", "cs", "dc", "reset", "backlight", "vsync", "speaker")
    uses = [(getattr(board, signal), f"'{signal}'") for signal in signals]
    uses += [(b.pin, f"button {n} ('{b.action}')") for n, b in enumerate(board.buttons, 1)]
    uses += [(led.pin, f"LED {n}") for n, led in enumerate(board.leds, 1)]
    uses += [(board.battery.pin, "the battery")] if board.battery else []
    return [(pin, user) for pin, user in uses if pin is not None]


def _buttons(board: Board) -> Iterator[str]:
    actions = {button.action for button in board.buttons}
    needed = dict.fromkeys(("confirm", "back"), "Give it to one.")
    if actions.isdisjoint(DIRECTIONS):
        needed |= dict.fromkeys(STEPS, "Give it to one, or add the four directions.")
    else:
        needed |= dict.fromkeys(DIRECTIONS, "Give all four directions, or none.")
    for action, cure in needed.items():
        if action not in actions:
            yield f"no button has the action '{action}'. {cure}"
    corners = [button.corner for button in board.buttons if button.corner]
    for corner in corners:
        if corners.count(corner) > 1:
            yield f"two buttons have the corner '{corner}'. Change one."


def _wiring(board: Board) -> Iterator[str]:
    users: dict[int, str] = {}
    for pin, user in _uses(board):
        if users.setdefault(pin, user) != user:
            yield f"pin {pin} is used twice, by {users[pin]} and by {user}. Move one."
    # The chip offers the four SPI signals in turn, and changes bus every eight pins.
    for signal, pin, place in (("sck", board.sck, 2), ("mosi", board.mosi, 3)):
        usable = [p for p in PINS if p % 4 == place and p // 8 % 2 == board.spi]
        if pin not in usable:
            cure = f"Use one of {', '.join(map(str, usable))}, or change 'spi'."
            yield f"SPI bus {board.spi} cannot use pin {pin} as '{signal}'. {cure}"
    light, speaker = board.backlight, board.speaker
    if light is not None and speaker is not None and pwm_slice(light) == pwm_slice(speaker):
        yield (
            f"'backlight' (pin {light}) and 'speaker' (pin {speaker}) share PWM slice "
            f"{pwm_slice(light)}, so every tone would change the light. Move one."
        )


def _glass(board: Board) -> Iterator[str]:
    panel = f"a panel of {board.width}×{board.height}"
    shorter, longer = sorted((board.width, board.height))
    if shorter < PICTURE:
        yield f"{panel} is too small. The games need {PICTURE}×{PICTURE} pixels. Use a larger one."
    if shorter > RAM_COLUMNS or longer > RAM_ROWS:
        yield (
            f"{panel} is more than the {RAM_COLUMNS}×{RAM_ROWS} pixels that an "
            f"{board.display_controller.name} drives. Correct 'width' and 'height'; if they are "
            "right, the panel has another controller, for which there is no driver."
        )
    across, down = (RAM_ROWS, RAM_COLUMNS) if board.madctl & SWAP_AXES else (RAM_COLUMNS, RAM_ROWS)
    if board.width > across or board.height > down:
        yield (
            f"with 'madctl' 0x{board.madctl:02X}, '{'width' if across < down else 'height'}' can "
            f"only be {RAM_COLUMNS}. Change it, or flip bit 0x20, which exchanges the axes."
        )
    for key, most in (("x_offset", across - board.width), ("y_offset", down - board.height)):
        if (offset := getattr(board, key) or 0) > most:
            memory = f"the controller's {across}×{down} pixels"
            yield f"with '{key}' {offset}, {panel} ends outside {memory}. Make it {most} at most."


def _signals(board: Board) -> Iterator[str]:
    controller = board.display_controller
    if board.madctl & BGR:
        yield f"'madctl' has the BGR bit. Make it 0x{board.madctl ^ BGR:02X} and set 'bgr = true'."
    if board.colour_bits not in controller.colour_bits:
        yield f"an {controller.name} has no {board.colour_bits}-bit colour. Remove 'colour_bits'."
    if board.swap_bytes and board.colour_bits != 16:
        yield "'swap_bytes' needs 'colour_bits = 16'. Set that, or remove it."
    for number, (command, *_) in enumerate(board.registers, 1):
        entry = f"entry {number} of 'registers' is command 0x{command:02X}"
        if command in DRIVER_COMMANDS:
            yield f"{entry}, which the driver sends itself. Remove it."
        if command not in controller.commands:
            yield f"{entry}, which an {controller.name} does not have. Remove all 'registers'."
    if board.cs is None and board.reset is None:
        yield "a panel with no 'cs' needs its 'reset' pin, to get into step. Wire one of the two."
    if board.cs is None and board.controller == "st7789" and board.spi_mode != 3:
        yield "an ST7789 with no 'cs' stays black in SPI mode 0. Remove 'spi_mode', or add 'cs'."
