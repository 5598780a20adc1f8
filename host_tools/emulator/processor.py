"""Advances an rp2040py chip through time: instructions, sleep and stalls."""

import ctypes
import math
from collections.abc import Callable
from typing import Any

from host_tools.emulator import native
from host_tools.emulator.native import EVENT, HANDED_BACK, MASKED, PENDING, WATCH_SLOTS

NS_PER_CYCLE = 8  # 125 MHz
_FROM_THE_PLL = 1  # in CLK_SYS_CTRL
_LONGEST_RUN_NS = 10_000_000  # so that Ctrl-C is seen


class Processor:
    """With `fast`, and a C compiler, thumb.c runs the plain instructions. Chip time is the same.

    Only thumb.c models the flash cache.
    """

    def __init__(self, mcu: Any, fast: bool, flash_cache: bool = False) -> None:
        self.asleep_ns = 0.0
        self.dozing_ns = 0.0  # of that, while the system ran from the crystal alone
        self.stalled = False  # while the flash is busy, nothing runs and no interrupt is taken
        self.timer_epoch_ns = mcu.clock.nanos
        self._mcu = mcu
        self._stopped = False
        self._deadline = mcu.clock.create_alarm(self.stop)
        self._watches: dict[int, list[Callable[[], None]]] = {}
        self._steady_until = 0.0
        self._run_native = native.load() if fast else None
        self._state = native.bind(mcu) if self._run_native else native.State()
        self._state.cached_size = len(mcu.flash) if flash_cache else 0
        mcu.core.bl_taken = self._called

    def watch(self, function: int, callback: Callable[[], None]) -> None:
        """Call back whenever the function at that address is called, before it starts."""
        self._watches.setdefault(function & ~1, []).append(callback)
        self._state.watched[(function >> 1) % WATCH_SLOTS] = 1

    def steady(self, address: int, value: int, until_ns: float) -> None:
        """A register just read keeps its value until then, so polling it needs no Python."""
        self._state.steady_address = address
        self._state.steady_value = value
        self._steady_until = until_ns

    def empty_cache(self) -> None:
        ctypes.memset(self._state.lines, 0, ctypes.sizeof(self._state.lines))

    def stop(self) -> None:
        """From a callback: end `run` after this instruction."""
        self._stopped = True

    def run(self, nanos: float) -> None:
        core, clock = self._mcu.core, self._mcu.clock
        self._stopped = False
        self._deadline.schedule(nanos)
        while not self._stopped:
            if self.stalled:
                clock.tick(clock.nanos_to_next_alarm)
            elif core.waiting:
                nap = clock.nanos_to_next_alarm
                self.asleep_ns += nap
                if not self._mcu.clocks.sys_ctrl & _FROM_THE_PLL:
                    self.dozing_ns += nap
                clock.tick(nap)
            elif self._run_native:
                self._execute_natively(self._run_native)
            else:
                clock.tick(core.execute_instruction() * NS_PER_CYCLE)
        self._deadline.cancel()

    def _execute_natively(self, run: Callable[[int, int], int]) -> None:
        core, clock, state = self._mcu.core, self._mcu.clock, self._state
        pointer = ctypes.addressof(state)
        while not (core.waiting or self.stalled or self._stopped):
            while core.interrupts_updated and core.check_for_interrupts():
                pass
            now = clock.nanos
            span = min(clock.nanos_to_next_alarm, _LONGEST_RUN_NS)
            if now < self._steady_until:
                span = min(span, self._steady_until - now)
            else:
                state.steady_address = 0
            pending = (
                core.pending_interrupts & core.enabled_interrupts
                or core.pending_pend_sv
                or core.pending_systick
                or core.pending_svcall
            )
            state.status = core.apsr | core.pm | (PENDING if pending else 0)
            state.timer_ns = int(now - self.timer_epoch_ns)
            cycles = run(pointer, math.ceil(span / NS_PER_CYCLE) or 1)
            core.apsr = status = state.status
            core.pm = status & MASKED
            if status & EVENT:
                core.event_registered = True
            clock.tick(cycles * NS_PER_CYCLE)
            if status & HANDED_BACK:
                self._steady_until = 0.0
                clock.tick(core.execute_instruction() * NS_PER_CYCLE)

    def _called(self, core: Any, _: bool) -> None:
        for callback in self._watches.get(core.pc, ()):
            callback()
