"""`pocketgames saves backup` and `pocketgames saves restore`."""

import argparse
from datetime import date
from pathlib import Path

from host_tools import outputs
from host_tools.deploy import connect, discovery, saves
from host_tools.deploy.console import agrees, can_ask, say
from host_tools.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    backup = actions.add_parser("backup", help="copy saves, settings and records to a zip file")
    backup.add_argument(
        "file", type=outputs.resolve, nargs="?", help="default: pocketgames-saves-DATE.zip"
    )
    restore = actions.add_parser("restore", help="replace all of a board's saves with a backup")
    restore.add_argument("file", type=outputs.resolve, help="a file made by `saves backup`")
    restore.add_argument("--yes", action="store_true", help="do not ask first")
    for action in (backup, restore):
        discovery.add_argument(action)


def run(args: argparse.Namespace) -> None:
    if args.action == "backup":
        _backup(args.file or Path(), args.port)
    else:
        _restore(args.file, args.port, ask=can_ask() and not args.yes)


def _backup(file: Path, port: str | None) -> None:
    if file.is_dir():
        file = saves.unused(file / f"pocketgames-saves-{date.today()}.zip")
    elif file.exists():
        raise UserError(f"{file} exists already. Choose another name, or give none.")
    outputs.check(file)  # before the game is interrupted
    with connect(port) as connection:
        found = saves.fetch(connection)
    if found:
        saves.write_archive(file, found)
        say(f"Backed up to {file}: {', '.join(found)}.")
    else:
        say("The board has no saves yet, so no backup was made.")


def _restore(file: Path, port: str | None, ask: bool) -> None:
    wanted = saves.read_archive(file)
    with connect(port) as connection:
        connection.identity.check()
        former = saves.fetch(connection)
        if former == wanted:
            say("The board has these saves already.")
            return
        say(f"These will go from the board:\n{saves.described(former)}")
        say(f"The backup brings:\n{saves.described(wanted)}")
        if ask and not agrees("Replace all of the board's saves?"):
            raise UserError("Nothing was changed. To go ahead, answer y, or add --yes.")
        kept = saves.unused(file.with_name("before-restore.zip"))
        saves.write_archive(kept, former)
        say(f"The board's former saves are kept in {kept}. Restore that to undo this.")
        saves.replace(connection, former, wanted)
    say(f"Restored {file}.")
