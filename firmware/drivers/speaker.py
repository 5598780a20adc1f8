"""Tunes on a piezo. The PWM holds each note, and the main loop moves on to the next."""

from time import ticks_add, ticks_diff, ticks_ms

from machine import PWM, Pin

# A tune is bytes, three to a note: its frequency in Hz (0 for a rest), then its length.
NOTE_SIZE = 3
LENGTH_UNIT_MS = 10
SQUARE_WAVE = 32768


class Speaker:
    def __init__(self, pin: "int | None") -> None:
        self._pwm = None if pin is None else PWM(Pin(pin), freq=1000, duty_u16=0)
        self.is_fitted = pin is not None
        self.muted = False
        self._tune = b""
        self._at = 0
        self._next_note = 0

    def play(self, tune: bytes) -> None:
        """Start a tune in place of the one that is playing. Never waits, never allocates."""
        if not self.muted:
            self._tune = tune
            self._at = 0
            self._next_note = ticks_ms()
            self.tick()

    def tick(self) -> None:
        tune, at = self._tune, self._at
        if not (tune and self._pwm) or ticks_diff(ticks_ms(), self._next_note) < 0:
            return
        if at == len(tune):
            self.stop()
            return
        frequency = tune[at] | tune[at + 1] << 8
        if frequency:
            self._pwm.freq(frequency)
        self._pwm.duty_u16(SQUARE_WAVE if frequency else 0)
        self._next_note = ticks_add(ticks_ms(), tune[at + 2] * LENGTH_UNIT_MS)
        self._at = at + NOTE_SIZE

    def stop(self) -> None:
        self._tune = b""
        if self._pwm:
            self._pwm.duty_u16(0)
