"""Where things lie: the cells of the floor, and this game's room, junk and monsters.

None of it means anything to the rules, so it all follows from the seed and the moves.
"""

from firmware.graphics.canvas import SIZE
from firmware.names import sprite
from shared_rules.attic.options import CELLS, SIDE
from shared_rules.generator import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.session import Session
    from shared_rules.match import Match

TILE = 36
WIDTH = SIDE * TILE  # of the floor
X = (SIZE - WIDTH) // 2
Y = 24


def cell_x(cell: int) -> int:
    """Of its centre."""
    return X + cell % SIDE * TILE + TILE // 2


def cell_y(cell: int) -> int:
    return Y + cell // SIDE * TILE + TILE // 2


def cell_box(cell: int) -> tuple[int, int, int, int]:
    return X + cell % SIDE * TILE, Y + cell // SIDE * TILE, TILE, TILE


def step_towards(cell: int, goal: int) -> int:
    """From a cell to its neighbour on the way to one in the same row or column."""
    step = 1 if cell // SIDE == goal // SIDE else SIDE
    return step if goal > cell else -step


def room_of(session: "Session") -> int:
    """One of those that anyone at the table has earned."""
    return Generator(session.match.seed + 1).below(1 + max(seat.rooms for seat in session.seats))


def monsters_of(match: "Match") -> list[int]:
    """Each cell's picture. The set-up shows the first monster in its place, so that one stays."""
    order, first = bytearray(range(CELLS)), match.game.options["monster"]
    Generator(match.seed + 2).shuffle(order)
    order[list(order).index(first)] = order[first]
    order[first] = first
    return [sprite("attic.monster") + monster for monster in order]


def junk_of(session: "Session") -> list[int]:
    """Each cell's picture as the junk lies now, and 0 for the gap."""
    game, order = session.match.game, bytearray(range(CELLS - 1))
    Generator(session.match.seed).shuffle(order)
    first = sprite("attic.junk") + room_of(session) * len(order)
    junk, gap = [first + piece for piece in order], game.options["monster"]
    junk.insert(gap, 0)
    for move in session.moves():
        if move < CELLS:  # a save may hold a sound position beside a damaged list of moves
            shift(junk, gap, move)
            gap = move
    junk[gap], junk[game.gap] = junk[game.gap], 0  # a record may start from any position
    return junk


def shift(junk: list[int], gap: int, far_end: int) -> None:
    """Move a block by one cell, so that its far end becomes the gap."""
    step = step_towards(gap, far_end)
    for _ in range((far_end - gap) // step):
        junk[gap] = junk[gap + step]
        gap += step
    junk[gap] = 0
