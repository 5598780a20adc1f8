"""Pins, PWM, SPI and the ADC. The module's variables are the other ends of the wires."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

levels = bytearray(b"\x01" * 30)
handlers: "dict[int, tuple[Callable[[Pin], None], Pin]]" = {}
pwms: "dict[int, PWM]" = {}
on_spi: "Callable[[bytes], None] | None" = None
analogue_level = 27_000  # of 65535, on every pin: a PicoSystem's battery, nearly full
light_sleeps = 0

_LONGEST_SLEEP_MS = 40  # a window or a page must get to look at its keys


class _Registers(dict):
    """Each reads as 0 until it is written, which means an RP2040 with no USB host."""

    def __getitem__(self, address: int) -> int:
        return self.get(address, 0)


mem32 = _Registers()


def drive(number: int, level: int) -> None:
    """Change an input from outside, as a button does."""
    if levels[number] != level:
        levels[number] = level
        if number in handlers:
            handler, pin = handlers[number]
            handler(pin)


def freq(system: int, peripherals: int) -> None:
    """The stand-ins take no time, at any frequency."""


def lightsleep(ms: int) -> None:
    """It ends early, as any interrupt may make it on the chip."""
    import time  # not sooner: on MicroPython, its stand-in is put in place after this one

    global light_sleeps
    light_sleeps += 1
    time.sleep_ms(min(ms, _LONGEST_SLEEP_MS))  # type: ignore[attr-defined]


class Pin:
    IN = 0
    OUT = 1
    PULL_UP = 1
    IRQ_FALLING = 4
    IRQ_RISING = 8

    def __init__(self, number: int, mode: int = -1, pull: int = -1, value: int = -1) -> None:
        self.number = number
        if value >= 0:
            levels[number] = value

    def value(self) -> int:
        return levels[self.number]

    def __call__(self, level: int) -> None:
        levels[self.number] = level

    def irq(self, handler: "Any", trigger: int = 0, hard: bool = False) -> None:
        handlers.pop(self.number, None)
        if handler:
            handlers[self.number] = (handler, self)


class PWM:
    def __init__(self, pin: Pin, freq: int, duty_u16: int) -> None:
        self.frequency = freq
        self.duty = duty_u16
        pwms[pin.number] = self

    def freq(self, frequency: int) -> None:
        self.frequency = frequency

    def duty_u16(self, duty: int) -> None:
        self.duty = duty


class ADC:
    def __init__(self, pin: Pin) -> None:
        self.pin = pin

    def read_u16(self) -> int:
        return analogue_level


class SPI:
    def __init__(self, bus: int, **settings: "Any") -> None:
        self.settings = settings

    def write(self, data: bytes) -> None:
        if on_spi:
            on_spi(data)
