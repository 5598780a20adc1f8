"""The few bytes for the album that are saved with a game. Only this part is loaded in play."""

from shared_rules.game import MAX_PLAYERS
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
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
        kind, seat, colours, _ = event
        if _stacked(event) not in (at.EMPTY, at.LID):
            tally[GUMS] = min(tally[GUMS] + 1, 255)
        elif kind == at.ARRIVED:
            tally[STATIONS] = min(tally[STATIONS] + 1, 255)
        elif kind == at.SCORED:
            tally[TALLEST_STACK + seat] = max(tally[TALLEST_STACK + seat], colours)
        elif kind == at.TURN_ENDED:
            tally[RICHEST_TURN + seat] = max(tally[RICHEST_TURN + seat], tally[GUMS])
            tally[LONGEST_RIDE + seat] = max(tally[LONGEST_RIDE + seat], tally[STATIONS])
            tally[GUMS] = tally[STATIONS] = 0


def _stacked(event: "Event") -> int:
    """The gum that an event puts on the player's stack, or EMPTY."""
    kind, first, second, third = event
    if kind == at.TOOK or (kind == at.HANDED and third):
        return second
    return first if kind == at.DELIVERED and second else at.EMPTY
