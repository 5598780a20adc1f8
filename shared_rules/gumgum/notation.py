"""GumGum's positions and events by name, and its invariants. The handheld never loads this."""

from shared_rules.game import NOBODY
from shared_rules.gumgum import assembly
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board
from shared_rules.gumgum.validation import is_kettle_symbol, is_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.game import Event
    from shared_rules.gumgum.rules import GumGum

GUM_NAMES = ("empty", "red", "yellow", "green", "blue", "purple", "pink", "lid")
SYMBOL_NAMES = (
    "nothing",
    "gear",
    "piston",
    "flame",
    "green_kettle",
    "blue_kettle",
    "conveyor",
    "cross_switch",
    "spinner",
)
PHASE_NAMES = ("slide", "take_or_skip", "cross", "pick_colour", "lift", "vent", "over")
SIDE_NAMES = ("left", "right")
REASONS = ("skipped", "empty", "already_held", "nothing_to_close")

# For each kind of event: its name, then the names of its numbers.
EVENTS = {
    at.SLID: "slid position number from",
    at.FLIPPED: "flipped number site side",
    at.ENTERED: "entered pipe",
    at.PASSED: "passed slot gum why",
    at.TOOK: "took slot gum symbol",
    at.LEFT_PIPE: "left_pipe pipe symbol",
    at.ARRIVED: "arrived symbol",
    at.STIRRED: "stirred kettle quarter symbol",
    at.HANDED: "handed seat gum stacked",
    at.CONVEYED: "conveyed in out",
    at.DELIVERED: "delivered gum stacked",
    at.CROSSED: "crossed piece corner symbol",
    at.INSPECTED: "inspected gum other points",
    at.SOUGHT: "sought symbol",
    at.LIFTED: "lifted slot symbol found",
    at.GAUGED: "gauged lids keep",
    at.VENTED: "vented place symbol",
    at.SAMPLED: "sampled number",
    at.SCORED: "scored seat colours points",
    at.FILLED: "filled place gum swapped",
    at.STALLED: "stalled",
    at.LAST_ROUND: "last_round seat",
    at.TURN_ENDED: "turn_ended seat next over",
    at.SHAKEN: "shaken",
}


def gum_name(gum: int) -> "str | None":
    return GUM_NAMES[gum] if gum else None


def symbol_name(symbol: int) -> "str | None":
    if symbol >= at.CHECK:
        return GUM_NAMES[symbol >> 3 & 7] + " " + GUM_NAMES[symbol & 7]
    return SYMBOL_NAMES[symbol] if symbol else None


def describe(event: "Event") -> "dict[str, Any]":
    names = EVENTS[event[0]].split()
    described: dict[str, Any] = {"event": names[0]}
    for name, number in zip(names[1:], event[1:]):
        value: Any = number
        if name in ("gum", "other", "in", "out"):
            value = gum_name(number)
        elif name == "symbol":
            value = symbol_name(number)
        elif name in ("stacked", "found", "swapped", "over"):
            value = bool(number)
        elif name == "why":
            value = REASONS[number]
        elif name == "side":
            value = SIDE_NAMES[number]
        elif name == "kettle":
            value = ("green", "blue")[number]
        described[name] = value
    return described


def _fields(players: int) -> "dict[str, tuple[int, int | None, dict[int, Any]]]":
    """The keys of a position that show bytes of the state as they lie.

    Each has its offset, its length if it is a list, and what each allowed byte is called.
    """
    gums = {gum: gum_name(gum) for gum in range(at.LID + 1)}
    symbols = {symbol: symbol_name(symbol) for symbol in range(at.SPINNER + 1)}
    in_kettles = {s: symbol_name(s) for s in range(2 * at.CHECK) if not s or is_kettle_symbol(s)}
    any_byte = _below(256)
    return {
        "slider": (at.SLIDER, None, _below(at.SWITCHES)),
        "corner": (at.CORNER, None, _below(at.CORNERS)),
        "pipe": (at.PIPE, None, any_byte),
        "step": (at.STEP, None, any_byte),
        "wanted": (at.WANTED, None, any_byte),
        "other": (at.OTHER, None, any_byte),
        "stations": (at.STATIONS, None, any_byte),
        "slots": (at.GUMS, at.SLOTS, gums),
        "conveyor": (at.GUMS + at.SLOTS, at.BELT, gums),
        "scores": (at.SCORES, players, any_byte if players == 1 else _below(100)),
        "switches": (at.SIDES, at.SWITCHES, dict(enumerate(SIDE_NAMES))),
        "sites": (at.SITES, at.SWITCHES, _below(at.SWITCHES)),
        "covers": (at.COVERS, at.KETTLE_COUNT, _below(at.QUARTERS)),
        "symbols": (at.SYMBOLS, at.SLOTS, symbols),
        "numbers": (at.NUMBERS, at.SWITCHES, _below(at.SWITCHES + 1)),
        "kettles": (at.KETTLES, at.KETTLE_COUNT * at.QUARTERS, in_kettles),
    }


def _below(limit: int) -> dict[int, int]:
    return {number: number for number in range(limit)}


def position(game: "GumGum") -> "dict[str, Any]":
    """The whole position, hidden things included. The conveyor is listed from its exit."""
    board = game.board
    found: dict[str, Any] = {
        "to_move": None if game.to_move() == NOBODY else game.to_move(),
        "winners": game.winners(),
        "turn": board.turns_finished(),
        "phase": PHASE_NAMES[board.phase],
        "closer": None if board.closer == NOBODY else board.closer,
        "bag": _bag(board),
        "stacks": [[GUM_NAMES[gum] for gum in board.stack(seat)] for seat in range(game.players)],
    }
    for key, (offset, length, names) in _fields(game.players).items():
        row = [names[byte] for byte in game.state[offset : offset + (length or 1)]]
        found[key] = row if length else row[0]
    return found


def _bag(board: Board) -> dict[str, int]:
    return {GUM_NAMES[gum]: board.bag[gum] for gum in range(at.RED, at.LID + 1)}


def _byte(key: str, value: "Any", names: "dict[int, Any]") -> int:
    for byte, name in names.items():
        if name == value and type(name) is type(value):  # neither True nor 1.0 is 1
            return byte
    raise ValueError("'%s' cannot hold %r." % (key, value))


def _sized(key: str, value: "Any", least: int, most: int) -> "list[Any]":
    if not isinstance(value, list) or not least <= len(value) <= most:
        size = most if least == most else "at most %d" % most
        raise ValueError("'%s' must be a list of %s entries." % (key, size))
    return value


def set_position(game: "GumGum", start: "dict[str, Any]") -> None:
    """Change the keys of `position` that `start` gives. The bag holds whatever is left."""
    board = Board(bytearray(game.state))
    for key, value in start.items():
        _set_key(game, board, key, value)
    for gum in range(at.RED, at.LID + 1):
        left = at.GUMS_OF_A_KIND - list(board.packed[at.STACKS : at.SYMBOLS]).count(gum)
        if left < 0:
            cure = "Give 'slots', 'conveyor' and 'stacks' together."
            raise ValueError("more than 6 '%s' gums are needed. %s" % (GUM_NAMES[gum], cure))
        board.bag[gum] = left
    if start.get("bag", _bag(board)) != _bag(board):
        raise ValueError("'bag' must hold the gums that lie nowhere else.")
    if start.get("winners"):
        raise ValueError("there cannot be winners yet.")
    if _lids_touch(board.packed):
        raise ValueError("'conveyor' will not do. Two lids never follow each other.")
    try:
        game.unpack(bytes(board.packed) + game.pack()[at.STATE_SIZE :])
    except ValueError:
        raise ValueError("'phase' does not fit the rest.")
    game.marks = assembly.first_marks(game)


def _set_key(game: "GumGum", board: Board, key: str, value: "Any") -> None:
    fields, seats = _fields(game.players), _below(game.players)
    if key in fields:
        offset, length, names = fields[key]
        items = _sized(key, value, length, length) if length else [value]
        row = [_byte(key, item, names) for item in items]
        if key in ("sites", "numbers") and sorted(row) != sorted(names)[-at.SWITCHES :]:
            raise ValueError("'%s' must hold each switch once." % key)
        board.packed[offset : offset + len(row)] = bytes(row)
    elif key == "stacks":
        colours = {gum: GUM_NAMES[gum] for gum in range(at.RED, at.LID)}
        for seat, held in enumerate(_sized(key, value, game.players, game.players)):
            row = [_byte(key, name, colours) for name in _sized(key, held, 0, at.COLOURS)]
            if len(set(row)) < len(row):
                raise ValueError("a stack holds a colour twice.")
            board.set_stack(seat, row)
    elif key == "to_move":
        board.seat = _byte(key, value, seats)
    elif key == "closer":
        board.closer = NOBODY if value is None else _byte(key, value, seats)
    elif key == "phase":
        board.phase = _byte(key, value, dict(enumerate(PHASE_NAMES[: at.OVER])))
    elif key == "turn":
        if type(value) is not int or not 0 <= value <= 0xFFFF:
            raise ValueError("'turn' must be a number from 0 to 65535.")
        board.packed[at.TURN : at.STACKS] = value.to_bytes(2, "little")
    elif key not in ("bag", "winners"):
        raise ValueError("unknown key '%s'. Choose from: %s." % (key, ", ".join(position(game))))


def _lids_touch(state: bytearray) -> bool:
    return bytes([at.LID, at.LID]) in bytes(state[at.GUMS + at.SLOTS : at.SYMBOLS])


def check(game: "GumGum") -> None:
    """Raise AssertionError if an invariant is broken."""
    is_over = game.to_move() == NOBODY
    assert is_state(game), "a gum was made or lost, a colour is held twice, or a byte is wild"
    assert not _lids_touch(game.state), "two lids follow each other in the conveyor"
    assert is_over != bool(game.legal_moves()), "there are legal moves until the game is over"
    if is_over and not game.options["solo"]:
        assert max(game.board.scores) >= game.options["target"], "it ended short of its target"
