"""An ST7789 or ILI9341 display: sends rectangles of 4-bit pixels at the speed of the wire.

The two take the same commands for all that is done here. What differs is in the board file.
"""

from array import array
from struct import pack_into
from time import sleep_ms, ticks_diff, ticks_ms

from machine import PWM, SPI, Pin
from rp2 import DMA

from firmware import thumb
from firmware.drivers import chip
from firmware.thumb import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.drivers.vsync import Vsync

NOP = 0x00
SWRESET = 0x01
SLPIN = 0x10
SLPOUT = 0x11
INVOFF = 0x20
INVON = 0x21
DISPON = 0x29
TEON = 0x35
MADCTL = 0x36
COLMOD = 0x3A
COLMOD_12_BITS = 0x03
COLMOD_16_BITS = 0x55

# The controller's pauses, each with one more for the millisecond that has already begun.
COMMAND_PAUSE_MS = 6
SLEEP_PAUSE_MS = 121

HALFWORDS = 1
CLOSED = -1


class Display:
    def __init__(self, board: "dict[str, Any]") -> None:
        """Reset the panel. It then needs a long rest, so do other work before using it."""
        chip.set_clocks()
        self._backlight = None
        if board["backlight"] is not None:
            self._backlight = PWM(Pin(board["backlight"]), freq=board["backlight_hz"], duty_u16=0)
        self.can_dim = self._backlight is not None
        self._select: Any = _no_pin if board["cs"] is None else Pin(board["cs"], Pin.OUT, value=1)
        self._is_data = Pin(board["dc"], Pin.OUT, value=1)
        self._write = SPI(
            board["spi"],
            baudrate=board["baudrate"],
            polarity=board["spi_mode"] >> 1,
            phase=board["spi_mode"] & 1,
            sck=Pin(board["sck"]),
            mosi=Pin(board["mosi"]),
            miso=None,  # the default pin is DC or a button on most boards
        ).write
        self._bits = board["colour_bits"]
        self._swap_bytes = board["swap_bytes"]
        # The picture lies in the middle of the glass.
        self.spare_width, self.spare_height = board["width"] - SIZE, board["height"] - SIZE
        self._left = board["x_offset"] + self.spare_width // 2
        self._top = board["y_offset"] + self.spare_height // 2
        self._byte = bytearray(1)
        self._span = bytearray(4)
        self._open_at = CLOSED  # or the place of the band that an open transfer waits for
        self._table = array("H", bytes(4 * 256))  # each pair of pixels, as the panel takes it
        self._job = array("I", bytes(4 * thumb.PUMP_WORDS))
        self._reset(board)
        self._dma = DMA()  # after the pause, in which a Ctrl-C would leave it claimed
        self._aim_dma(board["spi"])
        self._vsync: Vsync | None = None
        if board["vsync"] is not None:
            from firmware.drivers import vsync

            self._vsync = vsync.Vsync(board)
        self._unconfigured: dict[str, Any] | None = board

    def _aim_dma(self, bus: int) -> None:
        registers, request = chip.spi_buses[bus]
        dma, job = self._dma, self._job
        control = dma.pack_ctrl(size=HALFWORDS, inc_write=False, treq_sel=request)
        dma.config(write=registers + thumb.SPI_DR, ctrl=control)
        channel = dma.channel  # type: ignore[attr-defined]
        job[thumb.PUMP_DMA // 4] = chip.DMA_BASE + channel * chip.DMA_CHANNEL_SIZE
        job[thumb.PUMP_DMA_BUSY // 4] = chip.dma_busy
        job[thumb.PUMP_SPI // 4] = registers
        job[thumb.PUMP_EXTRA_BITS // 4] = self._bits - 8

    def _reset(self, board: "dict[str, Any]") -> None:
        if board["reset"] is None:
            self._command(SWRESET)
        else:
            pin = Pin(board["reset"], Pin.OUT, value=0)
            # A first word brings the clock to its idle level while the panel is not listening.
            # One with no CS would take that edge for a bit, and stay out of step for good.
            self._command(NOP)
            sleep_ms(board["reset_ms"])
            pin(1)
        self._resting_since = ticks_ms()

    def _finish_resting(self, ms: int) -> None:
        rested = ticks_diff(ticks_ms(), self._resting_since)
        if 0 <= rested < ms:
            sleep_ms(ms - rested)

    def _configure(self) -> None:
        """Once, and as late as can be: a panel that was awake hears nothing for 120 ms."""
        board, self._unconfigured = self._unconfigured, None
        if board is None:
            return
        self._finish_resting(board["reset_wait_ms"] + 1)
        self._command(COLMOD, bytes([COLMOD_12_BITS if self._bits == 12 else COLMOD_16_BITS]))
        self._command(MADCTL, bytes([board["madctl"]]))
        self._command(INVON if board["invert"] else INVOFF)
        if self._vsync:
            self._command(TEON, b"\0")  # one pulse a refresh, and none for each line
        for register in board["registers"]:
            self._command(register[0], bytes(register[1:]))
        self._clear_margins()

    def _clear_margins(self) -> None:
        """Blacken a panel that is larger than the picture. Every colour is still black."""
        spare = self.spare_width or self.spare_height
        if not spare:
            return
        thickness = (spare + 3) // 4 * 2  # even, so it may reach into the picture
        band = bytearray(thickness * SIZE // 2)
        for start in (-(spare // 2), SIZE + spare - spare // 2 - thickness):
            if self.spare_width:
                self.send(band, thickness // 2, start, 0, thickness, SIZE)
            else:
                self.send(band, SIZE // 2, 0, start, SIZE, thickness)

    def start(self) -> None:
        """Leave sleep and show what has been sent."""
        self._configure()
        self._finish_resting(SLEEP_PAUSE_MS)
        self._command(SLPOUT)
        sleep_ms(COMMAND_PAUSE_MS)
        self._command(DISPON)

    def sleep(self) -> None:
        """Switch the panel off until `start`. It keeps its picture."""
        self.set_backlight(0)
        self._command(SLPIN)
        self._resting_since = ticks_ms()
        sleep_ms(COMMAND_PAUSE_MS)

    def set_backlight(self, duty: int) -> None:
        """From 0, dark, to 65535."""
        if self._backlight:
            self._backlight.duty_u16(duty)

    def set_palette(self, colours: "bytes | bytearray") -> None:
        """Sixteen colours as red, green and blue bytes. They apply to what is sent from now on."""
        self._configure()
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
            if self._vsync:
                self._vsync.wait_until_clear(x, y, width, height + below, below)
        thumb.pump(band, self._table, thumb.scratch, job)
        self._open_at = address + height if below else CLOSED
        self._select(not below)

    def _command(self, command: int, data: bytes = b"") -> None:
        self._open_at = CLOSED
        self._byte[0] = command
        self._is_data(0)
        self._select(0)
        self._write(self._byte)
        self._is_data(1)
        if data:
            self._write(data)
        self._select(1)

    def close(self) -> None:
        """Give the DMA channel back. No transfer outlives `send`, so none is running."""
        self._dma.close()
        if self._vsync:
            self._vsync.close()


def _no_pin(level: int) -> None:
    """In place of CS, on a panel that is always selected."""
