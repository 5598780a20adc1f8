"""An uncaught error: written to a small log, and shown on a plain screen."""

import io
import sys

import framebuf

from firmware.graphics.canvas import MIDDLE
from firmware.graphics.text import CENTRED
from firmware.names import words
from firmware.saves import storage
from firmware.thumb import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.st7789 import Display

LOG = "crash.log"
LOG_SIZE = 2048  # the oldest reports give way
PAPER = 0
LETTERS = 1
ROWS = 16
HALF_BRIGHT = 20000


def report(error: Exception, display: "Display") -> None:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    print(trace.getvalue())
    _log(trace.getvalue().encode())
    display.set_palette(b"\x22\x22\x44" + b"\xff" * 45)
    try:
        _explain(error, display)
    except Exception:  # the words and the font may be what is broken
        _last_resort(display)
    display.start()
    display.set_backlight(HALF_BRIGHT)


def _log(entry: bytes) -> None:
    try:
        with open(storage.FOLDER + LOG, "rb") as file:
            entry = file.read(LOG_SIZE) + b"\n" + entry
    except OSError:
        pass  # this is the first
    storage.replace(LOG, (entry[-LOG_SIZE:],))


def _explain(error: Exception, display: "Display") -> None:
    from firmware.graphics import canvas, text

    canvas.damage()
    while canvas.next_band():
        canvas.fill(0, 0, SIZE, SIZE, PAPER)
        text.write(words("ui.oops"), MIDDLE, 24, LETTERS, CENTRED, 1)
        text.write(words("ui.crashed"), MIDDLE, 72, LETTERS, CENTRED)
        text.plain(type(error).__name__.encode(), 8, 216, LETTERS)
        canvas.send_band(display)


def _last_resort(display: "Display") -> None:
    band = bytearray(SIZE // 2 * ROWS)
    picture = framebuf.FrameBuffer(band, SIZE, ROWS, framebuf.GS4_HMSB)
    for top in range(0, SIZE, ROWS):
        picture.fill(PAPER)
        picture.text("Files are damaged.", 48, 104 - top, LETTERS)
        picture.text("Please deploy again.", 40, 124 - top, LETTERS)
        display.send(band, SIZE // 2, 0, top, SIZE, ROWS)
