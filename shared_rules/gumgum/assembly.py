"""G3, G4: sets the machine up, with its inlays, switches, covers and slider, and a full bag."""

from shared_rules.game import MAX_PLAYERS
from shared_rules.gumgum import layout as at
from shared_rules.gumgum import machines, soundness
from shared_rules.gumgum.board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Options
    from shared_rules.generator import Generator

ONLY_SETS_UP = True  # so the handheld drops this code once a game has begun

HEAD_STARTS = {"small": 4, "medium": 8, "large": 13}  # in points, when the target is 30


def checked_machine(players: int, options: "Options") -> bytes:
    """The tables to play on. Raises ValueError for a set-up that cannot be played."""
    if not (players == 1 if options.get("solo") else 2 <= players <= MAX_PLAYERS):
        raise ValueError("gumgum takes 2 to 4 players, or 1 with solo=1")
    if options.get("solo") and options.get("help") in HEAD_STARTS:
        raise ValueError("a solo game takes no head start")
    if options["first"] >= players:
        raise ValueError("bad value of first")
    machine = "classic" if options["machine"] is None else options["machine"]
    if isinstance(machine, str):
        return machines.load(machine)
    if not soundness.is_machine(machine):
        raise ValueError("bad value of machine")
    return machine


def empty_machine(machine: bytes, options: "Options", generator: "Generator") -> bytearray:
    """The state before any gum is drawn. Records depend on the order in which lots are drawn."""
    board = Board(bytearray(at.STATE_SIZE))
    stores = ["store%d" % (store + 1) for store in range(at.STORES)]
    _lay_stores(board, machine, [_face(part, at.FACES, options, generator) for part in stores])
    _lay_slider(board, machine, _face("slider", at.FACES, options, generator))
    _place_switches(board, options, generator)
    for kettle, part in enumerate(("green_kettle", "blue_kettle")):
        _lay_kettle(board, machine, kettle, _face(part, at.KETTLE_FACES, options, generator))
        board.covers[kettle] = generator.below(at.QUARTERS)
    board.corner = generator.below(at.CORNERS)
    board.seat = options["first"]
    for gum in range(at.RED, at.LID + 1):
        board.bag[gum] = at.GUMS_OF_A_KIND
    if options.get("help") in HEAD_STARTS:
        board.scores[options["helped"]] = HEAD_STARTS[options["help"]] * options["target"] // 30
    return board.packed


def _face(part: str, faces: int, options: "Options", generator: "Generator") -> int:
    """The inlay that the players chose for a part, or else one by lot or the printed face."""
    by_lot = generator.below(faces) if options["inlays"] == "shuffled" else 0
    return options.get(part) or by_lot


def _lay_stores(board: Board, machine: bytes, faces: list[int]) -> None:
    for slot in range(at.SLOTS):
        face = faces[machine[at.M_STORE_OF + slot]]
        board.symbols[slot] = machine[at.M_SYMBOLS + face * at.SLOTS + slot]


def _lay_slider(board: Board, machine: bytes, face: int) -> None:
    start = at.M_NUMBERS + face * at.SWITCHES
    board.numbers[:] = machine[start : start + at.SWITCHES]
    board.slider = at.SWITCHES // 2


def _lay_kettle(board: Board, machine: bytes, kettle: int, face: int) -> None:
    for quarter in range(at.QUARTERS * kettle, at.QUARTERS * (kettle + 1)):
        board.kettles[quarter] = machine[at.M_KETTLES + face * len(board.kettles) + quarter]


def _place_switches(board: Board, options: "Options", generator: "Generator") -> None:
    are_shuffled = "shuffled" in (options["inlays"], options.get("switches"))
    sites = bytearray(range(at.SWITCHES))
    if are_shuffled:
        generator.shuffle(sites)
    board.sites[:] = sites
    for site in range(at.SWITCHES):
        board.sides[site] = generator.below(2) if are_shuffled else at.RIGHT
