"""Refuses a board whose values are each in order, but cannot work together."""

from host_tools.boards import controllers
from host_tools.boards.controllers import BGR, RAM_COLUMNS, RAM_ROWS, SWAP_AXES
from host_tools.boards.model import DIRECTIONS, PICTURE, STEPS, Board, pwm_slice
from host_tools.errors import UserError
from host_tools.uf2 import picos

PINS = range(30)

_RADIO_PINS = (23, 24, 25, 29)
_DRIVER_COMMANDS = (
    *(controllers.SWRESET, controllers.SLPIN, controllers.SLPOUT),
    *(controllers.INVOFF, controllers.INVON, controllers.DISPOFF, controllers.DISPON),
    *(controllers.CASET, controllers.RASET, controllers.RAMWR, controllers.RAMWRC),
    *(controllers.MADCTL, controllers.COLMOD),
)


def check(board: Board, where: str) -> None:
    _check_buttons(board, where)
    _check_wiring(board, where)
    for check_display in (_check_glass, _check_colours, _check_registers, _check_select):
        check_display(board, f"{where}: [display]")
    if board.pico:
        check_pico(board, board.pico)


def check_pico(board: Board, pico: str) -> None:
    """Refuse a Pico, named as for --pico, that this board cannot be run by."""
    chosen = picos.named(pico)
    if board.pico not in (None, pico):
        raise UserError(
            f"{board.name} has its chip built in, and takes the firmware of a "
            f"{picos.named(board.pico).name}, not of a {chosen.name}. Use --pico {board.pico}."
        )
    for pin, user in _uses(board):
        if chosen.has_radio and pin in _RADIO_PINS:
            raise UserError(
                f"{board.name}: {user} is on pin {pin}, but on a {chosen.name} the pins "
                f"{', '.join(map(str, _RADIO_PINS))} belong to the radio. Move it to another pin."
            )


def _uses(board: Board) -> list[tuple[int, str]]:
    signals = ("sck", "mosi", "cs", "dc", "reset", "backlight", "vsync", "speaker")
    uses = [(getattr(board, signal), f"'{signal}'") for signal in signals]
    uses += [(b.pin, f"button {n} ('{b.action}')") for n, b in enumerate(board.buttons, 1)]
    uses += [(led.pin, f"LED {n}") for n, led in enumerate(board.leds, 1)]
    uses += [(board.battery.pin, "the battery")] if board.battery else []
    return [(pin, user) for pin, user in uses if pin is not None]


def _check_buttons(board: Board, where: str) -> None:
    actions = {button.action for button in board.buttons}
    has_stick = not actions.isdisjoint(DIRECTIONS)
    for needed, cure in (
        (("confirm", "back"), "Give it to one."),
        (DIRECTIONS if has_stick else (), "Give all four directions, or none."),
        (() if has_stick else STEPS, "Give it to one, or add the four directions."),
    ):
        for action in needed:
            if action not in actions:
                raise UserError(f"{where}: no button has the action '{action}'. {cure}")
    corners = [button.corner for button in board.buttons if button.corner]
    for corner in corners:
        if corners.count(corner) > 1:
            raise UserError(f"{where}: two buttons have the corner '{corner}'. Change one.")


def _check_wiring(board: Board, where: str) -> None:
    users: dict[int, str] = {}
    for pin, user in _uses(board):
        if users.setdefault(pin, user) != user:
            raise UserError(
                f"{where}: pin {pin} is used twice, by {users[pin]} and by {user}. Move one."
            )
    # The chip offers the four SPI signals in turn, and changes bus every eight pins.
    for signal, pin, place in (("sck", board.sck, 2), ("mosi", board.mosi, 3)):
        usable = [p for p in PINS if p % 4 == place and p // 8 % 2 == board.spi]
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


def _check_glass(board: Board, where: str) -> None:
    size = f"{board.width}×{board.height}"
    shorter, longer = sorted((board.width, board.height))
    if shorter < PICTURE:
        raise UserError(
            f"{where}: a panel of {size} is too small. The games need {PICTURE}×{PICTURE} pixels, "
            "and cannot be scaled down. Use a larger panel."
        )
    if shorter > RAM_COLUMNS or longer > RAM_ROWS:
        raise UserError(
            f"{where}: a panel of {size} is more than the {RAM_COLUMNS}×{RAM_ROWS} pixels that an "
            f"{board.display_controller.name} drives. Correct 'width' and 'height'; if they are "
            "right, the panel has another controller, for which there is no driver."
        )
    side = "height" if board.madctl & SWAP_AXES else "width"
    if getattr(board, side) > RAM_COLUMNS:
        raise UserError(
            f"{where}: with 'madctl' 0x{board.madctl:02X}, '{side}' can only be {RAM_COLUMNS}. "
            "Change it, or flip bit 0x20 of 'madctl', which exchanges the axes."
        )
    across, down = (RAM_ROWS, RAM_COLUMNS) if board.madctl & SWAP_AXES else (RAM_COLUMNS, RAM_ROWS)
    for key, most in (("x_offset", across - board.width), ("y_offset", down - board.height)):
        if (getattr(board, key) or 0) > most:
            raise UserError(
                f"{where}: with '{key}' {getattr(board, key)}, a panel of {size} ends outside the "
                f"controller's {across}×{down} pixels. Make it {most} at most."
            )


def _check_colours(board: Board, where: str) -> None:
    controller = board.display_controller
    if board.madctl & BGR:
        raise UserError(
            f"{where}: 'madctl' has the BGR bit. Make it 0x{board.madctl ^ BGR:02X} "
            "and set 'bgr = true'."
        )
    if board.colour_bits not in controller.colour_bits:
        raise UserError(
            f"{where}: an {controller.name} has no {board.colour_bits}-bit colour. "
            "Remove 'colour_bits'."
        )
    if board.swap_bytes and board.colour_bits != 16:
        raise UserError(f"{where}: 'swap_bytes' needs 'colour_bits = 16'. Set that, or remove it.")


def _check_registers(board: Board, where: str) -> None:
    controller = board.display_controller
    for number, (command, *_) in enumerate(board.registers, 1):
        entry = f"{where}: entry {number} of 'registers' is command 0x{command:02X}"
        if command in _DRIVER_COMMANDS:
            raise UserError(f"{entry}, which the driver sends itself. Remove it.")
        if command not in controller.commands:
            raise UserError(
                f"{entry}, which an {controller.name} does not have. "
                "These registers may be another controller's: remove them all."
            )


def _check_select(board: Board, where: str) -> None:
    if board.cs is None and board.reset is None:
        raise UserError(
            f"{where}: a panel with no 'cs' needs its 'reset' pin wired, since nothing else can "
            "bring it into step with the clock. Add one of the two."
        )
    if board.cs is None and board.controller == "st7789" and board.spi_mode != 3:
        raise UserError(
            f"{where}: an ST7789 with no 'cs' stays black in SPI mode {board.spi_mode}. "
            "Remove 'spi_mode', or add 'cs'."
        )
