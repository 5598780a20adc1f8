"""`pocketgames machine`: start a GumGum machine file, check it, draw it and weigh it."""

import argparse
import sys

from host_tools import outputs
from host_tools.errors import UserError
from host_tools.machine import SHIPPED, balance, compile_file, locate, picture
from host_tools.machine.report import examine

_FILE_OR_NAME = f"a machine file, or one of {', '.join(SHIPPED)}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    new = actions.add_parser("new", help="write a copy of a shipped machine to start from")
    new.add_argument("file", type=outputs.resolve, metavar="FILE")
    new.add_argument(
        "--like", type=str.lower, choices=SHIPPED, default="classic", help="default: %(default)s"
    )
    check = actions.add_parser("check", help="say whether a machine can be played, or why not")
    show = actions.add_parser("show", help="draw a machine with its hidden symbols and its faults")
    for action in (check, show):
        action.add_argument("file", metavar="FILE", help=_FILE_OR_NAME)
    show.add_argument("-o", "--output", type=outputs.resolve, required=True, metavar="OUT.png")
    weigh = actions.add_parser("balance", help="measure by self-play how fair a machine is")
    weigh.add_argument(
        "file",
        nargs="?",
        default="classic",
        metavar="FILE",
        help=f"{_FILE_OR_NAME} (default: classic)",
    )
    weigh.add_argument(
        "--games",
        type=int,
        default=120,
        metavar="N",
        help="for each spinner face and number of players (default %(default)s)",
    )
    inlays = weigh.add_mutually_exclusive_group()
    inlays.add_argument("--shuffled", action="store_true", help="play with inlays=shuffled")
    inlays.add_argument("--mixed", action="store_true", help="play with inlays=mixed")


def run(args: argparse.Namespace) -> None:
    {"new": _new, "check": _check, "show": _show, "balance": _balance}[args.action](args)


def _new(args: argparse.Namespace) -> None:
    outputs.create(args.file, SHIPPED[args.like].read_bytes())
    print(f"Wrote {args.file}. Edit it, then run: pocketgames machine check {args.file}")


def _check(args: argparse.Namespace) -> None:
    compile_file(locate(args.file))
    print(f"{args.file}: a sound machine.")


def _show(args: argparse.Namespace) -> None:
    with outputs.reserved(outputs.make_folder(args.output)) as output:
        report = examine(locate(args.file))
        outputs.write(output, picture.draw(report))
    for number, fault in enumerate(report.faults, 1):
        print(f"{number}. {report.describe(fault)}", file=sys.stderr)
    print(f"Wrote {output}" + (", with those faults marked." if report.faults else "."))


def _balance(args: argparse.Namespace) -> None:
    if args.games < 1:
        raise UserError("--games must be 1 or more.")
    inlays = "shuffled" if args.shuffled else "mixed" if args.mixed else "printed"
    options = {"machine": compile_file(locate(args.file)), "inlays": inlays}
    print(*balance.measure(options, args.games), sep="\n")
