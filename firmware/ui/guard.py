"""Tells a press that is meant from one that belongs to what came before. There is no undo."""

from firmware.drivers.buttons import CONFIRM

QUIET_MS = 600  # a child who keeps tapping leaves shorter gaps than this
REACTION_MS = 250  # nobody answers what they have only just been shown


class Guard:
    def __init__(self) -> None:
        self._left_ms = 0
        self._is_strict = False

    def is_up(self) -> bool:
        return self._left_ms > 0

    def note_press(self) -> None:
        """A press has been spent on something else. More of the same may follow."""
        self._left_ms = QUIET_MS

    def note_motion(self) -> None:
        """The screen is still moving, so a press that comes right now was meant to hurry it."""
        self._left_ms = max(self._left_ms, REACTION_MS)

    def hand_over(self) -> None:
        """The turn is another person's: until the buttons are quiet, no press is theirs."""
        self._is_strict = True

    def admits(self, action: int) -> bool:
        """Within one person's turn, steering shows that they have stopped tapping."""
        if self.is_up() and (self._is_strict or action == CONFIRM):
            self.note_press()
            return False
        self._left_ms = 0
        self._is_strict = False
        return True

    def tick(self, ms: int) -> None:
        self._left_ms = max(0, self._left_ms - ms)
