"""Reads records, and plays them again. `Match.record` writes them."""

import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from host_tools import options, textfiles
from host_tools.errors import UserError, brief
from host_tools.table import Table
from shared_rules import registry
from shared_rules.game import MAX_PLAYERS, NOBODY, PERSON
from shared_rules.match import RECORD_FORMAT, Match

REQUIRED_KEYS = ("format", "game", "players", "moves")
OPTIONAL_KEYS = ("seed", "options", "start", "winners")
SIZE_LIMIT = 256 * 1024
_HEX = re.compile(r"([0-9a-fA-F]{2})+")

Record = dict[str, Any]


def load(path: Path) -> Record:
    """The record in a file, as `parse` gives it."""
    return parse(textfiles.read_text(path, SIZE_LIMIT), str(path), path.parent)


def parse(text: str, where: str, folder: Path = Path()) -> Record:
    """A record that is known to replay: names in lower case, defaults filled in, tables as bytes.

    `where` leads each message. A file that an option names is looked for in `folder`.
    """
    values = _decode(text, where)
    if not isinstance(values, dict):
        raise UserError(f"{where}: a record is one JSON object, in braces. Is it the right file?")
    textfiles.check_format(values, where, RECORD_FORMAT)
    table = Table(values, where, REQUIRED_KEYS, OPTIONAL_KEYS)
    table.number("players", range(1, MAX_PLAYERS + 1))
    for key in ("moves", "winners"):
        table.typed(key, list, "a list of numbers, in square brackets")
    for key in ("options", "start"):
        table.typed(key, dict, "an object, in braces")
    try:
        record = _normalise(values, folder)
        match = begin(record)
        for index, move in enumerate(record["moves"]):
            _check_move(match, index, move)
            match.play(move)
    except UserError as error:
        raise UserError(f"{where}: {error}") from None
    return record


def begin(record: Record) -> Match:
    """The match of a parsed record before its first move, with a person in every seat."""
    seats = [PERSON] * record["players"]
    match = options.new_match(record["game"], seats, record["seed"], record["options"])
    if "start" in record:
        try:
            registry.notation(match.game_id).set_position(match.game, record["start"])
        except ValueError as error:
            raise UserError(f"in 'start', {textwrap.shorten(str(error), 300)}") from None
    return match


def replay(record: Record) -> Iterator[dict[str, Any]]:
    """The first position of a parsed record, and then each move with its events and outcome."""
    notation = registry.notation(record["game"])
    match = begin(record)
    yield {"position": notation.position(match.game)}
    for move in record["moves"]:
        events = [notation.describe(event) for event in match.play(move)]
        yield {"move": move, "events": events, "position": notation.position(match.game)}


def _decode(text: str, where: str) -> Any:
    if not text.strip():
        raise UserError(f"{where}: is empty. `pocketgames selfplay --json` prints a record.")
    try:
        value = json.loads(text, object_pairs_hook=lambda pairs: textfiles.lower_keys(pairs, where))
        if isinstance(value, dict) and "start" in value:
            value["start"] = _lower_names(value["start"])
        return value
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text[error.pos] == "{":
            raise UserError(
                f"{where}: a second record starts on line {error.lineno}. Keep one in a file."
            ) from None
        advice = textfiles.syntax_advice(text, error.lineno, error.colno)
        raise UserError(f"{where}: not valid JSON: {error}. {advice}") from None
    except ValueError:
        raise UserError(f"{where}: a number has too many digits. Shorten it.") from None
    except RecursionError:
        raise UserError(f"{where}: brackets are nested too deeply. Is it the right file?") from None


def _normalise(table: dict[str, Any], folder: Path) -> Record:
    record: Record = {"seed": 0, "options": {}, **table}
    game = record["game"] = options.game_id(record["game"])
    typed = record["options"]
    for name, value in typed.items():
        if options.is_tables(game, name) and isinstance(value, str) and _HEX.fullmatch(value):
            typed[name] = bytes.fromhex(value)
    record["options"] = options.parse(game, typed, folder)
    return record


def _lower_names(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _lower_names(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_lower_names(item) for item in value]
    return value.lower() if isinstance(value, str) else value


def _check_move(match: Match, index: int, move: Any) -> None:
    legal = match.game.legal_moves()
    if type(move) is int and move in legal:
        return
    problem = f"the move at index {index}, {brief(move)}, is illegal"
    if match.game.to_move() == NOBODY:
        raise UserError(f"{problem}: the game is over, so there are no legal moves. Remove it.")
    raise UserError(f"{problem}. The legal moves there are {legal}.")
