"""A model of the display controller and the glass in front of it.

The controller obeys the bytes on the wire. The glass (its size, how it is mounted, its colour
order, its inversion) comes from the board file and not from the driver's settings, so a driver
that gets one of them wrong shows a wrong picture here too.
"""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from host_tools.boards import Board
from host_tools.boards import controllers as lcd

_PIXEL_BITS = {3: 12, 5: 16, 6: 24}  # on the wire, by COLMOD; 18-bit colour is sent as 3 bytes
_MOST_PENDING = 1 << 18

Pixels = NDArray[np.uint32]  # red in the lowest byte


class Panel:
    """Takes commands and data as the controller does, and shows what the player would see.

    What the board's controller lacks is ignored, and reported to `refuse`.
    """

    def __init__(self, board: Board, refuse: Callable[[str], None] = lambda reason: None) -> None:
        self._board = board
        self._controller = board.display_controller
        self._refuse = refuse
        self._ram = _power_on_noise().copy()
        self._command = 0
        # Pixels are decoded late and in bulk: numpy is slow on many small pieces.
        self._pending = bytearray()
        self._cursor = 0  # the place in the window of the first pending pixel
        self._written = 0
        self._first_change: int | None = None
        self.reset()

    def reset(self) -> None:
        """A pulse on the reset pin. The RAM keeps its content."""
        self._end_command()
        self._command = 0
        self.colour_bits = 24
        self._madctl = 0
        self._reset_by_command()

    def _reset_by_command(self) -> None:
        self.sleeping = True
        self.signals_vsync = False
        self._on = False
        self._inverted = False
        height, width = _oriented(self._ram, self._madctl).shape
        self._window = {lcd.CASET: (0, width - 1), lcd.RASET: (0, height - 1)}

    @property
    def awake(self) -> bool:
        """Whether it shows its RAM: out of sleep, with the display on."""
        return self._on and not self.sleeping

    @property
    def pixels_written(self) -> int:
        """How many pixels it has received in all."""
        return self._written + self._pending_pixels()

    @property
    def first_change(self) -> int | None:
        """How many pixels it had received before the first of this command that changed the RAM."""
        self._paint()
        return self._first_change

    def command(self, byte: int) -> None:
        """A byte sent with DC low."""
        self._end_command()
        self._command = byte
        if byte not in self._controller.commands:
            self._refuse(f"an {self._controller.name} has no command 0x{byte:02X}")
        elif byte == lcd.TEON:
            self.signals_vsync = True
        elif byte == lcd.RAMWR:
            self._cursor = 0
        elif byte == lcd.SWRESET:
            self._reset_by_command()
        elif byte in (lcd.SLPIN, lcd.SLPOUT):
            self.sleeping = byte == lcd.SLPIN
        elif byte in (lcd.INVOFF, lcd.INVON):
            self._inverted = byte == lcd.INVON
        elif byte in (lcd.DISPOFF, lcd.DISPON):
            self._on = byte == lcd.DISPON

    def data(self, data: bytes | bytearray | memoryview) -> None:
        """Bytes sent with DC high, in pieces of any size."""
        self._pending += data
        values = self._pending
        if self._takes_pixels():
            if len(values) > _MOST_PENDING:
                self._paint()
        elif self._command in (lcd.CASET, lcd.RASET) and len(values) >= 4:
            self._window[self._command] = (values[0] << 8 | values[1], values[2] << 8 | values[3])
        elif self._command == lcd.MADCTL and values:
            self._madctl = values[0]
        elif self._command == lcd.COLMOD and values:
            bits = _PIXEL_BITS.get(values[0] & 7)
            if bits and bits in (*self._controller.colour_bits, 24):
                self.colour_bits = bits
            else:
                self._refuse(f"an {self._controller.name} has no colour mode 0x{values[0]:02X}")

    def image(self) -> Image.Image:
        """The whole glass, the way up that the player holds it; black unless awake."""
        self._paint()
        board = self._board
        rows = board.glass_rows
        upright = _oriented(self._ram[rows.start : rows.stop], board.madctl)
        seen = np.ascontiguousarray(np.rot90(upright, board.rotation // 90))
        if not self.awake:
            seen = np.zeros_like(seen)
        elif self._inverted != board.invert:
            seen = ~seen
        order = "RGBX" if bool(self._madctl & lcd.BGR) == board.bgr else "BGRX"
        return Image.frombytes("RGB", (seen.shape[1], seen.shape[0]), seen.tobytes(), "raw", order)

    def _takes_pixels(self) -> bool:
        return self._command in (lcd.RAMWR, lcd.RAMWRC)

    def _pending_pixels(self) -> int:
        return len(self._pending) * 8 // self.colour_bits if self._takes_pixels() else 0

    def _end_command(self) -> None:
        self._paint()
        odd = self._pending_pixels()  # an odd 12-bit pixel is painted, but was kept for its twin
        self._cursor += odd
        self._written += odd
        self._pending.clear()
        self._first_change = None

    def _paint(self) -> None:
        if not self._pending_pixels():
            return
        pixels = _decode(bytes(self._pending), self.colour_bits, self._board.swap_bytes)
        self._store(pixels)
        whole = len(pixels) & ~1 if self.colour_bits == 12 else len(pixels)
        del self._pending[: whole * self.colour_bits // 8]
        self._cursor += whole
        self._written += whole

    def _store(self, pixels: Pixels) -> None:
        ram = _oriented(self._ram, self._madctl)
        (left, right), (top, bottom) = self._window[lcd.CASET], self._window[lcd.RASET]
        width, height = right - left + 1, bottom - top + 1
        if width <= 0 or height <= 0:
            return
        window = ram[top : bottom + 1, left : right + 1]
        rows = window[self._cursor // width :][: len(pixels) // width]
        if self._cursor % width == 0 and len(pixels) == rows.size == len(rows) * width:
            changed = (rows != pixels.reshape(rows.shape)).ravel()
            rows[:] = pixels.reshape(rows.shape)
        else:  # the cursor wraps round the window, and what lies outside the RAM is lost
            place = np.arange(self._cursor, self._cursor + len(pixels)) % (width * height)
            y, x = np.divmod(place, width)
            inside = (y < window.shape[0]) & (x < window.shape[1])
            changed = inside.copy()
            changed[inside] = window[y[inside], x[inside]] != pixels[inside]
            window[y[inside], x[inside]] = pixels[inside]
        if self._first_change is None and changed.any():
            self._first_change = self._written + int(changed.argmax())


def _oriented(rows: Pixels, madctl: int) -> Pixels:
    """A view of physical rows, indexed [y, x] as that MADCTL addresses them."""
    down, across = (-1 if madctl & bit else 1 for bit in (lcd.MIRROR_ROWS, lcd.MIRROR_COLUMNS))
    view = rows[::down, ::across]
    return view.T if madctl & lcd.SWAP_AXES else view


def _decode(data: bytes, bits: int, low_byte_first: bool) -> Pixels:
    count = len(data) * 8 // bits
    if bits == 16:
        return _colours(5, 6, 5)[np.frombuffer(data, "<u2" if low_byte_first else ">u2", count)]
    if bits == 24:
        red, green, blue = np.ndarray((3, count), np.uint8, data, 0, (1, 3)).astype(np.uint32) >> 2
        return _colours(6, 6, 6)[red << 12 | green << 6 | blue]
    # Three bytes hold two pixels: in the top of the first two, and in the bottom of the last two.
    codes = np.empty(count, np.intp)
    codes[0::2] = np.ndarray((count + 1) // 2, ">u2", data, 0, 3) >> 4
    codes[1::2] = np.ndarray(count // 2, ">u2", data, 1, 3) & 0xFFF
    return _colours(4, 4, 4).take(codes)


@functools.cache
def _colours(*depths: int) -> Pixels:
    """Every colour of a format with these bits of red, green and blue, at 8 bits each."""
    shift = sum(depths)
    codes = np.arange(1 << shift, dtype=np.uint32)
    table = np.zeros_like(codes)
    for channel, depth in enumerate(depths):
        shift -= depth
        level = codes >> shift & (1 << depth) - 1
        table |= (level << 8 - depth | level >> 2 * depth - 8) << 8 * channel
    return table


@functools.cache
def _power_on_noise() -> Pixels:
    """A real panel starts with noise, which shows wherever the driver has not drawn."""
    return np.random.default_rng(0).integers(0, 1 << 24, (lcd.RAM_ROWS, lcd.RAM_COLUMNS), np.uint32)
