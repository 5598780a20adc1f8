"""The wires between the chip and the panel: passes on what is sent, and notes every fault."""

import dataclasses
from collections.abc import Callable

import numpy as np

from host_tools.boards import Board
from host_tools.boards.controllers import SLPIN, SLPOUT, SWRESET
from host_tools.panel import Panel

MS = 1_000_000  # in nanoseconds

_WAIT_NS = 5 * MS  # after a reset, SLPIN or SLPOUT
_LONG_WAIT_NS = 120 * MS  # for the panel's voltages to rise or fall


@dataclasses.dataclass(frozen=True)
class Burst:
    """The pixels of one write command: when the first began, and when the last had arrived."""

    first_ms: float
    last_ms: float
    pixels: int
    change_ms: float | None  # when the first arrived that differed from the one it replaced


class Wire:
    """It outlives a reset of the chip, as the panel does. Times are in nanoseconds."""

    def __init__(
        self, board: Board, now: float, bursts: list[Burst], fault: Callable[[str], None]
    ) -> None:
        self.busy_until = now
        self._board = board
        self._panel = Panel(board, fault)
        self._bursts = bursts
        self._fault = fault
        self._levels: dict[str, bool | None] = {"cs": None, "dc": None, "reset": None}
        if board.cs is None:
            self._levels["cs"] = False
        self._rested_at = now
        self._is_in_step = True
        self._was_awake = False  # when the reset pin last fell
        self._settling = (now, "power-on")  # since when SLPOUT must wait, and why
        self._quiet = (now, _WAIT_NS, "power-on")  # the same for any command, and for how long
        # Words wait here, 16 bits each, until they are needed: packing is quick only in bulk.
        self._words = bytearray()
        self._word_bits = 8
        self._spare_bits = np.zeros(0, np.uint8)
        self._first_ns = self._last_ns = now
        self._burst_is_open = False

    @property
    def panel(self) -> Panel:
        self.flush()
        return self._panel

    def occupied_until(self, now: float) -> float:
        """Until when the panel is being sent to, or being reset."""
        return now if self._levels["reset"] is False else max(self.busy_until, self._rested_at)

    def set_pin(self, name: str, level: bool | None, now: float) -> None:
        """CS, DC or reset has moved. None means that the chip does not drive it."""
        before = self._levels[name]
        if level == before:
            return
        if name != "reset" and now < self.busy_until:
            self._fault(f"{name.upper()} moved while the SPI bus was busy")
        self.flush()
        self._levels[name] = level
        if name == "cs":
            self._spare_bits = self._spare_bits[:0]  # the controller drops an unfinished byte
        elif name == "reset" and False in (level, before):
            if level is False:
                self._was_awake = not self._panel.sleeping
            self._panel.reset()
            self._was_reset(now, self._was_awake)
            self._spare_bits = self._spare_bits[:0]
            self._is_in_step = True

    def set_clock(self, idles_high: bool) -> None:
        """The clock has gone to its idle level. With no CS, the panel takes a rise for a bit."""
        if self._board.cs is not None:
            return
        if idles_high:
            self._is_in_step = self._levels["reset"] is False
        elif self._board.controller == "st7789":
            self._fault("an ST7789 with no CS needs SPI mode 3")

    def send(self, words: bytes, bits: int, start: float, end: float) -> None:
        """Words of `bits` bits, each held in two bytes, low byte first, cross the wire."""
        levels = self._levels
        if levels["cs"] is not False or levels["reset"] is False:
            return
        if not self._is_in_step:
            self._fault("a panel with no CS was not reset after the clock took its idle level")
            return
        if levels["dc"] is None:
            self._fault("DC was not driven while the panel was selected")
        if bits != self._word_bits:
            self.flush()
            self._word_bits = bits
        if not self._words:
            self._first_ns = start
        self._words += words
        self._last_ns = end
        if not levels["dc"]:
            self.flush()

    def flush(self) -> None:
        """Bring the panel and the list of bursts up to date."""
        if not self._words:
            return
        data = self._packed()
        self._words.clear()
        if not self._levels["dc"]:
            for byte in data:
                self._command(byte)
            return
        before = self._panel.pixels_written
        self._panel.data(data)
        after = self._panel.pixels_written
        if after == before:
            return
        first_ms, last_ms = self._first_ns / MS, self._last_ns / MS
        change, change_ms = self._panel.first_change, None
        if change is not None:
            change_ms = first_ms + (last_ms - first_ms) * (change + 1 - before) / (after - before)
        burst = Burst(first_ms, last_ms, after - before, change_ms)
        if self._burst_is_open and self._bursts:
            begun = self._bursts.pop()
            pixels = begun.pixels + burst.pixels
            burst = Burst(begun.first_ms, last_ms, pixels, begun.change_ms or change_ms)
        self._bursts.append(burst)
        self._burst_is_open = True

    def check_light(self) -> None:
        """The backlight has come on."""
        if self.panel.pixels_written < self._board.width * self._board.height:
            self._fault("the panel was lit before its first whole picture")

    def _packed(self) -> bytes:
        bits = self._word_bits
        if bits == 8 and not len(self._spare_bits):
            return bytes(self._words[::2])
        if bits == 12 and not len(self._spare_bits) and len(self._words) % 4 == 0:
            pairs = np.frombuffer(bytes(self._words), "<u4")
            joined = ((pairs & 0xFFF) << 12 | pairs >> 16 & 0xFFF).astype(">u4")
            return np.ndarray(len(pairs), "V3", joined, 1, 4).tobytes()
        high_first = np.frombuffer(bytes(self._words), "<u2").astype(">u2").view(np.uint8)
        stream = np.unpackbits(high_first).reshape(-1, 16)[:, 16 - bits :].ravel()
        stream = np.concatenate((self._spare_bits, stream))
        whole = len(stream) & ~7
        self._spare_bits = stream[whole:].copy()
        return np.packbits(stream[:whole]).tobytes()

    def _command(self, byte: int) -> None:
        now = self._first_ns
        since, wait, cause = self._quiet
        if now < since + wait:
            self._fault(f"command 0x{byte:02X} came less than {wait // MS} ms after {cause}")
        was_awake = not self._panel.sleeping
        since, cause = self._settling
        if byte == SLPOUT and not was_awake and now < since + _LONG_WAIT_NS:
            self._fault(f"SLPOUT came less than 120 ms after {cause}")
        self._panel.command(byte)
        self._burst_is_open = False
        if byte == SWRESET:
            self._was_reset(self._last_ns, was_awake)
        elif byte == SLPIN:
            self._quiet = (self._last_ns, _WAIT_NS, "SLPIN")
            self._settling = (self._last_ns, "SLPIN")
        elif byte == SLPOUT:
            self._quiet = (self._last_ns, _WAIT_NS, "SLPOUT")
        if self._board.backlight is None and self._panel.awake:  # its light is always on
            self.check_light()

    def _was_reset(self, now: float, was_awake: bool) -> None:
        self._settling = (now, "a reset")
        self._rested_at = now + self._board.reset_wait_ms * MS
        if was_awake:
            self._quiet = (now, _LONG_WAIT_NS, "a reset of a panel that was awake")
        else:
            self._quiet = (now, _WAIT_NS, "a reset")
