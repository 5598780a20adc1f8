"""Buttons as a queue of actions. Interrupts fill it, so a busy frame loses no press."""

from time import ticks_add, ticks_diff, ticks_ms

from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Every board has the first four actions.
NONE = 0
CONFIRM = 1
BACK = 2
PREVIOUS = 3
NEXT = 4
UP = 5
DOWN = 6
LEFT = 7
RIGHT = 8

BOUNCE_MS = 12  # a contact has settled once it has been quiet this long
REPEAT_AFTER_MS = 400
REPEAT_EVERY_MS = 130
QUEUE_MASK = 15
NO_BUTTON = -1


class Buttons:
    def __init__(self, wiring: "list[list[Any]]") -> None:
        """`wiring` holds a pin, an action's name and a label for each button."""
        names = ("", "confirm", "back", "previous", "next", "up", "down", "left", "right")
        self.actions = bytes(names.index(name) for _, name, _ in wiring)
        self.labels = [label for _, _, label in wiring]
        self._pins = [Pin(number, Pin.IN, Pin.PULL_UP) for number, _, _ in wiring]
        self._is_up = bytearray(pin.value() for pin in self._pins)
        self._last_edge = [ticks_add(ticks_ms(), -BOUNCE_MS)] * len(wiring)
        self._queue = bytearray(QUEUE_MASK + 1)
        self._written = 0  # only the interrupt changes this one
        self._read = 0  # and only the main loop this one
        self._repeating = NO_BUTTON
        self._repeat_at = 0
        self.latest = 0  # the button whose press was last taken
        handler = self._on_edge
        for pin in self._pins:
            pin.irq(handler, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def _on_edge(self, pin: Pin) -> None:
        """A press is the first edge after a quiet time in which the button was up.

        The level is read only to know how the contact settles, since a short press may be over
        before this runs.
        """
        button = self._pins.index(pin)
        now = ticks_ms()
        bouncing = 0 <= ticks_diff(now, self._last_edge[button]) < BOUNCE_MS
        after = (self._written + 1) & QUEUE_MASK
        if self._is_up[button] and not bouncing and after != self._read:
            self._queue[self._written] = button
            self._written = after
        self._last_edge[button] = now
        self._is_up[button] = pin.value()

    def is_down(self, button: int) -> bool:
        return not self._is_up[button]

    def waiting(self) -> bool:
        """Whether a press is in the queue."""
        return self._read != self._written

    def take(self) -> int:
        """The oldest press, a repeat of a direction that is held, or NONE."""
        button = self._repeating
        if self._read != self._written:
            button = self.latest = self._queue[self._read]
            self._read = (self._read + 1) & QUEUE_MASK
            self._repeating = button if self.actions[button] >= PREVIOUS else NO_BUTTON
            self._repeat_at = ticks_add(ticks_ms(), REPEAT_AFTER_MS)
        elif button == NO_BUTTON or self._is_up[button]:
            self._repeating = NO_BUTTON
            return NONE
        elif ticks_diff(ticks_ms(), self._repeat_at) < 0:
            return NONE
        else:
            self._repeat_at = ticks_add(ticks_ms(), REPEAT_EVERY_MS)
        return self.actions[button]

    def stop_repeating(self) -> None:
        """Ignore whatever is held until it is pressed anew."""
        self._repeating = NO_BUTTON

    def close(self) -> None:
        for pin in self._pins:
            pin.irq(None)
