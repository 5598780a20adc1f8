# mypy: ignore-errors
"""Runs on MicroPython in the browser, and wires the firmware to `page`, which is JavaScript."""

import builtins
import gc
import os
import sys

from page import is_late, pump, spi
from uctypes import addressof

PROGRAM = "/pocketgames"
STANDINS = "/lib/standins"
FULL_DUTY = 65535
MOST_OWED_MS = 32

# Pointers allocate here. The runtime would collect after each 16 KB, which is most frames.
gc.threshold(1024 * 1024)
os.chdir(PROGRAM)
_standins = [name[: -len(".py")] for name in os.listdir(STANDINS)]
_built_in = dict(sys.modules)


def _fresh_modules() -> None:
    sys.modules.clear()
    sys.modules.update(_built_in)
    for name in _standins:
        sys.modules[name] = __import__("standins." + name, None, None, ("__name__",))
    viper = sys.modules["micropython"]
    builtins.ptr8, builtins.ptr16, builtins.ptr32 = viper.ptr8, viper.ptr16, viper.ptr32


def _pump(band: bytearray, table: object, lines: bytearray, job: object) -> None:
    pump(addressof(band), addressof(table), addressof(job))


class Handheld:
    """Just switched on, with nothing left of an earlier run but the files."""

    def __init__(self, language: str, dc: int, backlight: "int | None", speaker: int) -> None:
        _fresh_modules()
        self._machine, self._clock = sys.modules["machine"], sys.modules["time"]
        self._backlight, self._speaker = backlight, speaker
        levels = self._machine.levels
        self._machine.on_spi = lambda data: spi(levels[dc], addressof(data), len(data))
        from firmware.drivers import thumb

        thumb.pump = _pump
        from firmware.boot import start

        drivers = start.drivers()
        self._display = drivers[0]
        self._app = None
        try:
            self._app = start.boot(*drivers, language)
        except Exception as error:
            self._crash(error)
        self._due = self._clock.now

    def drive(self, pin: int, level: int) -> None:
        self._machine.drive(pin, level)

    def run(self, ms: int) -> "int | None":
        """Let that much time pass, and say how much did. None once the firmware has crashed.

        When the browser's frame is used up, the rest waits for the next, or at last is dropped.
        """
        clock = self._clock
        before = clock.now
        owed = min(clock.ticks_diff(self._due, before), MOST_OWED_MS)
        self._due = clock.ticks_add(before, owed + ms)
        try:
            while self._app and clock.ticks_diff(self._due, clock.now) > 0:
                self._app.step()
                if is_late():
                    break
        except Exception as error:
            self._crash(error)
        return clock.ticks_diff(clock.now, before) if self._app else None

    def tone(self) -> int:
        pwm = self._machine.pwms.get(self._speaker)
        return pwm.frequency if self._app and pwm and pwm.duty else 0

    def brightness(self) -> float:
        pwm = self._machine.pwms.get(self._backlight)
        return pwm.duty / FULL_DUTY if pwm else 1

    def _crash(self, error: Exception) -> None:
        from firmware.boot import crash

        self._app = None
        crash.report(error, self._display)
