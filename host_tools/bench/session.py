"""The shipped firmware on an emulated chip, with a log of every turn of its main loop.

The firmware has no hooks for this. The loop locks the heap around each frame, so the calls of
`heap_lock` and `heap_unlock` mark the frames, and the screen's state is read out of the RAM.
"""

import dataclasses
import itertools
import random
from pathlib import Path

from host_tools import uf2
from host_tools.bench.inspector import NONE, Inspector
from host_tools.bench.profile import Profile
from host_tools.bench.scenarios import LOADING_SCREEN
from host_tools.boards import Board
from host_tools.emulator import Chip, ChipError

IDLE, MOVING, ACT = range(3)  # what a screen's `tick` answers
CHOOSING, PONDERING = range(2)  # a play screen's first phases
CALM, HURRIED, SKIPPING = 1, 4, 16  # its haste: as it is, after one press and after two
NOTHING = -1  # a cursor
THINKING = "thinking"

_QUEUEING = ("_append", "add", "hold", "wait")  # the functions that only pass a step on
_LARGE = 512  # bytes
_NAP_MS = 5  # the main loop notices a press within this, and answers before it sleeps again
_SAMPLE_MS = 0.25
_CUT_PIXELS = 240 * 240 * 2 // 3


@dataclasses.dataclass
class Turn:
    """A frame, and what the loop does from then until the next frame."""

    start_ms: float
    slept_before_ms: float
    screen: str
    steps: list[str]  # of the animation, from the one under way to the last
    doing: str  # the first of those, THINKING, or nothing
    story: str  # the function that queued those steps
    new_scene: bool
    first_burst: int
    disturbed: bool  # by a press, which the loop answers outside the frame
    is_of_a_game: bool
    moves: int  # made so far, on a play screen
    drawn_ms: float = 0.0  # when the frame's last pixel had left
    awake_ms: float = 0.0  # in the whole turn
    activity: int = IDLE
    pixels: int = 0
    asked_ms: float = 0.0  # when, after the frame, a computer was asked for its move
    allocated: int = 0
    allocator: str = ""  # the function that was running at the first allocation

    @property
    def name(self) -> str:
        return " ".join(filter(None, (self.screen, self.story, self.doing)))

    @property
    def is_plain(self) -> bool:
        """Whether the turn did nothing but show a frame of an idle or moving screen."""
        return not (self.disturbed or self.new_scene or self.activity == ACT)

    @property
    def frame_ms(self) -> float:
        return self.awake_ms if self.is_plain else self.drawn_ms - self.start_ms

    @property
    def stop_ms(self) -> float:
        """The time awake after the frame."""
        return self.awake_ms - (self.drawn_ms - self.start_ms)


class Session:
    """A handheld that is switched on. `turns[-1]` is the turn under way."""

    def __init__(
        self,
        board: Board,
        files: dict[str, bytes],
        profile: Profile | None = None,
        flash_cache: bool = True,
        base: Path | None = None,
    ) -> None:
        self.chip = Chip(board, uf2.make(files, base), flash_cache=flash_cache)
        self.requests: dict[int, str] = {}  # each large size asked of the heap in a game: by whom
        self.is_fast_forward = False  # whether each step of a game's animations ends at once
        self._base = base
        self.latencies: list[tuple[float, str]] = []  # from a press to its first changed pixel
        self._profile = profile
        self._dice = random.Random(0)
        self._switched_on()
        self.chip.watch(self.inspector.runtime.heap_lock, self._frame_begins)
        self.chip.watch(self.inspector.runtime.heap_unlock, self._frame_ends)
        self.chip.watch(self.inspector.runtime.allocate, self._allocates)

    def _switched_on(self) -> None:
        self.inspector = Inspector(self.chip, self._base)
        self.turns: list[Turn] = []
        self._app = 0
        self._story = ""
        self._name = ""
        self._has_game = False
        self._since_press = 99  # turns

    def power_cycle(self) -> None:
        self.chip.power_cycle()
        self._switched_on()

    def app(self) -> dict[str, int]:
        return self.inspector.members(self._app)

    def screen(self) -> dict[str, int]:
        """The attributes of the screen that is showing."""
        return self.inspector.members(self.app()["screen"])

    def depth(self) -> int:
        """How many screens are open."""
        return self.inspector.length(self.app()["screens"])

    def keys(self) -> list[str | int]:
        """Each spot's key if that is text, or else its number."""
        inspector = self.inspector
        keys = [inspector.members(spot)["key"] for spot in inspector.items(self.screen()["spots"])]
        return [inspector.text(key) if inspector.is_text(key) else n for n, key in enumerate(keys)]

    def number(self, attribute: str) -> int:
        return self.inspector.integer(self.screen()[attribute])

    @property
    def is_playing(self) -> bool:
        return "timeline" in self.screen()

    def part(self, owner: str, attribute: str) -> int:
        """A number that belongs to one of the screen's attributes, such as its timeline."""
        return self.inspector.integer(self.inspector.members(self.screen()[owner])[attribute])

    def run(self, ms: float) -> None:
        chip = self.chip
        end = chip.now_ms + ms
        while self._profile and chip.now_ms + _SAMPLE_MS < end:
            chip.run(_SAMPLE_MS)
            self._profile.sample(self.inspector, self._occupation(), _SAMPLE_MS)
        chip.run(end - chip.now_ms)
        if chip.faults:
            raise ChipError(f"the display driver is at fault: {chip.faults[0]}")

    def next_frame(self) -> Turn:
        """Run until one more frame has been sent."""
        count = len(self.turns) - (bool(self.turns) and not self.turns[-1].drawn_ms)
        end = self.chip.now_ms + 5000
        while len(self.turns) <= count or not self.turns[count].drawn_ms:
            if self.chip.now_ms > end:
                log = self.chip.files().get("saves/crash.log", b"").decode()
                raise ChipError(f"the main loop has stopped\n{log}".strip())
            self.run(2)
        return self.turns[count]

    def settle(self) -> None:
        """Run until the handheld waits for a press."""
        while self.next_frame().activity != IDLE:
            pass

    def press(self, action: str) -> None:
        """Press at some moment of a frame, and run until a frame has answered."""
        self.run(15 + self._dice.uniform(0, 16))
        chip, before = self.chip, self.turns[-1]
        was_idle = bool(before.drawn_ms) and before.activity == IDLE
        pressed_ms, sent, count = chip.now_ms, len(chip.bursts), len(self.turns)
        slept_ms = chip.asleep_ms
        before.disturbed, self._since_press = True, 0
        chip.hold(action)
        self.run(15)
        chip.release(action)
        self.next_frame()
        self.next_frame()
        changes = [burst.change_ms for burst in chip.bursts[sent:] if burst.change_ms]
        if was_idle and changes and not any(turn.new_scene for turn in self.turns[count:]):
            answer = [turn for turn in self.turns if turn.start_ms <= changes[0]][-1]
            if answer.slept_before_ms - slept_ms < _NAP_MS:  # or the change is only idle life
                self.latencies.append((changes[0] - pressed_ms, f"{action} on {before.screen}"))

    def choose(self, key: str | int) -> None:
        """Steer to the spot with that key or number, and confirm. -1 is the last one."""
        keys = self.keys()
        wanted = keys.index(key) if isinstance(key, str) else key % len(keys)
        while (cursor := self.number("cursor")) != wanted:
            is_ahead = (wanted - (len(keys) - 0.5 if cursor == NOTHING else cursor)) % len(keys)
            self.press("next" if is_ahead <= len(keys) / 2 else "previous")
        self.press("confirm")

    def scene_changes(self) -> list[tuple[float, str, bool]]:
        """How long each one stands still, its name, and whether "loading" showed."""
        return [
            (
                old.stop_ms + new.drawn_ms - new.start_ms,
                f"{old.screen} to {new.name}",
                old.screen == LOADING_SCREEN,
            )
            for old, new in itertools.pairwise(self.turns)
            if new.new_scene and new.drawn_ms
        ]

    def _occupation(self) -> str:
        if not self.turns:
            return "power-on"
        turn = self.turns[-1]
        return f"{turn.screen}, between frames" if turn.drawn_ms else turn.name

    def _frame_begins(self) -> None:
        chip, inspector = self.chip, self.inspector
        self._app = self._app or inspector.caller_self()
        app = self.app()
        screen = app["screen"]
        is_new = inspector.integer(inspector.members(app["curtain"])["edge"]) == 0
        if is_new or not self.turns:
            self._name = inspector.module_of(screen).removeprefix("firmware.")
            self._has_game = app["session"] != NONE and self._name != LOADING_SCREEN
        if self.turns:
            last = self.turns[-1]
            last.awake_ms = chip.now_ms - last.start_ms - (chip.asleep_ms - last.slept_before_ms)
        members = inspector.members(screen)
        steps = self._steps_left(members)
        if steps and self.is_fast_forward:
            inspector.set_number(members["timeline"], "haste", SKIPPING)
            if self.part("timeline", "elapsed") >= 0:
                inspector.set_number(members["timeline"], "elapsed", 1 << 20)
        phase = inspector.integer(members["phase"]) if "timeline" in members else None
        thinks = phase == PONDERING
        turn = Turn(
            start_ms=chip.now_ms,
            slept_before_ms=chip.asleep_ms,
            screen=self._name,
            steps=steps,
            story=self._story if steps else "",
            doing=steps[0] if steps else THINKING if thinks else "",
            new_scene=bool(self.turns) and is_new,
            first_burst=len(chip.bursts),
            # A menu stores a setting in the turn after the button's release.
            disturbed=self._since_press < (1 if phase is not None else 3),
            is_of_a_game=phase is not None,
            moves=self._moves_made(members),
        )
        self._since_press += 1
        self.turns.append(turn)

    def _moves_made(self, screen: dict[str, int]) -> int:
        if "timeline" not in screen:
            return 0
        return self.inspector.length(self.inspector.members(screen["match"])["moves"])

    def _steps_left(self, screen: dict[str, int]) -> list[str]:
        if "timeline" not in screen:
            return []
        inspector = self.inspector
        timeline = inspector.members(screen["timeline"])
        steps = inspector.items(timeline["steps"])[inspector.integer(timeline["current"]) :]
        return [inspector.function_name(inspector.items(step)[0]).split()[-1] for step in steps]

    def _frame_ends(self) -> None:
        turn = self.turns[-1]
        turn.drawn_ms = self.chip.now_ms
        turn.pixels = sum(burst.pixels for burst in self.chip.bursts[turn.first_burst :])
        # A cut to another view, which a screen prepares between frames, changes the scene too.
        was_acting = len(self.turns) > 1 and self.turns[-2].activity == ACT
        turn.new_scene |= was_acting and turn.pixels >= _CUT_PIXELS
        turn.activity = self.inspector.integer(self.app()["activity"])

    def _allocates(self) -> None:
        if self.turns and not self.inspector.is_heap_locked():  # locked, it is given nothing
            turn = self.turns[-1]
            size = self.inspector.argument(0)
            turn.allocated += size
            if size > _LARGE and self._has_game and size not in self.requests:
                self.requests[size] = " < ".join(self.inspector.stack(2))
            if (turn.activity == ACT and turn.is_of_a_game) or not turn.allocator:
                asking = "".join(self.inspector.stack(1))
                turn.allocator = turn.allocator or asking
                if asking.endswith(" think") and not turn.asked_ms:  # it allocates its generator
                    turn.asked_ms = self.chip.now_ms
                elif asking.endswith(" _append"):
                    names = [function.split()[-1] for function in self.inspector.stack()]
                    self._story = next(name for name in names if name not in _QUEUEING)
