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
ACT = 2  # as in firmware/ui/screen.py, whose constants the build folds away
SHORTEST_MS = 20  # of a button's level; the firmware takes a quicker change for a bouncing contact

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

    def __init__(self, wiring: str, language: str, has_finger: bool, is_calm: bool) -> None:
        _fresh_modules()
        self._machine, self._clock = sys.modules["machine"], sys.modules["time"]
        dc, self._backlight, self._speaker = json.loads(wiring)
        levels = self._machine.levels
        self._machine.on_spi = lambda data: spi(levels[dc], addressof(data), len(data))
        from firmware.drivers import thumb

        thumb.pump = _pump
        from firmware.boot import start

        drivers = start.drivers()
        from firmware.ui import narrator, pointer  # before any screen, or it would take them along

        self._display, self._spoken = drivers[0], narrator.spoken
        self._told, self._edges = {}, {}
        self._app, self._is_stirred, self._interrupts = None, True, False
        try:
            self._app = app = start.boot(*drivers, language)
            self._pointer, self._narrator = pointer.Pointer(app), narrator.Narrator(app)
            self._pointer.use(has_finger)
            if is_calm:
                app.reduce_motion()
            app.present()
        except Exception as error:
            self._crash(error)
        self._due = self._clock.now

    def take(self, what: str, *values: object) -> object:
        """A button's "edge", or "mute", or a call of the pointer, whose answer it gives."""
        if not self._app:
            return None
        try:
            answer = (getattr(self._pointer, what, None) or getattr(self, "_" + what))(*values)
            self._narrator.stir(what == "down")
            self._is_stirred, self._interrupts = what != "move", True
            return answer
        except Exception as error:
            self._crash(error)

    def _edge(self, pin: int, level: int) -> None:
        clock = self._clock
        while 0 <= clock.ticks_diff(clock.now, self._edges.get(pin, -SHORTEST_MS)) < SHORTEST_MS:
            self._app.step()  # ahead of the browser's time, which later catches up
        self._edges[pin] = clock.now
        self._pointer.use(False)
        self._machine.drive(pin, level)

    def _mute(self, is_muted: bool) -> None:
        self._app.settings.change("muted", int(is_muted))
        self._app.apply_settings()

    def run(self, ms: int) -> "int | None":
        """Let that much time pass, and give the speaker's note. None once the firmware has crashed.

        When the browser's frame is used up, the rest waits for the next, or at last is dropped.
        """
        clock = self._clock
        owed = min(clock.ticks_diff(self._due, clock.now), MOST_OWED_MS)
        self._due = clock.ticks_add(clock.now, owed + ms)
        try:
            while self._app and clock.ticks_diff(self._due, clock.now) > 0:
                self._app.step()
                if is_late():
                    break
            # The narrator needs a finished picture, and what a screen's `act` changes is not yet.
            if self._app and self._app.activity != ACT:
                self._app.present()  # what an input has changed, if no step was due
                self._report(self._app)
        except Exception as error:
            self._crash(error)
        speaker = self._machine.pwms.get(self._speaker)
        return (speaker.frequency if speaker and speaker.duty else 0) if self._app else None

    def describe(self) -> str:
        """Everyone's name, and each saved game with its players."""
        from firmware.ui import loader

        def lines() -> list[str]:
            people, games = loader.load("saves.contents").summary()
            game_of, entry_of = loader.load("saves.slots").game_of, loader.load("ui.entry").entry_of
            for slot, names in games:
                title = self._spoken(entry_of(game_of(slot)).title) or slot
                people.append(f"{title} ({', '.join(names)})")
            return people

        return ", ".join(loader.briefly(lines))

    def _report(self, app: object) -> None:
        light = self._machine.pwms.get(self._backlight)
        self._tell("light", light.duty / FULL_DUTY if light else 1)
        self._tell("muted", bool(app.settings.muted))
        self._tell("language", _languages[app.settings.language])
        pointer = self._pointer
        offers = pointer.offers()
        if self._told.get("hints") != (offers, pointer.lit, app.settings.language):
            self._told["hints"] = offers, pointer.lit, app.settings.language
            shown = {a: (pointer.sign(a), self._spoken(verb)) for a, verb in offers.items()}
            tell("offers", json.dumps([shown, pointer.lit]))
        if self._is_stirred:  # this frame is for the picture alone
            self._is_stirred = False
        elif news := self._narrator.news():
            tell("speech", json.dumps([news, self._interrupts]))
            self._interrupts = False

    def _tell(self, name: str, value: object) -> None:
        if self._told.get(name) != value:
            self._told[name] = value
            tell(name, json.dumps(value))

    def _crash(self, error: Exception) -> None:
        from firmware.boot import crash

        self._app = None
        crash.report(error, self._display)
