"""The attic as JSON, and its invariants. The handheld never loads this."""

from shared_rules.attic.rules import CELLS, MOST_SNACKS
from shared_rules.game import MAX_PLAYERS, NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.attic.rules import Attic
    from shared_rules.game import Event

MOST_STEPS = 255

# The name of each kind of event, and of its numbers.
EVENTS = (
    ("slide", "seat", "from", "to"),
    ("reveal", "cell", "snacks"),
    ("walk", "seat", "from", "to"),
    ("bone", "seat"),
    ("out", "seat"),
    ("feed", "seat", "cell"),
    ("win", "seat"),
)


def describe(event: "Event") -> "dict[str, Any]":
    names = EVENTS[event[0]]
    described: dict[str, Any] = {"event": names[0]}
    described.update(zip(names[1:], event[1:]))
    return described


def position(game: "Attic") -> "dict[str, Any]":
    players = game.players
    return {
        "to_move": None if game.seat == NOBODY else game.seat,
        "winners": game.winners(),
        "gap": game.gap,
        "snacks": [
            list(game.snacks[at : at + players]) for at in range(0, len(game.snacks), MAX_PLAYERS)
        ],
        "steps": list(game.steps[:players]),
    }


def set_position(game: "Attic", start: "dict[str, Any]") -> None:
    """Put a new game into a position. A key that is left out keeps its opening value."""
    opening = position(game)
    for key in start:
        if key not in opening:
            raise ValueError("'%s' is unknown. Choose from: %s." % (key, ", ".join(opening)))
    players = game.players

    gap = start.get("gap", game.gap)
    if not _are_counts([gap], 1, CELLS - 1):
        raise ValueError("'gap' must be a cell from 0 to %d." % (CELLS - 1))
    game.gap = gap

    steps = start.get("steps", opening["steps"])
    if not _are_counts(steps, players, MOST_STEPS):
        raise ValueError("'steps' must list %d numbers from 0 to %d." % (players, MOST_STEPS))
    game.steps[:players] = bytes(steps)

    _set_snacks(game, start.get("snacks", opening["snacks"]))
    _set_turn(game, start)


def _set_snacks(game: "Attic", snacks: "Any") -> None:
    if not isinstance(snacks, list) or len(snacks) != CELLS:
        raise ValueError("'snacks' must list %d cells." % CELLS)
    most = MOST_SNACKS + game.players - len(game.in_attic())
    for cell, counts in enumerate(snacks):
        if not _are_counts(counts, game.players, most) or sum(counts) > most:
            raise ValueError(
                "'snacks' of cell %d must list %d counts, one a seat, of at most %d together."
                % (cell, game.players, MOST_SNACKS)
            )
        at = cell * MAX_PLAYERS
        game.snacks[at : at + game.players] = bytes(counts)


def _set_turn(game: "Attic", start: "dict[str, Any]") -> None:
    remaining = game.in_attic()
    if game.is_over():
        game.seat = NOBODY
        if not game.winners():
            raise ValueError("'steps' puts every player out. Leave one in the attic.")
        if start.get("to_move") is not None:
            raise ValueError("'to_move' must be null: by 'steps', the game is over.")
    else:
        seat = start.get("to_move", game.seat if game.seat in remaining else remaining[0])
        if type(seat) is not int or seat not in remaining:
            raise ValueError("'to_move' must be a seat that is still in the attic: %s." % remaining)
        game.seat = seat
    if start.get("winners", game.winners()) != game.winners():
        raise ValueError("'winners' must be %s, as 'steps' has it." % game.winners())


def _are_counts(values: "Any", length: int, most: int) -> bool:
    return (
        isinstance(values, list)
        and len(values) == length
        and all(type(value) is int and 0 <= value <= most for value in values)
    )


def check(game: "Attic") -> None:
    """Raise AssertionError if a game that was played from its opening has broken an invariant."""
    assert game.is_playable(), "the game cannot go on"
    assert game.turns == sum(game.turns_taken), "turns are miscounted"
    for seat in range(game.players):
        drawn = sum(game.snacks[cell * MAX_PLAYERS + seat] for cell in range(CELLS))
        assert drawn == game.turns_taken[seat], "each turn feeds exactly one snack"
    # A mouth with n snacks was found holding 0, 1, ... n - 1 of them.
    found = sum(sum(range(game.mouth(cell))) for cell in range(CELLS))
    assert sum(game.steps) == found, "each snack found is one field walked"
