"""Keeps a write out of the way of the panel's refresh, so that no half-drawn sprite shows.

The controller refreshes its 320 lines one after the other, and pulses its vsync pin between two
rounds. Waiting for that pulse would cost half a frame each time. The pulses also tell where the
refresh is at any moment, and so a write waits only if the two would cross.
"""

from time import sleep_us, ticks_diff, ticks_us

from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LINES = 320
PORCH_LINES = 24  # from the pulse to the first line
ROUND = PORCH_LINES + LINES
SLOWEST_ROUND_US = 30_000  # a longer gap means that the panel was not refreshing
SPARE_LINES = 6  # for the time from asking to the first pixel


class Vsync:
    def __init__(self, board: "dict[str, Any]") -> None:
        self._across = board["refresh_across"]
        self._backwards = board["refresh_backwards"]
        self._pixel_ns = (board["colour_bits"] + 2) * 1_000_000_000 // board["baudrate"]
        self._pulse_at = ticks_us()
        self._round_us = 0
        self._pin = Pin(board["vsync"], Pin.IN)
        self._pin.irq(self._on_pulse, Pin.IRQ_RISING, hard=True)

    def _on_pulse(self, pin: Pin) -> None:
        now = ticks_us()
        self._round_us = ticks_diff(now, self._pulse_at)
        self._pulse_at = now

    def wait_until_clear(self, x: int, y: int, width: int, height: int, in_bands: int) -> None:
        """Return once that rectangle of the controller's memory can be written unseen."""
        line_us = self._round_us // ROUND
        if not 0 < line_us <= SLOWEST_ROUND_US // ROUND:
            return
        first = x if self._across else y
        count = width if self._across else height
        if self._backwards:
            first = LINES - first - count
        duration = width * height * self._pixel_ns // 1000 // line_us  # counted in lines
        if in_bands:
            duration *= 2  # drawing them takes about as long again
        # The two will cross if the refresh is now between these lines.
        if self._across or self._backwards:
            low, high = first - duration, first + count
        else:  # the write runs down the glass too, so only overtaking shows
            low, high = min(first, first + count - duration), max(first, first + count - duration)
        low -= SPARE_LINES
        danger = high + 1 - low
        since = ticks_diff(ticks_us(), self._pulse_at)
        if danger < ROUND and 0 <= since < SLOWEST_ROUND_US:
            passed = (since * ROUND // self._round_us - PORCH_LINES - low) % ROUND
            if passed < danger:
                sleep_us((danger - passed) * self._round_us // ROUND)

    def close(self) -> None:
        self._pin.irq(None)
