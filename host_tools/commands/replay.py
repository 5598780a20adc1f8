"""`pocketgames replay`: a record from a file or from the board, as text, JSON or a GIF."""

import argparse
import collections
import contextlib
import json
import sys
from collections.abc import Iterator
from typing import Any

from host_tools import options, outputs, paths, records
from host_tools.errors import UserError, brief, warn

ON_BOARD = "board:"

Lines = Iterator[dict[str, Any]]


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

        # One line at a time, so that memory does not grow with the game.
        lines = records.replay(record)
        if args.json:
            lines = _printed_as_json(lines)
        elif not gif:
            lines = _printed_as_story(record, lines)
        (last,) = collections.deque(lines, maxlen=1)
        _compare_winners(record, last["position"]["winners"])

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


def _compare_winners(record: records.Record, winners: list[int]) -> None:
    if record.get("winners", winners) != winners:
        warn(f"the record's winners are {brief(record['winners'])}, but its moves give {winners}.")


def _from_board(game: str, port: str | None) -> records.Record:
    from host_tools import deploy  # slow to import, and only the board needs it

    path = f"{paths.DEVICE_SAVES}/{game}.json"
    data = deploy.read_file(path, port)
    if data is None:
        raise UserError(f"the board has no record of {game} yet. Play a game to its end first.")
    return records.parse(data.decode(errors="replace"), f"{path} on the board")


def _printed_as_json(lines: Lines) -> Lines:
    for line in lines:
        print(json.dumps(line))
        yield line


def _printed_as_story(record: records.Record, lines: Lines) -> Lines:
    print(f"{record['game']}: players {record['players']}, seed {record['seed']}")
    opening = next(lines)
    yield opening
    position = opening["position"]
    for index, line in enumerate(lines):
        events = "; ".join(_event_text(event) for event in line["events"])
        print(f"{index:>4}. seat {position['to_move']} plays {line['move']}: {events}")
        yield line
        position = line["position"]
    if position["to_move"] is None and not position["winners"]:
        print("Lost together.")
    elif position["to_move"] is None:
        print("Won by " + " and ".join(f"seat {seat}" for seat in position["winners"]) + ".")
    else:
        print(f"Not finished: seat {position['to_move']} is to move.")


def _event_text(event: dict[str, Any]) -> str:
    kind, *details = event.items()
    return " ".join([str(kind[1]), *(f"{name}={value}" for name, value in details)])
