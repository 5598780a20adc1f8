"""Starts the game and waits for its title. Sets somebody's boot.py aside if only that helps."""

from host_tools.deploy.connection import Connection
from host_tools.deploy.console import say
from host_tools.deploy.install import backup_name
from host_tools.deploy.repl import Start
from host_tools.errors import UserError

BOOT = "boot.py"
TEST_SCREEN = "selftest"
WATCH_SECONDS = 30.0  # a slow boot.py included. The title or the prompt ends the wait sooner.


def start_game(connection: Connection) -> None:
    """Returns only once the title, or the question that comes before it, is on the screen."""
    root = connection.listing()
    has_boot, fault = root.get(BOOT) is not None, connection.boot_fault
    start = Start(None, []) if has_boot and fault else connection.restart(WATCH_SECONDS)
    if has_boot and start.screen:
        say(f"/{BOOT} is not ours and was left alone. It runs before the game.")
    elif has_boot:  # there is no end to what a boot.py can do, so try without it
        fault = fault or boot_fault(start) or "does something that the game cannot undo"
        connection.rename(BOOT, backup := backup_name(BOOT, root))
        start = connection.restart(WATCH_SECONDS)
        if start.screen or connection.boot_fault:
            say(f"/{BOOT} {fault}, which keeps the game from starting. It is kept as /{backup}.")
        else:
            connection.rename(backup, BOOT)
    if problem := why_no_title(start):
        raise UserError(
            f"The files are in place, but {problem}\n"
            "Check --board. For a bug report, attach what `pocketgames doctor` prints."
        )
    say("The game is running: its first screen is up.")


def boot_fault(start: Start) -> str | None:
    """MicroPython skips main.py after an error in boot.py."""
    failed = not start.screen and start.tracebacks and f'File "{BOOT}"' in start.tracebacks[-1]
    return "ends with an error" if failed else None


def why_no_title(start: Start) -> str | None:
    if start.screen and start.screen.endswith(TEST_SCREEN):
        return "its test screen opened: a button is held down, or the board file has a wrong pin."
    if start.screen:
        return None
    if start.tracebacks:
        return f"the game stopped as it started:\n{start.tracebacks[-1]}"
    return "the game did not reach its title, and printed no error."
