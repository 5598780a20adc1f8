"""What a game in the attic adds to the album, and its highlights."""

from firmware.names import words
from firmware.saves import achievements
from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.results.highlights import Measure
    from shared_rules.attic.rules import Attic
    from shared_rules.game import Event

# The tally has a byte for each seat from each of these on.
ROW = 0  # empty mouths found since the last full one
LONGEST_ROW = ROW + MAX_PLAYERS
BIGGEST_BURP = LONGEST_ROW + MAX_PLAYERS
FEWEST_TURNS = 12  # for a memory score: the first few turns cannot go wrong
# Per cent. Chance and fixed cycles of directions score about 50, and on a lucky day nearly this.
BEST_WITHOUT_MEMORY = 80


def note(tally: bytearray, game: "Attic", events: "list[Event]") -> None:
    """Keep from a move what the final position will not tell."""
    (_, seat, _, _), (_, _, snacks, _) = events[:2]  # the slide, and what it revealed
    tally[ROW + seat] = 0 if snacks else min(tally[ROW + seat] + 1, 255)
    tally[LONGEST_ROW + seat] = max(tally[LONGEST_ROW + seat], tally[ROW + seat])
    tally[BIGGEST_BURP + seat] = max(tally[BIGGEST_BURP + seat], snacks)


def done_by(game: "Attic", tally: bytearray, seat: int) -> list[int]:
    if game.players == 1:
        stage = game.stages.number if game.stages else 0
        checks = [
            (achievements.EARLY_STAGE, stage >= achievements.EARLY_STAGES),
            (achievements.LATE_STAGE, stage >= achievements.LATE_STAGES),
        ]
    else:
        memory = memory_of(game, seat) or 0
        checks = [
            (achievements.HUNGRY_IN_A_ROW, tally[LONGEST_ROW + seat] >= achievements.ROW_OF_HUNGRY),
            (achievements.BONE_KEPT, seat in game.winners() and game.has_bone(seat)),
            (achievements.SHARP_MEMORY, memory >= achievements.SHARP_PER_CENT),
        ]
    burp = tally[BIGGEST_BURP + seat]
    checks.append((achievements.BIG_BURP, burp >= achievements.SNACKS_FOR_A_BIG_BURP))
    return [monster for monster, is_done in checks if is_done]


def highlights(game: "Attic", tally: bytearray) -> "list[Measure]":
    memories = [memory_of(game, seat) or 0 for seat in range(game.players)]
    best = memories.index(max(memories))
    return [
        (words("album.best_memory"), [0] * best + [memories[best]]),
        (words("album.longest_row"), tally[LONGEST_ROW:BIGGEST_BURP]),
        (words("album.biggest_burp"), tally[BIGGEST_BURP:]),
    ]


def memory_of(game: "Attic", seat: int) -> "int | None":
    """Only what was remembered unaided, and better than luck or a pattern of slides does."""
    score, is_long = game.memory_score(seat), game.turns_taken[seat] >= FEWEST_TURNS
    is_unaided = not (game.has_marks(seat) or game.stages)  # a stage shows its monsters
    return score if is_long and is_unaided and score > BEST_WITHOUT_MEMORY else None
