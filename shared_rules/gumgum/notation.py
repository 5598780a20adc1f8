"""GumGum's positions and events by name, and its invariants. The handheld never loads this."""

from shared_rules.game import NOBODY
from shared_rules.gumgum import assembly
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.validation import is_state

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
    return "unseen" if gum == at.UNSEEN else GUM_NAMES[gum] if gum else None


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


def _lists(players: int) -> "dict[str, tuple[int, int, list[Any]]]":
    """The keys of a position that are plain lists: offset, length, and each byte's name."""
    gums = [gum_name(gum) for gum in range(at.LID + 1)]
    symbols = [symbol_name(symbol) for symbol in range(at.SPINNER + 1)]
    in_kettles: list[Any] = symbols + [NOBODY] * (2 * at.CHECK - len(symbols))
    for one in range(at.RED, at.LID):
        for other in range(one + 1, at.LID):
            in_kettles[at.CHECK + 8 * one + other] = symbol_name(at.CHECK + 8 * one + other)
    return {
        "slots": (at.GUMS, at.SLOTS, gums),
        "conveyor": (at.GUMS + at.SLOTS, at.BELT, gums),
        "scores": (at.SCORES, players, list(range(256 if players == 1 else 100))),
        "switches": (at.SIDES, at.SWITCHES, list(SIDE_NAMES)),
        "sites": (at.SITES, at.SWITCHES, list(range(at.SWITCHES))),
        "covers": (at.COVERS, 2, list(range(4))),
        "symbols": (at.SYMBOLS, at.SLOTS, symbols),
        "numbers": (at.NUMBERS, at.SWITCHES, list(range(at.SWITCHES + 1))),
        "kettles": (at.KETTLES, 8, in_kettles),
    }


_NUMBERS = {
    "slider": at.SLIDER,
    "corner": at.CORNER,
    "pipe": at.PIPE,
    "step": at.STEP,
    "wanted": at.WANTED,
    "other": at.OTHER,
    "stations": at.STATIONS,
}


def position(game: "GumGum") -> "dict[str, Any]":
    """The whole position, hidden things included. The conveyor is listed from its exit."""
    state = game.state
    seats = range(game.players)
    found: dict[str, Any] = {
        "to_move": None if game.to_move() == NOBODY else game.to_move(),
        "winners": game.winners(),
        "turn": game.board.turns_finished(),
        "phase": PHASE_NAMES[state[at.PHASE]],
        "closer": state[at.CLOSER] - 1 if state[at.CLOSER] else None,
        "bag": {GUM_NAMES[gum]: state[at.BAG + gum] for gum in range(at.RED, at.LID + 1)},
        "stacks": [[GUM_NAMES[gum] for gum in game.board.stack(seat)] for seat in seats],
    }
    for key, offset in _NUMBERS.items():
        found[key] = state[offset]
    for key, (offset, length, names) in _lists(game.players).items():
        found[key] = [names[byte] for byte in state[offset : offset + length]]
    return found


def _byte(key: str, value: "Any", names: "list[Any]") -> int:
    value = value.lower() if isinstance(value, str) else value
    if type(value) in (bool, float) or value == NOBODY or value not in names:
        raise ValueError("'{}' of the start cannot hold {!r}.".format(key, value))
    return names.index(value)


def _sized(key: str, value: "Any", least: int, most: int) -> "list[Any]":
    if not isinstance(value, list) or not least <= len(value) <= most:
        size = most if least == most else "at most {}".format(most)
        raise ValueError("'{}' of the start must be a list of {} entries.".format(key, size))
    return value


def set_position(game: "GumGum", start: "dict[str, Any]") -> None:
    """Change the keys of `position` that `start` gives. The bag holds whatever is left."""
    state = bytearray(game.state)
    lists = _lists(game.players)
    seats = list(range(game.players))
    for key, value in start.items():
        if key in lists:
            offset, length, names = lists[key]
            row = [_byte(key, item, names) for item in _sized(key, value, length, length)]
            if key in ("sites", "numbers") and sorted(row) != names[-at.SWITCHES :]:
                raise ValueError("'{}' of the start must hold each switch once.".format(key))
            state[offset : offset + length] = bytes(row)
        elif key in _NUMBERS:
            most = {"slider": at.SWITCHES, "corner": 4}.get(key, 256)
            state[_NUMBERS[key]] = _byte(key, value, list(range(most)))
        elif key == "stacks":
            for seat, held in enumerate(_sized(key, value, game.players, game.players)):
                colours = list(GUM_NAMES[at.RED : at.LID])
                row = [at.RED + _byte(key, g, colours) for g in _sized(key, held, 0, at.COLOURS)]
                if len(set(row)) < len(row):
                    raise ValueError("A stack of the start holds a colour twice.")
                offset = at.STACKS + seat * at.COLOURS
                state[offset : offset + at.COLOURS] = bytes(row) + bytes(at.COLOURS - len(row))
        elif key == "to_move":
            state[at.SEAT] = _byte(key, value, seats)
        elif key == "closer":
            state[at.CLOSER] = _byte(key, value, [None] + seats)
        elif key == "phase":
            state[at.PHASE] = _byte(key, value, list(PHASE_NAMES[: at.OVER]))
        elif key == "turn":
            if type(value) is not int or not 0 <= value <= 0xFFFF:
                raise ValueError("'turn' of the start must be a number from 0 to 65535.")
            state[at.TURN : at.STACKS] = value.to_bytes(2, "little")
        elif key not in ("bag", "winners"):
            known = ", ".join(sorted(position(game)))
            raise ValueError("The start has an unknown key '{}'. Use: {}.".format(key, known))

    placed = list(state[at.STACKS : at.SYMBOLS])
    left = {GUM_NAMES[g]: at.GUMS_OF_A_KIND - placed.count(g) for g in range(at.RED, at.LID + 1)}
    for name, count in left.items():
        if count < 0:
            raise ValueError(
                "The start needs more than 6 '{}' gums. Give 'slots', 'conveyor' and 'stacks' "
                "together.".format(name)
            )
        state[at.BAG + GUM_NAMES.index(name)] = count
    if start.get("bag", left) != left:
        raise ValueError("'bag' of the start must hold the gums that lie nowhere else.")
    if start.get("winners"):
        raise ValueError("The start cannot have winners.")
    if _lids_touch(state):
        raise ValueError("Two lids follow each other in the conveyor of the start.")
    try:
        game.unpack(bytes(state) + game.pack()[at.STATE_SIZE :])
    except ValueError:
        raise ValueError("'phase' of the start does not fit the rest of it.")
    game.marks = assembly.first_marks(game)


def _lids_touch(state: bytearray) -> bool:
    return bytes([at.LID, at.LID]) in bytes(state[at.GUMS + at.SLOTS : at.SYMBOLS])


def check(game: "GumGum") -> None:
    """Raise AssertionError if an invariant is broken."""
    if not is_state(game):
        raise AssertionError("a gum was made or lost, a colour is held twice, or a byte is wild")
    if _lids_touch(game.state):
        raise AssertionError("two lids follow each other in the conveyor")
    if (game.to_move() == NOBODY) == bool(game.legal_moves()):
        raise AssertionError("there must be legal moves exactly until the game is over")
    best = max(game.state[at.SCORES : at.SCORES + game.players])
    if game.to_move() == NOBODY and best < game.options["target"] and not game.options["solo"]:
        raise AssertionError("the game ended short of its target")
