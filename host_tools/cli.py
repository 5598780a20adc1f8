"""The `pocketgames` command: picks a subcommand and turns mistakes into exit status 2."""

import argparse
import gc
import importlib
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from host_tools.errors import UserError, cure

COMMANDS = {
    "play": "play in a window on this computer",
    "web": "make one web page that plays the games",
    "deploy": "put the games on a connected board",
    "uf2": "make one file to drag onto a Pico",
    "sprites": "make a sprite of a drawing, or check and preview the art",
    "languages": "list what each language lacks, and what does not fit",
    "machine": "start, check, draw or weigh a GumGum machine",
    "selfplay": "let computer players play each other",
    "replay": "play a record again, as text, JSON or a GIF",
    "bench": "measure the budgets on the emulated chip",
    "doctor": "report on this computer and the board",
    "saves": "back up or restore a board's saves",
}


def _parser(words: list[str]) -> argparse.ArgumentParser:
    from importlib.metadata import version  # slow, so only once Ctrl-C is looked after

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
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    gc.set_threshold(50_000)  # at Python's 700, a build spends a third of its time collecting
    _open_outputs()
    try:
        with _holding_ctrl_c():
            parser = _parser(words)
        args = parser.parse_args(words)
        status = args.run(args) or 0
        with suppress(BrokenPipeError):
            sys.stdout.flush()  # a full disk may show only now
        return status
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        return 0
    except UserError as error:
        return _complain(str(error), 2)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _complain(f"{where}{error.strerror or error}. {cure(error)}", 2)
    except KeyboardInterrupt:
        return _complain("interrupted", 130)
    finally:
        _flush()


def _open_outputs() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # as after `>&-`
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Until the block ends. An import may swallow it, or turn it into another error."""
    presses = []
    usual = signal.signal(signal.SIGINT, lambda *_: presses.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if presses:
        signal.raise_signal(signal.SIGINT)


def _complain(message: str, status: int) -> int:
    with suppress(OSError):
        print(f"pocketgames: {message}", file=sys.stderr)
    return status


def _flush() -> None:
    """Or Python would, as it ends, and report an output that takes no more."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
