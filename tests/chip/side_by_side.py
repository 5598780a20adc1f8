"""An emulated chip and the simulator, given the same presses, must come to the same picture."""

from host_tools.simulator import Handheld
from tests.firmware.table import presses_for

FRAME_MS = 16
GUARD_MS = 700  # after an animation, the games wait for a pause before confirm counts again
PATIENCE_MS = 8000  # long enough for an idle animation to come round again


class SideBySide:
    def __init__(self, chip, files=None):
        """`files` are the saves that the chip has just been switched on with."""
        self.chip = chip
        self.simulator = Handheld(chip.board, files).power_on()
        self._catch_up()

    def press(self, *actions):
        for action in actions:
            if action == "confirm":
                self.chip.run(GUARD_MS)
            self.chip.press(action)
            self.simulator.tap(action)
            self._catch_up()

    def play(self, move):
        self.press(*presses_for(self.simulator, move))

    def _catch_up(self):
        chip, clock = self.chip, self.simulator.clock
        before = clock.now
        self.simulator.settle()
        chip.run(clock.now - before)
        expected = self.simulator.image()
        for _ in range(PATIENCE_MS // FRAME_MS):
            chip.run(FRAME_MS)
            if chip.panel.image() == expected:
                break
        assert chip.panel.image() == expected, self.simulator.screen_name
        assert not chip.faults
