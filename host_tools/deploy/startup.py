"""Starts the game and waits for its title. Sets somebody's boot.py aside if only that helps."""

from host_tools.deploy import console
from host_tools.deploy.aside import move_aside
from host_tools.deploy.connection import Connection, Start
from host_tools.errors import UserError

BOOT = "boot.py"
TEST_SCREEN = "selftest"
WATCH_SECONDS = 30.0  # a slow boot.py included. The title or the prompt ends the wait sooner.


def start_game(connection: Connection) -> None:
    """Returns only once the title, or the question that comes before it, is on the screen."""
    root = connection.listing("", deep=False)
    has_boot = root.get(BOOT) is not None
    if has_boot and connection.boot_fault:
        _report(connection.boot_fault, move_aside(connection, BOOT, root))
        has_boot = False
    start = connection.restart(WATCH_SECONDS)
    if has_boot and not start.screen:
        # There is no end to what a boot.py can do, so try without it.
        fault = boot_fault(start) or "does something that the game cannot undo"
        connection.stop()
        backup = move_aside(connection, BOOT, root)
        start = connection.restart(WATCH_SECONDS)
        if start.screen:
            _report(fault, backup)
        else:
            connection.stop()
            connection.rename(backup, BOOT)
    elif has_boot:
        console.say(f"/{BOOT} is not ours and was left alone. It runs before the game.")
    if problem := why_no_title(start):
        raise UserError(
            f"The files are in place, but {problem}\n"
            "Check --board. For a bug report, attach what `pocketgames doctor` prints."
        )


def _report(fault: str, backup: str) -> None:
    console.say(f"/{BOOT} {fault}, which keeps the game from starting. It is kept as /{backup}.")


def boot_fault(start: Start) -> str | None:
    """MicroPython skips main.py after an error in boot.py."""
    failed = not start.screen and start.tracebacks and f'File "{BOOT}"' in start.tracebacks[-1]
    return "ends with an error" if failed else None


def why_no_title(start: Start) -> str | None:
    if start.screen and start.screen.endswith(TEST_SCREEN):
        return (
            "the game opened its test screen in place of the title: a button is held down, "
            "or the board file names a pin that is no button."
        )
    if start.screen:
        return None
    if start.tracebacks:
        return f"the game stopped as it started:\n{start.tracebacks[-1]}"
    return "the game did not reach its title, and printed no error."
