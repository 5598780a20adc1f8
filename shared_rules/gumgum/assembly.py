"""G3, G4: sets the machine up, with its inlays, switches, covers and slider, and a full bag."""

from shared_rules.game import MAX_PLAYERS
from shared_rules.gumgum import inlays, machines, validation
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board, along
from shared_rules.gumgum.options import USUAL_TARGET, largest_head_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Options
    from shared_rules.generator import Generator
    from shared_rules.gumgum.rules import GumGum

ONLY_SETS_UP = True  # so the handheld drops this code once a game has begun

HEAD_STARTS = {"small": 4, "medium": 8, "large": 13}  # of the option "help", at the usual target


def checked_machine(players: int, options: "Options") -> bytes:
    """The tables to play on. Raises ValueError for a set-up that cannot be played."""
    if not (players == 1 if options.get("solo") else 2 <= players <= MAX_PLAYERS):
        raise ValueError("gumgum takes 2 to 4 players, or 1 with solo=1")
    machine = "classic" if options["machine"] is None else options["machine"]
    if isinstance(machine, str):
        return machines.load(machine)
    if not validation.is_machine(machine):
        raise ValueError("bad value of machine")
    return machine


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


def reach(machine: bytes, board: Board) -> tuple[bytes, bool, bool]:
    """G30: what turns can come to even when every store is empty.

    Gives those slots, whether the conveyor is among it, and whether quality checks are sure to
    find a gum for an empty bag: they are not if six gums can lie out of reach.
    """
    slots: set[int] = set()
    parts: set[int] = set()

    def end_of(pipe: int) -> int:
        step = 0
        while (ahead := along(machine, pipe, step)) < at.END:
            slots.add(ahead)
            step += 1
        return ahead - at.END

    waiting = [end_of(pipe) for pipe in range(2 * at.SWITCHES)]
    while waiting:
        part = waiting.pop()
        if part in parts:
            continue
        parts.add(part)
        if at.GEAR <= part <= at.FLAME:
            waiting.append(end_of(at.PART_PIPES + part))
        elif part == at.CROSS_SWITCH:
            waiting += list(machine[at.M_CROSS : at.M_STORE_OF])
        elif part in (at.GREEN_KETTLE, at.BLUE_KETTLE):
            waiting += list(board.kettles[at.QUARTERS * (part - at.GREEN_KETTLE) :][: at.QUARTERS])
    checks_fill_the_bag = max(parts) >= at.CHECK and at.SLOTS - len(slots) < at.GUMS_OF_A_KIND
    return bytes(sorted(slots)), at.CONVEYOR in parts, checks_fill_the_bag


def _place_switches(board: Board, options: "Options", generator: "Generator") -> None:
    are_shuffled = "shuffled" in (options["inlays"], options.get("switches"))
    sites = bytearray(range(at.SWITCHES))
    if are_shuffled:
        generator.shuffle(sites)
    board.sites[:] = sites
    for site in range(at.SWITCHES):
        board.sides[site] = generator.below(2) if are_shuffled else at.RIGHT
