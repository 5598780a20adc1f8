"""The speaker's square wave, on the computer's sound output."""

import sys

import numpy as np
import pygame

RATE = 44100
VOLUME = 2500
CYCLES = 16  # in the looped sample, so that rounding its length barely moves the pitch


class Beeper:
    def __init__(self) -> None:
        self._frequency = 0
        try:
            pygame.mixer.init(RATE, -16, 1, 256, allowedchanges=0)
        except pygame.error as error:
            print(f"pocketgames: playing without sound ({error}).", file=sys.stderr)

    def sound(self, frequency: int) -> None:
        """Hold a note, or with 0 be silent."""
        if frequency == self._frequency or not pygame.mixer.get_init():
            return
        self._frequency = frequency
        pygame.mixer.stop()
        if frequency:
            phase = np.linspace(0, CYCLES, round(CYCLES * RATE / frequency), endpoint=False) % 1
            wave = np.where(phase < 0.5, VOLUME, -VOLUME).astype(np.int16)
            pygame.mixer.Sound(buffer=wave.tobytes()).play(loops=-1)
