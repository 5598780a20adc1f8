"""What a game of GumGum adds to the album, and its highlights."""

from firmware.album import deeds
from firmware.album.tally import best_of, raise_to, shared_out
from firmware.names import words
from shared_rules.game import MAX_PLAYERS
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.album.tally import Highlight
    from shared_rules.game import Event
    from shared_rules.gumgum.rules import GumGum

# The tally: two counts of this turn, and then a byte for each seat from each of the others on.
GUMS = 0
STATIONS = 1
TALLEST_STACK = 2
RICHEST_TURN = TALLEST_STACK + MAX_PLAYERS
LONGEST_RIDE = RICHEST_TURN + MAX_PLAYERS

WORTH_TELLING = 2


def note(tally: bytearray, game: "GumGum", events: "list[Event]") -> None:
    """Keep from a move what the final position will not tell."""
    for event in events:
        kind, seat, colours, _ = event
        if _stacked(event) not in (at.EMPTY, at.LID):
            raise_to(tally, GUMS, tally[GUMS] + 1)
        elif kind == at.ARRIVED:
            raise_to(tally, STATIONS, tally[STATIONS] + 1)
        elif kind == at.SCORED:
            raise_to(tally, TALLEST_STACK + seat, colours)
        elif kind == at.TURN_ENDED:
            raise_to(tally, RICHEST_TURN + seat, tally[GUMS])
            raise_to(tally, LONGEST_RIDE + seat, tally[STATIONS])
            tally[GUMS] = tally[STATIONS] = 0


def _stacked(event: "Event") -> int:
    """The gum that an event puts on the player's stack, or EMPTY."""
    kind, first, second, third = event
    if kind == at.TOOK or (kind == at.HANDED and third):
        return second
    return first if kind == at.DELIVERED and second else at.EMPTY


def done_by(game: "GumGum", tally: bytearray, seat: int) -> list[int]:
    scores = list(game.view()[at.SCORES : at.SCORES + game.players])
    score = scores.pop(seat)
    checks = (
        (deeds.TALL_STACK, tally[TALLEST_STACK + seat] >= deeds.COLOURS_OF_A_TALL_STACK),
        (deeds.FULL_STACK, tally[TALLEST_STACK + seat] >= deeds.COLOURS_OF_A_FULL_STACK),
        (deeds.RICH_TURN, tally[RICHEST_TURN + seat] >= deeds.GUMS_OF_A_RICH_TURN),
        (deeds.LONG_RIDE, tally[LONGEST_RIDE + seat] >= deeds.STATIONS_OF_A_LONG_RIDE),
        (deeds.CLEAR_WIN, scores and score - max(scores) >= deeds.POINTS_TO_SPARE),
        (deeds.SOLO_POINTS, not scores and score >= deeds.GOOD_SOLO_POINTS),
    )
    return [deed for deed, is_done in checks if is_done]


def highlights(game: "GumGum", tally: bytearray) -> "list[Highlight]":
    found = []
    for sentence, first in (
        (words("album.tallest_stack"), TALLEST_STACK),
        (words("album.richest_turn"), RICHEST_TURN),
        (words("album.longest_ride"), LONGEST_RIDE),
    ):
        found += best_of(sentence, tally[first : first + game.players], WORTH_TELLING)
    return shared_out(found)
