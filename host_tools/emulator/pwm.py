"""PWM as plain registers. rp2040py's own model would wake for every edge of the backlight."""

from collections.abc import Callable
from typing import Any

from rp2040py.peripherals import pwm
from rp2040py.peripherals.peripheral import BasePeripheral

from host_tools.boards import pwm_slice

_BASE = 0x40050000
_SLICES = 8
_SLICE_SIZE = 0x14
_FUNCTION_PWM = 4
_SYSTEM_HZ = 125e6


class Pwm(BasePeripheral):
    # What rp2040py's pins ask of the PWM block.
    gpio_direction = 0xFFFF_FFFF
    gpio_value = 0

    def __init__(self, mcu: Any, changed: Callable[[], None]) -> None:
        super().__init__(mcu, "PWM")
        self._changed = changed
        self._registers: dict[int, int] = {}
        for start in range(0, _SLICES * _SLICE_SIZE, _SLICE_SIZE):
            self._registers |= {start + pwm.CHN_DIV: 16, start + pwm.CHN_TOP: 0xFFFF}
        mcu.pwm = mcu.peripherals[_BASE >> 12] = self

    def gpio_on_input(self, index: int) -> None:
        """No slice counts input edges here."""

    def read_uint32(self, offset: int) -> int:
        if offset == pwm.EN:
            return sum((self.read_uint32(n * _SLICE_SIZE) & 1) << n for n in range(_SLICES))
        return self._registers.get(offset, 0)

    def write_uint32(self, offset: int, value: int) -> None:
        if offset == pwm.EN:
            for n in range(_SLICES):
                control = self.read_uint32(n * _SLICE_SIZE)
                self._registers[n * _SLICE_SIZE] = control & ~1 | value >> n & 1
        else:
            self._registers[offset] = value & 0xFFFF_FFFF
        self._changed()

    def output(self, pin: int) -> tuple[float, float]:
        """The share of the time that a pin is high, and its frequency (0 if it is steady)."""
        gpio = self.rp2040.gpio[pin]
        if gpio.function_select != _FUNCTION_PWM:
            return float(gpio.output_enable and gpio.output_value), 0.0
        start = pwm_slice(pin) * _SLICE_SIZE
        control, divisor, _, compare, top = (self.read_uint32(start + 4 * n) for n in range(5))
        if not control & pwm.CSR_EN:
            return 0.0, 0.0
        duty = min((compare >> 16 * (pin & 1) & 0xFFFF) / (top + 1), 1.0)
        if control & pwm.CSR_A_INV << (pin & 1):
            duty = 1 - duty
        period = (top + 1) * (divisor / 16 or 256) * (2 if control & pwm.CSR_PH_CORRECT else 1)
        return duty, _SYSTEM_HZ / period if 0 < duty < 1 else 0.0
