"""Says why a serial port cannot be used. mpremote drops the cause, so we look for it ourselves."""

import errno
import os
from contextlib import suppress
from pathlib import Path

import serial

from host_tools.deploy.identity import BOOTSEL

PROCESSES = Path("/proc")
_USUAL_HOLDERS = "another program, most likely Thonny, mpremote, an editor or a serial monitor"


def holders(port: str) -> str:
    """The other programs that have the port open, where the system tells (Linux)."""
    device, found = os.path.realpath(port), []
    for process in sorted(PROCESSES.glob("[0-9]*")):
        with suppress(OSError):  # it has ended, or is another user's
            files = map(os.path.realpath, (process / "fd").iterdir())
            if process.name != str(os.getpid()) and device in files:
                found.append(f"{_program(process)} (process {process.name})")
    return " and ".join(found)


def _program(process: Path) -> str:
    words = (process / "cmdline").read_text(errors="replace").split("\0")
    names = [Path(word).name for word in words if word and not word.startswith("-")]
    # Thonny and mpremote both run as "python": the script says more.
    return next((name for name in names[:2] if not name.startswith("python")), "python")


def _group(port: str) -> str:
    with suppress(OSError, KeyError, NotImplementedError):
        if os.stat(port).st_gid:  # joining root's group would be bad advice
            return Path(port).group()
    return "dialout"


def why_not_open(port: str) -> str:
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        code = getattr(error, "errno", None)
        # pyserial on Windows gives no number, and there "access is denied" means busy.
        if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in str(error):
            return f"{port} is in use by {holders(port) or _USUAL_HOLDERS}. Close that first."
        if code in (errno.EACCES, errno.EPERM):
            cure = f"Run `sudo usermod -aG {_group(port)} $USER`, and log out and in again."
            return f"You may not open {port}, since you are not in its group. {cure}"
        missing = code == errno.ENOENT or "FileNotFoundError(" in str(error)
        return (
            f"{port} {'does not exist' if missing else f'cannot be opened ({error})'}. "
            "Check the cable, and run `pocketgames doctor` to see what is connected."
        )
    return f"{port} comes and goes: the board may be restarting. Wait a moment, and try again."


def why_no_answer(port: str, attempts: int) -> str:
    # A program that takes no lock lets us open the port, and then steals the answers.
    return (
        f"MicroPython on {port} did not answer in {attempts} tries. Nothing was written.\n"
        f"- Close {holders(port) or 'any serial monitor'}, which may have the port open.\n"
        "- Unplug the board, plug it in again, and try again.\n"
        f"- If its program ignores Ctrl-C or keeps resetting it, {BOOTSEL}"
    )
