"""A whole handheld around rp2040py's RP2040: panel, buttons, light, speaker, flash and USB."""

import functools
import math
from collections.abc import Callable
from typing import Any

from rp2040py.clock.simulation_clock import SimulationClock
from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.rp2040 import RP2040

from host_tools.boards import Board
from host_tools.emulator.flash import Flash, FlashWrite
from host_tools.emulator.processor import Processor
from host_tools.emulator.pwm import Pwm
from host_tools.emulator.spi import BulkSpi
from host_tools.emulator.usb import UsbHost
from host_tools.emulator.wire import MS, Burst, Wire
from host_tools.panel import Panel
from host_tools.uf2 import filesystem, image
from host_tools.uf2.blocks import FLASH_START

RAM_START = 0x2000_0000
REFRESH_MS = 1000 / 60  # of the panel, whose vsync pulses at every multiple of this

_FIRST_ANALOGUE_PIN = 26
_VSYNC_NS = 1_160_000
_LEVELS = {GPIOPinState.LOW: False, GPIOPinState.HIGH: True}
_CTRL_A, _CTRL_B, _CTRL_C, _CTRL_D = b"\x01", b"\x02", b"\x03", b"\x04"

_FLICKER_MS = 50
_FLICKER_PIXELS = 5000


class ChipError(Exception):
    """The program on the chip crashed, or did not do in time what was waited for."""


class Silence:
    """In place of rp2040py's logger, which reports every register that it does not model."""

    def debug(self, component: str, message: str) -> None:
        pass

    info = warning = debug

    def error(self, component: str, message: str) -> None:
        raise ChipError(f"{component}: {message}")


class Chip:
    """An emulated handheld, just switched on, with `uf2` in its flash.

    Nothing happens between calls, and the same calls always give the same result. Times are
    milliseconds of chip time since the first power-on.

        chip = Chip(board, uf2.make(files))
        chip.settle()
        chip.press("confirm")
        chip.settle()
        chip.panel.image().show()
        assert not chip.faults

    `usb` attaches a host, for `write`, `output` and `execute`. Without `native`, rp2040py's own
    slow core runs every instruction.
    `flash_cache` makes code wait for the flash as on a real chip, which honest timings need.
    It takes effect only with `native`.
    """

    def __init__(
        self,
        board: Board,
        uf2: bytes,
        *,
        usb: bool = False,
        native: bool = True,
        flash_cache: bool = False,
    ) -> None:
        self.board = board
        self.faults: list[str] = []  # whatever would upset a real panel, each kind once
        self.tones: list[tuple[float, int]] = []  # when the speaker changed, and to how many Hz
        self.flash_writes: list[FlashWrite] = []
        self.on_flash_write: Callable[[FlashWrite], None] | None = None  # as one begins
        self.output = bytearray()  # from the USB serial port
        self.resets = 0  # by `machine.reset()` or the watchdog
        self._has_usb, self._native, self._flash_cache = usb, native, flash_cache
        self._image = image.parse(uf2)
        self._bursts: list[Burst] = []
        self._held: set[int] = set()
        self._watches: list[tuple[int, Callable[[], None]]] = []
        self._slept_ns = self._dozed_ns = 0.0
        self.battery_volts = 4.1
        self._wire = Wire(board, 0.0, self._bursts, self._fault)
        self._boot(0.0)
        for address, sector in self._image.sectors.items():
            offset = address - FLASH_START
            self.mcu.flash[offset : offset + len(sector)] = sector

    # Time

    @property
    def now_ms(self) -> float:
        return float(self.mcu.clock.nanos / MS)

    @property
    def asleep_ms(self) -> float:
        """How long the processor has slept in all."""
        return (self._slept_ns + self._processor.asleep_ns) / MS

    @property
    def dozing_ms(self) -> float:
        """How much of that was with the clocks stopped, as in `machine.lightsleep`."""
        return (self._dozed_ns + self._processor.dozing_ns) / MS

    def run(self, ms: float) -> None:
        """Let that much time pass, or less if a callback calls `stop`."""
        end = self.mcu.clock.nanos + round(ms * MS)
        self._stopped = False
        while not self._stopped and self.mcu.clock.nanos < end:
            self._processor.run(end - self.mcu.clock.nanos)
            if self._resetting:
                self.resets += 1
                watchdog = self.mcu.watchdog
                self._reboot()
                self.mcu.watchdog.scratch_data = watchdog.scratch_data
                self.mcu.watchdog._reason = watchdog._reason

    def stop(self) -> None:
        """From a callback: end the current `run` now."""
        self._stopped = True
        self._processor.stop()

    def run_until(
        self, predicate: Callable[[], object], limit_ms: float = 10_000, step_ms: float = 1
    ) -> None:
        """Run in steps until `predicate` holds. ChipError if it has not within the limit."""
        end = self.now_ms + limit_ms
        while not predicate():
            if self.now_ms >= end:
                raise ChipError(f"still waiting after {limit_ms:g} ms of chip time")
            self.run(step_ms)

    def settle(self, quiet_ms: float = 200, limit_ms: float = 30_000) -> None:
        """Run until, for `quiet_ms`, the panel was left alone and the processor mostly slept.

        A waiting screen is never quite still, so a small, brief change does not count.
        """
        since = calm_at = self.now_ms
        pixels = self.panel.pixels_written

        def settled() -> bool:
            nonlocal since, calm_at, pixels
            start, slept = self.now_ms, self.asleep_ms
            self.run(min(quiet_ms, 20))
            is_awake = self.asleep_ms - slept < (self.now_ms - start) / 2
            occupied = self._wire.occupied_until(self.mcu.clock.nanos) / MS
            if not is_awake and occupied <= start:
                calm_at, pixels = self.now_ms, self.panel.pixels_written
                return self.now_ms - since >= quiet_ms
            is_long = self.now_ms - calm_at > _FLICKER_MS
            if is_long or self.panel.pixels_written - pixels > _FLICKER_PIXELS:
                since = self.now_ms if is_awake else occupied
            return False

        self.run_until(settled, limit_ms, step_ms=0)

    def set_timer(self, microseconds: int) -> None:
        """Move the chip's timer. `ticks_ms` wraps at 1000 * 2**30. A sleep under way ends."""
        timer = self.mcu.timer
        epoch = self.mcu.clock.nanos - microseconds * 1000
        timer._epoch_nanos = self._processor.timer_epoch_ns = epoch
        for alarm in timer.alarms:
            if alarm.armed:
                alarm.clock_alarm.schedule(0)

    # Buttons

    def hold(self, action: str) -> None:
        pin = self.board.pin_of(action)
        if pin not in self._held:
            self._held.add(pin)
            self.mcu.gpio[pin].set_input_value(False)

    def release(self, action: str) -> None:
        pin = self.board.pin_of(action)
        if pin in self._held:
            self._held.remove(pin)
            self.mcu.gpio[pin].release_input()  # it rises only if the program set the pull-up

    def press(self, action: str, ms: float = 40) -> None:
        """Hold a button for `ms`, then leave it alone for as long."""
        self.hold(action)
        self.run(ms)
        self.release(action)
        self.run(ms)

    # What the player sees and hears

    @property
    def panel(self) -> Panel:
        return self._wire.panel

    @property
    def bursts(self) -> list[Burst]:
        """Every run of pixels that was sent, oldest first."""
        self._wire.flush()
        return self._bursts

    @property
    def backlight(self) -> float:
        """From 0 to 1."""
        pin = self.board.backlight
        return 1.0 if pin is None else self._pwm.output(pin)[0]

    @property
    def backlight_hz(self) -> float | None:
        pin = self.board.backlight
        return None if pin is None else self._pwm.output(pin)[1]

    @property
    def spi_mode(self) -> int:
        return int(self.mcu.spi[self.board.spi].mode)

    @property
    def spi_hz(self) -> float:
        return float(self.mcu.spi[self.board.spi].hertz)

    # Memory and power

    def read(self, address: int, size: int) -> bytes:
        """Bytes of RAM or flash."""
        in_ram = address >= RAM_START
        offset = address - (RAM_START if in_ram else FLASH_START)
        return bytes((self.mcu.sram if in_ram else self.mcu.flash)[offset : offset + size])

    def files(self) -> dict[str, bytes]:
        """Every file on the flash, by its path without the leading slash."""
        start, size = self._image.filesystem_start, self._image.filesystem_size
        return filesystem.unpack(self.read(start, size))

    def watch(self, function: int, callback: Callable[[], None]) -> None:
        """Call back whenever the machine code at that address is called. Costs no chip time."""
        self._watches.append((function, callback))
        self._processor.watch(function, callback)

    def power_cycle(self) -> None:
        """Cut the power and switch on again. Only the flash is kept, half written if need be."""
        self._wire.flush()
        self._wire = Wire(self.board, self.mcu.clock.nanos, self._bursts, self._fault)
        self._reboot()

    # USB

    def write(self, data: bytes) -> None:
        """Type on the serial port. The chip takes it as it runs."""
        if self._usb is None:
            raise ChipError("no USB host is attached: make the chip with usb=True")
        self._usb.write(data)

    def interrupt(self) -> None:
        """Type Ctrl-C until the prompt shows."""
        self.write(b"")
        self.run_until(lambda: self._usb and self._usb.connected)
        start = len(self.output)

        def at_prompt() -> bool:
            if self.output[start:].endswith(b">>> "):
                return True
            self.write(b"\r" + _CTRL_C + _CTRL_B)
            return False

        self.run_until(at_prompt, step_ms=50)

    def execute(self, code: str, limit_ms: float = 10_000) -> str:
        """Interrupt the program, run `code` and return what it prints. ChipError if it raises."""
        self.interrupt()
        self.write(_CTRL_A)
        self.run_until(lambda: self.output.endswith(b"to exit\r\n>"))
        start = len(self.output) + len(b"OK")
        self.write(code.encode() + _CTRL_D)
        self.run_until(lambda: self.output.endswith(_CTRL_D + b">"), limit_ms)
        text = self.output[start:].decode(errors="replace").replace("\r\n", "\n")
        printed, error, _ = text.rsplit(_CTRL_D.decode(), 2)
        if error:
            raise ChipError(printed + error)
        return printed

    def soft_reset(self) -> None:
        """Interrupt the program and type Ctrl-D, which starts main.py again."""
        self.interrupt()
        start = len(self.output)
        self.write(_CTRL_D)
        self.run_until(lambda: b"soft reboot" in self.output[start:])

    # Inside

    def _reboot(self) -> None:
        self._flash.cut_power()
        self._slept_ns += self._processor.asleep_ns
        self._dozed_ns += self._processor.dozing_ns
        old = self.mcu
        self._boot(old.clock.nanos)
        self.mcu.flash[:] = old.flash

    def _boot(self, now: float) -> None:
        clock = SimulationClock()
        clock.tick(now)
        self.mcu: Any = RP2040(clock)  # rp2040py's chip; a new one after every reset
        mcu, board, wire = self.mcu, self.board, self._wire
        mcu.logger = Silence()
        mcu.load_bootrom(BOOTROM_B1)
        mcu.core.pc = FLASH_START
        mcu.on_break = self._crashed
        mcu.watchdog.on_watchdog_trigger = self._reset_soon
        self._resetting = self._stopped = False
        self._processor = Processor(mcu, self._native, self._flash_cache)
        self._flash = Flash(mcu, self._processor, self._flash_write_begun)
        self._pwm = Pwm(mcu, self._outputs_changed)
        self._usb = UsbHost(mcu, self.output) if self._has_usb else None
        BulkSpi(mcu, board, wire, self._fault, self._processor)
        wire.busy_until = min(wire.busy_until, now)
        for name in ("cs", "dc", "reset"):
            if (pin := getattr(board, name)) is not None:
                wire.set_pin(name, None, now)
                mcu.gpio[pin].add_listener(functools.partial(self._pin_moved, name))
        for pin in (board.backlight, board.speaker):
            if pin is not None:
                mcu.gpio[pin].add_listener(lambda *_: self._outputs_changed())
        if board.vsync is not None:
            self._vsync = clock.create_alarm(self._move_vsync)
            self._move_vsync()
        if board.battery:
            mcu.adc.on_adc_read = self._measure_battery
        for pin in self._held:
            mcu.gpio[pin].set_input_value(False)
        for function, callback in self._watches:
            self._processor.watch(function, callback)
        self._outputs_changed()

    def _move_vsync(self) -> None:
        period = REFRESH_MS * MS
        phase = (self.mcu.clock.nanos + 1) % period
        is_pulse = phase < _VSYNC_NS
        is_driven = self._wire.panel.signals_vsync and not self._wire.panel.sleeping
        self.mcu.gpio[self.board.vsync].set_input_value(is_pulse and is_driven)
        self._vsync.schedule(math.ceil((_VSYNC_NS if is_pulse else period) - phase) + 1)

    def _measure_battery(self, channel: int) -> None:
        battery = self.board.battery
        is_wired = battery and channel == battery.pin - _FIRST_ANALOGUE_PIN
        volts = self.battery_volts / battery.divider if battery and is_wired else 0
        self.mcu.adc.complete_adc_read(min(round(volts / 3.3 * 4096), 4095), False)

    def _reset_soon(self) -> None:
        self._resetting = True
        self._processor.stop()

    def _crashed(self, code: int) -> None:
        raise ChipError(f"the processor hit a breakpoint at 0x{self.mcu.core.pc:08x}")

    def _fault(self, message: str) -> None:
        if not any(fault.startswith(message) for fault in self.faults):
            self.faults.append(f"{message}, first at {self.now_ms:.3f} ms")

    def _pin_moved(self, name: str, state: GPIOPinState, _: GPIOPinState) -> None:
        self._wire.set_pin(name, _LEVELS.get(state), self.mcu.clock.nanos)

    def _flash_write_begun(self, write: FlashWrite) -> None:
        self.flash_writes.append(write)
        if self.on_flash_write:
            self.on_flash_write(write)

    def _outputs_changed(self) -> None:
        if self.board.backlight is not None and self.backlight:
            self._wire.check_light()
        if self.board.speaker is not None:
            hertz = round(self._pwm.output(self.board.speaker)[1])
            # A new tone takes several register writes. Only where they end can be heard.
            if self.tones and self.now_ms - self.tones[-1][0] < 0.2:
                self.tones.pop()
            if hertz != (self.tones[-1][1] if self.tones else 0):
                self.tones.append((self.now_ms, hertz))
