"""The few bytes for the album that are saved with a game. Only this part is loaded in play."""

from shared_rules.attic.rules import REVEAL, SLIDE
from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.attic.rules import Attic
    from shared_rules.game import Event

# The tally has a byte for each seat from each of these on.
ROW = 0  # empty mouths found since the last full one
LONGEST_ROW = ROW + MAX_PLAYERS
BIGGEST_BURP = LONGEST_ROW + MAX_PLAYERS


def note(tally: bytearray, game: "Attic", events: "list[Event]") -> None:
    """Keep from a move what the final position will not tell."""
    seat = 0
    for kind, first, snacks, _ in events:
        if kind == SLIDE:
            seat = first
        elif kind == REVEAL:
            tally[ROW + seat] = 0 if snacks else min(tally[ROW + seat] + 1, 255)
            tally[LONGEST_ROW + seat] = max(tally[LONGEST_ROW + seat], tally[ROW + seat])
            tally[BIGGEST_BURP + seat] = max(tally[BIGGEST_BURP + seat], snacks)
