"""What the main loop asks of a screen."""

from firmware.names import palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

# What `Screen.tick` answers.
IDLE = 0
MOVING = 1
ACT = 2  # call `act` once this frame is on the display
MUSING = 3  # moving, and call `muse` in the rest of the frame


class Screen:
    """`tick` and `draw` run with the heap locked. `press` and `act` may allocate."""

    palette = palette("common")
    collects_itself = False  # whether it calls `gc.collect`, at moments when nothing moves

    def __init__(self, app: "App") -> None:
        self.app = app

    def on_show(self) -> None:
        """The screen is about to be drawn afresh: it is new, or another has covered it."""

    def press(self, action: int) -> None:
        """Answer a button."""
        raise NotImplementedError

    def tick(self, ms: int) -> int:
        """Move on by `ms`, and damage what has changed. An IDLE screen lets the light dim."""
        return IDLE

    def muse(self, until: int) -> None:
        """Work in small steps until `ticks_ms` reaches `until`. The heap is locked."""
        raise NotImplementedError

    def act(self) -> None:
        """Do the slow work that `tick` asked time for."""
        raise NotImplementedError

    def draw(self) -> None:
        """Paint every pixel within the canvas's clip, and change nothing else."""
        raise NotImplementedError
