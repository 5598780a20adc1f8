"""The interface that every game and every computer player implements."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    # What everyone at the table saw: a kind and three small integers, padded with zeros.
    Event = tuple[int, int, int, int]
    Options = dict[str, Any]

NOBODY = -1  # `to_move` once the game is over
THINKING = -1  # what `Player.think` yields until it has a move

MAX_PLAYERS = 4

# Who sits in a seat. The numbers are stored in saves.
PERSON = 0
EASY = 1
NORMAL = 2
EXPERT = 3
RANDOM = 4


class Game:
    """A game in progress. A move is an integer from 0 to 255; seats count from 0."""

    # Each option as (name, default, choices). Choices of None mean compiled tables, as bytes.
    OPTIONS: "tuple[tuple[str, Any, Any], ...]" = ()

    def __init__(self, players: int, seed: int, options: "Options") -> None:
        """Set the game up. Raises ValueError for an option that it does not offer."""
        self.players = players
        self.options = {name: options.get(name, default) for name, default, _ in self.OPTIONS}
        for name in options:
            if name not in self.options:
                raise ValueError("unknown option " + name)
        for name, _, choices in self.OPTIONS:
            if choices is not None and self.options[name] not in choices:
                raise ValueError("bad value of " + name)

    def to_move(self) -> int:
        """The seat that decides next, or NOBODY."""
        raise NotImplementedError

    def legal_moves(self) -> list[int]:
        """Every move that `apply` accepts now, in rising order; none once the game is over."""
        raise NotImplementedError

    def apply(self, move: int) -> "list[Event]":
        """Play a move. An illegal one raises ValueError and changes nothing."""
        raise NotImplementedError

    def winners(self) -> list[int]:
        """The seats that won; none until the game is over."""
        raise NotImplementedError

    def pack(self) -> bytes:
        """The whole state, hidden parts and generator included, in 256 bytes or fewer."""
        raise NotImplementedError

    def unpack(self, data: bytes) -> None:
        """Take the state that a game of the same players and options packed.

        Raises ValueError if `data` is no such state.
        """
        raise NotImplementedError


class Player:
    """A computer player. It knows the visible position and the events that it was shown."""

    def __init__(self, game: "Any", seat: int, level: int, seed: int) -> None:
        self.game = game
        self.seat = seat
        self.level = level

    def observe(self, events: "list[Event]") -> None:
        """Watch a move, its own or another seat's. The game has already applied it."""
        raise NotImplementedError

    def think(self) -> "Iterator[int]":
        """Yield THINKING every few milliseconds of work, and last the chosen move.

        The handheld steps this between frames with the heap locked, so only the call itself
        may allocate, never a step.
        """
        raise NotImplementedError

    def pack(self) -> bytes:
        """Its memory and its generator."""
        raise NotImplementedError

    def unpack(self, data: bytes) -> None:
        """Take back what `pack` gave. Raises ValueError if `data` is no such memory."""
        raise NotImplementedError
