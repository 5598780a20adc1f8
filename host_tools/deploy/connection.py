"""One connection to a board's raw REPL, through mpremote's transport."""

import ast
import base64
import errno
import io
import re
import secrets
import struct
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mpremote.transport import TransportError

from host_tools.deploy import delta, discovery, identity, port_faults
from host_tools.deploy.inventory import digest
from host_tools.deploy.transport import SerialTransport
from host_tools.errors import UserError
from host_tools.paths import SOURCE

ANSWER_SECONDS = (2.0, 5.0, 15.0)  # one attempt each
PAUSE_SECONDS = 1.0  # between attempts: a board that has reset needs this long to come back
BOOT_SECONDS = 15.0  # a boot.py that takes longer counts as endless
TRACEBACK_SECONDS = 1.0  # for the rest of one to arrive
WORK_SECONDS = 120.0  # generous for the emulator's sake; a pulled cable shows at once anyway

PACE_BYTES, PACE_SECONDS = 256, 0.001  # for text that is typed without flow control

READY, END = b"\x06", b"\x04"
RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"

SHOWS = b"pocketgames shows "  # firmware/boot/start.py prints this, and the first screen's module
CORRUPT = 84  # littlefs's error for a file system that is damaged

# All that mpremote and pyserial raise when the other end misbehaves.
LINK_ERRORS = (TransportError, OSError, struct.error)

Listing = dict[str, int | None]  # path -> size, or None for a folder

# An empty sys.path makes `import` pass over any file or loaded module that hides a built-in one.
WORKING_FOLDER = """\
import sys
sys.path[:] = []
import os
sys.path.append('.frozen')
sys.stdout.write('' if os.getcwd() == '/' else 'left the root')"""

# Nor may boot.py's own `open` be used, or anybody's `print` be heard.
OWN_BUILTINS = """\
import builtins
for _name in builtins.dir(builtins):
 try: builtins.delattr(builtins, _name)
 except: pass
builtins.print = lambda *words, **options: None"""


@dataclass(frozen=True)
class Start:
    """What came of running main.py."""

    screen: str | None  # the module of the first screen, if one was drawn
    tracebacks: list[str]


class BoardError(UserError):
    """Our code raised an exception on the board."""

    def __init__(self, traceback: str) -> None:
        last = traceback.strip().splitlines()[-1]
        number = re.match(r"OSError: (?:\[Errno )?(\d+)", last)
        self.errno = int(number[1]) if number else None
        if self.errno == errno.ENOSPC:
            advice = "Its flash is full. Delete some of your own files from it, and try again."
        elif self.errno == CORRUPT:
            advice = (
                "Its file system is damaged. Rescue what you can, with `pocketgames saves backup` "
                f"and Thonny. Then {identity.BOOTSEL}"
            )
        else:
            advice = "Try again. If it recurs, see what `pocketgames doctor` finds."
        super().__init__(f"The board reported '{last}'. {advice}")


class Connection:
    """Paths have no leading slash, as in a build; they start at the board's root."""

    def __init__(self, transport: SerialTransport) -> None:
        self._transport = transport
        self._serial = transport.serial
        self._running = self._lost = self._helpers_loaded = False
        self.port: str = transport.device_name
        self.boot_fault: str | None = None  # why boot.py surely keeps main.py from being run
        self.sent = 0  # bytes of files, as base64

    def _take_over(self, seconds: float) -> None:
        self._interrupt(seconds)
        self._soft_reset()
        self.identity = identity.Identity(*_value(self._run(identity.QUESTION)))
        self._serial.timeout = self._serial.write_timeout = WORK_SECONDS

    def _interrupt(self, seconds: float) -> None:
        self._serial.timeout = self._serial.write_timeout = seconds
        for _ in range(2):  # the first may only reach a program's clean-up code
            self._serial.write(b"\x03")
            time.sleep(0.02)
        with redirect_stdout(io.StringIO()):  # mpremote prints what it did not expect
            self._transport.enter_raw_repl(soft_reset=False, timeout_overall=seconds)
        # Little at first: a program that is still running would leave more unread, and a full
        # buffer lets no Ctrl-C through.
        self._run_amid_noise("pass", seconds)
        self._run_amid_noise(_fresh_start(), seconds)  # at once: a watchdog may be going hungry
        self._running = self._helpers_loaded = False

    def _run_amid_noise(self, code: str, seconds: float) -> bytes:
        """Where a timer may still print, which mpremote's own way would not survive.

        Errors pass in silence: this may be an old MicroPython, or another Python.
        Returns all that was printed, and leaves the prompt to be read, as mpremote expects.
        """
        # What came before may have been a late answer to an earlier attempt. This word cannot be.
        word = secrets.token_hex(4)
        tried = f"try:\n{textwrap.indent(code, ' ')}\nexcept Exception: pass"
        text = f"{tried}\nimport sys\nsys.stdout.write('{word}')".encode() + END
        for at in range(0, len(text), PACE_BYTES):
            self._serial.write(text[at : at + PACE_BYTES])
            time.sleep(PACE_SECONDS)
        output = self._expect(word.encode(), seconds)
        for _ in range(2):
            self._expect(END, seconds)
        return output

    def _soft_reset(self) -> None:
        """Frees the heap and ends threads. mpremote's own would hide what boot.py does."""
        self._serial.timeout = BOOT_SECONDS
        self._serial.write(END)
        self._expect(b"soft reboot\r\n", BOOT_SECONDS)
        try:
            self._expect(RAW_BANNER, BOOT_SECONDS)
        except TransportError:
            self._serial.write(b"\x03")
            if b"KeyboardInterrupt" in self._expect(RAW_BANNER, BOOT_SECONDS):
                self.boot_fault = "does not end"
        if b"left the root" in self._run_amid_noise(WORKING_FOLDER, BOOT_SECONDS):
            self.boot_fault = "changes the working folder, where MicroPython looks for main.py"
        self._run_amid_noise(_fresh_start(), BOOT_SECONDS)

    def _expect(self, ending: bytes, seconds: float) -> bytes:
        data = self._transport.read_until(1, ending, timeout=seconds, timeout_overall=seconds)
        if not data.endswith(ending):
            raise TransportError(f"no {ending!r} from the board")
        return data

    def _run(self, code: str) -> bytes:
        self._begin(code)
        return self._result()

    def _begin(self, code: str) -> None:
        with redirect_stdout(io.StringIO()):
            self._transport.exec_raw_no_follow(code)

    def _result(self) -> bytes:
        output, traceback = self._transport.follow(self._serial.timeout)
        if traceback:
            raise BoardError(traceback.decode(errors="replace"))
        return output

    @contextmanager
    def _working(self) -> Iterator[None]:
        try:
            if self._lost:
                raise TransportError("lost earlier")
            if not self._helpers_loaded:
                self._run(_helpers())
                self._helpers_loaded = True
            yield
        except LINK_ERRORS:
            self._lost = True
            raise UserError(
                f"The connection to {self.port} was lost. No saves are harmed, and the board keeps "
                "a whole program, old or new. Check the cable, and run the same command again."
            ) from None

    def evaluate(self, expression: str) -> Any:
        """The value of an expression on the board, where `os` and agent.py's names are known."""
        with self._working():
            return _value(self._run(f"answer({expression})"))

    def _answers(self, call: str) -> list[Any]:
        with self._working():
            return [_value(line) for line in self._run(call).splitlines() if line.strip()]

    def listing(self, folder: str, deep: bool = True) -> Listing:
        """Empty if there is no such folder. Bytes that are not UTF-8 become surrogates."""
        entries = self._answers(f"listing({_on_board(folder).rstrip(b'/')!r},{deep})")
        return {path[1:].decode(errors="surrogateescape"): size for path, size in entries}

    def digests(self, paths: list[str]) -> dict[str, str]:
        found = self.evaluate(f"[digest(p) for p in {list(map(_on_board, paths))!r}]")
        return dict(zip(paths, found, strict=True))

    def rename(self, old: str, new: str) -> None:
        self.evaluate(f"os.rename({_on_board(old)!r},{_on_board(new)!r})")

    def remove(self, paths: list[str]) -> None:
        """Files and empty folders, in this order."""
        self.evaluate(f"[os.remove(p) for p in {list(map(_on_board, paths))!r}]")

    def space(self) -> tuple[int, int]:
        """The size of a block, and the number that are free."""
        block_size, _, total, free = self.evaluate("os.statvfs('/')[:4]")
        # littlefs counts some used blocks twice, so on a full flash this wraps below zero.
        return block_size, free if 0 <= free <= total else 0

    def read(self, path: str) -> bytes | None:
        with self._working():
            try:
                *blocks, expected = self._run(f"answer(send({_on_board(path)!r}))").split()
            except BoardError as error:
                if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EISDIR):
                    return None
                raise
        with suppress(ValueError):
            content = b"".join(map(base64.b64decode, blocks))
            if repr(digest(content)).encode() == expected:
                return content
        raise _garbled("/" + path.lstrip("/"))

    def write(
        self, path: str, content: bytes, advance: Callable[[int], object], like: str = ""
    ) -> None:
        """Write a file, and check it by the hash of what the board reads back from its flash.

        Whatever the board's file `like` holds of it is copied there, and not sent.
        """
        old = _on_board(like)
        outline = self._answers(f"outline({old!r},{delta.BLOCK},{delta.HEAD})") if like else []
        pieces = delta.pieces(content, outline)
        plan = [len(base64.b64encode(p)) if isinstance(p, bytes) else tuple(p) for p in pieces]
        with self._working():
            self._begin(f"answer(receive({_on_board(path)!r},{plan},{old!r}))")
            for piece in pieces:
                if isinstance(piece, bytes):
                    self._send_when_asked(base64.b64encode(piece))
                advance(len(piece) if isinstance(piece, bytes) else piece.length)
            if _value(self._result()) != digest(content):
                raise _garbled("A file")

    def _send_when_asked(self, text: bytes) -> None:
        """So that nothing is typed into the REPL after an error."""
        answer = self._serial.read(1)
        if answer == END:
            raise BoardError(self._expect(END, WORK_SECONDS)[:-1].decode(errors="replace"))
        if answer != READY:
            raise TransportError(f"unexpected {answer!r}")
        self._serial.write(text)
        self.sent += len(text)

    def restart(self, watch_seconds: float = 0) -> Start:
        """Start main.py, and watch until it shows a screen, or ends, or the time is up."""
        deadline, output, screen = time.monotonic() + watch_seconds, b"\n", None
        with self._working():
            self._start_main()
            while not output.endswith(b"\n>>> ") and (left := deadline - time.monotonic()) > 0:
                self._serial.timeout = left
                output += self._transport.read_until(1, b" ", left)
                if output.endswith(SHOWS):
                    screen = self._expect(b"\n", BOOT_SECONDS).decode(errors="replace").strip()
                    break
                if output.endswith(b" line ") and b'File "firmware/' in output:
                    # After a crash the game shows it, and waits for a press.
                    deadline = min(deadline, time.monotonic() + TRACEBACK_SECONDS)
        text = output.decode(errors="replace").replace("\r", "")
        return Start(screen, re.findall(r"Traceback.*\n(?:  .*\n)*.*", text))

    def stop(self) -> None:
        """Take the board back after `restart`."""
        with self._working():
            self._interrupt(BOOT_SECONDS)
            self._serial.timeout = self._serial.write_timeout = WORK_SECONDS

    def _start_main(self) -> None:
        self._running = True
        self._transport.exit_raw_repl()  # a soft reset runs main.py only from the ordinary REPL
        self._expect(b">>> ", BOOT_SECONDS)
        self._serial.write(END)
        self._expect(b"soft reboot\r\n", BOOT_SECONDS)

    def _close(self) -> None:
        with suppress(*LINK_ERRORS):
            self._transport.close()
        self._serial.close()  # mpremote raises before it gets this far if the board is gone


def _garbled(what: str) -> UserError:
    return UserError(
        f"{what} arrived damaged: its hash is wrong. Nothing was replaced. "
        "Try again, with another cable if it recurs."
    )


def _value(output: bytes) -> Any:
    try:
        return ast.literal_eval(output.decode().strip())
    except (ValueError, SyntaxError):
        raise TransportError(f"unexpected {output!r}") from None


def _on_board(path: str) -> bytes:
    return b"/" + path.lstrip("/").encode(errors="surrogateescape")


def _from_main(name: str) -> str:
    """One function of firmware/main.py, without comments."""
    main = ast.parse((SOURCE / "firmware" / "main.py").read_bytes())
    return next(ast.unparse(node) for node in main.body if getattr(node, "name", "") == name)


def _fresh_start() -> str:
    return f"{_from_main('start_afresh')}\n{OWN_BUILTINS}\nstart_afresh(False)"


def _helpers() -> str:
    """agent.py, and the function with which main.py finishes a deploy."""
    agent = ast.parse(Path(__file__).with_name("agent.py").read_bytes())
    return "\n".join([*map(ast.unparse, agent.body[1:]), _from_main("finish_deploy")])


def _open(named: str | None) -> Connection:
    target = discovery.find(named)
    if isinstance(target, discovery.Drive):
        raise UserError(
            f"The board at {target.name} is in BOOTSEL mode, where its files cannot be reached. "
            "Plug it in again without holding a button."
        )
    port = target.name
    for attempt, seconds in enumerate(ANSWER_SECONDS):
        if attempt:
            time.sleep(PAUSE_SECONDS)
            if not named and len(ports := discovery.likely_ports()) == 1:
                port = ports[0].name  # after a reset, it may be back under another name
        try:
            connection = Connection(SerialTransport(port, timeout=seconds))
        except (*LINK_ERRORS, ValueError):
            opened = False
            continue
        opened = True
        try:
            connection._take_over(seconds)
        except (*LINK_ERRORS, BoardError):
            connection._close()
        else:
            return connection
    if opened:
        raise UserError(port_faults.why_no_answer(port, len(ANSWER_SECONDS)))
    raise UserError(port_faults.why_not_open(port))


@contextmanager
def connect(port: str | None) -> Iterator[Connection]:
    """Stop the program on the board that `port` names, or on the only one, and restart it after."""
    connection = _open(port)
    try:
        yield connection
    finally:
        with suppress(*LINK_ERRORS):
            if not connection._running:
                connection._interrupt(ANSWER_SECONDS[1])  # we may be leaving in mid-file
                connection._start_main()
        connection._close()
