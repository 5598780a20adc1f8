"""`pocketgames deploy`: from a board in any state to the running game."""

import argparse

from host_tools import boards, uf2
from host_tools.build import build
from host_tools.commands import add_machine_argument
from host_tools.deploy import bootsel, connect, discovery, inventory, startup
from host_tools.deploy.connection import Connection
from host_tools.deploy.console import agrees, can_ask, say
from host_tools.deploy.install import NeedsRoom, install
from host_tools.errors import UserError
from host_tools.uf2 import picos

REMOVALS_NAMED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    boards.add_argument(parser)
    parser.set_defaults(board=None)  # to tell a choice of the default from no choice
    picos.add_argument(parser, "what the board says; in BOOTSEL mode, the one without a radio")
    discovery.add_argument(parser)
    add_machine_argument(parser)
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
    say(f"Deploying for {board.name} to {target.name}.")
    if isinstance(target, discovery.Drive):
        # A drive does not tell whether there is a radio, but the plain build runs on a W too.
        pico = _pico(args.pico, picos.matching(target.chip, has_radio=False), board)
        if not (args.pico or board.pico):
            say(f"Taking MicroPython for the {pico.name}. {_about_the_w(pico, board)}")
        _flash(target, files, pico, ask=not args.yes)
        return
    with connect(args.port) as connection:
        connection.identity.check()
        _pico(args.pico, connection.identity.pico, board)
        if not args.board:
            _refuse_other_wiring(connection)
        _install(connection, files, args.make_room)


def _pico(key: str | None, found: picos.Pico, board: boards.Board) -> picos.Pico:
    """The Pico that was named, or else the one that was found, if the handheld can have it."""
    pico = picos.named(key) if key else found
    if pico.chip != found.chip:
        raise UserError(
            f"This board has an {found.chip.name}, but a {pico.name} has an {pico.chip.name}. "
            f"Nothing was written. Use --pico {found.key}, or leave it out."
        )
    boards.check_pico(board, (found if found.has_radio and not board.pico else pico).key)
    return pico


def _about_the_w(plain: picos.Pico, board: boards.Board) -> str:
    w = picos.matching(plain.chip, has_radio=True)
    try:
        boards.check_pico(board, w.key)
    except UserError as error:
        return f"A {w.name} will not do. {error}"
    return f"It runs on a {w.name} too, without the radio; --pico {w.key} keeps that."


def _flash(drive: discovery.Drive, files: dict[str, bytes], pico: picos.Pico, ask: bool) -> None:
    image = uf2.make(files, pico=pico.key)
    if ask:
        bootsel.confirm(drive)
    port = bootsel.flash(drive, image)
    unchecked = "The file is copied, but deploy could not check that the game starts"
    if port is None:
        raise UserError(
            f"{unchecked}: no serial port appeared. If the screen shows the title, all is well. "
            "If not, plug the board in again and run `pocketgames doctor`."
        )
    reached = False
    try:
        with connect(port) as connection:
            reached = True
            _install(connection, files)
    except UserError as error:
        if reached:
            raise
        raise UserError(f"{unchecked}.\n{error}") from None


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
    def report_backup(path: str, backup: str) -> None:
        say(f"/{path} was not as we wrote it, so it is kept as /{backup}.")

    try:
        outcome = install(connection, files, make_room, report_backup)
    except NeedsRoom:
        question = "The flash cannot hold both games. Remove the old one first? Saves stay."
        if not (can_ask() and agrees(question)):
            raise
        outcome = install(connection, files, True, report_backup)
    removed = [path for path in outcome.removed if path not in outcome.backups]
    if len(removed) > REMOVALS_NAMED:
        say(f"Removed {len(removed)} files of the old game, which this build does not have.")
    else:
        for path in removed:
            say(f"Removed /{path}, which this build does not have.")
    if outcome.copied:
        say(
            f"Copied and verified {len(outcome.copied)} of {len(files)} files, "
            f"by sending {-(-connection.sent // 1024)} KB."
        )
    else:
        say(f"Nothing to copy: all {len(files)} files are up to date.")
    startup.start_game(connection)
    say("The game is running: its first screen is up.")
