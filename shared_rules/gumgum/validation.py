"""Tells whether bytes from outside are safe to play: a machine, a packed state or a memory."""

from shared_rules.game import MAX_PLAYERS
from shared_rules.generator import PACKED_SIZE
from shared_rules.gumgum import jams, tables
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board, along
from shared_rules.gumgum.memory import BELT, KETTLES, NUMBERS, SYMBOLS, THINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from shared_rules.gumgum.memory import Memory
    from shared_rules.gumgum.rules import GumGum


HIGHEST_SCORE = 99  # far beyond any target, and far enough from outgrowing a byte


def _within(values: "Iterable[int]", least: int, greatest: int) -> bool:
    return least <= min(values) and max(values) <= greatest


def is_machine(data: "Any") -> bool:
    """Whether every index is in range. `pocketgames machine check` judges the design."""
    if type(data) is not bytes or len(data) <= tables.LISTS:
        return False
    if data[at.M_FORMAT] == 1:
        whole = len(data) == at.MACHINE_SIZE
    else:
        whole = data[at.M_FORMAT] == tables.NEWEST_FORMAT and _lists_fit(data) and _scores_fit(data)
    return whole and _pipes_end(data) and _symbols_exist(data)


def _lists_fit(data: bytes) -> bool:
    if not tables.FEWEST_PAIRS <= data[tables.LISTS] <= tables.MOST_PAIRS:
        return False
    start = tables.LISTS + 1 + 2 * data[tables.LISTS]
    for _ in range(at.PIPES):
        if start >= len(data) or not 2 <= data[start] <= tables.LONGEST_ROUTE:
            return False
        start += 1 + 2 * data[start]
    return start == len(data)


def _scores_fit(data: bytes) -> bool:
    pairs = tables.inspections(data)
    return (
        _within(data[tables.FAST_METER : tables.LISTS], 0, tables.MOST_POINTS)
        and all(
            tables.meter(data, name)[0] == 0 < tables.meter(data, name)[-1]
            for name in tables.METERS
        )
        and _within(pairs, at.RED, at.PINK)
        and all(pairs[i] != pairs[i + 1] for i in range(0, len(pairs), 2))
    )


def _pipes_end(data: bytes) -> bool:
    for start in range(at.M_PIPES, at.M_CROSS, at.RUN):
        run = data[start : start + at.RUN]
        if run[-1] < at.END or max(run) > at.END + at.SPINNER:
            return False
        if any(at.SLOTS <= step < at.END for step in run):
            return False
    return True


def _symbols_exist(data: bytes) -> bool:
    return (
        _within(data[at.M_CROSS : at.M_STORE_OF], at.GEAR, at.SPINNER)
        and _within(data[at.M_STORE_OF : at.M_SYMBOLS], 0, at.STORES - 1)
        and _within(data[at.M_SYMBOLS : at.M_NUMBERS], at.NOTHING, at.SPINNER)
        and _within(data[at.M_NUMBERS : at.M_KETTLES], 1, at.SWITCHES)
        and all(is_kettle_symbol(symbol) for symbol in data[at.M_KETTLES : at.M_STYLES])
        and _within(data[at.M_STYLES : at.M_SLOT_POINTS], 0, 16 * at.PATTERNS - 1)
    )


def is_kettle_symbol(symbol: int) -> bool:
    """Whether it names a part, or a quality check of two colours with the lower first."""
    one, other = divmod(symbol - at.CHECK, 8)
    return at.GEAR <= symbol <= at.SPINNER or at.RED <= one < other <= at.PINK


def restore(game: "GumGum", data: bytes) -> None:
    """`GumGum.unpack`: take the state, and put the former one back if it cannot be played."""
    before = game.pack()
    if len(data) != len(before):
        raise ValueError("bad state")
    _take(game, data)
    if not (
        is_state(game)
        and (game.board.phase == at.OVER or game.legal_moves())
        and (not game.marks or are_notes(game.marks.beliefs))
    ):
        _take(game, before)
        raise ValueError("bad state")
    game.reach = jams.reach_to_watch(game.machine, game.board)


def _take(game: "GumGum", data: bytes) -> None:
    marks_start = at.STATE_SIZE + PACKED_SIZE
    game.generator.unpack(data[at.STATE_SIZE : marks_start])  # first, since it may refuse
    game.state[:] = data[: at.STATE_SIZE]
    if game.marks:
        game.marks.beliefs[:] = data[marks_start:]


def restore_robot(memory: "Memory", data: bytes) -> None:
    """`GumGumPlayer.unpack`: take back a memory and its generator, or else change nothing."""
    packed, first = data[:-PACKED_SIZE], memory.first_kept
    kept = THINGS - first
    beliefs = bytes((at.UNSEEN,)) * first + packed[:kept]
    if len(data) != len(memory.pack()) or not are_notes(beliefs):
        raise ValueError("bad memory")
    memory.generator.unpack(data[-PACKED_SIZE:])  # first, since it may refuse
    memory.beliefs[:] = beliefs
    memory.freshness[first:] = packed[kept:-1] or bytes(kept)
    memory.turns_without_score = packed[-1]


def is_state(game: "GumGum") -> bool:
    """Whether the game can be played on from its state."""
    board = game.board
    return (
        _is_assembled(board)
        and _has_every_gum(board)
        and _suits_the_players(board, game)
        and _is_within_a_turn(board)
        and _has_its_question(board, game)
    )


def _is_assembled(board: Board) -> bool:
    return (
        board.slider < at.SWITCHES
        and board.corner < at.CORNERS
        and max(board.covers) < at.QUARTERS
        and _within(board.sides, at.LEFT, at.RIGHT)
        and sorted(board.sites) == list(range(at.SWITCHES))
        and _within(board.symbols, at.NOTHING, at.SPINNER)
        and _within(board.numbers, 1, at.SWITCHES)
        and _are_kettle_symbols(board.kettles)
    )


def _are_kettle_symbols(symbols: "Iterable[int]") -> bool:
    return all(symbol == at.NOTHING or is_kettle_symbol(symbol) for symbol in symbols)


def _has_every_gum(board: Board) -> bool:
    """G1, G11: none is made or lost, and a stack holds only colours, each once."""
    gums = list(board.gums)
    for seat in range(MAX_PLAYERS):
        held = board.stack(seat)
        if len(set(held)) < len(held) or at.LID in held:
            return False
        gums += held
    return max(gums) <= at.LID and all(
        gums.count(gum) + board.bag[gum] == at.GUMS_OF_A_KIND for gum in range(at.RED, at.LID + 1)
    )


def _suits_the_players(board: Board, game: "GumGum") -> bool:
    if board.seat >= game.players or board.closer >= game.players:
        return False
    if not game.options["solo"]:
        return max(board.scores) <= HIGHEST_SCORE
    turns = board.turns_finished()
    is_in_time = turns == at.SOLO_TURNS if board.phase == at.OVER else turns < at.SOLO_TURNS
    return is_in_time and max(board.scores) <= tables.MOST_POINTS * (turns + 1)


def _is_within_a_turn(board: Board) -> bool:
    return (
        board.phase <= at.OVER
        and board.pipe < at.PIPES
        and board.step < at.RUN
        and board.stations <= at.MOST_STATIONS
        and board.quality_check <= 2 * at.CHECK  # an answered question stays until the turn ends
        and board.first_try < at.SLOTS
    )


def _has_its_question(board: Board, game: "GumGum") -> bool:
    phase = board.phase
    if phase == at.TAKE_OR_SKIP:
        slot = along(game.machine, board.pipe, board.step)
        return slot < at.SLOTS and board.gums[slot] != at.EMPTY
    if phase == at.PICK_COLOUR:
        check = board.quality_check
        return check >= at.CHECK and is_kettle_symbol(check) and board.giver < game.players
    if phase == at.LIFT:
        return board.sought_part <= at.SPINNER
    return phase != at.VENT or 1 <= board.lids_to_leave <= at.SWITCHES


def are_notes(beliefs: "bytes | bytearray") -> bool:
    """Whether somebody could believe this of the belt, the symbols, the numbers and the kettles."""

    def seen(start: int, end: int) -> list[int]:
        return [belief for belief in beliefs[start:end] if belief != at.UNSEEN]

    return (
        len(beliefs) == THINGS
        and all(gum <= at.LID for gum in seen(BELT, SYMBOLS))
        and all(symbol <= at.SPINNER for symbol in seen(SYMBOLS, NUMBERS))
        and all(1 <= number <= at.SWITCHES for number in seen(NUMBERS, KETTLES))
        and _are_kettle_symbols(seen(KETTLES, THINGS))
    )
