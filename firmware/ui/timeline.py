"""A queue of timed steps: all that moves on a play screen."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Step = Callable[[int, Any, Any], None]

END = 256  # a step's progress runs from 0 to this

# A speed is in quarters of the normal one, so that time stays whole.
QUARTERS = 4
FASTEST_SECRET = 5  # however hurried, a secret stays for four fifths of its time

CALM = 1
HURRIED = 4  # times as fast, after one press
SKIPPING = HURRIED * HURRIED  # after two, only secrets take any time

NOT_BEGUN = -1


def ease(progress: int) -> int:
    """Progress that starts and ends gently."""
    return progress * progress * (3 * END - 2 * progress) // (END * END)


def between(start: int, end: int, progress: int) -> int:
    return start + (end - start) * progress // END


def swell(progress: int, most: int) -> int:
    """From 0 up to `most`, and back to 0."""
    return most * 4 * progress * (END - progress) // (END * END)


def stand_still(progress: int, _: int, __: int) -> None:
    pass


class Timeline:
    """Adding steps allocates. Running them does not."""

    def __init__(self) -> None:
        self.haste = CALM
        self.is_stopped = False  # a step may set this, to keep the later ones waiting
        self.steps: list[tuple[Step, int, Any, Any, bool]] = []
        self.current = 0  # the index of the step that is running
        self.elapsed = NOT_BEGUN

    def is_running(self) -> bool:
        return self.current < len(self.steps)

    def add(self, step: "Step", ms: int, first: "Any" = 0, second: "Any" = 0) -> None:
        """Queue `step(progress, first, second)`, to be called with the heap locked.

        However fast the animation runs, it sees 0 once at the start and END once at the end.
        """
        self._append(step, ms, first, second, False)

    def hold(
        self, ms: int, step: "Step" = stand_still, first: "Any" = 0, second: "Any" = 0
    ) -> None:
        """Queue time to look at a secret. No hurry cuts it out."""
        self._append(step, ms, first, second, True)

    def hurry(self) -> None:
        self.haste = min(self.haste * HURRIED, SKIPPING)

    def calm(self) -> None:
        self.haste = CALM

    def run(self, ms: int, speed: int) -> None:
        """Let `ms` pass at `speed` quarters, through as many steps as that takes."""
        time = ms * speed * self.haste
        while self.current < len(self.steps) and not self.is_stopped:
            step, length, first, second, is_secret = self.steps[self.current]
            if self.elapsed == NOT_BEGUN:
                self.elapsed = 0
                step(0, first, second)
                if is_secret:
                    return  # its time counts from the frame that shows it
            if is_secret:
                time = min(time, ms * FASTEST_SECRET)
            self.elapsed += time
            time = self.elapsed - length
            if time < 0 and (is_secret or self.haste < SKIPPING):
                step(max(1, self.elapsed * END // length), first, second)
                return
            step(END, first, second)
            time = max(time, 0)  # what is left over goes to the next step
            self.current += 1
            self.elapsed = NOT_BEGUN

    def _append(self, step: "Step", ms: int, first: "Any", second: "Any", is_secret: bool) -> None:
        if self.current and not self.is_running():
            self.steps = []
            self.current = 0
        self.steps.append((step, ms * QUARTERS, first, second, is_secret))
