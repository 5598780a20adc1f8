"""Tells whether bytes from outside are safe to play: a machine, a packed state or a memory."""

from shared_rules.game import MAX_PLAYERS
from shared_rules.gumgum import layout as at
from shared_rules.gumgum import notes, tables
from shared_rules.gumgum.board import Board, along

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

HIGHEST_SCORE = 99  # far beyond any target, and far enough from outgrowing a byte

is_machine = tables.is_machine


def is_state(data: bytes, game: "Any") -> bool:
    """Whether `data` starts with a state from which `game` can be played on."""
    board = Board(bytearray(data[: at.STATE_SIZE]))
    return (
        _is_assembled(board)
        and _has_every_gum(board)
        and _suits_the_players(board, game)
        and _is_within_a_turn(board)
        and _has_its_question(board, game)
    )


def _within(values: "Iterable[int]", least: int, greatest: int) -> bool:
    return least <= min(values) and max(values) <= greatest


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
    return all(symbol == at.NOTHING or tables.is_kettle_symbol(symbol) for symbol in symbols)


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


def _suits_the_players(board: Board, game: "Any") -> bool:
    if board.seat >= game.players or board.closer >= game.players:
        return False
    if not game.options.get("solo"):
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


def _has_its_question(board: Board, game: "Any") -> bool:
    phase = board.phase
    if phase == at.TAKE_OR_SKIP:
        slot = along(game.machine, board.pipe, board.step)
        return slot < at.SLOTS and board.gums[slot] != at.EMPTY
    if phase == at.PICK_COLOUR:
        check = board.quality_check
        return check >= at.CHECK and tables.is_kettle_symbol(check) and board.giver < game.players
    if phase == at.LIFT:
        return board.sought_part <= at.SPINNER
    return phase != at.VENT or 1 <= board.lids_to_leave <= at.SWITCHES


def are_notes(beliefs: bytes) -> bool:
    """Whether somebody could believe this of the belt, the symbols, the numbers and the kettles."""

    def seen(start: int, end: int) -> list[int]:
        return [belief for belief in beliefs[start:end] if belief != at.UNSEEN]

    return (
        len(beliefs) == notes.THINGS
        and all(gum <= at.LID for gum in seen(notes.BELT, notes.SYMBOLS))
        and all(symbol <= at.SPINNER for symbol in seen(notes.SYMBOLS, notes.NUMBERS))
        and all(1 <= number <= at.SWITCHES for number in seen(notes.NUMBERS, notes.KETTLES))
        and _are_kettle_symbols(seen(notes.KETTLES, notes.THINGS))
    )


def are_beliefs(beliefs: bytes) -> bool:
    """The same without the belt."""
    return are_notes(bytes(at.BELT) + beliefs)
