"""What a game of GumGum adds to the album, and its highlights."""

from firmware.names import words
from firmware.saves import achievements as needs
from shared_rules.game import MAX_PLAYERS
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.results.highlights import Measure
    from shared_rules.game import Event
    from shared_rules.gumgum.rules import GumGum


# The tally: two counts of this turn, and then a byte for each seat from each of the others on.
GUMS = 0
STATIONS = 1
TALLEST_STACK = 2
RICHEST_TURN = TALLEST_STACK + MAX_PLAYERS
LONGEST_RIDE = RICHEST_TURN + MAX_PLAYERS


def note(tally: bytearray, game: "GumGum", events: "list[Event]") -> None:
    """Keep from a move what the final position will not tell."""
    for event in events:
        kind = event[0]
        if _stacked(event) not in (at.EMPTY, at.LID):
            tally[GUMS] = min(tally[GUMS] + 1, 255)
        elif kind == at.ARRIVED:
            tally[STATIONS] = min(tally[STATIONS] + 1, 255)
        elif kind == at.SCORED:
            _, seat, colours, _ = event
            tally[TALLEST_STACK + seat] = max(tally[TALLEST_STACK + seat], colours)
        elif kind == at.TURN_ENDED:
            _, seat, _, _ = event
            tally[RICHEST_TURN + seat] = max(tally[RICHEST_TURN + seat], tally[GUMS])
            tally[LONGEST_RIDE + seat] = max(tally[LONGEST_RIDE + seat], tally[STATIONS])
            tally[GUMS] = tally[STATIONS] = 0


def _stacked(event: "Event") -> int:
    """The gum that an event puts on the player's stack, or EMPTY."""
    gum, is_stacked = at.EMPTY, 1
    if event[0] == at.TOOK:
        _, _, gum, _ = event
    elif event[0] == at.HANDED:
        _, _, gum, is_stacked = event
    elif event[0] == at.DELIVERED:
        _, gum, is_stacked, _ = event
    return gum if is_stacked else at.EMPTY


def done_by(game: "GumGum", tally: bytearray, seat: int) -> list[int]:
    scores = [game.score(one) for one in range(game.players)]
    score = scores.pop(seat)
    checks = (
        (needs.TALL_STACK, tally[TALLEST_STACK + seat] >= needs.COLOURS_OF_A_TALL_STACK),
        (needs.FULL_STACK, tally[TALLEST_STACK + seat] >= needs.COLOURS_OF_A_FULL_STACK),
        (needs.RICH_TURN, tally[RICHEST_TURN + seat] >= needs.GUMS_OF_A_RICH_TURN),
        (needs.LONG_RIDE, tally[LONGEST_RIDE + seat] >= needs.STATIONS_OF_A_LONG_RIDE),
        (needs.CLEAR_WIN, scores and score - max(scores) >= needs.POINTS_TO_SPARE),
        (needs.SOLO_POINTS, not scores and score >= needs.GOOD_SOLO_POINTS),
    )
    return [monster for monster, is_done in checks if is_done]


def highlights(game: "GumGum", tally: bytearray) -> "list[Measure]":
    return [
        (words("album.tallest_stack"), tally[TALLEST_STACK:RICHEST_TURN]),
        (words("album.richest_turn"), tally[RICHEST_TURN:LONGEST_RIDE]),
        (words("album.longest_ride"), tally[LONGEST_RIDE:]),
    ]
