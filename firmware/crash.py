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
    if not _explain(error, display):
        _ask_for_a_deploy(display)
    display.start()
    display.set_backlight(HALF_BRIGHT)


def _log(entry: bytes) -> None:
    try:
        with open(storage.FOLDER + LOG, "rb") as file:
            entry = file.read(LOG_SIZE) + b"\n" + entry
    except OSError:
        pass  # this is the first
    storage.replace(LOG, (entry[-LOG_SIZE:],))


def _explain(error: Exception, display: "Display") -> bool:
    """False if the words, the font or the code that draws them are what is broken."""
    # Modules are missing after a deploy that made room and was then cut off.
    advice = words("ui.incomplete") if isinstance(error, ImportError) else words("ui.crashed")
    try:
        from firmware.graphics import canvas, text

        canvas.damage()
        while canvas.next_band():
            canvas.fill(0, 0, SIZE, SIZE, PAPER)
            text.write(words("ui.oops"), MIDDLE, 24, LETTERS, CENTRED, 1)
            text.write(advice, MIDDLE, 72, LETTERS, CENTRED)
            text.plain(type(error).__name__.encode(), 8, 216, LETTERS)
            canvas.send_band(display)
    except Exception:
        return False
    return True


def _ask_for_a_deploy(display: "Display") -> None:
    """In MicroPython's own font, which needs no file."""
    band = bytearray(SIZE // 2 * ROWS)
    picture = framebuf.FrameBuffer(band, SIZE, ROWS, framebuf.GS4_HMSB)
    for top in range(0, SIZE, ROWS):
        picture.fill(PAPER)
        picture.text("Files are missing", 52, 96 - top, LETTERS)
        picture.text("or damaged.", 76, 108 - top, LETTERS)
        picture.text("Please deploy again.", 40, 132 - top, LETTERS)
        display.send(band, SIZE // 2, 0, top, SIZE, ROWS)
