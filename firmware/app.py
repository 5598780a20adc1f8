"""The main loop: a press, a tick, a picture, and sleep until the next frame."""

import gc
from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from micropython import heap_lock, heap_unlock

from firmware.drivers.power import Power
from firmware.graphics import assets, canvas
from firmware.saves.settings import Settings
from firmware.ui import loader, widgets
from firmware.ui.curtain import DROP, Curtain
from firmware.ui.screen import ACT, IDLE, MOVING, THINKING, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.drivers.buttons import Buttons
    from firmware.drivers.display import Display
    from firmware.drivers.speaker import Speaker
    from firmware.saves.session import Session

FRAME_MS = 16
LONGEST_TICK_MS = 2 * FRAME_MS  # after a hold-up, animations go on from where they were
THINKING_MS = 13  # into the frame; the last step of a thought may take 2 more
NAP_MS = 4  # the longest that a press waits to be noticed
STILL_AFTER_MS = 1500
ONLY_WHEN_FULL = -1
ALL = 99  # of the open screens


class App:
    """Screens are opened over each other. A screen's name is its module's, less "firmware."."""

    home: str  # the screen that opens when none is left
    notice: str  # the screen that shows a warning

    def __init__(
        self, display: "Display", buttons: "Buttons", speaker: "Speaker", language: str = ""
    ) -> None:
        """`language` is the code of the one to begin in, if none has been chosen yet."""
        self.display = display
        self.buttons = buttons
        self.speaker = speaker
        self.power = Power(display, buttons, speaker)
        self._warnings: list[int] = []
        self.settings = Settings(language, self.warn)
        self.screens: list[Screen] = []  # those that are open, from the bottom up
        self.screen = Screen(self)  # the top one
        self.session: Session | None = None  # the game under way
        self.has_played = False  # since power-on
        self.activity = IDLE  # what the screen's last tick answered
        self.margins: Callable[[int], None] | None = None  # draws beside the picture, in the frame
        self.after_frame: Callable[[], None] | None = None  # may allocate
        self.overlay: Callable[[], None] | None = None  # draws over every screen
        self._loaded_before: list[tuple[str, ...]] = []  # each open screen
        self._changes: list[tuple[int, str, tuple[Any, ...]]] = []  # to close, and then to open
        self.curtain = Curtain()
        self.is_calm = False  # see `reduce_motion`
        self._palette = -1
        self._threshold = gc.threshold()  # see boot/packs.py
        self._needs_collecting = False
        self._last_tick = ticks_ms()
        widgets.learn_labels(buttons)

    def start(self, name: str, *arguments: "Any") -> None:
        """Draw the first screen, and only then light it."""
        assets.set_language(self.settings.language)
        self.start_over(name, *arguments)
        self.change_screen()
        self.curtain.fall(canvas.SIZE)
        self.present()
        self.display.start()
        self.apply_settings()

    def apply_settings(self) -> None:
        assets.set_language(self.settings.language)
        self.speaker.muted = bool(self.settings.muted)
        level = self.settings.brightness + 1
        self.display.set_backlight(level * level * 2621)  # the eye wants squares; 25 is full

    def warn(self, sentence: int) -> None:
        """Tell the family at the next change of screen."""
        if sentence not in self._warnings:
            self._warnings.append(sentence)

    # These four take effect once the screen that calls them has returned.

    def open(self, name: str, *arguments: "Any") -> None:
        """Open `SCREEN(app, *arguments)` of that module over the present screen."""
        self._changes.append((0, name, arguments))

    def back(self) -> None:
        """Close the present screen. The one that opened it shows again, as it was left."""
        self.replace("")

    def replace(self, name: str, *arguments: "Any") -> None:
        self._changes.append((1, name, arguments))

    def start_over(self, name: str, *arguments: "Any") -> None:
        """Open a screen in place of all the others."""
        self._changes.append((ALL, name, arguments))

    def change_screen(self) -> None:
        if not self._changes:
            return
        self.screen = Screen(self)  # a screen that closes can go before the next one comes
        gc.threshold(self._threshold)
        while self._changes:
            count, name, arguments = self._changes.pop(0)
            self.close(count)
            self.settings.store()
            if name:
                self._open(name, arguments)
        if not self.screens:
            self._open(self.home, ())
        if self._warnings:
            self._open(self.notice, (self._warnings.pop(0),))
        self.show()

    def close(self, count: int = ALL) -> None:
        """Close screens at once, and drop their code."""
        left = max(0, len(self._loaded_before) - count)
        del self.screens[left:]
        if left < len(self._loaded_before):
            loader.unload_since(self._loaded_before[left])
            del self._loaded_before[left:]
        if not self.screens:
            self.session = None

    def _open(self, name: str, arguments: "tuple[Any, ...]") -> None:
        self._loaded_before.append(loader.loaded())
        self.screens.append(loader.load(name).SCREEN(self, *arguments))

    def show(self) -> None:
        """Bring the top screen down afresh, behind the curtain."""
        self.screen = screen = self.screens[-1]
        if screen.palette != self._palette:
            self._palette = screen.palette
            self.display.set_palette(assets.read(screen.palette))
        self.buttons.stop_repeating()
        widgets.forget_hints()
        self._needs_collecting = not screen.collects_itself
        gc.threshold(ONLY_WHEN_FULL if screen.collects_itself else self._threshold)
        screen.on_show()
        canvas.forget_damage()  # the curtain brings all of it
        self.curtain.lift()
        self.activity = MOVING
        self._last_tick = ticks_ms()

    def step(self) -> None:
        """One turn of the loop. It stays small: a larger function's variables go on the heap."""
        action = self.buttons.take()
        if action:
            self.press(action)
        # With the heap locked, a frame cannot allocate, so no collection can interrupt it.
        # An error leaves it locked: boot/start.py undoes that.
        heap_lock()
        self._frame()
        heap_unlock()
        if self.activity == ACT:
            self.screen.act()
            self.change_screen()
            self._last_tick = ticks_ms()
        else:
            self._rest()

    def press(self, action: int) -> None:
        if self.attend():
            self.screen.press(action)
            self.change_screen()

    def attend(self) -> bool:
        """Somebody presses or touches. False if that only lights the screen again."""
        if self.power.wake():
            self.apply_settings()
            return False
        if self.curtain.is_falling():  # they need not wait for it
            self.curtain.fall(canvas.SIZE)
        return True

    def reduce_motion(self) -> None:
        """No curtain or confetti, and whatever moves while a screen waits soon stands still."""
        self.is_calm, self.power.still_after_ms = True, STILL_AFTER_MS

    def _frame(self) -> None:
        now = ticks_ms()
        ms = ticks_diff(now, self._last_tick)
        self._last_tick = now
        if self.curtain.is_falling():
            self.curtain.fall(canvas.SIZE if self.is_calm else DROP)
            self.activity = MOVING
        elif not self.power.is_still():
            self.activity = self.screen.tick(ms if 0 <= ms < LONGEST_TICK_MS else LONGEST_TICK_MS)
        self.present()
        if self.margins:
            self.margins(now)
        if self.activity == THINKING:
            self.screen.think_until(ticks_add(now, THINKING_MS))

    def present(self) -> None:
        """Draw and send all that is damaged."""
        while canvas.next_band():
            self.screen.draw()
            if self.overlay:
                self.overlay()
            if self.curtain.is_falling():
                self.curtain.draw()
            canvas.send_band(self.display)

    def _rest(self) -> None:
        self.speaker.tick()
        if self.activity == IDLE:  # where slow work holds nothing up
            if not self.buttons.is_repeating():  # so that a held button writes once
                self.settings.store()
            if self._needs_collecting:
                self._needs_collecting = False
                gc.collect()
        if self.after_frame:
            self.after_frame()
        self.power.rest(self.activity == IDLE, FRAME_MS)
        while not self.buttons.waiting():
            left = FRAME_MS - ticks_diff(ticks_ms(), self._last_tick)
            if not 0 < left <= FRAME_MS:
                break
            sleep_ms(min(left, NAP_MS))
