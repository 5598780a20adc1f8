"""A board's files, for as long as its program is stopped. agent.py is the board's end of this."""

import ast
import base64
import ctypes
import errno
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from host_tools.deploy import delta, discovery, identity, port_faults
from host_tools.deploy.inventory import digest
from host_tools.deploy.repl import LINK_ERRORS, Repl, Start, Traceback, from_main
from host_tools.errors import UserError
from host_tools.uf2.blocks import SECTOR
from host_tools.uf2.room import PAIR

ANSWER_SECONDS = (2.0, 5.0, 15.0)  # one attempt each
PAUSE_SECONDS = 1.0  # between attempts: a board that has reset needs this long to come back

_GARBLED = "arrived damaged: its hash is wrong. Nothing was replaced. Try again, or another cable."
_CURES = {
    errno.ENOSPC: "Its flash is full. Delete some of your own files from it, and try again.",
    84: "Its file system is damaged. Rescue what you can, with `pocketgames saves backup` and "
    f"Thonny. Then {identity.BOOTSEL}",
}

Listing = dict[str, int | None]  # path -> size, or None for a folder


class BoardError(UserError):
    def __init__(self, traceback: Traceback) -> None:
        last = str(traceback).strip().splitlines()[-1]
        number = re.match(r"OSError: (?:\[Errno )?(\d+)", last)
        self.errno = int(number[1]) if number else 0
        cure = _CURES.get(self.errno, "Try again. If it recurs, run `pocketgames doctor`.")
        super().__init__(f"The board reported '{last}'. {cure}")


class Connection:
    """Paths have no leading slash, as in a build; they start at the board's root."""

    def __init__(self, repl: Repl, seconds: float) -> None:
        self._repl, self._has_agent, self._is_lost = repl, False, False
        repl.interrupt(seconds)
        self.boot_fault = repl.soft_reset()
        self.identity = identity.Identity(*repl.run(identity.QUESTION))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            if self._is_lost:  # so that cleaning up does not wait for it again
                raise ConnectionError
            yield
        except Traceback as traceback:
            raise BoardError(traceback) from None
        except LINK_ERRORS:
            self._is_lost = True
            raise UserError(
                f"The connection to {self._repl.device_name} was lost. The board keeps its program "
                "and its saves whole, old or new. Check the cable, and run the same command again."
            ) from None

    def _ask(self, code: str, texts: Iterable[bytes] = ()) -> list[Any]:
        with self._explaining():
            if not self._repl.in_raw_repl:  # as after `restart`
                self._repl.interrupt(ANSWER_SECONDS[-1])
            if not self._has_agent:
                _, *agent = ast.parse(Path(__file__).with_name("agent.py").read_bytes()).body
                self._repl.run("\n".join([*map(ast.unparse, agent), from_main("finish_deploy")]))
                self._has_agent = True
            return self._repl.run(code, texts)

    def restart(self, watch_seconds: float) -> Start:
        """Run the board's program until the next call."""
        self._has_agent = False
        with self._explaining():
            return self._repl.start_main(watch_seconds)

    def evaluate(self, expression: str, texts: Iterable[bytes] = ()) -> Any:
        """The value of an expression on the board, where `os` and agent.py's names are known."""
        return self._ask(f"answer({expression})", texts)[0]

    def listing(self, *folders: str) -> Listing:
        """The root, and all below `folders`. Bytes that are not UTF-8 become surrogates."""
        entries = self._ask(f"listing({list(map(_on_board, folders))})")
        return {path[1:].decode(errors="surrogateescape"): size for path, size in entries}

    def digests(self, paths: Iterable[str], present: Listing) -> dict[str, str]:
        """For those of the paths that are files in `present`."""
        files = sorted({path for path in paths if present.get(path) is not None})
        found = self._ask(f"for p in {list(map(_on_board, files))}: answer(digest(p))")
        return dict(zip(files, found, strict=True))

    def rename(self, old: str, new: str) -> None:
        self._ask(f"os.rename({_on_board(old)!r},{_on_board(new)!r})")

    def remove(self, paths: Iterable[str]) -> None:
        """Files and empty folders, in this order."""
        self._ask(f"for p in {list(map(_on_board, paths))}: os.remove(p)")

    def free_sectors(self) -> int:
        """MicroPython counts each folder's first pair twice, so its figure can be below zero."""
        block_size, _, _, free = self.evaluate("os.statvfs('/')[:4]")
        folders = [*self.listing("").values()].count(None)
        return block_size * ctypes.c_int32(free).value // SECTOR + PAIR * folders

    def read(self, path: str) -> bytes | None:
        try:
            *blocks, expected = self._ask(f"send({_on_board(path)!r})")
        except BoardError as error:
            if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.EISDIR):
                return None
            raise
        with suppress(ValueError):
            if digest(content := b"".join(map(base64.b64decode, blocks))) == expected:
                return content
        raise UserError(f"/{path.lstrip('/')} {_GARBLED}")

    def write(
        self, path: str, content: bytes, like: str = "", advance: Callable[[int], object] = int
    ) -> None:
        """Write a file, and check it by the hash of what the board reads back from its flash.

        Whatever the board's file `like` holds of it is copied there, and not sent.
        """
        old = _on_board(like)
        outline = self._ask(f"outline({old!r},{delta.BLOCK},{delta.HEAD})") if like else []
        pieces = list(delta.pieces(content, outline))
        plan = [len(piece) if isinstance(piece, bytes) else piece for piece in pieces]

        def texts() -> Iterator[bytes]:
            for piece in pieces:
                if isinstance(piece, bytes):
                    yield piece
                advance(len(base64.b64decode(piece)) if isinstance(piece, bytes) else piece[1])

        arrived = self.evaluate(f"receive({_on_board(path)!r},{plan},{old!r})", texts())
        if arrived != digest(content):
            raise UserError(f"A file {_GARBLED}")


def _on_board(path: str) -> bytes:
    return b"/" + path.lstrip("/").encode(errors="surrogateescape")


def _open(named: str | None) -> tuple[Repl, Connection]:
    port = discovery.find(named)
    if isinstance(port, discovery.Drive):
        raise UserError(
            f"The board at {port.name} is in BOOTSEL mode, where its files cannot be reached. "
            "Plug it in again without holding a button."
        )
    for attempt, seconds in enumerate(ANSWER_SECONDS):
        if attempt:
            time.sleep(PAUSE_SECONDS)
            if not named and len(ports := discovery.likely_ports()) == 1:
                port = ports[0]  # after a reset, it may be back under another name
        repl = None
        with suppress(*LINK_ERRORS, Traceback, ValueError, re.error):
            repl = Repl(port.name, seconds)
            return repl, Connection(repl, seconds)
        if repl:
            repl.close()
    if repl:
        raise UserError(port_faults.why_no_answer(port.name, len(ANSWER_SECONDS)))
    raise UserError(port_faults.why_not_open(port.name))


@contextmanager
def connect(port: str | None) -> Iterator[Connection]:
    """Stop the program on the board that `port` names, or on the only one, and restart it after."""
    repl, connection = _open(port)
    try:
        yield connection
    finally:
        with suppress(*LINK_ERRORS):
            if repl.in_raw_repl:
                repl.interrupt(ANSWER_SECONDS[1])  # we may be leaving in mid-file
                repl.start_main()
        repl.close()
