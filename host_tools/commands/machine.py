"""`pocketgames machine`: start a GumGum machine file from the printed one, check and weigh it."""

import argparse

from tqdm import tqdm

from host_tools import outputs
from host_tools.errors import UserError
from host_tools.machine import PRINTED_FILE, balance, compile_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    for name, summary in (
        ("new", "write a copy of the printed machine to start from"),
        ("check", "say whether a machine file can be played, or why not"),
    ):
        actions.add_parser(name, help=summary).add_argument(
            "file", type=outputs.resolve, metavar="FILE"
        )
    weigh = actions.add_parser("balance", help="measure by self-play how fair a machine is")
    weigh.add_argument(
        "file",
        type=outputs.resolve,
        nargs="?",
        default=PRINTED_FILE,
        metavar="FILE",
        help="default: the printed machine",
    )
    weigh.add_argument(
        "--games",
        type=int,
        default=2000,
        metavar="N",
        help="for each spinner face and number of players (default 2000, which takes minutes)",
    )
    weigh.add_argument("--shuffled", action="store_true", help="play with shuffled inlays")


def run(args: argparse.Namespace) -> None:
    if args.action == "balance":
        _balance(args)
        return
    if args.action == "check":
        compile_file(args.file)
        print(f"{args.file}: a sound machine, with every choice of inlays and spinner.")
        return
    outputs.create(args.file, PRINTED_FILE.read_bytes())
    print(f"Wrote {args.file}. Edit it, then run: pocketgames machine check {args.file}")


def _balance(args: argparse.Namespace) -> None:
    if args.games < 1:
        raise UserError("--games must be 1 or more.")
    options = {
        "machine": compile_file(args.file),
        "inlays": "shuffled" if args.shuffled else "printed",
    }
    total = args.games * len(balance.SPINNERS) * len(balance.PLAYER_COUNTS)
    with tqdm(total=total, unit="game", delay=2, mininterval=2, leave=False) as progress:
        rows = [
            balance.measure({**options, "spinner": spinner}, players, args.games, progress.update)
            for spinner in balance.SPINNERS
            for players in balance.PLAYER_COUNTS
        ]
    print("\n".join(balance.report(rows)))
