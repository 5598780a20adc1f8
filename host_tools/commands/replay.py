"""`pocketgames replay`: a record from a file or from the board, as text, JSON or a GIF."""

import argparse
import contextlib
import json
import sys
from typing import Any

from host_tools import options, outputs, paths, records
from host_tools.errors import UserError, brief, warn

ON_BOARD = "board:"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "record",
        metavar="RECORD",
        help=f"a JSON file, or {ON_BOARD}GAME for the last game played on the handheld",
    )
    parser.add_argument("--json", action="store_true", help="print every position, one a line")
    parser.add_argument("--gif", metavar="OUT.gif", help="film it on the game's screen")
    parser.add_argument("--port", metavar="P", help=f"the serial port, for {ON_BOARD}GAME")


def run(args: argparse.Namespace) -> None:
    with outputs.reserved(args.gif) if args.gif else contextlib.nullcontext() as gif:
        record = _read(args.record, args.port)

        is_story = not (args.json or gif)
        position: dict[str, Any] = {}
        # One line at a time, so that memory does not grow with the game. The first has no move.
        for index, line in enumerate(records.replay(record), -1):
            if args.json:
                print(json.dumps(line))
            elif is_story and index < 0:
                print(f"{record['game']}: players {record['players']}, seed {record['seed']}")
            elif is_story:
                events = "; ".join(map(_event_text, line["events"]))
                print(f"{index:>4}. seat {position['to_move']} plays {line['move']}: {events}")
            position = line["position"]
        seat, winners = position["to_move"], position["winners"]
        if is_story:
            print(_outcome(winners) if seat is None else f"Not finished: seat {seat} is to move.")
        if (claimed := record.get("winners", winners)) != winners:
            warn(f"the record's winners are {brief(claimed)}, but its moves give {winners}.")

        if gif:
            from host_tools.simulator import film  # slow to import, and only a GIF needs it

            with outputs.writing(gif):
                film.write_gif(record, gif)
            print(f"Wrote {gif}.", file=sys.stderr if args.json else sys.stdout)


def _read(name: str, port: str | None) -> records.Record:
    if name.lower().startswith(ON_BOARD):
        return _from_board(options.game_id(name[len(ON_BOARD) :]), port)
    if port:
        raise UserError(f"--port is only for a record on the board. Name it as {ON_BOARD}GAME.")
    return records.load(outputs.resolve(name))


def _from_board(game: str, port: str | None) -> records.Record:
    from host_tools import deploy  # slow to import, and only the board needs it

    path = f"{paths.DEVICE_SAVES}/{game}.json"
    data = deploy.read_file(path, port)
    if data is None:
        raise UserError(f"the board has no record of {game} yet. Play a game to its end first.")
    return records.parse(data.decode(errors="replace"), f"{path} on the board")


def _outcome(winners: list[int]) -> str:
    seats = " and ".join(f"seat {seat}" for seat in winners)
    return f"Won by {seats}." if winners else "Lost together."


def _event_text(event: dict[str, Any]) -> str:
    kind, *details = event.items()
    return " ".join([str(kind[1]), *(f"{name}={value}" for name, value in details)])
