"""`pocketgames bench`: every budget, measured on the emulated chip."""

import argparse
import importlib.util
import json
import sys

from tqdm import tqdm

from host_tools import boards
from host_tools.errors import UserError
from host_tools.needs import EMULATOR_CURE
from shared_rules import registry

GENERAL_PARTS = ("start", "menus")
GAME_PARTS = ("play", "experts", "pace")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    boards.add_argument(parser)
    parser.add_argument(
        "--only",
        action="append",
        choices=GENERAL_PARTS + GAME_PARTS,
        help="run this part alone; may be repeated",
    )
    parser.add_argument(
        "--game", choices=registry.GAMES, type=str.lower, help="measure only this game"
    )
    parser.add_argument("--profile", action="store_true", help="show where time and heap go")
    parser.add_argument(
        "--no-flash-cache", action="store_true", help="let code run from flash at no cost"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    if not importlib.util.find_spec("rp2040py"):
        raise UserError(f"the benchmark needs the emulator. {EMULATOR_CURE}")
    from host_tools.bench.parts import Bench
    from host_tools.emulator import ChipError, native

    if not (native.load() or args.no_flash_cache):
        raise UserError(
            "timing the flash cache needs a C compiler. Install one as cc, "
            "or add --no-flash-cache, which then takes hours."
        )
    bench = Bench(boards.load(args.board), args.profile, not args.no_flash_cache)
    chosen = args.only or (GAME_PARTS if args.game else GENERAL_PARTS + GAME_PARTS)
    jobs: list[tuple[str, ...]] = [(part,) for part in GENERAL_PARTS if part in chosen]
    for game_id in [args.game] if args.game else registry.GAMES:
        jobs += [(part, game_id) for part in GAME_PARTS if part in chosen]
    progress = tqdm(jobs, unit="part", leave=False, disable=None)
    for job in progress:
        progress.set_description(" ".join(job))
        try:
            getattr(bench, job[0])(*job[1:])
        except ChipError as error:
            print(f"pocketgames: in the part '{' '.join(job)}', {error}", file=sys.stderr)
            return 1
    report = bench.finish()
    print(json.dumps(report.as_json()) if args.json else report.as_text())
    return 1 if report.missed else 0
