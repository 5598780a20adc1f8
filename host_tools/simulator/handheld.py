"""A handheld without a window: buttons in, pictures out, on a clock of its own."""

import random
from pathlib import Path
from typing import Any

from PIL import Image

from host_tools import boards
from host_tools.boards import Board
from host_tools.build.program import data_files
from host_tools.panel import Panel
from host_tools.simulator.flash import Flash
from host_tools.simulator.runtime import Runtime

PRESS_MS = 30
FULL_DUTY = 65535


class Handheld:
    """`power_on` boots it. An error in the firmware is then raised to the caller."""

    def __init__(
        self,
        board: Board | None = None,
        files: dict[str, bytes] | None = None,
        seed: int | None = 0,
        machine: Path | None = None,
    ) -> None:
        """`files` is what its flash already holds. Every new game gets `seed`; None is random."""
        self.board = board or boards.load()
        self.flash = Flash({**(files or {}), **data_files(self.board, machine)})
        self.seed = seed
        self.app: Any = None
        self.power_off()

    def power_off(self) -> None:
        """Lose everything but the flash."""
        self.app = None
        self.panel = Panel(self.board)
        self.runtime = Runtime(self.flash, self._urandom)
        self.machine = self.runtime.load("machine")
        self.machine.on_spi = self._on_spi
        self.clock = self.runtime.load("time")

    def power_on(self) -> "Handheld":
        start = self.runtime.load("firmware.boot.start")
        self.app = start.boot(*start.drivers())
        return self

    def restart(self) -> None:
        self.power_off()
        self.power_on()

    def store(self, match: Any, untaught: int = 0) -> Any:
        """Save a match as the firmware would, with the first people in its seats."""
        load = self.runtime.load
        family = load("firmware.saves.people").read(print)
        players = [(level, seat) for seat, level in enumerate(match.seats)]
        seats = load("firmware.saves.people").seats_for(players, family)
        session = load("firmware.saves.session").Session(match, seats, untaught)
        session.store()
        return session

    def _urandom(self, count: int) -> bytes:
        return random.randbytes(count) if self.seed is None else self.seed.to_bytes(count, "little")

    def _on_spi(self, data: bytes) -> None:
        levels = self.machine.levels
        if self.board.cs is not None and levels[self.board.cs]:
            return
        if levels[self.board.dc]:
            self.panel.data(data)
        else:
            for byte in data:
                self.panel.command(byte)

    def hold(self, action: str) -> None:
        self.machine.drive(self.board.pin_of(action), 0)

    def release(self, action: str) -> None:
        self.machine.drive(self.board.pin_of(action), 1)

    def tap(self, action: str) -> None:
        """Press and release, and run only the frame that takes the press."""
        self.clock.sleep_ms(PRESS_MS)
        self.hold(action)
        self.clock.sleep_ms(PRESS_MS)
        self.release(action)
        self.app.step()

    def press(self, *actions: str) -> None:
        """Tap each, and let what follows play out."""
        for action in actions:
            self.tap(action)
            self.settle()

    def run(self, ms: int) -> None:
        end = self.clock.ticks_add(self.clock.now, ms)
        while self.clock.ticks_diff(end, self.clock.now) > 0:
            self.app.step()

    def settle(self, most_frames: int = 500_000) -> None:
        """Run until the handheld waits for a press."""
        for _ in range(most_frames):
            self.app.step()
            if not self.app.activity:
                return
        raise TimeoutError(f"{self.screen_name} is still moving after {most_frames} frames")

    @property
    def screen(self) -> Any:
        return self.app.screen

    @property
    def screen_name(self) -> str:
        """The module of the screen that is showing, such as "menus.title"."""
        return type(self.screen).__module__.removeprefix("firmware.")

    def image(self) -> Image.Image:
        return self.panel.image()

    @property
    def brightness(self) -> float:
        """Of the backlight, from 0 to 1."""
        if self.board.backlight is None:
            return 1.0
        pwm = self.machine.pwms.get(self.board.backlight)
        return pwm.duty / FULL_DUTY if pwm else 0.0

    @property
    def tone(self) -> int:
        """The frequency on the speaker, or 0."""
        pwm = self.machine.pwms.get(self.board.speaker)
        return pwm.frequency if pwm and pwm.duty else 0
