"""Computer players for the attic. They count snacks from the events, never from `game.snacks`."""

from shared_rules.attic.rules import CELLS, REVEAL, SIDE
from shared_rules.game import EASY, EXPERT, THINKING, Player
from shared_rules.generator import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shared_rules.attic.rules import Attic
    from shared_rules.game import Event

# For how many turns, anyone's, a mouth stays in mind. The expert forgets none.
EASY_SPAN = 8
NORMAL_SPAN = 20
MIX_UP_ODDS = 4  # easy takes one monster in this many for its neighbour

# What the expert weighs, heaviest first. Each snack within reach of the new gap weighs 1: of two
# equal trades, the one among hungrier monsters tends to leave it the better moves later.
GOING_OUT = 1 << 22
WINNING = 1 << 20
FIELD = 1 << 10  # gained on a rival

TIE_BREAKS = 32  # a random number under this decides between equal moves

# The packed memory.
AT_FRESHNESS = CELLS
AT_GENERATOR = 2 * CELLS


class AtticPlayer(Player):
    def __init__(self, game: "Attic", seat: int, level: int, seed: int) -> None:
        super().__init__(game, seat, level, seed)
        self.generator = Generator(seed)
        self.mouths = bytearray(CELLS)  # the snacks that it believes each monster has had
        self.freshness = bytearray(CELLS)  # turns until it forgets that

    def observe(self, events: "list[Event]") -> None:
        for cell in range(CELLS):
            if self.freshness[cell]:
                self.freshness[cell] -= 1
        for kind, cell, found, _ in events:
            if kind == REVEAL:
                if self.level == EASY and not self.generator.below(MIX_UP_ODDS):
                    cell = self._neighbour(cell)
                self.mouths[cell] = found + 1  # a monster that is uncovered is always fed
                self.freshness[cell] = EASY_SPAN if self.level == EASY else NORMAL_SPAN

    def _neighbour(self, cell: int) -> int:
        stride = SIDE if self.generator.below(2) else 1
        place = cell // stride % SIDE
        forwards = place == 0 or (place < SIDE - 1 and self.generator.below(2))
        return cell + stride if forwards else cell - stride

    def think(self) -> "Iterator[int]":
        return self._choose(self.game.legal_moves())  # made here, because a step may not allocate

    def _choose(self, moves: list[int]) -> "Iterator[int]":
        best = moves[0]
        least = None
        for move in moves:
            yield THINKING
            cost = self._look_ahead(move) if self.level == EXPERT else self._guess(move)
            cost = cost * TIE_BREAKS + self.generator.below(TIE_BREAKS)
            if least is None or cost < least:
                best = move
                least = cost
        yield best

    def _guess(self, cell: int) -> int:
        """The snacks in a mouth, in 25ths. One that it cannot recall counts as average."""
        return self.mouths[cell] * CELLS if self.freshness[cell] else self.game.turns

    def _look_ahead(self, cell: int) -> int:
        """The cost of uncovering `cell`, less that of the best reply which this leaves."""
        game = self.game
        mouths = self.mouths
        found = mouths[cell]
        exit_at = 2 * game.track - 1
        if game.steps[self.seat] + found >= exit_at:
            return GOING_OUT

        column = cell % SIDE
        row_start = cell - column
        reply = 255
        within_reach = 0
        for place in range(SIDE):
            if place != column:
                within_reach += mouths[row_start + place]
                reply = min(reply, mouths[row_start + place])
            if place * SIDE != row_start:
                within_reach += mouths[place * SIDE + column]
                reply = min(reply, mouths[place * SIDE + column])

        rivals = rival = 0
        for seat in range(game.players):
            if seat != self.seat and not game.is_out(seat):
                rivals += 1
                rival = seat
        if not rivals:  # solo: the reply is its own, and counts less, or it would put off its luck
            return (2 * found + reply) * FIELD + within_reach
        # Its own walk counts against every rival, but the reply sets back only one.
        cost = (found * rivals - reply) * FIELD + within_reach
        if rivals == 1 and game.steps[rival] + reply >= exit_at:
            cost -= WINNING
        return cost

    def pack(self) -> bytes:
        return bytes(self.mouths + self.freshness) + self.generator.pack()

    def unpack(self, data: bytes) -> None:
        self.generator.unpack(data[AT_GENERATOR:])  # which also refuses a wrong length
        self.mouths[:] = data[:AT_FRESHNESS]
        self.freshness[:] = data[AT_FRESHNESS:AT_GENERATOR]


PLAYER = AtticPlayer
