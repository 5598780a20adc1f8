"""`pocketgames replay`: a record from a file or from the board, as text, JSON or a GIF."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from host_tools import options, outputs, paths, records
from host_tools.errors import UserError, brief

ON_BOARD = "board:"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "record",
        metavar="RECORD",
        help=f"a JSON file, or {ON_BOARD}GAME for the last game played on the handheld",
    )
    parser.add_argument("--json", action="store_true", help="print every position, one a line")
    parser.add_argument("--gif", type=Path, metavar="OUT.gif", help="film it on the game's screen")
    parser.add_argument("--port", metavar="P", help=f"the serial port, for {ON_BOARD}GAME")


def run(args: argparse.Namespace) -> None:
    if args.gif:
        outputs.check(args.gif, Path(args.record))
    if args.record.lower().startswith(ON_BOARD):
        record = _from_board(options.game_id(args.record[len(ON_BOARD) :]), args.port)
    elif args.port:
        raise UserError(f"--port is only for a record on the board. Name it as {ON_BOARD}GAME.")
    else:
        record = records.load(Path(args.record))

    lines = list(records.replay(record))
    if args.json:
        for line in lines:
            print(json.dumps(line))
    elif not args.gif:
        _print_story(record, lines)

    winners = lines[-1]["position"]["winners"]
    if record.get("winners", winners) != winners:
        print(
            f"pocketgames: warning: the record's winners are {brief(record['winners'])}, "
            f"but its moves give {winners}.",
            file=sys.stderr,
        )
    if args.gif:
        from host_tools.simulator import film  # slow to import, and only a GIF needs it

        with outputs.writing(args.gif):
            film.write_gif(record, args.gif)
        print(f"Wrote {args.gif}.", file=sys.stderr if args.json else sys.stdout)


def _from_board(game: str, port: str | None) -> records.Record:
    from host_tools import deploy  # slow to import, and only the board needs it

    path = f"{paths.DEVICE_SAVES}/{game}.json"
    data = deploy.read_file(path, port)
    if data is None:
        raise UserError(f"the board has no record of {game} yet. Play a game to its end first.")
    return records.parse(data.decode(errors="replace"), f"{path} on the board")


def _print_story(record: records.Record, lines: list[dict[str, Any]]) -> None:
    print(f"{record['game']}: players {record['players']}, seed {record['seed']}")
    position = lines[0]["position"]
    for index, line in enumerate(lines[1:]):
        events = "; ".join(_event_text(event) for event in line["events"])
        print(f"{index:>4}. seat {position['to_move']} plays {line['move']}: {events}")
        position = line["position"]
    if position["to_move"] is None:
        print("Won by " + " and ".join(f"seat {seat}" for seat in position["winners"]) + ".")
    else:
        print(f"Not finished: seat {position['to_move']} is to move.")


def _event_text(event: dict[str, Any]) -> str:
    kind, *details = event.items()
    return " ".join([str(kind[1]), *(f"{name}={value}" for name, value in details)])
