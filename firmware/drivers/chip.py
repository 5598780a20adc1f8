"""The chip's clocks and its sleep, alike on the RP2040 and the RP2350."""

from time import sleep_ms

import machine

CLOCK_HZ = 125_000_000  # on both, since the displays' fastest clock is half of it
USB_FRAME_NUMBER = 0x50110048
USB_FRAME_MS = 1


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
