"""An uncaught error: written to a small log, and shown on a plain screen."""

import io
import sys

import framebuf

from firmware.drivers.st7789 import SIZE
from firmware.names import words
from firmware.saves import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.st7789 import Display

LOG = "crash.log"
LOG_SIZE = 2048  # the oldest reports give way
PAPER = 0
LETTERS = 1
HALF_BRIGHT = 20000


def report(error: Exception, display: "Display") -> None:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    print(trace.getvalue())
    _log(trace.getvalue().encode())
    display.set_palette(b"\x22\x22\x44" + b"\xff" * 45)
    try:
        frame = _explain(error)
    except Exception:  # the words and the font may be what is broken
        frame = _last_resort()
    display.send(frame, 0, 0, SIZE, SIZE)
    display.start()
    display.set_backlight(HALF_BRIGHT)


def _log(entry: bytes) -> None:
    try:
        with open(storage.FOLDER + "/" + LOG, "rb") as file:
            entry = file.read(LOG_SIZE) + b"\n" + entry
    except OSError:
        pass  # this is the first
    storage.replace(LOG, entry[-LOG_SIZE:])


def _explain(error: Exception) -> bytearray:
    from firmware.graphics import canvas, text

    canvas.damage()
    canvas.clip_to_damage()
    canvas.fill(0, 0, SIZE, SIZE, PAPER)
    text.write(words("ui.oops"), canvas.MIDDLE, 24, LETTERS, text.CENTRED, 1)
    text.write(words("ui.crashed"), canvas.MIDDLE, 72, LETTERS, text.CENTRED)
    text.plain(type(error).__name__.encode(), 8, 216, LETTERS)
    return canvas.frame


def _last_resort() -> bytearray:
    frame = bytearray(SIZE * SIZE // 2)
    picture = framebuf.FrameBuffer(frame, SIZE, SIZE, framebuf.GS4_HMSB)
    picture.text("Files are damaged.", 48, 104, LETTERS)
    picture.text("Please deploy again.", 40, 124, LETTERS)
    return frame
