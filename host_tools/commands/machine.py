"""`pocketgames machine`: start a GumGum machine file from the printed one, and check it."""

import argparse
from pathlib import Path

from host_tools.errors import UserError
from host_tools.machine import PRINTED_FILE, compile_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    for name, summary in (
        ("new", "write a copy of the printed machine to start from"),
        ("check", "say whether a machine file can be played, or why not"),
    ):
        actions.add_parser(name, help=summary).add_argument("file", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> None:
    if args.action == "check":
        compile_file(args.file)
        print(f"{args.file}: a sound machine, with every choice of inlays and spinner.")
        return
    try:
        with args.file.open("xb") as file:
            file.write(PRINTED_FILE.read_bytes())
    except FileExistsError:
        raise UserError(f"{args.file}: already exists. Choose another name.") from None
    print(f"Wrote {args.file}. Edit it, then run: pocketgames machine check {args.file}")
