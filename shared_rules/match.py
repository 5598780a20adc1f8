"""A game, who sits at it and what was played: what a save holds and a record tells."""

from shared_rules import game, registry
from shared_rules.generator import Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from shared_rules.game import Event, Options, Player

RECORD_FORMAT = 1
LENGTH_SIZE = 2  # of the length that leads each packed field


class Match:
    def __init__(self, game_id: str, seats: list[int], seed: int, options: "Options") -> None:
        """`seats` holds PERSON or a level for each player. Raises ValueError for a bad set-up."""
        if not 0 < len(seats) <= game.MAX_PLAYERS or max(seats) > game.ROBOT8:
            raise ValueError("bad seats")
        self.game_id = game_id
        self.seats = list(seats)
        self.seed = seed
        self.game: Any = registry.game_class(game_id)(len(seats), seed, options)
        self.moves = bytearray()  # those that `hand_over_moves` has not taken
        self.moves_handed_over = 0
        self.computers: dict[int, Player] = {}
        for seat, level in enumerate(seats):
            if level != game.PERSON:
                self.computers[seat] = self._computer(seat, level, self.seed_for(seat))
        opening = self.game.opening()
        if opening:
            self._show(opening)

    def seed_for(self, seat: int) -> int:
        """Each computer player gets numbers of its own, unrelated to those that the game draws."""
        return Generator(self.seed).state ^ (seat + 1)

    def _computer(self, seat: int, level: int, seed: int) -> "Player":
        if level == game.RANDOM:
            from shared_rules.random_player import RandomPlayer  # the handheld never pays for it

            return RandomPlayer(self.game, seat, level, seed)
        player = registry.player_class(self.game_id)
        if level >= game.ROBOT1 and not player.HAS_LADDER:
            level = game.EASY + (level - game.ROBOT1) // 3  # three rungs to each level
        return player(self.game, seat, level, seed)

    def _show(self, events: "list[Event]") -> None:
        for computer in self.computers.values():
            computer.observe(events)

    def play(self, move: int) -> "list[Event]":
        """Apply a move in front of every computer player. An illegal one raises ValueError."""
        events = self.game.apply(move)
        self.moves.append(move)
        self._show(events)
        return events

    def moves_played(self) -> int:
        return self.moves_handed_over + len(self.moves)

    def hand_over_moves(self) -> bytearray:
        """Give up the moves held so far, so that memory need not grow with the game.

        The caller stores them: `record` and `pack` hold only later ones. Whoever unpacks such a
        match sets its `moves_handed_over` again.
        """
        moves, self.moves = self.moves, bytearray()
        self.moves_handed_over += len(moves)
        return moves

    def think(self) -> "Iterator[int]":
        """`Player.think` of the computer whose turn it is."""
        return self.computers[self.game.to_move()].think()

    def record(self) -> "dict[str, Any]":
        """Enough to play the game again, ready for `json.dump`."""
        record = self.set_up()
        for name, value in record["options"].items():
            record["options"][name] = value.hex() if isinstance(value, bytes) else value
        record["moves"] = list(self.moves)
        return record

    def set_up(self) -> "dict[str, Any]":
        """All of the record but its moves. Tables are still bytes here."""
        return {
            "format": RECORD_FORMAT,
            "game": self.game_id,
            "players": len(self.seats),
            "seed": self.seed,
            "options": dict(self.game.stored_options()),
        }

    def pack(self) -> bytes:
        from shared_rules.packing import pieces  # see the package's docstring

        return b"".join(map(bytes, pieces(self)))


def with_lengths(fields: "Iterable[bytes | bytearray]") -> "Iterator[bytes | bytearray]":
    for field in fields:
        yield len(field).to_bytes(LENGTH_SIZE, "little")
        yield field
