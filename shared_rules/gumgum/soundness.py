"""Tells whether bytes from outside are safe to play: a machine, a packed state or a memory."""

from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _within(data: bytes, *runs: int) -> bool:
    """Each run is three numbers: the offset at which it ends, its least and its greatest byte."""
    start = 0
    for i in range(0, len(runs), 3):
        run = data[start : runs[i]]
        if min(run) < runs[i + 1] or max(run) > runs[i + 2]:
            return False
        start = runs[i]
    return True


def _kettles_ok(symbols: bytes) -> bool:
    for symbol in symbols:
        one = (symbol - at.CHECK) >> 3
        if symbol > at.SPINNER and not at.RED <= one < symbol & 7 < at.LID:
            return False
    return True


def is_machine(data: "Any") -> bool:
    """Whether every index is in range. `pocketgames machine check` judges the design."""
    if type(data) is not bytes or len(data) != at.MACHINE_SIZE:
        return False
    for i in range(at.PIPES * at.RUN):
        step = data[at.M_PIPES + i]
        if step < at.END and (step >= at.SLOTS or i % at.RUN == at.RUN - 1):
            return False
    # fmt: off
    return _kettles_ok(data[at.M_KETTLES : at.M_STYLES]) and _within(
        data,
        at.M_PIPES, at.MACHINE_FORMAT, at.MACHINE_FORMAT,
        at.M_CROSS, 0, at.END + at.SPINNER,
        at.M_STORE_OF, at.GEAR, at.SPINNER,
        at.M_SYMBOLS, 0, at.STORES - 1,
        at.M_NUMBERS, 0, at.SPINNER,
        at.M_KETTLES, 1, at.SWITCHES,
        at.M_STYLES, at.GEAR, 255,
        at.M_SLOT_POINTS, 0, 16 * at.PATTERNS - 1,
    )
    # fmt: on


def are_beliefs(beliefs: bytes) -> bool:
    """Whether a computer player could believe these symbols, numbers and kettles."""
    numbers, kettles = at.NUMBERS - at.SYMBOLS, at.KETTLES - at.SYMBOLS
    return (
        max(beliefs[:numbers]) <= at.UNSEEN
        and all(0 < n <= at.SWITCHES or n == at.UNSEEN for n in beliefs[numbers:kettles])
        and _kettles_ok(bytes(symbol for symbol in beliefs[kettles:] if symbol != at.UNSEEN))
    )


def is_state(data: bytes, game: "Any") -> bool:
    """Whether `data` starts with a state from which `game` can be played on."""
    gums = list(data[at.STACKS : at.SYMBOLS])
    for gum in range(at.RED, at.LID + 1):
        if gums.count(gum) + data[at.BAG + gum] != at.GUMS_OF_A_KIND:
            return False
    for start in range(at.STACKS, at.GUMS, at.COLOURS):
        held = [gum for gum in data[start : start + at.COLOURS] if gum]
        if len(set(held)) < len(held):
            return False
    phase, wanted = data[at.PHASE], data[at.WANTED]
    if len(set(data[at.SITES : at.SCORES])) < at.SWITCHES:
        return False
    if phase == at.PICK_COLOUR and not (wanted >= at.CHECK and _kettles_ok(bytes([wanted]))):
        return False
    if phase == at.VENT and not 0 < wanted <= at.SWITCHES:
        return False
    # fmt: off
    if not _kettles_ok(data[at.KETTLES : at.VIEW_SIZE]) or not _within(
        data,
        at.SEAT, 0, at.OVER,
        at.CLOSER, 0, game.players - 1,
        at.SLIDER, 0, game.players,
        at.PIPE, 0, at.SWITCHES - 1,
        at.STEP, 0, at.PIPES - 1,
        at.WANTED, 0, at.RUN - 1,
        at.OTHER, 0, at.CHECK * 2 if phase != at.LIFT else at.SPINNER,
        at.STATIONS, 0, at.SLOTS if phase != at.PICK_COLOUR else game.players - 1,
        at.CORNER, 0, at.MOST_STATIONS,
        at.SIDES, 0, 3,
        at.SITES, 0, 1,
        at.SCORES, 0, at.SWITCHES - 1,
        at.TURN, 0, 99,
        at.STACKS, 0, 255,
        at.GUMS, 0, at.PINK,
        at.SYMBOLS, 0, at.LID,
        at.NUMBERS, 0, at.SPINNER,
        at.KETTLES, 1, at.SWITCHES,
    ):
        return False
    # fmt: on
    slot = game.machine[at.M_PIPES + data[at.PIPE] * at.RUN + data[at.STEP]]
    return phase != at.TAKE_OR_SKIP or (slot < at.SLOTS and data[at.GUMS + slot] != at.EMPTY)
