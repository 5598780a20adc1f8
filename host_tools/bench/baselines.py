"""What the same chip does without our firmware: the figures that ours are set beside."""

import json
import re

from host_tools import uf2
from host_tools.bench.inspector import Inspector
from host_tools.boards import Board
from host_tools.build.program import source_path
from host_tools.emulator import Chip

Drawing = list[tuple[bool, int, int]]  # for each call: whether it is a sprite, width, height

_PLAIN_PROGRAM = """
import framebuf, gc, json, machine, time
from machine import SPI, Pin
machine.freq(125_000_000, 125_000_000)
spi = SPI({board.spi}, 62_500_000, polarity=1, phase=1, sck=Pin({board.sck}),
          mosi=Pin({board.mosi}), miso=None)
if {board.cs} is not None:
    Pin({board.cs}, Pin.OUT, value=0)
dc = Pin({board.dc}, Pin.OUT)
def command(code, data):
    dc(0)
    spi.write(code)
    dc(1)
    spi.write(data)
gc.collect()
before = gc.mem_alloc()
pixels = bytearray(240 * 240 * 2)
heap = gc.mem_alloc() - before
screen = framebuf.FrameBuffer(pixels, 240, 240, framebuf.RGB565)
ink = bytearray(b"1" * 16384)
calls = [(framebuf.FrameBuffer(ink, w, h, framebuf.RGB565) if sprite else None, w, h)
         for sprite, w, h in json.load(open("drawing"))]
def redraw():
    for sprite, width, height in calls:
        if sprite:
            screen.blit(sprite, 0, 0, 0)
        else:
            screen.fill_rect(0, 0, width, height, 1)
    command(b"\\x2c", pixels)
command(b"\\x3a", b"\\x05")
gc.collect()
start = time.ticks_us()
redraw()
micros = time.ticks_diff(time.ticks_us(), start)
with open("result", "w") as file:
    json.dump([micros, heap], file)
"""


def plain_redraw(
    board: Board, drawing: Drawing, flash_cache: bool = True
) -> tuple[float, float, int]:
    """With `framebuf` in RGB565 and `spi.write`: ms for all, ms on the wire, bytes of buffer."""
    program = _PLAIN_PROGRAM.format(board=board)
    files = {"main.py": program.encode(), "drawing": json.dumps(drawing).encode()}
    chip = Chip(board, uf2.make(files), flash_cache=flash_cache)
    chip.settle()
    micros, heap = json.loads(chip.files()["result"])
    return micros / 1000, chip.bursts[-1].last_ms - chip.bursts[-1].first_ms, heap


def bare_start_ms(board: Board) -> float:
    """From power-on to the first call in a main.py of two lines."""
    program = b"import micropython\nmicropython.heap_lock()"
    chip = Chip(board, uf2.make({"main.py": program}), flash_cache=True)
    chip.watch(Inspector(chip).runtime.heap_lock, chip.stop)
    chip.run(5000)
    return chip.now_ms


class DrawingLog:
    """The size of every rectangle that the firmware fills and every sprite that it draws."""

    def __init__(self, inspector: Inspector) -> None:
        self._calls: list[tuple[float, tuple[bool, int, int]]] = []
        self._inspector = inspector
        self._blit = 0
        thumb = source_path("firmware.drivers.thumb").read_text(encoding="utf-8")
        self._offsets = [int(re.findall(rf"BLIT_{n} = (\d+)", thumb)[0]) for n in ("BYTES", "ROWS")]
        inspector.chip.watch(inspector.runtime.fill_rect, self._fills)
        inspector.chip.watch(inspector.runtime.call_assembly, self._calls_assembly)

    def between(self, start_ms: float, end_ms: float) -> Drawing:
        return [call for ms, call in self._calls if start_ms <= ms <= end_ms]

    def _fills(self) -> None:
        inspector = self._inspector
        arguments = inspector.argument(1)  # self, x, y, width, height, colour
        width, height = (inspector.integer(inspector.word(arguments + 4 * n)) for n in (3, 4))
        self._calls.append((inspector.chip.now_ms, (False, width, height)))

    def _calls_assembly(self) -> None:
        inspector = self._inspector
        self._blit = self._blit or inspector.modules()["firmware.drivers.thumb"]["blit"]
        if inspector.argument(0) == self._blit:
            job = inspector.buffer(inspector.word(inspector.argument(3) + 4 * 3))
            pairs, rows = (inspector.word(job + offset) for offset in self._offsets)
            self._calls.append((inspector.chip.now_ms, (True, 2 * pairs, rows)))
