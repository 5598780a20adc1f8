"""Reads a packed match."""

from shared_rules import registry
from shared_rules.match import (
    GAME_ID,
    LENGTH_SIZE,
    MEMORIES,
    MOVES,
    PACK_FORMAT,
    SEATS,
    SEED,
    STATE,
    Match,
    as_field,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def unpack(data: bytes) -> Match:
    """The match that gave `data` from its `pack`. Raises ValueError for anything else."""
    if not data or data[0] != PACK_FORMAT:
        raise ValueError("unknown format")
    fields = list(fields_in(data, 1))
    try:
        game_id = fields[GAME_ID].decode()
        seats = list(fields[SEATS])
        options = {}
        for at in range(MEMORIES + len(seats), len(fields), 2):
            name = fields[at].decode()
            options[name] = _option_value(game_id, name, fields[at + 1])
        match = Match(game_id, seats, int(fields[SEED].decode()), options)
        match.game.unpack(fields[STATE])
        match.moves = bytearray(fields[MOVES])
        for seat, computer in match.computers.items():
            computer.unpack(fields[MEMORIES + seat])
    except IndexError:
        raise ValueError("field missing")
    return match


def fields_in(data: bytes, start: int = 0) -> "Iterator[bytes]":
    """What `match.with_lengths` has put together."""
    end = start
    while end < len(data):
        start = end + LENGTH_SIZE
        end = start + int.from_bytes(data[end:start], "little")
        if end > len(data):
            raise ValueError("cut short")
        yield bytes(data[start:end])


def _option_value(game_id: str, name: str, field: bytes) -> "Any":
    """The choice that `field` spells. Anything else stays bytes, for the game to judge."""
    for known, default, choices in registry.options(game_id):
        if known == name:
            if default == ():
                return list(field)
            for choice in choices or ():
                if as_field(choice) == field:
                    return choice
    return field
