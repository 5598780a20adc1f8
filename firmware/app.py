"""The main loop: a press, a tick, a picture, and sleep until the next frame."""

import gc
from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from micropython import heap_lock, heap_unlock

from firmware import loading
from firmware.graphics import assets, canvas
from firmware.names import screen
from firmware.power import Power
from firmware.saves import settings, slots, storage
from firmware.ui import widgets
from firmware.ui.curtain import Curtain
from firmware.ui.screen import ACT, IDLE, MOVING, MUSING, Screen
from shared_rules.registry import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.drivers.buttons import Buttons
    from firmware.drivers.display import Display
    from firmware.drivers.speaker import Speaker
    from firmware.saves.games import Sitting

FRAME_MS = 16
LONGEST_TICK_MS = 2 * FRAME_MS  # after a hold-up, animations go on from where they were
MUSING_MS = 13  # into the frame; the last step of a thought may take 2 more
NAP_MS = 4  # the longest that a press waits to be noticed
ONLY_WHEN_FULL = -1

load = loading.load
unload = loading.unload


class App:
    def __init__(
        self, display: "Display", buttons: "Buttons", speaker: "Speaker", language: str = ""
    ) -> None:
        """`language` is the code of the one to begin in, if none has been chosen yet."""
        self.display = display
        self.buttons = buttons
        self.speaker = speaker
        self.first_language = language
        self.settings: dict[str, int] = {}  # language, muted, brightness and pace
        self.unstored = False  # whether they have changed since they were written
        settings.take(self)
        self.power = Power(self)
        self.screen = Screen(self)
        self.sitting: Sitting | None = None  # the game under way
        self.activity = IDLE  # what the screen's last tick answered
        self.margins: Callable[[int], None] | None = None  # draws beside the picture, in the frame
        self.after_frame: Callable[[], None] | None = None  # may allocate
        self.overlay: Callable[[], None] | None = None  # draws over every screen
        self._loader = loading.Loader()
        self._curtain = Curtain()
        self._palette = -1
        self._threshold = gc.threshold()  # see packs.py
        self._untidy = False
        self._last_tick = ticks_ms()
        self._opening: tuple[str, tuple[Any, ...]] | None = None
        widgets.learn_labels(buttons)

    def start(self, name: str, *arguments: "Any") -> None:
        """Draw the first screen, and only then light it."""
        assets.set_language(self.settings["language"])
        self.open(name, *arguments)
        self._change_screen()
        self._curtain.fall(canvas.SIZE)
        self.present()
        self.display.start()
        self.apply_settings()

    def apply_settings(self) -> None:
        assets.set_language(self.settings["language"])
        self.speaker.muted = bool(self.settings["muted"])
        level = self.settings["brightness"] + 1
        self.display.set_backlight(level * level * 2621)  # the eye wants squares; 25 is full

    def store_settings(self) -> None:
        if self.unstored:
            self.unstored = False
            settings.store(self, {})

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
        widgets.forget_hints()
        self._untidy = not screen.collects_itself
        gc.threshold(ONLY_WHEN_FULL if screen.collects_itself else self._threshold)
        screen.on_show()
        canvas.forget_damage()  # the curtain brings all of it
        self._curtain.lift()
        self.activity = MOVING
        self._last_tick = ticks_ms()

    def unload_games(self, but: str = "") -> None:
        """Drop every other game's code now. A change of game does that by itself."""
        for game_id in GAMES:
            if game_id != but:
                unload("firmware." + game_id)
                unload("shared_rules." + game_id)

    def _change_screen(self) -> None:
        while self._opening:
            name, arguments = self._opening
            self._opening = None
            self.screen = Screen(self)  # the old one can go before the new one comes
            self.store_settings()
            gc.threshold(self._threshold)
            if name.endswith(".play"):
                opened = loading.tightly(self._loader.play, name.split(".")[0], self, *arguments)
            else:
                opened = self._module_for(name).SCREEN(self, *arguments)
            if storage.notices and not self._opening:
                self.open("menus.notice", opened)
            elif opened:
                self.show(opened)

    def _module_for(self, name: str) -> "Any":
        """A menu's code, in place of what that menu has no use for."""
        if name == screen("menus.launch") or (name == screen("menus.title") and slots.in_use):
            self.sitting, slots.in_use = None, ""
            self._loader.clear()
        elif name == screen("menus.winner") and self.sitting and self._loader.has_play_screen:
            self._loader.clear(self.sitting.match.game_id)
        return self._loader.menu(name)

    def step(self) -> None:
        """One turn of the loop. It stays small: a larger function's variables go on the heap."""
        action = self.buttons.take()
        if action and not self.power.wake():
            self._press(action)
        # With the heap locked, a frame cannot allocate, so no collection can interrupt it.
        # An error leaves it locked: `start` undoes that.
        heap_lock()
        self._frame()
        heap_unlock()
        if self._untidy and self.activity == IDLE:  # where it holds nothing up
            self._untidy = False
            gc.collect()
        if self.activity == ACT:
            self.screen.act()
            self._change_screen()
            self._last_tick = ticks_ms()
        else:
            self._rest()

    def _press(self, action: int) -> None:
        if self._curtain.is_falling():  # whoever presses already need not wait for it
            self._curtain.fall(canvas.SIZE)
        self.screen.press(action)
        self._change_screen()

    def _frame(self) -> None:
        now = ticks_ms()
        ms = ticks_diff(now, self._last_tick)
        self._last_tick = now
        if self._curtain.is_falling():
            self._curtain.fall()
            self.activity = MOVING
        elif not self.power.is_dim():
            self.activity = self.screen.tick(ms if 0 <= ms < LONGEST_TICK_MS else LONGEST_TICK_MS)
        self.present()
        if self.margins:
            self.margins(now)
        if self.activity == MUSING:
            self.screen.muse(ticks_add(now, MUSING_MS))

    def present(self) -> None:
        """Draw and send all that is damaged."""
        while canvas.next_band():
            self.screen.draw()
            if self.overlay:
                self.overlay()
            if self._curtain.is_falling():
                self._curtain.draw()
            canvas.send_band(self.display)

    def _rest(self) -> None:
        self.speaker.tick()
        if self.unstored and not self.buttons.is_repeating():  # a held button writes once
            self.store_settings()
        if self.after_frame:
            self.after_frame()
        self.power.rest(self.activity == IDLE, FRAME_MS)
        while not self.buttons.waiting():
            left = FRAME_MS - ticks_diff(ticks_ms(), self._last_tick)
            if not 0 < left <= FRAME_MS:
                break
            sleep_ms(min(left, NAP_MS))
