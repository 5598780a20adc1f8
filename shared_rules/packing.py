"""Writes and reads a packed match: its format byte, and then fields, each led by its length."""

from shared_rules import registry
from shared_rules.match import LENGTH_SIZE, Match, with_lengths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

PACK_FORMAT = 1


def pieces(match: Match, with_moves: bool = True) -> "Iterator[Any]":
    """`Match.pack` bit by bit, for a writer that has no room for a copy.

    The seed is in decimal, since it has no greatest size. A person's memory is empty.
    """
    fields: list[Any] = [_as_field(match.game_id), bytes(match.seats), _as_field(match.seed)]
    fields += [match.game.pack(), match.moves if with_moves else b""]
    for seat in range(len(match.seats)):
        fields.append(match.computers[seat].pack() if seat in match.computers else b"")
    for name, value in match.game.stored_options():
        fields += [_as_field(name), _as_field(value)]
    yield bytes([PACK_FORMAT])
    yield from with_lengths(fields)


def _as_field(value: "Any") -> bytes:
    if isinstance(value, list):  # of a small number for each seat
        return bytes(value)
    return value if isinstance(value, bytes) else str(value).encode()


def unpack(data: bytes) -> Match:
    """The match that gave `data` from its `pack`. Raises ValueError for anything else."""
    if not data or data[0] != PACK_FORMAT:
        raise ValueError("unknown format")
    name, seats, seed, state, moves, *rest = fields_in(data, 1)
    memories, settings = rest[: len(seats)], rest[len(seats) :]
    if len(memories) < len(seats) or len(settings) % 2:
        raise ValueError("field missing")
    game_id, options = name.decode(), {}
    for at in range(0, len(settings), 2):
        option = settings[at].decode()
        options[option] = _option_value(game_id, option, settings[at + 1])
    match = Match(game_id, list(seats), int(seed.decode()), options)
    match.game.unpack(state)
    match.moves = bytearray(moves)
    for seat, computer in match.computers.items():
        computer.unpack(memories[seat])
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
                if _as_field(choice) == field:
                    return choice
    return field
