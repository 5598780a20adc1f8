"""GumGum's robots. They see the game through `view()`, and learn what is covered from the events.

levels.py says how they differ, memory.py what they keep, and planner.py what a route is worth.
"""

from shared_rules.game import ROBOT8, THINKING, Player
from shared_rules.generator import Generator
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board, along
from shared_rules.gumgum.memory import Memory
from shared_rules.gumgum.planner import Planner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shared_rules.game import Event
    from shared_rules.gumgum.levels import Level
    from shared_rules.gumgum.rules import GumGum

# After this many turns in which nobody scores, each further one adds to the noise. So players who
# all wait for something better cannot wait for ever.
PATIENCE = 30
CERTAIN = 400  # more than any noise
MOST_LEGS = 48  # from one start, which bounds a move on any machine


class GumGumPlayer(Player):
    HAS_LADDER = True

    def __init__(
        self, game: "GumGum", seat: int, level: int, seed: int, traits: "Level | None" = None
    ) -> None:
        """`traits` take the place of the level's own."""
        from shared_rules.gumgum.levels import LEVELS

        super().__init__(game, seat, level, seed)
        traits = traits or LEVELS[level]
        self.noise, self.horizon, self.curiosity = traits.noise, traits.horizon, traits.curiosity
        self.generator = Generator(seed)
        # Marks are as good as a flawless memory.
        memory_level = LEVELS[ROBOT8] if game.has_marks(seat) else traits
        self.memory = Memory(game, seat, memory_level, self.generator)
        self._is_sure = False

    def observe(self, events: "list[Event]") -> None:
        self.memory.observe(events)
        self.was_wrong = self.memory.was_wrong

    def is_sure(self) -> bool:
        return self._is_sure

    def think(self) -> "Iterator[int]":
        """Make all that the steps need, since a step may not allocate."""
        board = Board(self.memory.fill_in(self.game.view()))
        moves = self.game.legal_moves()
        if board.phase == at.SLIDE:
            starts = list(range(1, at.SWITCHES + 1))  # any number may lie under a position
        else:
            starts = moves if board.phase in (at.TAKE_OR_SKIP, at.CROSS) else []
        planner = Planner(self.game, board, self.horizon)
        return self._choose(planner, moves, starts, [0] * (at.SWITCHES + 1))

    def _choose(
        self, planner: Planner, moves: list[int], starts: list[int], worths: list[int]
    ) -> "Iterator[int]":
        """Note in `worths` the best route from each start, and then weigh each move."""
        for start in starts:
            planner.start(start)
            for _ in range(MOST_LEGS):
                yield THINKING
                if not planner.advance():
                    break
            worths[start] = planner.best

        noise = self._noise(planner.board.phase)
        choice, most = moves[0], -1
        for move in moves:
            yield THINKING
            worth = self._weigh(move, planner, worths) + self.generator.below(noise)
            if worth > most:
                choice, most = move, worth
        self._is_sure = self._knows_outcome(choice, planner.board)
        yield choice

    def _knows_outcome(self, move: int, board: Board) -> bool:
        """Whether it believes that it knows what the move uncovers, if anything."""
        if board.phase == at.SLIDE:
            return board.numbers[move] != at.UNSEEN
        if board.phase == at.TAKE_OR_SKIP and move == at.TAKE:
            return board.symbols[along(self.game.machine, board.pipe, board.step)] != at.UNSEEN
        return board.phase != at.LIFT or board.symbols[move] == board.sought_part

    def _noise(self, phase: int) -> int:
        """One more breaks ties by lot, but not between taking and skipping."""
        impatience = max(0, self.memory.turns_without_score - PATIENCE)
        return self.noise + impatience + (phase != at.TAKE_OR_SKIP)

    def _weigh(self, move: int, planner: Planner, worths: list[int]) -> int:
        board = planner.board
        if board.phase == at.SLIDE:
            return self._weigh_position(move, board, worths)
        if board.phase == at.PICK_COLOUR:
            return 0 if planner.route.holds(move) else CERTAIN
        if board.phase == at.LIFT:
            if board.symbols[move] == board.sought_part:
                return 2 * CERTAIN
            return CERTAIN if board.symbols[move] == at.UNSEEN else 0
        if board.phase == at.VENT:
            return 0
        return worths[move] + move  # in doubt, take

    def _weigh_position(self, position: int, board: Board, worths: list[int]) -> int:
        """The worth of the number under it, or the mean of those that the robot cannot place."""
        if board.numbers[position] != at.UNSEEN:
            return worths[board.numbers[position]]
        placed = total = count = 0
        for other in range(at.SWITCHES):
            placed |= 1 << board.numbers[other]
        for number in range(1, at.SWITCHES + 1):
            if not placed >> number & 1:
                total += worths[number]
                count += 1
        return total // count + self.curiosity

    def pack(self) -> bytes:
        return self.memory.pack()

    def unpack(self, data: bytes) -> None:
        from shared_rules.gumgum import validation

        validation.restore_robot(self.memory, data)


PLAYER = GumGumPlayer
