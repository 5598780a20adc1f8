"""The main loop: a press, a tick, a picture, and sleep until the next frame."""

import gc
import sys
from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from micropython import heap_lock, heap_unlock

from firmware.graphics import assets, canvas
from firmware.saves import storage
from firmware.ui import widgets
from firmware.ui.screen import ACT, IDLE, MUSING, Screen
from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.drivers.buttons import Buttons
    from firmware.drivers.speaker import Speaker
    from firmware.drivers.st7789 import Display

FRAME_MS = 16
LONGEST_TICK_MS = 2 * FRAME_MS  # after a hold-up, animations go on from where they were
MUSING_MS = 13  # into the frame; the last step of a thought may take 2 more
NAP_MS = 4  # the longest that a press waits to be noticed
DEEP_NAP_MS = 40
DIM_AFTER_MS = 60_000
SLEEP_AFTER_MS = 180_000
DIM_DUTY = 1200
PLAY = "firmware.ui.play"


class App:
    def __init__(self, display: "Display", buttons: "Buttons", speaker: "Speaker") -> None:
        self.display = display
        self.buttons = buttons
        self.speaker = speaker
        self.settings: dict[str, int] = {}  # language, muted, brightness and pace
        self.unstored = False  # whether they have changed since they were written
        load("saves.settings").take(self)
        self.screen = Screen(self)
        self.activity = IDLE  # what the screen's last tick answered
        self._palette = -1
        self._untidy = False
        self._unattended_ms = 0
        self._last_tick = ticks_ms()
        self._opening: tuple[str, tuple[Any, ...]] | None = None
        widgets.learn_labels(buttons)

    def start(self, name: str) -> None:
        """Draw the first screen, and only then light it."""
        assets.set_language(self.settings["language"])
        self.open(name)
        self._change_screen()
        self._present()
        self.display.start()
        self.apply_settings()

    def apply_settings(self) -> None:
        settings = self.settings
        assets.set_language(settings["language"])
        self.speaker.muted = bool(settings["muted"])
        level = settings["brightness"] + 1
        self.display.set_backlight(level * level * 2621)  # the eye wants squares; 25 is full

    def open(self, name: str, *arguments: "Any") -> None:
        """Change to the SCREEN of the module `firmware.NAME`, once the caller has returned.

        SCREEN may also be a function that opens another module in turn, and returns None.
        """
        self._opening = (name, arguments)

    def show(self, screen: Screen) -> None:
        """Change to a screen that already exists."""
        self.screen = screen
        if screen.palette != self._palette:
            self._palette = screen.palette
            self.display.set_palette(assets.read(screen.palette))
        self.buttons.stop_repeating()
        canvas.damage()
        self._last_tick = ticks_ms()

    def _change_screen(self) -> None:
        if not self._opening:
            return
        while self._opening:
            name, arguments = self._opening
            self._opening = None
            self.screen = Screen(self)  # the old one can go before the new one comes
            self.store_settings()
            if name.endswith(".play"):
                _make_room()
            screen = load(name).SCREEN(self, *arguments)
            # A screen keeps its own code alive, so that the code goes when the screen does.
            if name.startswith("menus."):
                unload("firmware." + name)
            if storage.notices and not self._opening:
                self.open("menus.notice", screen)
            elif screen:
                self.show(screen)
        if has_game():
            _make_room()
        self._untidy = True

    def store_settings(self) -> None:
        if self.unstored:
            self.unstored = False
            load("saves.settings").store(self, {})
            if has_game():
                _make_room()

    def unload_games(self, but: str = "") -> None:
        if not but:
            unload(PLAY)
        for game_id in GAMES:
            if game_id != but:
                unload("firmware." + game_id)
                unload("shared_rules." + game_id)

    def step(self) -> None:
        """One turn of the loop. It stays small: a larger function's variables go on the heap."""
        action = self.buttons.take()
        if action and not self._wake():
            self.screen.press(action)
            self._change_screen()
        # With the heap locked, a frame cannot allocate, so no collection can interrupt it.
        # An error leaves it locked: `start` undoes that.
        heap_lock()
        self._frame()
        heap_unlock()
        if self._untidy:  # after a change of screen, and once that is on the display
            self._untidy = False
            gc.collect()
        if self.activity == ACT:
            self.screen.act()
            self._change_screen()
            self._last_tick = ticks_ms()
        else:
            self._rest()

    def _frame(self) -> None:
        now = ticks_ms()
        ms = ticks_diff(now, self._last_tick)
        self._last_tick = now
        self.activity = self.screen.tick(ms if 0 <= ms < LONGEST_TICK_MS else LONGEST_TICK_MS)
        self._present()
        if self.activity == MUSING:
            self.screen.muse(ticks_add(now, MUSING_MS))

    def _present(self) -> None:
        while canvas.next_band():
            self.screen.draw()
            canvas.send_band(self.display)

    def _rest(self) -> None:
        self.speaker.tick()
        if self.activity != IDLE:
            self._unattended_ms = 0
        elif self._unattended_ms >= SLEEP_AFTER_MS:
            sleep_ms(DEEP_NAP_MS)
            return
        else:
            self._unattended_ms += FRAME_MS
            if self._unattended_ms == DIM_AFTER_MS:
                self.display.set_backlight(DIM_DUTY)
            elif self._unattended_ms == SLEEP_AFTER_MS:
                self.display.sleep()
        while not self.buttons.waiting():
            left = FRAME_MS - ticks_diff(ticks_ms(), self._last_tick)
            if left <= 0:
                break
            sleep_ms(min(left, NAP_MS))

    def _wake(self) -> bool:
        """Whether the screen was dark or dim, in which case the press does nothing else."""
        unattended, self._unattended_ms = self._unattended_ms, 0
        if unattended >= SLEEP_AFTER_MS:
            self.display.start()
        elif unattended < DIM_AFTER_MS or not self.display.can_dim:
            return False
        self.apply_settings()
        self.buttons.stop_repeating()
        self._last_tick = ticks_ms()
        return True


def _make_room() -> None:
    """Beside a game, not even the modules that menus share may stay."""
    for name in ("menus.menu", "menus.page", "saves.loader", "saves.settings", "ui.entry"):
        unload("firmware." + name)
    for game_id in GAMES:
        unload("firmware." + game_id + ".entry")
    unload("shared_rules.unpacking")


def has_game() -> bool:
    return PLAY in sys.modules


def load(name: str) -> "Any":
    """The module `firmware.NAME`."""
    return __import__("firmware." + name, None, None, ("__name__",))


def unload(package: str) -> None:
    """Forget a package and its modules, so that the heap gets their code back."""
    if package in sys.modules:
        prefix = package + "."
        for name in [name for name in sys.modules if name.startswith(prefix)]:
            del sys.modules[name]
        del sys.modules[package]
        parent, child = package.rsplit(".", 1)
        delattr(sys.modules[parent], child)
