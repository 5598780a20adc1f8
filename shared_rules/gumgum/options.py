"""GumGum's options, which the menus read without loading its rules."""

from shared_rules.game import MAX_PLAYERS
from shared_rules.options import help_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Options

USUAL_TARGET = 30
SPINNERS = ("inspection", "maintenance", "gauge", "sample")

# What lies in a frame. 0 leaves it to the option "inlays", and 1 and 2 are the frame's own inlays.
# 31 is the first inlay of store 3; 11 and 21 are those of the green and the blue kettle.
_IN_STORE = (0, 1, 2, "printed", 11, 12, 21, 22, 31, 32, 41, 42, 51, 52, 61, 62)
_IN_KETTLE = (0, 1, "printed", 11, 21)

_ALWAYS_STORED = (
    ("spinner", "inspection", SPINNERS),
    ("meter", "fast", ("fast", "slow")),
    ("target", USUAL_TARGET, (USUAL_TARGET, 20)),
    ("conveyor", "covered", ("covered", "open")),
    ("inlays", "printed", ("printed", "shuffled", "mixed")),
    ("machine", None, None),  # compiled tables, or a shipped machine's name
    ("first", 0, range(MAX_PLAYERS)),
)
_FURTHER = (
    ("store1", 0, _IN_STORE),
    ("store2", 0, _IN_STORE),
    ("store3", 0, _IN_STORE),
    ("store4", 0, _IN_STORE),
    ("store5", 0, _IN_STORE),
    ("store6", 0, _IN_STORE),
    ("slider", 0, (0, 1, 2, "printed", 11, 12)),
    ("green_kettle", 0, _IN_KETTLE),
    ("blue_kettle", 0, _IN_KETTLE),
    ("switches", "printed", ("printed", "shuffled")),
    ("solo", 0, (0, 1)),  # one player scores all that they can in SOLO_TURNS turns
) + help_options(2 * USUAL_TARGET // 3)

OPTIONS = _ALWAYS_STORED + _FURTHER
STORED_IF_SET = [name for name, _, _ in _FURTHER]


def largest_head_start(options: "Options") -> int:
    """In points. It leaves a third of the way to go."""
    return 2 * options.get("target", USUAL_TARGET) // 3
