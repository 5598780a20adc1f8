"""Turns the game, options and seed that a person typed into a match, or says what is wrong."""

import importlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from host_tools import outputs
from host_tools.errors import UserError, brief, suggest
from shared_rules import registry
from shared_rules.game import MAX_PLAYERS
from shared_rules.match import Match

SEED_BITS = 256


def game_id(name: Any) -> str:
    folded = str(name).strip().lower()
    if folded not in registry.GAMES:
        raise UserError(f"unknown game {brief(name)}. {suggest(folded, registry.GAMES)}")
    return folded


def is_tables(game: str, name: str) -> bool:
    """Whether the option holds compiled tables, and not one of a few choices."""
    return _option(game, name)[1] is None


def parse(game: str, typed: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Options as the game takes them. Tables are bytes, a shipped name or a file in `folder`."""
    options: dict[str, Any] = {}
    for name, value in typed.items():
        default, choices = _option(game, name)
        if choices is None:
            options[name] = _tables(name, value, folder)
        elif default == ():
            each = value if isinstance(value, list) else str(value).split(",")
            options[name] = [_choice(name, one, choices) for one in each]
        else:
            options[name] = _choice(name, value, choices)
    return options


def _choice(name: str, value: Any, choices: Any) -> Any:
    spellings = {str(choice): choice for choice in choices}
    spelling = str(value).strip().lower()
    if spelling not in spellings:
        offer = (
            f"Choose from {choices[0]} to {choices[-1]}."
            if isinstance(choices, range)
            else suggest(spelling, spellings)
        )
        raise UserError(f"option '{name}' cannot be {brief(value)}. {offer}")
    return spellings[spelling]


def new_match(game: str, seats: Sequence[int], seed: Any, options: Mapping[str, Any]) -> Match:
    """A match from parsed options, which may still not suit each other or the seats."""
    if type(seed) is not int or not 0 <= seed < 2**SEED_BITS:
        raise UserError(f"the seed must be a whole number, 0 or more and under 2**{SEED_BITS}.")
    if len(seats) > MAX_PLAYERS:
        raise UserError(f"{len(seats)} players are too many. Use {MAX_PLAYERS} or fewer.")
    try:
        return Match(game, list(seats), seed, dict(options))
    except ValueError as error:
        raise UserError(
            f"{game} cannot be set up for {len(seats)} with these options: {error}. "
            "Change the number of players or the options."
        ) from None


def _option(game: str, name: str) -> tuple[Any, Any]:
    """Its default and its choices."""
    offered = {known: (default, choices) for known, default, choices in registry.options(game)}
    if name not in offered:
        raise UserError(f"{game} has no option {brief(name)}. {suggest(name, offered)}")
    return offered[name]


def _tables(name: str, value: Any, folder: Path) -> bytes | str | None:
    if value is None or isinstance(value, bytes):
        return value
    if not isinstance(value, str) or not value.isprintable() or not value:
        raise UserError(f"option '{name}' cannot be {brief(value)}. Give the path of a file.")
    compiler = importlib.import_module(f"host_tools.{name}")
    if hasattr(compiler, "resolve"):  # it ships some by name
        return compiler.resolve(value, folder)
    return compiler.compile_file(outputs.resolve(value, folder))
