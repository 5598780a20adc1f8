"""Spares the battery: a handheld that is left alone dims, and then sleeps."""

from time import sleep_ms

from firmware.drivers import chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.buttons import Buttons
    from firmware.drivers.display import Display
    from firmware.drivers.speaker import Speaker

DIM_AFTER_MS = 60_000
SLEEP_AFTER_MS = 180_000
NAP_MS = 40
DOZE_MS = 250  # short enough to notice a computer before it gives up on a silent device
DIM_DUTY = 1200

AWAKE = 0
DIM = 1
ASLEEP = 2


class Power:
    def __init__(self, display: "Display", buttons: "Buttons", speaker: "Speaker") -> None:
        self._display = display
        self._buttons = buttons
        self._speaker = speaker
        self._state = AWAKE
        self.unattended_ms = 0
        self.still_after_ms = DIM_AFTER_MS

    def is_dim(self) -> bool:
        return self._state != AWAKE

    def is_still(self) -> bool:
        """Whether the screen has stopped moving for lack of company."""
        return self.unattended_ms >= self.still_after_ms

    def rest(self, is_idle: bool, ms: int) -> None:
        """Called after each frame, with the heap unlocked. The frame lasts `ms`."""
        if self._state == ASLEEP:
            sleep_on(self._buttons)
            return
        self.unattended_ms = self.unattended_ms + ms if is_idle else 0
        if self.unattended_ms >= SLEEP_AFTER_MS:
            self._state = ASLEEP
            self._speaker.stop()
            self._display.sleep()
        elif self.unattended_ms >= DIM_AFTER_MS and self._state == AWAKE:
            self._state = DIM
            self._display.set_backlight(DIM_DUTY)

    def wake(self) -> bool:
        """A press. True if the screen was dark or dim, and is now to be lit again."""
        state, self._state, self.unattended_ms = self._state, AWAKE, 0
        if state == ASLEEP:
            self._display.start()
        elif state == AWAKE or not self._display.can_dim:
            return False
        self._buttons.stop_repeating()
        return True


def sleep_on(buttons: "Buttons") -> None:
    """Pass a little time with the screen off, as thriftily as can be."""
    if chip.has_usb_host():  # which powers the board, and may want to deploy
        sleep_ms(NAP_MS)
    elif not buttons.waiting():
        chip.doze(DOZE_MS)
