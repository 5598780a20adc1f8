"""Computer players for the attic. They count snacks from the events, never from `game.snacks`."""

from shared_rules.attic.minds import MINDS, UNFAILING
from shared_rules.attic.rules import CELLS, HUNGRY, REVEAL, SIDE, SLIDE, STAGE
from shared_rules.attic.stages import snacks_in
from shared_rules.game import THINKING, Player
from shared_rules.generator import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shared_rules.attic.rules import Attic
    from shared_rules.game import Event

# What a planner weighs, heaviest first. Each snack within reach of the new gap weighs 1: of two
# equal trades, the one among hungrier monsters tends to leave it the better moves later.
GOING_OUT = 1 << 22
WINNING = 1 << 20
FIELD = 1 << 10  # gained on a rival

TIE_BREAKS = 32  # a random number under this decides between equal moves

# The packed memory.
AT_FRESHNESS = CELLS
AT_GENERATOR = 2 * CELLS


class AtticPlayer(Player):
    HAS_LADDER = True

    def __init__(self, game: "Attic", seat: int, level: int, seed: int) -> None:
        super().__init__(game, seat, level, seed)
        self.plans = MINDS[level].plans
        # Marks stand in for its memory, and leave it to choose as it always does.
        self.mind = UNFAILING if game.help_for(seat) == "marks" else MINDS[level]
        self.generator = Generator(seed)
        self.mouths = bytearray(CELLS)  # the snacks that it believes each monster has had
        self.freshness = bytearray(CELLS)  # turns until it forgets that

    def observe(self, events: "list[Event]") -> None:
        freshness = self.freshness
        for cell in range(CELLS):
            if freshness[cell]:
                freshness[cell] -= 1
        is_own_turn = False
        for kind, first, second, _ in events:
            if kind == SLIDE:
                is_own_turn = first == self.seat
            elif kind == REVEAL and (is_own_turn or not self._happens(self.mind.looks_away)):
                self._note(first, second + 1)  # a monster that is uncovered is always fed
            elif kind == STAGE:
                for cell in range(CELLS):
                    self.mouths[cell] = second
                    freshness[cell] = self.mind.freshness
            elif kind == HUNGRY:
                self._note(first, 0)

    def _happens(self, odds: int) -> bool:
        """One time in `odds`; never for 0."""
        return odds > 0 and not self.generator.below(odds)

    def _note(self, cell: int, snacks: int) -> None:
        mind = self.mind
        if self._happens(mind.mixes_up):
            cell = self._neighbour(cell)
        if self._happens(mind.miscounts):
            snacks = max(0, snacks + (1 if self.generator.below(2) else -1))
        self.mouths[cell] = min(snacks, mind.counts_to)
        self.freshness[cell] = mind.freshness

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
            cost = self._look_ahead(move) if self.plans else self._guess(move)
            cost = cost * TIE_BREAKS + self.generator.below(TIE_BREAKS)
            if least is None or cost < least:
                best = move
                least = cost
        yield best

    def _guess(self, cell: int) -> int:
        """The snacks in a mouth, in 25ths. One that it cannot recall counts as average."""
        if self.mind.recalls(cell, self.freshness[cell]):
            return self.mouths[cell] * CELLS
        stages = self.game.stages
        return snacks_in(stages.number) * CELLS - 1 if stages else self.game.turns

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
