"""One connection to a board's raw REPL, through mpremote's transport."""

import ast
import base64
import errno
import io
import re
import secrets
import struct
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from mpremote.transport import TransportError

from host_tools.deploy import discovery, identity, port_faults
from host_tools.deploy.inventory import digest
from host_tools.deploy.transport import SerialTransport
from host_tools.errors import UserError
from host_tools.paths import SOURCE

ANSWER_SECONDS = (2.0, 5.0, 15.0)  # one attempt each
PAUSE_SECONDS = 1.0  # between attempts: a board that has reset needs this long to come back
BOOT_SECONDS = 15.0  # a boot.py that takes longer counts as endless
WORK_SECONDS = 120.0  # generous for the emulator's sake; a pulled cable shows at once anyway

BLOCK = 3072  # as base64, this fills the agent's buffer
READY, END = b"\x06", b"\x04"
RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"

# All that mpremote and pyserial raise when the other end misbehaves.
LINK_ERRORS = (TransportError, OSError, struct.error)

# A watchdog that someone's program started outlives a soft reset, and would bite in mid-deploy.
STOP_WATCHDOG = "import machine\nmachine.mem32[0x4005B000] = 1 << 30"  # clears CTRL.ENABLE


class BoardError(UserError):
    """Our code raised an exception on the board."""

    def __init__(self, traceback: str) -> None:
        last = traceback.strip().splitlines()[-1]
        number = re.match(r"OSError: (?:\[Errno )?(\d+)", last)
        self.errno = int(number[1]) if number else None
        super().__init__(
            "The board's flash is full. Delete some of your own files from it, and try again."
            if self.errno == errno.ENOSPC
            else f"The board reported '{last}'. Try again. If it recurs, {identity.BOOTSEL}"
        )


class Connection:
    """Paths have no leading slash, as in a build; they start at the board's root."""

    def __init__(self, transport: SerialTransport) -> None:
        self._transport = transport
        self._serial = transport.serial
        self._running = self._lost = self._helpers_loaded = False
        self.port: str = transport.device_name
        self.boot_fault: str | None = None  # why boot.py keeps main.py from being run

    def _take_over(self, seconds: float) -> None:
        self._interrupt(seconds)
        self._soft_reset()
        self.identity = identity.Identity(*_value(self._run(identity.QUESTION)))
        if self.identity.name == "micropython" and "RP2040" in self.identity.machine:
            self._run(STOP_WATCHDOG)
        self._serial.timeout = self._serial.write_timeout = WORK_SECONDS

    def _interrupt(self, seconds: float) -> None:
        self._serial.timeout = self._serial.write_timeout = seconds
        for _ in range(2):  # the first may only reach a program's clean-up code
            self._serial.write(b"\x03")
            time.sleep(0.02)
        with redirect_stdout(io.StringIO()):  # mpremote prints what it did not expect
            self._transport.enter_raw_repl(soft_reset=False, timeout_overall=seconds)
        # That banner may have been a late answer to an earlier attempt. This word cannot be.
        word = secrets.token_hex(4).encode()
        self._serial.write(b"print('%s')" % word + END)
        for ending in (word + b"\r\n", END, END, b">"):  # a timer may still print in between
            self._expect(ending, seconds)

    def _soft_reset(self) -> None:
        """Frees the heap and stops timers. mpremote's own would hide what boot.py does."""
        self._serial.timeout = BOOT_SECONDS
        self._serial.write(END)
        self._expect(b"soft reboot\r\n", BOOT_SECONDS)
        try:
            output = self._expect(RAW_BANNER, BOOT_SECONDS)
        except TransportError:
            self._serial.write(b"\x03")
            if b"KeyboardInterrupt" in self._expect(RAW_BANNER, BOOT_SECONDS):
                self.boot_fault = "does not end"
            return
        if b'File "boot.py"' in output:
            try:  # it may have printed that traceback itself, and carried on
                self._run("exec(open('/boot.py').read())")
            except BoardError:
                self.boot_fault = "ends with an error"

    def _expect(self, ending: bytes, seconds: float) -> bytes:
        data = self._transport.read_until(1, ending, timeout=seconds, timeout_overall=seconds)
        if not data.endswith(ending):
            raise TransportError(f"no {ending!r} from the board")
        return data

    def _run(self, code: str) -> bytes:
        self._transport.exec_raw_no_follow(code)
        return self._result()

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
            return _value(self._run(f"print(repr({expression}))"))

    def listing(self, folder: str, deep: bool = True) -> dict[str, int | None]:
        """Path -> size, or None for a folder. Empty if there is no such folder."""
        return self.evaluate(f"listing({folder!r},{deep})")

    def digests(self, paths: list[str]) -> dict[str, str]:
        found = self.evaluate(f"[digest('/'+p) for p in {paths!r}]")
        return dict(zip(paths, found, strict=True))

    def space(self) -> tuple[int, int]:
        """The size of a block, and the number that are free."""
        block_size, _, total, free = self.evaluate("os.statvfs('/')[:4]")
        # littlefs counts some used blocks twice, so on a full flash this wraps below zero.
        return block_size, free if 0 <= free <= total else 0

    def read(self, path: str) -> bytes | None:
        path = "/" + path.lstrip("/")
        with self._working():
            try:
                *blocks, expected = self._run(f"print(send({path!r}))").split()
            except BoardError as error:
                if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EISDIR):
                    return None
                raise
        with suppress(ValueError):
            content = b"".join(map(base64.b64decode, blocks))
            if digest(content).encode() == expected:
                return content
        raise _garbled(path)

    def write(self, path: str, content: bytes, advance: Callable[[int], object]) -> None:
        """Write a file, and check it by the hash of what the board reads back from its flash."""
        blocks = [content[at : at + BLOCK] for at in range(0, len(content), BLOCK)]
        encoded = [base64.b64encode(block) for block in blocks]
        with self._working():
            lengths = [len(text) for text in encoded]
            self._transport.exec_raw_no_follow(f"print(repr(receive({'/' + path!r},{lengths})))")
            for block, text in zip(blocks, encoded, strict=True):
                # Wait to be asked, so that nothing is typed into the REPL after an error.
                answer = self._serial.read(1)
                if answer == END:
                    raise BoardError(self._expect(END, WORK_SECONDS)[:-1].decode(errors="replace"))
                if answer != READY:
                    raise TransportError(f"unexpected {answer!r}")
                self._serial.write(text)
                advance(len(block))
            if _value(self._result()) != digest(content):
                raise _garbled("A file")

    def restart(self, watch_seconds: float = 0) -> str | None:
        """Start main.py. Returns its traceback, if it prints one while we watch."""
        with self._working():
            self._start_main()
            if not watch_seconds:
                return None
            self._serial.timeout = watch_seconds
            output = self._transport.read_until(1, b">>> ", watch_seconds, None, watch_seconds)
        text = output.decode(errors="replace").replace("\r", "")
        tracebacks = re.findall(r"Traceback.*\n(?:  .*\n)*.*", text)
        return next((found for found in tracebacks if 'File "boot.py"' not in found), None)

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


def _helpers() -> str:
    """agent.py, and the function with which main.py finishes a deploy, without comments."""
    agent = ast.parse(Path(__file__).with_name("agent.py").read_bytes())
    main = ast.parse((SOURCE / "firmware" / "main.py").read_bytes())
    functions = [node for node in main.body if isinstance(node, ast.FunctionDef)]
    return "\n".join(ast.unparse(node) for node in [*agent.body[1:], *functions])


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
