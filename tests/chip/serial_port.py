"""Runs a chip in a thread, with its serial port where the real mpremote can open it."""

import contextlib
import os
import select
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

_STEP_MS = 2


class _Pty:
    def __init__(self) -> None:
        import tty  # not on Windows

        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        os.set_blocking(self._ours, False)
        self.name = os.ttyname(self._theirs)

    def receive(self, timeout: float) -> bytes:
        return os.read(self._ours, 4096) if select.select([self._ours], [], [], timeout)[0] else b""

    def send(self, data: bytes) -> int:
        try:
            return os.write(self._ours, data)
        except BlockingIOError:
            return 0

    def close(self) -> None:
        os.close(self._ours)
        os.close(self._theirs)


class _Tcp:
    """One client at a time. With none, what the chip says is lost, as on USB."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._client: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def receive(self, timeout: float) -> bytes:
        if not select.select([self._client or self._listener], [], [], timeout)[0]:
            return b""
        if self._client is None:
            self._client = self._listener.accept()[0]
            self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._client.setblocking(False)
            return b""
        with contextlib.suppress(ConnectionError):
            if data := self._client.recv(4096):
                return data
        self._client.close()
        self._client = None
        return b""

    def send(self, data: bytes) -> int:
        try:
            return self._client.send(data) if self._client else len(data)
        except BlockingIOError:
            return 0
        except ConnectionError:
            return len(data)

    def close(self) -> None:
        self._listener.close()
        if self._client:
            self._client.close()


@contextlib.contextmanager
def serve(chip, *, tcp=False, on_step=None):
    """Yield the name of the chip's serial port: a pty, or with `tcp` a loopback socket:// URL.

    The chip needs `usb=True`. It runs, no faster than the clock on the wall, until the block ends,
    and the port outlives its resets. Meanwhile only `on_step` may touch it: that is called in the
    chip's thread after each short run, and may for example cut the power.
    """
    chip.write(b"")
    finished = threading.Event()
    with contextlib.closing(_Tcp() if tcp else _Pty()) as port, ThreadPoolExecutor(1) as pool:
        pump = pool.submit(_pump, chip, port, finished, on_step)
        try:
            yield port.name
        finally:
            finished.set()
            pump.result()


def _pump(chip, port, finished, on_step):
    sent = len(chip.output)
    spare = 0.0
    while not finished.is_set():
        chip.write(port.receive(spare))
        started = time.monotonic()
        chip.run(_STEP_MS)
        if sent < len(chip.output):
            sent += port.send(bytes(chip.output[sent : sent + 4096]))
        if on_step:
            on_step()
        spare = max(0.0, started + _STEP_MS / 1000 - time.monotonic())
