# mypy: ignore-errors
"""Runs on MicroPython in the browser, and wires the firmware to `page`, which is JavaScript."""

import builtins
import gc
import json
import os
import sys

import vfs
from page import LANGUAGES, is_late, pump, spi, tell
from uctypes import addressof

PROGRAM = "/pocketgames"
STANDINS = "/rom/standins"
FULL_DUTY = 65535
MOST_OWED_MS = 32

# Pointers allocate here. The runtime would collect after each 16 KB, which is most frames.
gc.threshold(1024 * 1024)
vfs.mount(vfs.VfsRom(vfs.rom_ioctl(2, 0)), PROGRAM)  # where a board has its data
sys.path[:] = ["/rom"]
_standins = [name[: -len(".mpy")] for name in os.listdir(STANDINS)]
_languages = LANGUAGES.split()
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
        self._told = {}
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
        self._report()
        return clock.ticks_diff(clock.now, before) if self._app else None

    def mute(self, is_muted: bool) -> None:
        if self._app:
            self._app.settings.change("muted", int(is_muted))
            self._app.apply_settings()

    def describe(self) -> str:
        return ""

    def _report(self) -> None:
        app, pwms = self._app, self._machine.pwms
        speaker, backlight = pwms.get(self._speaker), pwms.get(self._backlight)
        self._tell("tone", speaker.frequency if app and speaker and speaker.duty else 0)
        self._tell("light", backlight.duty / FULL_DUTY if backlight else 1)
        if app:
            self._tell("muted", bool(app.settings.muted))
            self._tell("language", _languages[app.settings.language])

    def _tell(self, name: str, value: object) -> None:
        if self._told.get(name) != value:
            self._told[name] = value
            tell(name, json.dumps(value))

    def _crash(self, error: Exception) -> None:
        from firmware.boot import crash

        self._app = None
        crash.report(error, self._display)
