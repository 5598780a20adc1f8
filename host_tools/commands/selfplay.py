"""`pocketgames selfplay`: win rates, or one record a game."""

import argparse
import json
import sys
from pathlib import Path

from tqdm import tqdm

from host_tools import options, outputs, robots, selfplay
from host_tools.errors import UserError, suggest
from shared_rules import registry

PROGRESS_DELAY = 2  # seconds; a short run shows no progress
MOST_GAMES = 10**9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=" or ".join(registry.GAMES))
    parser.add_argument(
        "--seats",
        required=True,
        metavar="S,S[,S,S]",
        help=f"who plays, in seat order: {', '.join(selfplay.LEVELS)}, or a robot's FILE.py",
    )
    parser.add_argument("--games", type=int, default=1, metavar="N", help="how many (default 1)")
    parser.add_argument(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="of the first game (default 0); each further game takes the next",
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="settings",
        metavar="KEY=VALUE",
        help="an option of the game, such as track=8; may be repeated",
    )
    parser.add_argument(
        "--alternate", action="store_true", help="let the seats take it in turns to start"
    )
    parser.add_argument("--json", action="store_true", help="print each game's record, one a line")


def run(args: argparse.Namespace) -> None:
    game = options.game_id(args.game)
    names = [name.strip() for name in args.seats.split(",")]
    seats = [_seat(name) for name in names]
    chosen = options.parse(game, _settings(args.settings), Path())
    if not 1 <= args.games <= MOST_GAMES:
        raise UserError(f"--games must be from 1 to {MOST_GAMES:,}.")
    if args.alternate and "first" in chosen:
        raise UserError("--alternate and --set first both say who starts. Leave one out.")

    seeds = range(args.seed, args.seed + args.games)
    tally = selfplay.Tally(len(seats))
    for match in tqdm(
        selfplay.matches(game, seats, seeds, chosen, args.alternate),
        total=args.games,
        unit="game",
        delay=PROGRESS_DELAY,
        mininterval=0.1 if sys.stderr.isatty() else PROGRESS_DELAY,  # a log keeps every update
        disable=args.json and sys.stdout.isatty(),  # the records themselves scroll by
        leave=False,
    ):
        tally.add(match)
        if args.json:
            print(json.dumps(match.record() | {"winners": match.game.winners()}))
    if not args.json:
        _print_summary(game, names, tally)


def _seat(name: str) -> selfplay.Seat:
    folded = name.lower()
    if folded.endswith(".py"):
        return robots.load(outputs.resolve(name))
    if folded not in selfplay.LEVELS:
        raise UserError(f"unknown seat '{folded}'. {suggest(folded, selfplay.LEVELS)}")
    return selfplay.LEVELS[folded]


def _settings(pairs: list[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        key = key.strip().lower()
        if not equals:
            raise UserError(f"--set {pair}: the value is missing. Write it as KEY=VALUE.")
        if key in settings:
            raise UserError(f"--set {key} is given twice. Remove one.")
        settings[key] = value
    return settings


def _print_summary(game: str, names: list[str], tally: selfplay.Tally) -> None:
    games = "1 game" if tally.games == 1 else f"{tally.games:,} games"
    print(f"{game}: {games}, {tally.moves / tally.games:.1f} moves a game")
    if len(names) == 1:  # nobody to beat
        print(f"mean score {tally.solo_scores / tally.games:.1f}")
        return
    names = [name.lower() if name.lower() in selfplay.LEVELS else name for name in names]
    width = max(6, *map(len, names))
    print(f"seat  {'player':<{width}}      wins  win rate  95% margin")
    for seat, name in enumerate(names):
        wins = f"{tally.wins[seat]:.1f}".removesuffix(".0")
        margin = f"+/-{tally.margin(seat):.1%}"
        print(f"{seat:>4}  {name:<{width}}  {wins:>8}  {tally.rate(seat):>8.1%}  {margin:>10}")
