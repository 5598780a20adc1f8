"""How full the battery is, from its voltage."""

from machine import ADC, Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LOW = 0
FULL = 3
FULL_SCALE_MV = 3300
SAMPLES = 16
STEADY_MV = 40  # the light and the speaker move the voltage by less than this


class Battery:
    def __init__(self, wiring: "dict[str, Any]") -> None:
        self._adc = ADC(Pin(wiring["pin"]))
        self._full_scale_mv = int(wiring["divider"] * FULL_SCALE_MV)
        self._low_mv = int(wiring["low_volts"] * 1000)
        self._full_mv = int(wiring["full_volts"] * 1000)
        self._mv = 0

    def level(self) -> int:
        """From LOW, which means that it will soon be flat, to FULL."""
        total = 0
        for _ in range(SAMPLES):
            total += self._adc.read_u16() >> 4
        mv = total // SAMPLES * self._full_scale_mv >> 12
        if abs(mv - self._mv) >= STEADY_MV:
            self._mv = mv
        if self._mv <= self._low_mv:
            return LOW
        return min(FULL, 1 + (self._mv - self._low_mv) * FULL // (self._full_mv - self._low_mv))
