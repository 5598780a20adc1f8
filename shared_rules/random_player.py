"""The baseline opponent of every game: any legal move, each as likely."""

from shared_rules.game import Player
from shared_rules.generator import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shared_rules.game import Event, Game


class RandomPlayer(Player):
    def __init__(self, game: "Game", seat: int, level: int, seed: int) -> None:
        super().__init__(game, seat, level, seed)
        self.generator = Generator(seed)

    def observe(self, events: "list[Event]") -> None:
        """It remembers nothing."""

    def think(self) -> "Iterator[int]":
        moves = self.game.legal_moves()
        return iter([moves[self.generator.below(len(moves))]])

    def pack(self) -> bytes:
        return self.generator.pack()

    def unpack(self, data: bytes) -> None:
        self.generator.unpack(data)
