"""Finds out whether this is an RP2040 or an RP2350, and looks after its clocks and its sleep."""

from time import sleep_ms

import machine

CLOCK_HZ = 125_000_000  # on both, since the displays' fastest clock is half of it

# Registers that both chips have in the same place.
CHIP_ID = 0x40000000
PART_SHIFT = 12
PART_MASK = 0xFFFF
PART_RP2350 = 0x0004
USB_FRAME_NUMBER = 0x50110048
USB_FRAME_MS = 1
DMA_BASE = 0x50000000
DMA_CHANNEL_SIZE = 0x40

# For each SPI bus, its registers and its request for DMA; and the BUSY bit of a DMA channel.
if machine.mem32[CHIP_ID] >> PART_SHIFT & PART_MASK == PART_RP2350:
    spi_buses = ((0x40080000, 24), (0x40088000, 26))
    dma_busy = 1 << 26
else:
    spi_buses = ((0x4003C000, 16), (0x40040000, 18))
    dma_busy = 1 << 24


def set_clocks() -> None:
    """Unless the peripherals run from the system clock, an SPI clock of 62.5 MHz becomes 24."""
    machine.freq(CLOCK_HZ, CLOCK_HZ)


def has_usb_host() -> bool:
    """A computer numbers its frames. A charger does not, nor does a cable that was pulled out."""
    before = machine.mem32[USB_FRAME_NUMBER]
    sleep_ms(2 * USB_FRAME_MS)
    return machine.mem32[USB_FRAME_NUMBER] != before


def doze(ms: int) -> None:
    """Stop nearly every clock for that long, or until an interrupt such as a button's."""
    machine.lightsleep(ms)  # with no time given, no pin could wake it
    set_clocks()  # waking sets MicroPython's own
