"""What a game in the attic adds to the album, and its highlights."""

from firmware.album import deeds
from firmware.album.highlights import best_of
from firmware.attic.tally import BIGGEST_BURP, LONGEST_ROW
from firmware.attic.tally import note as note
from firmware.names import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.album.highlights import Highlight
    from shared_rules.attic.rules import Attic

WORTH_TELLING = 2  # windows, or mouths in a row
FEWEST_TURNS = 10  # for the memory's deed: the first few turns cannot go wrong


def done_by(game: "Attic", tally: bytearray, seat: int) -> list[int]:
    if game.players == 1:
        stage = game.stages.number if game.stages else 0
        checks = [
            (deeds.EARLY_STAGE, stage >= deeds.EARLY_STAGES),
            (deeds.LATE_STAGE, stage >= deeds.LATE_STAGES),
        ]
    else:
        is_long = game.turns_taken[seat] >= FEWEST_TURNS
        checks = [
            (deeds.HUNGRY_IN_A_ROW, tally[LONGEST_ROW + seat] >= deeds.ROW_OF_HUNGRY),
            (deeds.BONE_KEPT, seat in game.winners() and game.has_bone(seat)),
            (deeds.SHARP_MEMORY, is_long and game.memory_score(seat) >= deeds.SHARP_PER_CENT),
        ]
    checks.append((deeds.BIG_BURP, tally[BIGGEST_BURP + seat] >= deeds.SNACKS_FOR_A_BIG_BURP))
    return [deed for deed, is_done in checks if is_done]


def highlights(game: "Attic", tally: bytearray) -> "list[Highlight]":

    seats = range(game.players)
    memory = best_of(words("album.best_memory"), [game.memory_score(seat) for seat in seats], 1)
    others = best_of(words("album.longest_row"), tally[LONGEST_ROW:BIGGEST_BURP], WORTH_TELLING)
    others += best_of(words("album.biggest_burp"), tally[BIGGEST_BURP:], WORTH_TELLING)
    return memory[:1] + others
