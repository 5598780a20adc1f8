"""Sets the machine up for a game: its inlays, switches, covers and slider, and a full bag."""

from shared_rules.game import MAX_PLAYERS
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.printed import PRINTED
from shared_rules.gumgum.soundness import is_machine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Options
    from shared_rules.generator import Generator


def checked_machine(players: int, options: "Options") -> bytes:
    """The tables to play on. Raises ValueError for a set-up that cannot be played."""
    machine = PRINTED if options["machine"] is None else options["machine"]
    if not 2 <= players <= MAX_PLAYERS:
        raise ValueError("gumgum takes 2 to 4 players")
    if options["first"] >= players:
        raise ValueError("bad value of first")
    if not is_machine(machine):
        raise ValueError("bad value of machine")
    return machine


def empty_machine(machine: bytes, options: "Options", generator: "Generator") -> bytearray:
    """The state before any gum is drawn."""
    state = bytearray(at.STATE_SIZE)
    below = generator.below
    shuffled = options["inlays"] == "shuffled"
    faces = [below(3) if shuffled else 0 for _ in range(at.STORES + 1)]
    for slot in range(at.SLOTS):
        face = faces[machine[at.M_STORE_OF + slot]]
        state[at.SYMBOLS + slot] = machine[at.M_SYMBOLS + face * at.SLOTS + slot]
    sites = bytearray(range(at.SWITCHES))
    if shuffled:
        generator.shuffle(sites)
    for i in range(at.SWITCHES):
        state[at.NUMBERS + i] = machine[at.M_NUMBERS + faces[at.STORES] * at.SWITCHES + i]
        state[at.SITES + i] = sites[i]
        state[at.SIDES + i] = below(2) if shuffled else 1
    for kettle in range(2):
        face = below(2) if shuffled else 0
        for i in range(4 * kettle, 4 * kettle + 4):
            state[at.KETTLES + i] = machine[at.M_KETTLES + 8 * face + i]
        state[at.COVERS + kettle] = below(4)
    state[at.CORNER] = below(4)
    state[at.SLIDER] = 2
    state[at.SEAT] = options["first"]
    for gum in range(at.RED, at.LID + 1):
        state[at.BAG + gum] = at.GUMS_OF_A_KIND
    return state
