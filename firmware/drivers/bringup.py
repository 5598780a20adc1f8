"""Makes a `Display` from a board file: its pins, its bus and DMA, its reset and its registers.

This runs only at power-on, and nothing holds on to it afterwards.
"""

from array import array
from time import sleep_ms

import machine
from machine import PWM, SPI, Pin
from rp2 import DMA

from firmware.drivers import chip, thumb
from firmware.drivers.display import Display, no_pin
from firmware.drivers.thumb import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NOP = 0x00
SWRESET = 0x01
INVOFF = 0x20
INVON = 0x21
TEON = 0x35
MADCTL = 0x36
COLMOD = 0x3A
COLMOD_12_BITS = 0x03
COLMOD_16_BITS = 0x55

# Both chips have these in the same place.
CHIP_ID = 0x40000000
PART_SHIFT = 12
PART_MASK = 0xFFFF
PART_RP2350 = 0x0004
DMA_BASE = 0x50000000
DMA_CHANNEL_SIZE = 0x40
HALFWORDS = 1

# Where they differ: each SPI bus's registers and request for DMA, and a channel's BUSY bit.
RP2040 = (((0x4003C000, 16), (0x40040000, 18)), 1 << 24)
RP2350 = (((0x40080000, 24), (0x40088000, 26)), 1 << 26)


def reset(board: "dict[str, Any]") -> Display:
    """The panel then needs a long rest, so do other work before using it."""
    chip.set_clocks()
    backlight = None
    if board["backlight"] is not None:
        backlight = PWM(Pin(board["backlight"]), freq=board["backlight_hz"], duty_u16=0)
    select = no_pin if board["cs"] is None else Pin(board["cs"], Pin.OUT, value=1)
    is_data = Pin(board["dc"], Pin.OUT, value=1)
    bus = SPI(
        board["spi"],
        baudrate=board["baudrate"],
        polarity=board["spi_mode"] >> 1,
        phase=board["spi_mode"] & 1,
        sck=Pin(board["sck"]),
        mosi=Pin(board["mosi"]),
        miso=None,  # the default pin is DC or a button on most boards
    )
    if board["reset"] is not None:
        pin = Pin(board["reset"], Pin.OUT, value=0)
        # A first word brings the clock to its idle level while the panel is not listening.
        # One with no CS would take that edge for a bit, and stay out of step for good.
        bus.write(bytes([NOP]))
        sleep_ms(board["reset_ms"])
        pin(1)
    dma = DMA()  # after the pause, in which a Ctrl-C would leave it claimed
    display = Display(board, bus, select, is_data, backlight, dma, _aim(dma, board))
    if board["reset"] is None:
        display.command(SWRESET)
    display.rest()
    if board["vsync"] is not None:  # before any screen opens, or its code would leave with that
        from firmware.drivers.vsync import Vsync

        display.vsync = Vsync(board)
    display.configure = lambda: _configure(display, board)
    return display


def _aim(dma: "Any", board: "dict[str, Any]") -> "array[int]":
    """Point the channel at the bus, on whichever chip this is. Returns `pump`'s job."""
    part = machine.mem32[CHIP_ID] >> PART_SHIFT & PART_MASK
    buses, busy = RP2350 if part == PART_RP2350 else RP2040
    registers, request = buses[board["spi"]]
    control = dma.pack_ctrl(size=HALFWORDS, inc_write=False, treq_sel=request)
    dma.config(write=registers + thumb.SPI_DR, ctrl=control)
    job = array("I", bytes(4 * thumb.PUMP_WORDS))
    job[thumb.PUMP_DMA // 4] = DMA_BASE + dma.channel * DMA_CHANNEL_SIZE
    job[thumb.PUMP_DMA_BUSY // 4] = busy
    job[thumb.PUMP_SPI // 4] = registers
    job[thumb.PUMP_EXTRA_BITS // 4] = board["colour_bits"] - 8
    return job


def _configure(display: Display, board: "dict[str, Any]") -> None:
    display.configure = None
    display.finish_rest(board["reset_wait_ms"])  # a panel that was awake hears nothing till then
    mode = COLMOD_12_BITS if board["colour_bits"] == 12 else COLMOD_16_BITS
    display.command(COLMOD, bytes([mode]))
    display.command(MADCTL, bytes([board["madctl"]]))
    display.command(INVON if board["invert"] else INVOFF)
    for register in board["registers"]:
        display.command(register[0], bytes(register[1:]))
    if board["vsync"] is not None:
        display.command(TEON, b"\0")  # one pulse a refresh, and none for each line

    # Blacken a panel that is larger than the picture. Every colour is still black.
    spare = max(board["width"], board["height"]) - SIZE
    thickness = (spare + 3) // 4 * 2  # even, so it may reach into the picture
    band = bytearray(thickness * SIZE // 2)
    for start in (-(spare // 2), SIZE + spare - spare // 2 - thickness):
        if board["width"] > SIZE:
            display.send(band, thickness // 2, start, 0, thickness, SIZE)
        else:
            display.send(band, SIZE // 2, 0, start, SIZE, thickness)
