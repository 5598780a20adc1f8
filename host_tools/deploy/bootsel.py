"""Copies a UF2 to a board in BOOTSEL mode, and waits for MicroPython to come up."""

import os
import time
from pathlib import Path

from host_tools.deploy import console, discovery
from host_tools.errors import UserError

RESTART_SECONDS = 20.0
CHUNK = 64 * 1024
UNCHECKED = "The file is copied, but deploy could not check that the game starts"


def flash(drive: discovery.Drive, image: bytes, ask: bool) -> str:
    """Returns the serial port as which the board came back."""
    if ask and not console.agrees(
        f"The board at {drive.name} is in BOOTSEL mode. Installing replaces its firmware and "
        "erases all its files, saved games included.\nIf it has MicroPython already, plug it in "
        "without holding a button to keep them.\nErase the board and install?"
    ):
        raise UserError("Nothing was written. To go ahead, answer y, or add --yes.")
    before, failure = discovery.likely_ports(), None
    try:
        _copy(image, Path(drive.name) / "pocketgames.uf2")
    except PermissionError:
        raise UserError(
            f"You may not write to {drive.name}. Mount it as yourself, or on macOS allow this "
            "terminal to use removable volumes, and try again."
        ) from None
    except OSError as error:
        # The board restarts at the last block, so the system may report a good copy as failed.
        failure = error.strerror
    deadline = time.monotonic() + RESTART_SECONDS
    while time.monotonic() < deadline:
        if new := [port for port in discovery.likely_ports() if port not in before]:
            return new[0].name
        time.sleep(0.2)
    if failure or discovery.drive_at(drive.name):
        raise UserError(
            f"The copy to {drive.name} did not finish ({failure or 'the board did not restart'}). "
            "The board is unharmed. Hold BOOTSEL while you plug it in again, and deploy again."
        )
    raise UserError(
        f"{UNCHECKED}: no serial port appeared. If the screen shows the title, all is well. "
        "If not, plug the board in again and run `pocketgames doctor`."
    )


def _copy(image: bytes, target: Path) -> None:
    with console.progress("Flashing", len(image)) as bar, target.open("wb") as file:
        for at in range(0, len(image), CHUNK):
            bar.update(file.write(image[at : at + CHUNK]))
            file.flush()
            os.fsync(file.fileno())  # or the bar would show the system's cache filling
