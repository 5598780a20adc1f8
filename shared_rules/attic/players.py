"""Computer players for the attic. They count snacks from the events, never from `game.snacks`."""

from shared_rules.attic.levels import LEVELS, UNFAILING
from shared_rules.attic.options import CELLS, SIDE
from shared_rules.attic.rules import HUNGRY, REVEAL, SLIDE, STAGE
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
        self.plans = LEVELS[level].plans
        # Marks stand in for its memory, and leave it to choose as it always does.
        self.traits = UNFAILING if game.has_marks(seat) else LEVELS[level]
        self.generator = Generator(seed)
        self.mouths = bytearray(CELLS)  # the snacks that it believes each monster has had
        self.freshness = bytearray(CELLS)  # turns until it forgets that
        self.choice = 0

    def observe(self, events: "list[Event]") -> None:
        recalled = self._recalls(self.game.gap)  # as it was when the move was chosen
        self._fade()
        is_own_turn = self.was_wrong = False
        for event in events:
            kind = event[0]
            if kind == SLIDE:
                _, seat, _, _ = event
                is_own_turn = seat == self.seat
            elif kind == REVEAL:
                _, cell, found, _ = event
                self.was_wrong = is_own_turn and recalled and self.mouths[cell] != found
                if is_own_turn or not self._happens(self.traits.looks_away):
                    self._note(cell, found + 1)  # a monster that is uncovered is always fed
            elif kind == STAGE:
                _, _, snacks, _ = event
                for cell in range(CELLS):
                    self.mouths[cell] = snacks
                    self.freshness[cell] = self.traits.freshness
            elif kind == HUNGRY:
                _, cell, _, _ = event
                self._note(cell, 0)

    def _recalls(self, cell: int) -> bool:
        return self.traits.recalls(cell, self.freshness[cell])

    def _fade(self) -> None:
        freshness = self.freshness
        for cell in range(CELLS):
            if freshness[cell]:
                freshness[cell] -= 1

    def _happens(self, odds: int) -> bool:
        """One time in `odds`; never for 0."""
        return odds > 0 and not self.generator.below(odds)

    def _note(self, cell: int, snacks: int) -> None:
        traits = self.traits
        if self._happens(traits.mixes_up):
            cell = self._neighbour(cell)
        if self._happens(traits.miscounts):
            snacks = max(0, snacks + (1 if self.generator.below(2) else -1))
        self.mouths[cell] = min(snacks, traits.counts_to)
        self.freshness[cell] = traits.freshness

    def _neighbour(self, cell: int) -> int:
        stride = SIDE if self.generator.below(2) else 1
        place = cell // stride % SIDE
        forwards = place == 0 or (place < SIDE - 1 and self.generator.below(2))
        return cell + stride if forwards else cell - stride

    def think(self) -> "Iterator[int]":
        return self._choose(self.game.legal_moves())  # made here, because a step may not allocate

    def _choose(self, moves: list[int]) -> "Iterator[int]":
        least = None
        for move in moves:
            yield THINKING
            cost = self._look_ahead(move) if self.plans else self._guess(move)
            cost = cost * TIE_BREAKS + self.generator.below(TIE_BREAKS)
            if least is None or cost < least:
                self.choice = move
                least = cost
        yield self.choice

    def is_sure(self) -> bool:
        """It counts on an empty mouth, or on one that it has seen lately."""
        cell = self.choice
        return self._recalls(cell) and (not self.mouths[cell] or self.freshness[cell] > 0)

    def _guess(self, cell: int) -> int:
        """The snacks in a mouth, in 25ths. One that it cannot recall counts as average."""
        if self._recalls(cell):
            return self.mouths[cell] * CELLS
        stages = self.game.stages
        return snacks_in(stages.number) * CELLS - 1 if stages else self.game.turns

    def _look_ahead(self, cell: int) -> int:
        """The cost of uncovering `cell`, less that of the best reply which this leaves."""
        game = self.game
        mouths = self.mouths
        found = mouths[cell]
        if found >= game.snacks_to_go(self.seat):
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
            if seat != self.seat and not (game.is_out(seat) or game.is_together):
                rivals += 1
                rival = seat
        if not rivals:  # its own side replies, which counts less, or it would put off its luck
            return (2 * found + reply) * FIELD + within_reach
        # Its own walk counts against every rival, but the reply sets back only one.
        cost = (found * rivals - reply) * FIELD + within_reach
        if rivals == 1 and reply >= game.snacks_to_go(rival):
            cost -= WINNING
        return cost

    def pack(self) -> bytes:
        return bytes(self.mouths + self.freshness) + self.generator.pack()

    def unpack(self, data: bytes) -> None:
        self.generator.unpack(data[AT_GENERATOR:])  # which also refuses a wrong length
        self.mouths[:] = data[:AT_FRESHNESS]
        self.freshness[:] = data[AT_FRESHNESS:AT_GENERATOR]


PLAYER = AtticPlayer
