"""The attic's options, which the menus read without loading its rules."""

from shared_rules.game import MAX_PLAYERS
from shared_rules.options import help_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Options

SIDE = 5
CELLS = SIDE * SIDE
SHORTEST_TRACK = 8
USUAL_TRACK = 16
LONGEST_TRACK = 32

# The choices of the option "solo".
AS_RIVALS = 0
LASTING = 1  # one player lasts as many turns as they can
IN_STAGES = 2  # one player finds as many hungry monsters as they can
TOGETHER = 3  # two to four take turns at the stages, and win or lose as one

OPTIONS = (
    ("track", USUAL_TRACK, range(SHORTEST_TRACK, LONGEST_TRACK + 1)),
    ("first", 0, range(MAX_PLAYERS)),
    ("monster", CELLS // 2, range(CELLS)),  # the one that starts uncovered
    ("solo", AS_RIVALS, range(TOGETHER + 1)),
) + help_options(3 * LONGEST_TRACK // 2)
STORED_IF_SET = ("help", "helped", "head_starts", "marks")


def largest_head_start(options: "Options") -> int:
    """In windows: one and a half times round the attic."""
    return 3 * options.get("track", USUAL_TRACK) // 2
