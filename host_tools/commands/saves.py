"""`pocketgames saves backup` and `pocketgames saves restore`."""

import argparse
from datetime import date
from pathlib import Path

from host_tools import outputs
from host_tools.deploy import connect, discovery, saves
from host_tools.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    backup = actions.add_parser("backup", help="copy saves, settings and records to a zip file")
    backup.add_argument(
        "file", type=outputs.resolve, nargs="?", help="default: pocketgames-saves-DATE.zip"
    )
    restore = actions.add_parser("restore", help="put a backup on the board")
    restore.add_argument("file", type=outputs.resolve, help="a file made by `saves backup`")
    for action in (backup, restore):
        discovery.add_argument(action)


def run(args: argparse.Namespace) -> None:
    (_backup if args.action == "backup" else _restore)(args.file, args.port)


def _backup(file: Path | None, port: str | None) -> None:
    if file is None or file.is_dir():
        file = saves.unused((file or Path()) / f"pocketgames-saves-{date.today()}.zip")
    elif file.exists():
        raise UserError(f"{file} exists already. Choose another name, or give none.")
    outputs.check(file)  # before the game is interrupted
    with connect(port) as connection:
        found = saves.fetch(connection)
    if not found:
        print("The board has no saves yet, so no backup was made.")
        return
    saves.write_archive(file, found)
    print(f"Backed up to {file}: {', '.join(found)}.")


def _restore(file: Path, port: str | None) -> None:
    wanted = saves.read_archive(file)
    with connect(port) as connection:
        done = saves.restore(connection, wanted, file.with_name("before-restore.zip"))
    if done.written:
        print(f"Restored {', '.join(done.written)}.")
    if done.removed:
        print(f"Removed {', '.join(done.removed)}, which would hide what the backup holds.")
    if done.kept:
        print(f"The board's former saves are kept in {done.kept}. Restore that to undo this.")
    elif not done.written:
        print("The board has these saves already.")
