"""Buttons as a queue of actions. Interrupts fill it, so a busy frame loses no press."""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Every board has the first two actions, and either the next two or the four directions, or both.
NONE = 0
CONFIRM = 1
BACK = 2
PREVIOUS = 3
NEXT = 4
UP = 5
DOWN = 6
LEFT = 7
RIGHT = 8

CHARGING_MS = 40  # for a pull-up to charge the capacitor that some people put across a button
BOUNCE_MS = 12  # a contact has settled once it has been quiet this long
# Interrupts wait while the flash erases a sector, which takes from 20 to 400 ms.
SHORTEST_ERASE_MS = 20
LONGEST_ERASE_MS = 400
REPEAT_AFTER_MS = 400
REPEAT_EVERY_MS = 130
MOST_REPEATS = 50  # a button that is held for longer is stuck, or leant on
QUEUE_MASK = 15
NO_BUTTON = -1


class Buttons:
    def __init__(self, wiring: "list[list[Any]]") -> None:
        """`wiring` holds a pin, an action's name and a label for each button."""
        names = ("", "confirm", "back", "previous", "next", "up", "down", "left", "right")
        self.actions = bytes(names.index(name) for _, name, _ in wiring)
        self.labels = [label for _, _, label in wiring]
        self._pins = [Pin(number, Pin.IN, Pin.PULL_UP) for number, _, _ in wiring]
        for _ in range(CHARGING_MS):
            if not all(pin.value() for pin in self._pins):
                sleep_ms(1)
        self._is_up = bytearray(pin.value() for pin in self._pins)
        self._taken_at = ticks_ms()  # interrupts were surely running then
        self._last_edge = [ticks_add(self._taken_at, -BOUNCE_MS)] * len(wiring)
        self._last_press = list(self._last_edge)
        self._queue = bytearray(QUEUE_MASK + 1)
        self._written = 0  # only the interrupt changes this one
        self._read = 0  # and only the main loop this one
        self._repeating = NO_BUTTON
        self._repeat_at = 0
        self._repeats_left = 0
        self.latest = 0  # the button whose press was last taken
        handler = self._on_edge
        for pin in self._pins:
            pin.irq(handler, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def _on_edge(self, pin: Pin) -> None:
        """A press is the first edge after a quiet time in which the button was up.

        The level need not be low, since a short press may be over before this runs.
        """
        button = self._pins.index(pin)
        now, is_up = ticks_ms(), pin.value()
        quiet_ms = ticks_diff(now, self._last_edge[button])
        if self._is_up[button] and not 0 <= quiet_ms < BOUNCE_MS:
            if not self._is_late_bounce(button, quiet_ms, is_up):
                self._enqueue(button)
                self._last_press[button] = now
            elif is_up:
                return  # nothing has changed, and a real press may follow at once
        self._last_edge[button] = now
        self._is_up[button] = is_up

    def _is_late_bounce(self, button: int, quiet_ms: int, is_up: int) -> bool:
        """Whether the quiet was only an erase, which began while the contact still bounced."""
        last_edge = self._last_edge[button]
        if not SHORTEST_ERASE_MS <= quiet_ms < LONGEST_ERASE_MS + BOUNCE_MS:
            return False
        if ticks_diff(self._taken_at, last_edge) >= BOUNCE_MS:
            return False
        was_closing = 0 <= ticks_diff(last_edge, self._last_press[button]) < BOUNCE_MS
        return bool(is_up) or was_closing

    def _enqueue(self, button: int) -> None:
        after = (self._written + 1) & QUEUE_MASK
        if after != self._read:
            self._queue[self._written] = button
            self._written = after

    def is_down(self, button: int) -> bool:
        return not self._is_up[button]

    def waiting(self) -> bool:
        """Whether a press is in the queue."""
        return self._read != self._written

    def take(self) -> int:
        """The oldest press, a repeat of a direction that is held, or NONE."""
        now = self._taken_at = ticks_ms()
        button = self._repeating
        if self._read != self._written:
            button = self.latest = self._queue[self._read]
            self._read = (self._read + 1) & QUEUE_MASK
            self._repeating = button if self.actions[button] >= PREVIOUS else NO_BUTTON
            self._repeat_at = ticks_add(now, REPEAT_AFTER_MS)
            self._repeats_left = MOST_REPEATS
        elif button == NO_BUTTON or self._is_up[button] or not self._repeats_left:
            self._repeating = NO_BUTTON
            return NONE
        elif ticks_diff(now, self._repeat_at) < 0:
            return NONE
        else:
            self._repeat_at = ticks_add(now, REPEAT_EVERY_MS)
            self._repeats_left -= 1
        return self.actions[button]

    def is_repeating(self) -> bool:
        """Whether a direction is held that will act again. What it changes is not final yet."""
        return self._repeating != NO_BUTTON

    def stop_repeating(self) -> None:
        """Ignore whatever is held until it is pressed anew."""
        self._repeating = NO_BUTTON

    def close(self) -> None:
        for pin in self._pins:
            pin.irq(None)
