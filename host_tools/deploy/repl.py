"""A board's raw REPL: stops the program there, runs our code, and starts the program again.

This builds on mpremote's transport, which is no stable API, so its minor version is pinned.
"""

import ast
import functools
import io
import re
import secrets
import struct
import textwrap
import time
from collections.abc import Iterable
from contextlib import redirect_stdout, suppress
from typing import Any, NamedTuple

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from host_tools.paths import SOURCE

BOOT_SECONDS = 15.0  # a boot.py that takes longer counts as endless
WORK_SECONDS = 120.0  # generous for the emulator's sake; a pulled cable shows at once anyway
CTRL_C_SECONDS = 0.02
CTRL_C, READY, END = b"\x03", b"\x06", b"\x04"
RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"
SHOWS = b"pocketgames shows "  # the firmware prints this, and the first screen's module

# All that mpremote and pyserial raise when the other end misbehaves.
LINK_ERRORS = (TransportError, OSError, struct.error)

# An empty sys.path makes `import` pass over any file or loaded module that hides a built-in one.
WORKING_FOLDER = """\
import sys
sys.path[:] = []
import os
sys.path.append('.frozen')
sys.stdout.write('' if os.getcwd() == '/' else 'left the root')"""

# Nor may boot.py's own `open` be used, or anybody's `print` be heard.
FRESH_START = """
import builtins
for _name in builtins.dir(builtins):
 try: builtins.delattr(builtins, _name)
 except: pass
builtins.print = lambda *words, **options: None
start_afresh(False)"""


class Traceback(Exception):
    """Our code raised an exception on the board."""


class Start(NamedTuple):
    """What came of running main.py."""

    screen: str | None  # the module of the first screen, if one was drawn
    tracebacks: list[str]


@functools.cache
def from_main(name: str) -> str:
    """One function of firmware/main.py, without comments."""
    main = ast.parse((SOURCE / "firmware" / "main.py").read_bytes())
    return next(ast.unparse(node) for node in main.body if getattr(node, "name", "") == name)


class Repl(SerialTransport):
    def __init__(self, port: str, timeout: float) -> None:
        # On Windows, mpremote also uses the name as a regular expression, which \\.\COM10 is not.
        super().__init__(port.removeprefix("\\\\.\\"), timeout=timeout)

    def read_until(
        self, _: int, ending: bytes, timeout: float = 10, timeout_overall: float = 0, **__: Any
    ) -> bytes:
        """mpremote's own looks at the clock only in silence: a talking board holds it for ever."""
        deadline, received = time.monotonic() + (timeout_overall or timeout), bytearray()
        while not received.endswith(ending) and time.monotonic() < deadline:
            if self.serial.in_waiting:
                received += self.serial.read(1)
            else:
                time.sleep(0.001)
        return bytes(received)

    def expect(self, ending: bytes, seconds: float = 0) -> bytes:
        received = self.read_until(1, ending, seconds or BOOT_SECONDS)
        if not received.endswith(ending):
            raise TransportError(f"no {ending!r} from the board")
        return received

    def interrupt(self, seconds: float) -> None:
        """Stop the program, and any timer or watchdog that it has started."""
        self.serial.timeout = self.serial.write_timeout = seconds
        for _ in range(2):  # the first may only reach a program's clean-up code
            self.serial.write(CTRL_C)
            time.sleep(CTRL_C_SECONDS)
        with redirect_stdout(io.StringIO()):  # mpremote prints what it did not expect
            self.enter_raw_repl(soft_reset=False, timeout_overall=seconds)
        # Little at first: a program that is still running would leave more unread, and a full
        # buffer lets no Ctrl-C through.
        self._run_amid_noise("pass", seconds)
        self._run_amid_noise(from_main("start_afresh") + FRESH_START, seconds)
        self.serial.timeout = self.serial.write_timeout = WORK_SECONDS

    def soft_reset(self) -> str | None:
        """Free the heap and end threads. Returns what boot.py does to keep main.py from running."""
        fault = None
        self._reboot()
        if not self.read_until(1, RAW_BANNER, BOOT_SECONDS).endswith(RAW_BANNER):
            self.serial.write(CTRL_C)
            if b"KeyboardInterrupt" in self.expect(RAW_BANNER):
                fault = "does not end"
        if b"left the root" in self._run_amid_noise(WORKING_FOLDER):
            fault = "changes the working folder, where MicroPython looks for main.py"
        self._run_amid_noise(from_main("start_afresh") + FRESH_START)
        return fault

    def _reboot(self) -> None:
        self.serial.write(END)
        self.expect(b"soft reboot\r\n")

    def _run_amid_noise(self, code: str, seconds: float = 0) -> bytes:
        """Like `run`, where a timer may still print. Errors pass: this may be another Python."""
        # What came before may have been a late answer to an earlier attempt. This word cannot be.
        word = secrets.token_hex(4)
        tried = f"try:\n{textwrap.indent(code, ' ')}\nexcept Exception: pass"
        text = f"{tried}\nimport sys\nsys.stdout.write('{word}')".encode() + END
        for at in range(0, len(text), 256):  # slowly, since there is no flow control here
            self.serial.write(text[at : at + 256])
            time.sleep(0.001)
        return b"".join(self.expect(ending, seconds) for ending in (word.encode(), END, END))

    def run(self, code: str, texts: Iterable[bytes] = ()) -> list[Any]:
        """The values that the code writes, one a line. It asks for each of `texts` with READY."""
        with redirect_stdout(io.StringIO()):
            self.exec_raw_no_follow(code)
        for text in texts:
            asked = self.serial.read(1)  # so that nothing is typed into the REPL after an error
            if asked == END:
                raise Traceback(self.expect(END)[:-1].decode(errors="replace"))
            if asked != READY:
                raise TransportError(f"unexpected {asked!r}")
            self.serial.write(text)
        output, traceback = self.follow(WORK_SECONDS)
        if traceback:
            raise Traceback(traceback.decode(errors="replace"))
        try:
            return [ast.literal_eval(line.decode()) for line in output.splitlines() if line]
        except (ValueError, SyntaxError):
            raise TransportError(f"unexpected {output!r}") from None

    def start_main(self, watch_seconds: float = 0) -> Start:
        """Start main.py, and watch until it shows a screen, or ends, or the time is up."""
        self.exit_raw_repl()  # a soft reset runs main.py only from the ordinary REPL
        self.expect(b">>> ")
        self._reboot()
        deadline, output, screen = time.monotonic() + watch_seconds, b"\n", None
        while not (screen or output.endswith(b"\n>>> ")) and time.monotonic() < deadline:
            output += self.read_until(1, b" ", deadline - time.monotonic())
            if output.endswith(SHOWS):
                screen = self.expect(b"\n").decode(errors="replace").strip()
            elif output.endswith(b" line ") and b'File "firmware/' in output:
                deadline = min(deadline, time.monotonic() + 1)  # a crash waits for a press
        text = output.decode(errors="replace").replace("\r", "")
        return Start(screen, re.findall(r"Traceback.*\n(?:  .*\n)*.*", text))

    def close(self) -> None:
        with suppress(OSError):
            super().close()
        self.serial.close()  # mpremote raises before it gets this far if the board is gone
