"""`pocketgames deploy`: from a board in any state to the running game."""

import argparse
from pathlib import Path

from host_tools import boards, uf2
from host_tools.build import build
from host_tools.deploy import bootsel, connect, discovery, inventory
from host_tools.deploy.connection import Connection
from host_tools.deploy.install import BOOT, install
from host_tools.errors import UserError

WATCH_SECONDS = 1.5  # the menu is up within a second


def add_arguments(parser: argparse.ArgumentParser) -> None:
    boards.add_argument(parser)
    parser.set_defaults(board=None)  # to tell a choice of the default from no choice
    discovery.add_argument(parser)
    parser.add_argument("--machine", type=Path, metavar="FILE", help="your own GumGum machine")
    parser.add_argument(
        "--yes", action="store_true", help="erase a board in BOOTSEL mode without asking"
    )
    parser.add_argument(
        "--make-room",
        action="store_true",
        help="remove the old game first, if the flash cannot hold it beside the new one",
    )


def run(args: argparse.Namespace) -> None:
    board = boards.load(args.board or boards.DEFAULT)
    target = discovery.find(args.port)
    files = inventory.with_inventory(build(board, args.machine))
    print(f"Deploying for {board.name} to {target.name}.")
    if isinstance(target, discovery.Drive):
        _flash(target, files, ask=not args.yes)
        return
    with connect(args.port) as connection:
        connection.identity.check()
        if not args.board:
            _refuse_other_wiring(connection)
        _install(connection, files, args.make_room)


def _flash(drive: discovery.Drive, files: dict[str, bytes], ask: bool) -> None:
    drive.check()
    image = uf2.make(files)
    if ask:
        bootsel.confirm(drive)
    port = bootsel.flash(drive, image)
    if port is None:
        print("Copied, but not checked: no serial port appeared. The game should be starting.")
        return
    reached = False
    try:
        with connect(port) as connection:
            reached = True
            _install(connection, files)
    except UserError as error:
        if reached:
            raise
        print(f"Copied, and the board has restarted, but it could not be checked.\n{error}")


def _refuse_other_wiring(connection: Connection) -> None:
    """Forgetting --board on the second deploy would otherwise leave a dark screen."""
    former = inventory.board_config(connection.read(inventory.BOARD))

    def is_wired_as(key: str) -> bool:
        # A copied file may keep its name, and a release may tune the registers.
        config = boards.load(key).device_config()
        return all(former.get(k, v) == v for k, v in config.items() if k != "registers")

    if is_wired_as(boards.DEFAULT):
        return
    same = next(filter(is_wired_as, boards.names()), None)
    origin = "" if same else ", from a board file of your own"
    raise UserError(
        f"This board was set up as a {former['name']}{origin}. Nothing was written. "
        f"Add `--board {same or 'YOUR_FILE'}` to keep that, or `--board {boards.DEFAULT}` for the "
        "default (with make: BOARD=...)."
    )


def _install(connection: Connection, files: dict[str, bytes], make_room: bool = False) -> None:
    outcome = install(connection, files, make_room)
    if connection.boot_fault and BOOT in outcome.removed:
        print(f"/{BOOT} {connection.boot_fault}, which would keep the game from starting.")
    elif outcome.has_boot:
        print(f"/{BOOT} is not ours and was left alone. It runs before the game.")
    for path, backup in outcome.backups.items():
        print(f"/{path} was not as we wrote it, so it is kept as /{backup}.")
    for path in outcome.removed:
        if path not in outcome.backups:
            print(f"Removed /{path}, which this build does not have.")
    if outcome.copied:
        print(f"Copied and verified {len(outcome.copied)} of {len(files)} files.")
    else:
        print(f"Nothing to copy: all {len(files)} files are up to date.")
    if traceback := connection.restart(WATCH_SECONDS):
        raise UserError(
            f"The files are in place, but the game stopped as it started:\n{traceback}\n"
            "Check --board. For a bug report, attach what `pocketgames doctor` prints."
        )
    print("The game is starting.")
