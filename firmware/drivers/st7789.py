"""The ST7789 display: sends rectangles of 4-bit pixels at the speed of the wire."""

from array import array
from struct import pack_into
from time import sleep_ms, ticks_diff, ticks_ms

import machine
from rp2 import DMA

from firmware import thumb
from firmware.thumb import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SWRESET = 0x01
SLPIN = 0x10
SLPOUT = 0x11
INVOFF = 0x20
INVON = 0x21
DISPON = 0x29
MADCTL = 0x36
COLMOD = 0x3A
COLMOD_12_BITS = 0x03
COLMOD_16_BITS = 0x05

# The controller's pauses, each with one more for the millisecond that has already begun.
COMMAND_PAUSE_MS = 6
SLEEP_PAUSE_MS = 121

CLOCK_HZ = 125_000_000
BACKLIGHT_HZ = 20_000  # above hearing, so that no coil whines
DMA_BASE = 0x50000000
DMA_CHANNEL_SIZE = 0x40
SPI0_BASE = 0x4003C000
SPI_SIZE = 0x4000
DREQ_SPI0_TX = 16
HALFWORDS = 1
CLOSED = -1


class Display:
    def __init__(self, board: "dict[str, Any]") -> None:
        """Reset and configure the panel. It needs a rest before `start`: do other work first."""
        # Unless the peripherals run from the system clock, 62.5 MHz silently becomes 24.
        machine.freq(CLOCK_HZ, CLOCK_HZ)
        Pin = machine.Pin
        self._backlight = None
        if board["backlight"] is not None:
            self._backlight = machine.PWM(Pin(board["backlight"]), freq=BACKLIGHT_HZ, duty_u16=0)
        self.can_dim = self._backlight is not None
        self._select = Pin(board["cs"], Pin.OUT, value=1)
        self._is_data = Pin(board["dc"], Pin.OUT, value=1)
        bus = board["spi"]
        self._write = machine.SPI(
            bus,
            baudrate=board["baudrate"],
            polarity=1,  # mode 3: mode 0 idles between words
            phase=1,
            sck=Pin(board["sck"]),
            mosi=Pin(board["mosi"]),
            miso=None,  # the default pin is DC or a button on most boards
        ).write
        self._bits = board["colour_bits"]
        self._swap_bytes = board["swap_bytes"]
        self._width, self._height = board["width"], board["height"]
        self._left = board["x_offset"] + (self._width - SIZE) // 2
        self._top = board["y_offset"] + (self._height - SIZE) // 2
        self._byte = bytearray(1)
        self._span = bytearray(4)
        self._open_at = CLOSED  # or the place of the band that an open transfer waits for
        self._table = array("H", bytes(4 * 256))  # each pair of pixels, as the panel takes it

        self._dma = DMA()
        registers = SPI0_BASE + bus * SPI_SIZE
        self._dma.config(
            write=registers + thumb.SPI_DR,
            ctrl=self._dma.pack_ctrl(
                size=HALFWORDS, inc_write=False, treq_sel=DREQ_SPI0_TX + 2 * bus
            ),
        )
        channel = self._dma.channel  # type: ignore[attr-defined]
        self._job = array("I", bytes(4 * thumb.PUMP_WORDS))
        self._job[thumb.PUMP_DMA // 4] = DMA_BASE + channel * DMA_CHANNEL_SIZE
        self._job[thumb.PUMP_SPI // 4] = registers
        self._job[thumb.PUMP_EXTRA_BITS // 4] = self._bits - 8
        self._reset(board)
        self._clear_margins()

    def _reset(self, board: "dict[str, Any]") -> None:
        if board["reset"] is None:
            self._command(SWRESET)
        else:
            pin = machine.Pin(board["reset"], machine.Pin.OUT, value=0)
            sleep_ms(2)
            pin(1)
        self._rested_since = ticks_ms()
        sleep_ms(COMMAND_PAUSE_MS)
        self._command(COLMOD, bytes([COLMOD_12_BITS if self._bits == 12 else COLMOD_16_BITS]))
        self._command(MADCTL, bytes([board["madctl"]]))
        self._command(INVON if board["invert"] else INVOFF)
        for register in board["registers"]:
            self._command(register[0], bytes(register[1:]))

    def _clear_margins(self) -> None:
        """Blacken a panel that is larger than the picture. Every colour is still black."""
        across, down = (self._width - SIZE) // 2, (self._height - SIZE) // 2
        for x, y in ((-across, -down), (SIZE if across else 0, SIZE if down else 0)):
            if across or down:
                width, height = across or SIZE, down or SIZE
                self.send(bytearray(width // 2 * height), width // 2, x, y, width, height)

    def start(self) -> None:
        """Leave sleep and show what has been sent."""
        rested = ticks_diff(ticks_ms(), self._rested_since)
        if 0 <= rested < SLEEP_PAUSE_MS:
            sleep_ms(SLEEP_PAUSE_MS - rested)
        self._command(SLPOUT)
        sleep_ms(COMMAND_PAUSE_MS)
        self._command(DISPON)

    def sleep(self) -> None:
        """Switch the panel off until `start`. It keeps its picture."""
        self.set_backlight(0)
        self._command(SLPIN)
        self._rested_since = ticks_ms()
        sleep_ms(COMMAND_PAUSE_MS)

    def set_backlight(self, duty: int) -> None:
        """From 0, dark, to 65535."""
        if self._backlight:
            self._backlight.duty_u16(duty)

    def set_palette(self, colours: "bytes | bytearray") -> None:
        """Sixteen colours as red, green and blue bytes. They apply to what is sent from now on."""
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

        `width` is even. A rectangle that the band or a line buffer cannot hold is ignored.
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
