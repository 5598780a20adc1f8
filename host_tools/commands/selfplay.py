"""`pocketgames selfplay`: win rates, or one record a game."""

import argparse
import json
import sys
from pathlib import Path

from tqdm import tqdm

from host_tools import options, selfplay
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
        help=f"who plays, in seat order: {', '.join(selfplay.LEVELS)}",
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
    names = _seat_names(args.seats)
    chosen = options.parse(game, _settings(args.settings), Path())
    if not 1 <= args.games <= MOST_GAMES:
        raise UserError(f"--games must be from 1 to {MOST_GAMES:,}.")
    if args.alternate and "first" in chosen:
        raise UserError("--alternate and --set first both say who starts. Leave one out.")

    seats = [selfplay.LEVELS[name] for name in names]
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


def _seat_names(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",")]
    for name in names:
        if name not in selfplay.LEVELS:
            raise UserError(f"unknown seat '{name}'. {suggest(name, selfplay.LEVELS)}")
    return names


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
        if tally.solo_scores is not None:
            print(f"mean score {tally.solo_scores / tally.games:.1f}")
        return
    print("seat  player      wins  win rate  95% margin")
    for seat, name in enumerate(names):
        wins = f"{tally.wins[seat]:.1f}".removesuffix(".0")
        margin = f"+/-{tally.margin(seat):.1%}"
        print(f"{seat:>4}  {name:<6}  {wins:>8}  {tally.rate(seat):>8.1%}  {margin:>10}")
