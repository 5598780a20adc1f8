"""The panel's SPI bus and the DMA that feeds it, with the time that each word takes.

rp2040py sends a word in no time and ignores the peripheral clock. `BulkSpi` works the times out,
with one alarm for a whole transfer. A test holds it equal to a model that has one for each word.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from rp2040py.peripherals import dma, spi

from host_tools.boards import Board
from host_tools.emulator.processor import NS_PER_CYCLE, Processor
from host_tools.emulator.wire import Wire

_SPI_BASES = (0x4003C000, 0x40040000)
_DMA_BASE = 0x50000000
_DMA_CHANNEL_SIZE = 0x40
_RAM = 0x20000000
_FLASH = 0x10000000
_FUNCTION_SPI = 1
_FIFO_DEPTH = 8
_IDLE_BITS = 1.5  # between words, unless the clock phase is 1

# By the AUXSRC field of CLK_PERI_CTRL: system clock, its PLL, USB PLL, ring oscillator, crystal.
_PERIPHERAL_HZ = (125e6, 125e6, 48e6, 6.5e6, 12e6)


class TimedSpi(spi.RPSPI):
    def __init__(self, mcu: Any, board: Board, wire: Wire, fault: Callable[[str], None]) -> None:
        stock = mcu.spi[board.spi]
        super().__init__(mcu, stock.name, stock.irq, stock.dreq)
        self.base = _SPI_BASES[board.spi]
        self.wire = wire
        self.fault = fault
        self.clock = mcu.clock
        self._idles_high: bool | None = None  # as of the last word: only a word moves the clock
        self._pins = (mcu.gpio[board.sck], mcu.gpio[board.mosi])
        mcu.spi[board.spi] = mcu.peripherals[self.base >> 12] = self

    @property
    def mode(self) -> int:
        return 2 * bool(self._control0 & spi.SPO) + bool(self._control0 & spi.SPH)

    @property
    def hertz(self) -> float:
        source = _PERIPHERAL_HZ[self.rp2040.clocks.peri_ctrl >> 5 & 7]
        divisor = self._clock_divisor * (1 + (self._control0 >> spi.SCR_SHIFT & spi.SCR_MASK))
        return source / divisor if divisor else math.inf

    def word_ns(self) -> float:
        return (self.data_bits + (0 if self._control0 & spi.SPH else _IDLE_BITS)) * 1e9 / self.hertz

    def deliver(self, words: bytes, start: float, end: float) -> None:
        sck, mosi = self._pins
        if not self.enabled or not sck.function_select == mosi.function_select == _FUNCTION_SPI:
            self.fault("words were sent while the SPI bus was off, or not on its pins")
        elif self.mode not in (0, 3):
            self.fault("the panel takes only SPI modes 0 and 3")
        else:
            if self._idles_high != (self.mode == 3):
                self._idles_high = self.mode == 3
                self.wire.set_clock(self._idles_high)
            self.wire.send(words, self.data_bits, start, end)

    def write_uint32(self, offset: int, value: int) -> None:
        if offset == spi.SSPCR0 and self.clock.nanos < self.wire.busy_until:
            self.fault("the SPI format changed while the bus was busy")
        super().write_uint32(offset, value)


class BulkSpi(TimedSpi):
    """The queues' levels follow from the time at which the last queued word will have left."""

    def __init__(
        self, mcu: Any, board: Board, wire: Wire, fault: Callable[[str], None], processor: Processor
    ) -> None:
        super().__init__(mcu, board, wire, fault)
        self.processor = processor
        self.unread = 0  # words queued in all, less those taken from the receive queue
        self._word_ns = 1.0
        mcu.dma.channels = [_BulkChannel(mcu, index, self) for index in range(12)]

    def queue(self, count: int) -> tuple[float, float]:
        """Book the wire for that many words. Returns when they start, and the time of each."""
        self._word_ns = self.word_ns() or 1.0
        start = max(self.clock.nanos, self.wire.busy_until)
        self.wire.busy_until = start + count * self._word_ns
        self.unread += count
        return start, self._word_ns

    def _unsent(self) -> int:
        return max(0, math.ceil((self.wire.busy_until - self.clock.nanos) / self._word_ns - 1e-6))

    def read_uint32(self, offset: int) -> int:
        if offset not in (spi.SSPSR, spi.SSPDR):
            return super().read_uint32(offset)
        unsent = self._unsent()
        received = min(self.unread - unsent, _FIFO_DEPTH)
        if offset == spi.SSPDR:
            self.unread = unsent + max(received - 1, 0)
            return 0
        status = (
            (spi.BSY if unsent else 0)
            | (spi.TFE if unsent <= 1 else 0)
            | (spi.TNF if unsent <= _FIFO_DEPTH else 0)
            | (spi.RNE if received > 0 else 0)
            | (spi.RFF if received == _FIFO_DEPTH else 0)
        )
        if unsent:
            next_word = self.wire.busy_until - (unsent - 1) * self._word_ns
            self.processor.steady(self.base + offset, status, next_word)
        return status

    def write_uint32(self, offset: int, value: int) -> None:
        if offset != spi.SSPDR:
            super().write_uint32(offset, value)
        elif self._unsent() > _FIFO_DEPTH:
            self.fault("a word was written to the full SPI queue")
        else:
            start, duration = self.queue(1)
            self.deliver((value & 0xFFFF).to_bytes(2, "little"), start, start + duration)


class _BulkChannel(dma.RPDMAChannel):
    """Does a transfer to or from the panel's bus in one step, and any other as rp2040py does."""

    def __init__(self, mcu: Any, index: int, bus: BulkSpi) -> None:
        self._bus = bus
        self._source: bytes | None = None  # what a transfer under way found at its start
        self._start_ns = self._word_ns = self._done_ns = 0.0
        self._done = mcu.clock.create_alarm(self._finish)
        super().__init__(mcu.dma, mcu, index)

    def schedule_transfer(self) -> None:
        bus, ctrl = self._bus, self._ctrl
        port = bus.base + spi.SSPDR
        plain = ctrl & (dma.INCR_READ | dma.INCR_WRITE | dma.BSWAP) == dma.INCR_READ
        if self._treq_value == bus.dreq.rx and self._read_addr == port:
            self._done.schedule(0)  # by then the sending channel has started too
        elif self._treq_value != bus.dreq.tx:
            super().schedule_transfer()
        elif self._write_addr != port or not plain or self._ring_mask or self._memory() is None:
            bus.fault("a DMA transfer to the panel was not a plain run of memory")
            self._complete()
        elif self._source is None:
            count, now = self._trans_count, bus.clock.nanos
            self._source = self._memory()
            self._start_ns, self._word_ns = bus.queue(count)
            # The channel is done when its last word enters the queue, not when that word leaves.
            queued = bus.wire.busy_until - (_FIFO_DEPTH + 1) * self._word_ns
            self._done_ns = max(math.ceil(queued), now + NS_PER_CYCLE)
            self._done.schedule(self._done_ns - now)

    def read_uint32(self, offset: int) -> int:
        if offset in dma.CTRL_REGS and self._ctrl & dma.BUSY:
            address = _DMA_BASE + self.index * _DMA_CHANNEL_SIZE + offset
            self._bus.processor.steady(address, self._ctrl, self._done_ns)
            return self._ctrl
        return super().read_uint32(offset)

    def write_uint32(self, offset: int, value: int) -> None:
        if self._source is not None:
            if offset not in dma.CTRL_REGS:
                self._bus.fault("a DMA channel was given new work while it was busy")
                return
            if not value & dma.EN:
                self._cut_short()
        super().write_uint32(offset, value)

    def abort(self) -> None:
        if self._source is not None:
            self._cut_short()
        self._done.cancel()
        super().abort()

    def _memory(self) -> bytes | None:
        address, size = self._read_addr, self._trans_count * self._data_size
        base, memory = (_RAM, self.rp2040.sram) if address >= _RAM else (_FLASH, self.rp2040.flash)
        inside = base <= address <= base + len(memory) - size
        return bytes(memory[address - base : address - base + size]) if inside else None

    def _send(self, count: int) -> None:
        source, size = self._memory() or b"", self._data_size
        if source != self._source:
            self._bus.fault("a buffer changed while DMA was sending it")
        words = source[: count * size]
        if size != 2:
            words = np.frombuffer(words, f"<u{size}").astype("<u2").tobytes()
        self._bus.deliver(words, self._start_ns, self._start_ns + count * self._word_ns)
        self._read_addr += count * size
        self._trans_count -= count
        self._source = None

    def _cut_short(self) -> None:
        left = math.ceil((self._done_ns - self._bus.clock.nanos) / self._word_ns)
        left = min(left, self._trans_count)
        self._bus.wire.busy_until -= left * self._word_ns
        self._bus.unread -= left
        self._done.cancel()
        self._send(self._trans_count - left)

    def _finish(self) -> None:
        bus = self._bus
        if self._source is not None:
            self._send(self._trans_count)
        elif bus.clock.nanos < bus.wire.busy_until:  # the receiving channel waits for the last word
            self._done_ns = math.ceil(bus.wire.busy_until)
            self._done.schedule(self._done_ns - bus.clock.nanos)
            return
        else:
            bus.unread = 0
        self._complete()

    def _complete(self) -> None:
        self._trans_count = 0
        self._ctrl &= ~dma.BUSY
        if not self._ctrl & dma.IRQ_QUIET:
            self.dma.int_raw |= 1 << self.index
            self.dma.check_interrupts()
        if self._chain_to != self.index and self._chain_to < len(self.dma.channels):
            self.dma.channels[self._chain_to].start()
