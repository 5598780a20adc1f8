"""G3, G4: sets the machine up, with its inlays, switches, covers and slider, and a full bag."""

from shared_rules.game import MAX_PLAYERS
from shared_rules.gumgum import inlays, machines, tables
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board
from shared_rules.gumgum.memory import Notes
from shared_rules.gumgum.options import USUAL_TARGET, largest_head_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Options
    from shared_rules.generator import Generator
    from shared_rules.gumgum.rules import GumGum


HEAD_STARTS = {"small": 4, "medium": 8, "large": 13}  # of the option "help", at the usual target


def checked_machine(players: int, options: "Options") -> bytes:
    """The tables to play on. Raises ValueError for a set-up that cannot be played."""
    if not (players == 1 if options["solo"] else 2 <= players <= MAX_PLAYERS):
        raise ValueError("gumgum takes 2 to 4 players, or 1 with solo=1")
    machine = options["machine"]
    if machine is None:
        return machines.load("classic")
    if isinstance(machine, str):
        machine = options["machine"] = machines.load(machine)  # a save holds tables, never a name
        return machine
    from shared_rules.gumgum import validation

    if not validation.is_machine(machine):
        raise ValueError("bad value of machine")
    return machine


def scoring(game: "GumGum") -> tuple[bytes, bytes]:
    """The meter's steps and the inspection's pairs."""
    return tables.meter(game.machine, game.options["meter"]), tables.inspections(game.machine)


def first_marks(game: "GumGum") -> "Notes | None":
    """If any seat has marks: those of a position that has just been set up."""
    if not any(game.has_marks(seat) for seat in range(game.players)):
        return None
    marks = Notes(game.view())
    marks.observe(game.belt_filled())
    return marks


def empty_machine(machine: bytes, options: "Options", generator: "Generator") -> bytearray:
    """The state before any gum is drawn. Records depend on the order in which lots are drawn."""
    board = Board(bytearray(at.STATE_SIZE))
    placed = dict(options)
    for store, frame in enumerate(inlays.STORES):
        symbols = inlays.lay(machine, placed, frame, generator)
        for slot, symbol in zip(inlays.slots_of(machine, store), symbols):
            board.symbols[slot] = symbol
    board.numbers[:] = inlays.lay(machine, placed, inlays.SLIDER, generator)
    board.slider = at.SWITCHES // 2
    _place_switches(board, options, generator)
    for kettle, frame in enumerate(inlays.KETTLES):
        start = at.QUARTERS * kettle
        board.kettles[start : start + at.QUARTERS] = inlays.lay(machine, placed, frame, generator)
        board.covers[kettle] = generator.below(at.QUARTERS)
    board.corner = generator.below(at.CORNERS)
    board.seat = options["first"]
    for gum in range(at.RED, at.LID + 1):
        board.bag[gum] = at.GUMS_OF_A_KIND
    return board.packed


def give_head_starts(game: "GumGum") -> None:
    options, head_starts = game.options, game.head_starts
    named = HEAD_STARTS.get(options["help"], 0)
    head_starts[options["helped"]] += named * options["target"] // USUAL_TARGET
    if options["solo"] and head_starts[0]:
        raise ValueError("a solo game takes no head start")
    if max(head_starts) > largest_head_start(options):
        raise ValueError("a head start for this target is %d at most" % largest_head_start(options))
    game.board.scores[: game.players] = head_starts


def _place_switches(board: Board, options: "Options", generator: "Generator") -> None:
    are_shuffled = "shuffled" in (options["inlays"], options["switches"])
    sites = bytearray(range(at.SWITCHES))
    if are_shuffled:
        generator.shuffle(sites)
    board.sites[:] = sites
    for site in range(at.SWITCHES):
        board.sides[site] = generator.below(2) if are_shuffled else at.RIGHT
