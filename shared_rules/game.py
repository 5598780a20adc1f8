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
ROBOT1 = 5  # the ladder, from its gentlest rung
ROBOT2 = 6
ROBOT3 = 7
ROBOT4 = 8
ROBOT5 = 9
ROBOT6 = 10
ROBOT7 = 11
ROBOT8 = 12
RUNGS = 8

# Help for one seat, which a game offers by adding HELP_OPTIONS to its own. "marks" show that
# player what they have seen, and the rest are sizes of a head start.
HELP_OPTIONS = (
    ("help", "off", ("off", "marks", "small", "medium", "large")),
    ("helped", 0, range(MAX_PLAYERS)),
)


def nearest_of_three(level: int) -> int:
    """EASY, NORMAL or EXPERT for a rung of the ladder. Any other seat stays what it is."""
    if level < ROBOT1:
        return level
    return EASY if level <= ROBOT3 else NORMAL if level <= ROBOT6 else EXPERT


class Game:
    """A game in progress. A move is an integer from 0 to 255; seats count from 0."""

    # Each option as (name, default, choices). Choices of None mean compiled tables, as bytes.
    OPTIONS: "tuple[tuple[str, Any, Any], ...]" = ()
    # The options that saves and records leave out while they have their default. An option that
    # a released game gains belongs here, so that a game without it is stored as it always was.
    STORED_IF_SET: "tuple[str, ...]" = ()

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
        if self.options.get("helped", 0) >= max(players, 1):
            raise ValueError("helped is an empty seat")

    def stored_options(self) -> "list[tuple[str, Any]]":
        """The names and values that a save or a record holds, in the order of OPTIONS."""
        return [
            (name, self.options[name])
            for name, default, _ in self.OPTIONS
            if self.options[name] is not None
            and not (name in self.STORED_IF_SET and self.options[name] == default)
        ]

    def help_for(self, seat: int) -> str:
        """The choice of the option "help" if it is meant for this seat, and otherwise "off"."""
        return self.options.get("help", "off") if seat == self.options.get("helped") else "off"

    def opening(self) -> "list[Event]":
        """What the table saw during the set-up and sees no more. Nothing once play has begun."""
        return []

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

        If `data` is no such state, it raises ValueError and changes nothing.
        """
        raise NotImplementedError


class Player:
    """A computer player. It knows the visible position and the events that it was shown."""

    # Whether `level` may be ROBOT1 to ROBOT8. If not, it is always EASY, NORMAL or EXPERT.
    HAS_LADDER = False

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
