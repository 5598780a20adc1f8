"""An uncaught error: written to a small log, and shown on a plain screen.

What is broken may be the very code or files that draw, so those are imported only when needed.
"""

import io
import sys
from struct import pack
from time import sleep_ms

import framebuf
import machine

from firmware.drivers import power
from firmware.drivers.thumb import SIZE
from firmware.names import build_name, words
from firmware.saves import slots, storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.buttons import Buttons
    from firmware.drivers.display import Display

LOG = "crash.log"
LOG_SIZE = 2048  # the oldest reports give way
HEADING = "== pocketgames "
SUSPECT = "crash.suspect"  # the checksum of the save that was open at the last error
PAPER = 0
LETTERS = 1
ROWS = 16
HALF_BRIGHT = 20000


def report(error: Exception, display: "Display", slot: str = "") -> None:
    """`slot` is that of the game that was open."""
    trace = io.StringIO()
    sys.print_exception(error, trace)
    lines = "\n".join(_with_source_file(line) for line in trace.getvalue().split("\n"))
    print(lines)
    _log(lines.encode())
    display.set_palette(b"\x22\x22\x44" + b"\xff" * 45)
    try:
        _explain(_advice(error, slot), error, display)
    except Exception:
        _ask_for_a_deploy(display)
    display.start()
    display.set_backlight(HALF_BRIGHT)


def restart_at_a_press(display: "Display", buttons: "Buttons") -> None:
    buttons.stop_repeating()
    while buttons.take():
        pass  # these were meant for the game
    for _ in range(power.SLEEP_AFTER_MS // power.NAP_MS):
        if not buttons.waiting():
            sleep_ms(power.NAP_MS)
    display.sleep()
    while not buttons.take():
        power.sleep_on(buttons)
    while buttons.is_down(buttons.latest):  # or the test screen would open
        sleep_ms(power.NAP_MS)
    machine.reset()


def _with_source_file(line: str) -> str:
    """Compiled code knows only its module's name, which the heap holds anyway."""
    parts = line.split('"')
    if len(parts) == 3 and parts[0] == "  File " and not parts[1].endswith(".py"):
        parts[1] = parts[1].replace(".", "/") + ".py"
    return '"'.join(parts)


def _log(trace: bytes) -> None:
    heading = (HEADING + build_name() + "\n").encode()
    entry = heading + trace[len(heading) - LOG_SIZE :]  # the end names the line at fault
    try:
        earlier = b"".join(storage.pieces(LOG, LOG_SIZE))
    except OSError:
        earlier = b""
    too_much = len(earlier) + len(entry) - LOG_SIZE
    if too_much > 0:
        start = earlier.find(HEADING.encode(), too_much)
        earlier = earlier[start:] if start >= 0 else b""
    storage.replace(LOG, (earlier, entry))


def _advice(error: Exception, slot: str) -> int:
    from firmware.graphics import assets

    # Modules are missing after a deploy that made room and was then cut off.
    if isinstance(error, (ImportError, assets.Damaged)):
        return words("ui.incomplete")
    if slot and _has_crashed_before(slot):
        slots.set_aside(slot)
        return words("ui.crashed_twice")
    return words("ui.crashed")


def _has_crashed_before(slot: str) -> bool:
    """Whether this very position was open at the last error too. If so, it is a trap."""
    if not slots.exists(slot):
        return False
    checksum = 0
    for name in slots.files(slot):
        size = storage.size_of(name) or 0
        # Not a file's own checksum: with that, every whole file has the same.
        checksum = storage.checksum(storage.pieces(name, max(0, size - storage.CRC_SIZE)), checksum)
    mark = pack("<I", checksum)
    if b"".join(storage.pieces(SUSPECT, len(mark))) == mark:
        return True
    storage.replace(SUSPECT, (mark,))
    return False


def _explain(advice: int, error: Exception, display: "Display") -> None:
    from firmware.graphics import canvas, text

    canvas.damage()
    while canvas.next_band():
        canvas.fill(0, 0, SIZE, SIZE, PAPER)
        text.write(words("ui.oops"), 8, 16, LETTERS, big=1)
        text.write(advice, 8, 64, LETTERS)
        text.plain(type(error).__name__.encode(), 8, 216, LETTERS)
        canvas.send_band(display)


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
