"""Says why a serial port cannot be used. mpremote drops the cause, so we look for it ourselves."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

import serial

from host_tools.deploy.identity import BOOTSEL

PROCESSES = Path("/proc")


def holders(port: str) -> list[str]:
    """The other programs that have the port open, where the system tells (Linux)."""
    device = os.path.realpath(port)
    found = []
    for process in sorted(PROCESSES.glob("[0-9]*")):
        with suppress(OSError):  # it has ended, or is another user's
            if process.name != str(os.getpid()) and any(
                os.path.realpath(link) == device for link in (process / "fd").iterdir()
            ):
                found.append(f"{_program(process)} (process {process.name})")
    return found


def _program(process: Path) -> str:
    words = (process / "cmdline").read_text(errors="replace").split("\0")
    names = [Path(word).name for word in words if word and not word.startswith("-")]
    # Thonny and mpremote both run as "python": the script says more.
    return next((name for name in names[:2] if not name.startswith("python")), "python")


def _busy(port: str) -> str:
    if names := holders(port):
        return f"{port} is in use by {' and '.join(names)}. Close that, and try again."
    return (
        f"{port} is in use by another program, most likely Thonny, mpremote, an editor's "
        "MicroPython plug-in or a serial monitor. Close that, and try again."
    )


def _forbidden(port: str) -> str:
    group = "dialout"
    if sys.platform != "win32":
        import grp

        with suppress(OSError, KeyError):
            if owner := os.stat(port).st_gid:  # joining root's group would be bad advice
                group = grp.getgrgid(owner).gr_name
    return (
        f"You may not open {port}. Join the group '{group}' with "
        f"`sudo usermod -aG {group} $USER`, log out and in again, and try again."
    )


def why_not_open(port: str) -> str:
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None)
        # pyserial on Windows gives no number, and there "access is denied" means busy.
        if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in str(error):
            return _busy(port)
        if code in (errno.EACCES, errno.EPERM):
            return _forbidden(port)
        missing = code == errno.ENOENT or "FileNotFoundError(" in str(error)
        return (
            f"{port} {'does not exist' if missing else f'cannot be opened ({error})'}. "
            "Check the cable, and run `pocketgames doctor` to see what is connected."
        )
    return f"{port} comes and goes: the board may be restarting. Wait a moment, and try again."


def why_no_answer(port: str, attempts: int) -> str:
    # A program that takes no lock lets us open the port, and then steals the answers.
    names = holders(port)
    rival = f"{' and '.join(names)}, which has the port open" if names else "any serial monitor"
    return (
        f"MicroPython on {port} did not answer in {attempts} tries. Nothing was written.\n"
        f"- Close {rival}.\n"
        "- Unplug the board, plug it in again, and try again.\n"
        f"- If its program ignores Ctrl-C or keeps resetting it, {BOOTSEL}"
    )
