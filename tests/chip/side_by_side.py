"""An emulated chip and the simulator, given the same presses, must come to the same picture."""

import numpy as np

from host_tools.simulator import Handheld
from tests.firmware.table import presses_for, presses_to

FRAME_MS = 16
LATE_MS = 800  # the chip stops for loading and saving, and the simulator does not
PATIENCE_MS = 8000
LIGHT_MS = 150  # the first picture is sent before the light comes on
BANNER_MS = 2000
IDLE_BEATS, BEAT_MS = 40, 100
ANYWHERE = ...


class SideBySide:
    def __init__(self, chip, files=None):
        """`files` are the saves that the chip has just been switched on with."""
        self.chip = chip
        self.simulator = Handheld(chip.board, files).power_on()
        self._catch_up()

    def press(self, *actions):
        for action in actions:
            self.chip.press(action)
            self.simulator.tap(action)
            self._catch_up()

    def pick(self, key):
        self.press(*presses_to(self.simulator, key))

    def play(self, move):
        self.press(*presses_for(self.simulator, move))

    def _catch_up(self):
        chip, clock = self.chip, self.simulator.clock
        before = clock.now
        self.simulator.settle()
        chip.run(clock.now - before)
        is_same = self._comes_to(self.simulator.image(), ANYWHERE, LATE_MS)
        assert is_same or self._comes_to(*self._at_rest(), PATIENCE_MS), self.simulator.screen_name
        assert not chip.faults
        chip.run(LIGHT_MS)

    def _comes_to(self, expected, where, within_ms):
        wanted = np.asarray(expected)[where]
        for _ in range(within_ms // FRAME_MS):
            self.chip.run(FRAME_MS)
            if np.array_equal(np.asarray(self.chip.panel.image())[where], wanted):
                return True
        return False

    def _at_rest(self):
        """The picture, and where it stands still: the two are not at the same beat of idling."""
        self.simulator.run(BANNER_MS)
        picture = self.simulator.image()
        is_still = np.ones(picture.size[::-1], bool)
        for _ in range(IDLE_BEATS):
            self.simulator.run(BEAT_MS)
            is_still &= (np.asarray(self.simulator.image()) == np.asarray(picture)).all(axis=2)
        assert is_still.mean() > 0.9
        return picture, is_still
