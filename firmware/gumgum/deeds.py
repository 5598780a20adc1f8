"""What a game of GumGum adds to the album, and its highlights."""

from firmware.album import deeds
from firmware.album.highlights import best_of
from firmware.gumgum.tally import LONGEST_RIDE, RICHEST_TURN, TALLEST_STACK
from firmware.gumgum.tally import note as note
from firmware.names import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.album.highlights import Highlight
    from shared_rules.gumgum.rules import GumGum

WORTH_TELLING = 2


def done_by(game: "GumGum", tally: bytearray, seat: int) -> list[int]:
    scores = [game.score(one) for one in range(game.players)]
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
    return found
