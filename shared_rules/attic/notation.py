"""The attic as JSON, and its invariants. The handheld never loads this."""

from shared_rules.attic import rules
from shared_rules.attic.options import CELLS
from shared_rules.attic.rules import MOST_SNACKS, Attic
from shared_rules.attic.stages import Stages, found_before, hungry_in
from shared_rules.game import MAX_PLAYERS, NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.game import Event

MOST_STEPS = 255

# The name of each kind of event, and of its numbers.
EVENTS = {
    rules.SLIDE: ("slide", "seat", "from", "to"),
    rules.REVEAL: ("reveal", "cell", "snacks"),
    rules.WALK: ("walk", "seat", "from", "to"),
    rules.BONE: ("bone", "seat"),
    rules.OUT: ("out", "seat"),
    rules.FEED: ("feed", "seat", "cell"),
    rules.WIN: ("win", "seat"),
    rules.STAGE: ("stage", "number", "snacks"),
    rules.HUNGRY: ("hungry", "cell"),
    rules.SPARED: ("spared", "seat", "used", "left"),
}


def describe(event: "Event") -> "dict[str, Any]":
    kind, *names = EVENTS[event[0]]
    return {"event": kind, **dict(zip(names, event[1:]))}


def position(game: Attic) -> "dict[str, Any]":
    players = game.players
    stage = {"stage": game.stages.number, "found": game.stages.found} if game.stages else {}
    gifts = {"gifts": list(game.gifts)} if game.options["head_starts"] else {}
    return {
        "to_move": None if game.seat == NOBODY else game.seat,
        "winners": game.winners(),
        "gap": game.gap,
        "snacks": [
            list(game.snacks[at : at + players]) for at in range(0, len(game.snacks), MAX_PLAYERS)
        ],
        "steps": list(game.steps[:players]),
        **stage,
        **gifts,
    }


def set_position(game: Attic, start: "dict[str, Any]") -> None:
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
    if game.is_together and min(steps) < max(steps):
        raise ValueError("'steps' must be the same for all who play together.")

    most = opening.get("gifts", [0] * players)
    most = [0 if steps[seat] else most[seat] for seat in range(players)]
    gifts = start.get("gifts", most)
    if not _are_counts(gifts, players, MOST_STEPS) or any(a > b for a, b in zip(gifts, most)):
        raise ValueError("'gifts' must list at most %s, as they are used before any step." % most)
    game.gifts[:] = bytes(gifts)

    _set_snacks(game, start.get("snacks", opening["snacks"]))
    if game.stages:
        _set_stage(game, game.stages, start)
    _set_turn(game, start)


def _set_snacks(game: Attic, snacks: "Any") -> None:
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


def _set_stage(game: Attic, stages: Stages, start: "dict[str, Any]") -> None:
    number = start.get("stage", stages.number)
    if not _are_counts([number], 1, stages.last) or not number:
        raise ValueError("'stage' must be from 1 to %d." % stages.last)
    hungry = sum(not game.mouth(cell) for cell in range(CELLS))
    stages.number = number
    stages.found = found_before(number + 1) - hungry
    stages.peeking = hungry == hungry_in(number)
    if not stages.agrees_with(hungry):
        raise ValueError(
            "'snacks' must leave 1 to %d mouths empty in stage %d." % (hungry_in(number), number)
        )
    if start.get("found", stages.found) != stages.found:
        raise ValueError("'found' must be %d, as 'stage' and 'snacks' have it." % stages.found)


def _set_turn(game: Attic, start: "dict[str, Any]") -> None:
    remaining = game.in_attic()
    if game.is_over():
        game.seat = NOBODY
        if not (game.winners() or game.is_together):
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


def check(game: Attic) -> None:
    """Raise AssertionError if a game that was played from its opening has broken an invariant."""
    assert game.is_playable(), "the game cannot go on"
    assert game.turns == sum(game.turns_taken), "turns are miscounted"
    if game.stages:  # each stage fills the mouths anew, so they cannot account for the game
        assert game.stages.found <= game.turns, "each turn finds one monster at most"
        return
    for seat in range(game.players):
        drawn = sum(game.snacks[cell * MAX_PLAYERS + seat] for cell in range(CELLS))
        assert drawn == game.turns_taken[seat], "each turn feeds exactly one snack"
    # A mouth with n snacks was found holding 0, 1, ... n - 1 of them.
    found = sum(sum(range(game.mouth(cell))) for cell in range(CELLS))
    seats = range(game.players)
    walked = sum(game.steps) - sum(game.starting_field(seat) for seat in seats)
    spared = sum(game.gifts_used(seat) for seat in seats)
    assert walked + spared == found, "each snack found is one field walked or spared"
