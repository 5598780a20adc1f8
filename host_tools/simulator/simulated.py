"""The window's usual device: a `Handheld` that outlives a crash and a new build."""

import itertools
import traceback
from pathlib import Path
from typing import Any

from host_tools.boards import Board
from host_tools.panel import Panel
from host_tools.paths import DEVICE_PROGRAM
from host_tools.simulator import controls, saves
from host_tools.simulator.handheld import Handheld

MACHINE = f"{DEVICE_PROGRAM}/machine.bin"
LAUNCH = "setup.launch"


class Simulated:
    def __init__(self, board: Board, folder: Path, machine: Path | None) -> None:
        self._board, self._folder, self._machine = controls.with_speaker(board), folder, machine
        self.has_crashed = False  # ever; `error` is what has stopped the program now
        self.handheld = self._built()
        self._switch_on()

    @property
    def panel(self) -> Panel:
        return self.handheld.panel

    @property
    def brightness(self) -> float:
        return self.handheld.brightness

    @property
    def tone(self) -> int:
        return 0 if self.error else self.handheld.tone

    def set_button(self, action: str, is_down: bool) -> None:
        if not self.error:
            self._pointer.use(False)
            (self.handheld.hold if is_down else self.handheld.release)(action)

    def point(self, what: str, *values: int | str) -> bool:
        """Call that method of firmware/ui/pointer.py, and give its answer."""
        try:
            return not self.error and bool(getattr(self._pointer, what)(*values))
        except Exception as error:
            self._crash(error)
            return True

    def run(self, ms: int) -> float:
        """Let that much time pass, and return how much did: the emulated chip may do less."""
        self._ahead -= ms
        if self._ahead < 0 and not self.error:
            clock = self.handheld.clock
            before = clock.now
            try:
                self.handheld.run(-self._ahead)
            except Exception as error:
                self._crash(error)
            self._ahead += clock.ticks_diff(clock.now, before)
        return ms

    def rebuild(self, in_place: bool) -> str:
        """Start the program as it now is, and say so. If the build raises, the old one stays.

        `in_place` asks to go on in the same game or menu, and not from the title.
        """
        old, new = self.handheld, self._built()
        session = old.app.session if old.app else None
        if old.app and not self.error:
            old.app.settings.store()
        depths = range(1, len(old.app.screens) if old.app else 0)
        opened, self.handheld = [self._opened.get(depth, ()) for depth in depths], new
        self._switch_on()
        if self.error or not in_place:
            return ""
        note = "Reloaded."
        try:
            if session and new.runtime.load("firmware.saves.slots").exists(session.slot):
                if old.flash.files.get(MACHINE) != new.flash.files.get(MACHINE):
                    note = self._change_machine(session, old.flash.files[MACHINE])
                new.app.start(LAUNCH, session.slot)
            else:
                for screen in itertools.takewhile(_can_be_opened_again, opened):
                    new.app.open(*screen)
                new.app.change_screen()
        except Exception as error:
            self._crash(error)
        return note

    def _built(self) -> Handheld:
        return Handheld(self._board, seed=None, machine=self._machine)

    def _switch_on(self) -> None:
        handheld = self.handheld
        saves.mirror(handheld.flash, self._folder)
        self.error = ""
        self._opened: dict[int, tuple[Any, ...]] = {}  # each open screen's name and arguments
        self._ahead = 0  # how far its clock is ahead of the window's: it moves in whole frames
        self._display = None
        try:
            start = handheld.runtime.load("firmware.boot.start")
            self._display, *others = start.drivers()
            pointer = handheld.runtime.load("firmware.ui.pointer")  # before any screen, so it stays
            handheld.app = start.boot(self._display, *others)
            self._pointer = pointer.Pointer(handheld.app)
        except Exception as error:
            self._crash(error)
            return
        plain_open = handheld.app.open

        def remember_and_open(*screen: Any) -> None:
            self._opened[len(handheld.app.screens)] = screen
            plain_open(*screen)

        handheld.app.open = remember_and_open

    def _change_machine(self, old: Any, former: bytes) -> str:
        """Deal the game again on the edited machine, and repeat its moves while they are legal."""
        options = dict(old.match.game.stored_options())
        if options.get("machine") != former:
            return "Reloaded. This game is not on your machine: start a new one to see it."
        options["machine"] = self.handheld.flash.files[MACHINE]
        load = self.handheld.runtime.load
        moves = list(old.moves())
        try:
            match = load("shared_rules.match").Match(
                old.match.game_id, old.match.seats, old.match.seed, options
            )
        except ValueError as error:
            return f"Reloaded. This game cannot move to the new machine ({error}): start a new one."
        for move in moves:
            if move not in match.game.legal_moves():
                break
            match.play(move)
        session = load("firmware.saves.session").Session(match, old.seats, old.untaught)
        session.number = old.number
        session.store()
        return f"Reloaded. {match.moves_played()} of {len(moves)} moves fit the new machine."

    def _crash(self, error: Exception) -> None:
        self.has_crashed = True
        self.error = "".join(traceback.format_exception(error, limit=-1)[1:]).strip()
        try:
            self.handheld.runtime.load("firmware.boot.crash").report(error, self._display)
        except Exception:  # the crash screen's own code is broken, or the display's
            traceback.print_exception(error)


def _can_be_opened_again(screen: tuple[Any, ...]) -> bool:
    """Only a menu, and not with objects of the old program."""
    is_menu = bool(screen) and not screen[0].endswith(".play")
    return is_menu and all(isinstance(value, str | int | None) for value in screen)
