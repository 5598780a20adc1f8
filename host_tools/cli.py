"""The `pocketgames` command: picks a subcommand and turns mistakes into exit status 2."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from host_tools.errors import UserError, cure

COMMANDS = {
    "play": "play in a window on this computer",
    "web": "make one web page that plays the games",
    "deploy": "put the games on a connected board",
    "uf2": "make one file to drag onto a Pico",
    "sprites": "convert and preview pictures",
    "languages": "list what each language lacks, and what does not fit",
    "machine": "check a GumGum machine file",
    "selfplay": "let computer players play each other",
    "replay": "play a record again, as text, JSON or a GIF",
    "bench": "measure the budgets on the emulated chip",
    "doctor": "report on this computer and the board",
    "saves": "back up or restore a board's saves",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="pocketgames", description="Two family board games for a Raspberry Pi Pico."
    )
    parser.add_argument("--version", action="version", version=version("pocketgames"))
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:  # only the chosen command pays for its imports
            command = importlib.import_module(f"host_tools.commands.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    args = parser.parse_args(words)
    try:
        return args.run(args) or 0
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except UserError as error:
        print(f"pocketgames: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"pocketgames: {where}{error.strerror or error}. {cure(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("pocketgames: interrupted", file=sys.stderr)
        return 130
