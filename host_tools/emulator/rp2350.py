"""A handheld around npm's rp2350js, to prove the firmware on a Pico 2. Needs Node.js.

It has a part of `Chip`'s interface. Its cycle counts are rough, so time nothing with it.
"""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

from host_tools import npm
from host_tools.boards import Board
from host_tools.emulator.chip import ChipError
from host_tools.emulator.wire import Wire
from host_tools.panel import Panel
from host_tools.uf2 import filesystem, image
from host_tools.uf2.blocks import FLASH_START

PACKAGE = ("rp2350js", "2.0.1")

_HARNESS = Path(__file__).with_suffix(".js")


class Rp2350:
    """Just switched on, with `uf2` in its flash. Use it in a `with` block, which ends Node."""

    def __init__(self, board: Board, uf2: bytes, *, usb: bool = False) -> None:
        self.board = board
        self.faults: list[str] = []
        self.output = bytearray()  # from the USB serial port
        self._image = image.parse(uf2)
        self._wire = Wire(board, 0.0, [], self.faults.append)
        pins = {name: getattr(board, name) for name in ("cs", "dc", "reset")}
        wired = {name: pin for name, pin in pins.items() if pin is not None}
        wiring = json.dumps({"spi": board.spi, "pins": wired, "usb": usb})
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "games.uf2")
            path.write_bytes(uf2)
            command = [npm.node(), str(_HARNESS), str(npm.package(*PACKAGE)), str(path), wiring]
            self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            for button in board.buttons:  # rp2350js has no pull-ups
                self._ask("drive", button.pin, True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._node.kill()
        self._node.communicate()

    def run(self, ms: float) -> None:
        reply = self._ask("run", ms)
        self.output += bytes(reply["output"])
        wire = self._wire
        for event in reply["events"]:
            if "pin" in event:
                wire.set_pin(event["pin"], event["level"], event["start"])
            else:
                wire.busy_until = event["end"]
                words = bytes.fromhex(event["words"])
                wire.send(words, event["bits"], event["start"], event["end"])

    def press(self, action: str, ms: float = 40) -> None:
        """Hold a button for `ms`, then leave it alone for as long."""
        for level in (False, True):
            self._ask("drive", self.board.pin_of(action), level)
            self.run(ms)

    def write(self, data: bytes) -> None:
        """Type on the serial port, which needs `usb=True`."""
        if data:
            self._ask("type", data.hex())

    @property
    def panel(self) -> Panel:
        return self._wire.panel

    def files(self) -> dict[str, bytes]:
        """Every file on the flash, by its path without the leading slash."""
        start, size = self._image.filesystem_start - FLASH_START, self._image.filesystem_size
        return filesystem.unpack(bytes.fromhex(self._ask("flash", start, size)))

    def _ask(self, *request: object) -> Any:
        assert self._node.stdin and self._node.stdout
        self._node.stdin.write(json.dumps(request).encode() + b"\n")
        self._node.stdin.flush()
        reply = self._node.stdout.readline()
        if not reply:
            raise ChipError("rp2350js has stopped. Its error is above.")
        return json.loads(reply)
