"""`pocketgames deploy`: from a board in any state to the running game."""

import argparse
from contextlib import ExitStack

from host_tools import boards, uf2
from host_tools.build import build
from host_tools.commands import add_machine_argument
from host_tools.deploy import bootsel, connect, discovery, inventory, startup
from host_tools.deploy.console import say
from host_tools.deploy.install import install
from host_tools.errors import UserError
from host_tools.uf2 import picos


def add_arguments(parser: argparse.ArgumentParser) -> None:
    boards.add_argument(parser)
    parser.set_defaults(board=None)  # to tell a choice of the default from no choice
    picos.add_argument(parser, "what the board says; in BOOTSEL mode, the one without a radio")
    discovery.add_argument(parser)
    add_machine_argument(parser)
    parser.add_argument("--yes", action="store_true", help="in BOOTSEL mode, erase without asking")
    parser.add_argument(
        "--make-room", action="store_true", help="remove the old game first, if both do not fit"
    )


def run(args: argparse.Namespace) -> None:
    board = boards.load(args.board or boards.DEFAULT)
    target = discovery.find(args.port)
    files = inventory.with_inventory(build(board, args.machine))
    say(f"Deploying for {board.name} to {target.name}.")
    with ExitStack() as stack:
        if isinstance(target, discovery.Drive):
            pico = _pico_for_drive(args.pico, target.chip, board)
            port = bootsel.flash(target, uf2.make(files, pico=pico.key), ask=not args.yes)
            try:
                connection = stack.enter_context(connect(port))
            except UserError as error:
                raise UserError(f"{bootsel.UNCHECKED}.\n{error}") from None
        else:
            connection = stack.enter_context(connect(args.port))
            connection.identity.check()
            found = connection.identity.pico
            pico = picos.choose(args.pico, found, "This board has")
            boards.check_pico(board, (found if found.has_radio and not board.pico else pico).key)
            if not args.board:
                _refuse_other_wiring(inventory.board_config(connection.read(inventory.BOARD)))
        if warning := connection.identity.heap_warning():
            say(f"Warning: {warning}")
        install(connection, files, args.make_room)
        startup.start_game(connection)


def _pico_for_drive(key: str | None, chip: picos.Chip, board: boards.Board) -> picos.Pico:
    """A drive does not tell whether there is a radio, but the plain build runs on a W too."""
    pico = picos.choose(key, picos.matching(chip, has_radio=False), "This board has")
    boards.check_pico(board, pico.key)
    if not (key or board.pico):
        say(f"Taking MicroPython for the {pico.name}.", end=" ")
        w = picos.matching(chip, has_radio=True)
        try:
            boards.check_pico(board, w.key)
            say(f"It runs on a {w.name} too, without the radio; --pico {w.key} keeps that.")
        except UserError as error:
            say(f"A {w.name} will not do. {error}")
    return pico


def _refuse_other_wiring(former: dict) -> None:
    """Forgetting --board on the second deploy would otherwise leave a dark screen."""

    def is_wired_as(key: str) -> bool:
        # A copied file may keep its name, and a release may tune the registers.
        config = boards.load(key).device_config()
        return all(former.get(k, v) == v for k, v in config.items() if k != "registers")

    if not is_wired_as(boards.DEFAULT):
        same = next(filter(is_wired_as, boards.names()), "YOUR_FILE")
        raise UserError(
            f"This board was set up as a {former['name']}. Nothing was written. Add `--board "
            f"{same}` to keep that, or `--board {boards.DEFAULT}` (with make: BOARD=...)."
        )
