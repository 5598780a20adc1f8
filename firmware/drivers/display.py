"""An ST7789 or ILI9341 display: sends rectangles of 4-bit pixels at the speed of the wire.

The two take the same commands for all that is done here. What differs is in the board file.
"""

from array import array
from struct import pack_into
from time import sleep_ms, ticks_diff, ticks_ms

from firmware.drivers import thumb
from firmware.drivers.thumb import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from machine import PWM, SPI

    from firmware.drivers.vsync import Vsync

SLPIN = 0x10
SLPOUT = 0x11
DISPON = 0x29

COMMAND_PAUSE_MS = 6  # the controller's 5, and one for the millisecond that has already begun
SLEEP_PAUSE_MS = 120
CLOSED = -1


class Display:
    """Made by `bringup.reset`."""

    def __init__(
        self,
        board: "dict[str, Any]",
        bus: "SPI",
        select: "Callable[[int], object]",
        is_data: "Callable[[int], object]",
        backlight: "PWM | None",
        dma: "Any",
        job: "array[int]",
    ) -> None:
        self._write = bus.write
        self._select = select
        self._is_data = is_data
        self._backlight = backlight
        self._dma = dma
        self._job = job
        self._bits = board["colour_bits"]
        self._swap_bytes = board["swap_bytes"]
        # The picture lies in the middle of the glass.
        self._left = board["x_offset"] + (board["width"] - SIZE) // 2
        self._top = board["y_offset"] + (board["height"] - SIZE) // 2
        self._span = bytearray(4)
        self._open_at = CLOSED  # or the place of the band that an open transfer waits for
        self._table = array("H", bytes(4 * 256))  # each pair of pixels, as the panel takes it
        self._resting_since = 0
        self.can_dim = backlight is not None
        self.is_safe = False  # whether it runs on the board's safe settings
        self.vsync: Vsync | None = None
        self.configure: Callable[[], None] | None = None  # put off until the first palette

    def rest(self) -> None:
        """The panel has just been reset, or sent to sleep."""
        self._resting_since = ticks_ms()

    def finish_rest(self, ms: int) -> None:
        rested = ticks_diff(ticks_ms(), self._resting_since)
        if 0 <= rested <= ms:
            sleep_ms(ms + 1 - rested)

    def start(self) -> None:
        """Leave sleep and show what has been sent."""
        self.finish_rest(SLEEP_PAUSE_MS)
        self.command(SLPOUT)
        sleep_ms(COMMAND_PAUSE_MS)
        self.command(DISPON)

    def sleep(self) -> None:
        """Switch the panel off until `start`. It keeps its picture."""
        self.set_backlight(0)
        self.command(SLPIN)
        self.rest()
        sleep_ms(COMMAND_PAUSE_MS)

    def set_backlight(self, duty: int) -> None:
        """From 0, dark, to 65535."""
        if self._backlight:
            self._backlight.duty_u16(duty)

    def set_palette(self, colours: "bytes | bytearray") -> None:
        """Sixteen colours as red, green and blue bytes. They apply to what is sent from now on."""
        if self.configure:
            self.configure()
        table = self._table
        for index in range(16):
            red, green, blue = colours[3 * index : 3 * index + 3]
            if self._bits == 12:
                colour = red >> 4 << 8 | green & 0xF0 | blue >> 4
            else:
                colour = red >> 3 << 11 | green >> 2 << 5 | blue >> 3
                if self._swap_bytes:
                    colour = colour >> 8 | (colour & 0xFF) << 8
            for other in range(16):
                table[index << 5 | other << 1] = table[other << 5 | index << 1 | 1] = colour

    def send(
        self, band: bytearray, stride: int, x: int, y: int, width: int, height: int, below: int = 0
    ) -> None:
        """Show `height` rows of `band`, `stride` bytes apart, at a place in the picture.

        A palette must have been set, and `width` is even. A rectangle that the band or a line
        buffer cannot hold is ignored.
        If `below` more rows will follow, the transfer stays open and they need no new address.
        """
        if not (1 < width <= min(SIZE, 2 * stride) and 0 < height * stride <= len(band)):
            return
        job = self._job
        job[thumb.PUMP_STRIDE // 4] = stride
        job[thumb.PUMP_BYTES // 4] = width >> 1
        job[thumb.PUMP_ROWS // 4] = height
        x += self._left
        y += self._top
        address = (x << 9 | width) << 9 | y
        if address != self._open_at:
            # Spelt out, since this runs for every rectangle and each call would cost 40 µs.
            is_data, write, span = self._is_data, self._write, self._span
            self._select(0)
            is_data(0)
            write(b"\x2a")  # CASET
            is_data(1)
            pack_into(">HH", span, 0, x, x + width - 1)
            write(span)
            is_data(0)
            write(b"\x2b")  # RASET
            is_data(1)
            pack_into(">HH", span, 0, y, y + height + below - 1)
            write(span)
            is_data(0)
            write(b"\x2c")  # RAMWR
            is_data(1)
            if self.vsync:
                self.vsync.wait_until_clear(x, y, width, height + below, below)
        thumb.pump(band, self._table, thumb.scratch, job)
        self._open_at = address + height if below else CLOSED
        self._select(not below)

    def command(self, command: int, data: bytes = b"") -> None:
        self._open_at = CLOSED
        self._is_data(0)
        self._select(0)
        self._write(bytes([command]))
        self._is_data(1)
        if data:
            self._write(data)
        self._select(1)

    def close(self) -> None:
        """Give the DMA channel back. No transfer outlives `send`, so none is running."""
        self._dma.close()
        if self.vsync:
            self.vsync.close()


def no_pin(level: int) -> None:
    """In place of CS, on a panel that is always selected."""
