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


class Game:
    """A game in progress. A move is an integer from 0 to 255; seats count from 0."""

    # A game may keep OPTIONS and STORED_IF_SET in its options.py instead, for the menus to read.
    # Each option as (name, default, choices). Choices of None mean compiled tables, as bytes.
    # A default of () means a list, with one of the choices for each seat.
    OPTIONS: "tuple[tuple[str, Any, Any], ...]" = ()
    # The options that saves and records leave out while they have their default. An option that
    # a released game gains belongs here, so that a game without it is stored as it always was.
    STORED_IF_SET: "tuple[str, ...]" = ()

    def __init__(self, players: int, seed: int, options: "Options", offer: "Any" = None) -> None:
        """Set the game up. Raises ValueError for an option that it does not offer.

        `offer` is the game's options.py, if it has one.
        """
        from shared_rules.options import checked_options  # see the package's docstring

        self.players = players
        self.options, self._stored = checked_options(offer or self, players, options)
        # For each seat, in the game's own unit. A game adds what the option "help" gives.
        self.head_starts = bytearray(self.options.get("head_starts") or players)

    def stored_options(self) -> "list[tuple[str, Any]]":
        """The names and values that a save or a record holds, in the order of OPTIONS."""
        return [(name, self.options[name]) for name in self._stored]

    def has_marks(self, seat: int) -> bool:
        if self.options.get("marks"):
            return self.options["marks"][seat] == 1
        return self.options.get("help") == "marks" and seat == self.options["helped"]

    def is_helped(self, seat: int) -> bool:
        return self.head_starts[seat] > 0 or self.has_marks(seat)

    def opening(self) -> "list[Event]":
        """What the table saw during the set-up and sees no more. Nothing once play has begun."""
        return []

    def score(self) -> int:
        """Of a game for one: how well it has gone so far, from 0 to 65,535."""
        return 0

    if TYPE_CHECKING:  # what each must supply

        def to_move(self) -> int:
            """The seat that decides next, or NOBODY."""

        def legal_moves(self) -> list[int]:
            """Every move that `apply` accepts now, in rising order; none once the game is over."""

        def apply(self, move: int) -> "list[Event]":
            """Play a move. An illegal one raises ValueError and changes nothing."""

        def winners(self) -> list[int]:
            """The seats that won; none until the game is over, and none if all have lost as one."""

        def pack(self) -> bytes:
            """The whole state, hidden parts and generator included, in 256 bytes or fewer."""

        def unpack(self, data: bytes) -> None:
            """Take the state that a game of the same players and options packed.

            If `data` is no such state, it raises ValueError and changes nothing.
            """


class Player:
    """A computer player. It knows the visible position and the events that it was shown."""

    # Whether `level` may be ROBOT1 to ROBOT8. If not, it is always EASY, NORMAL or EXPERT.
    HAS_LADDER = False

    was_wrong = False  # whether the move last observed was its own, and belied its memory

    def __init__(self, game: "Any", seat: int, level: int, seed: int) -> None:
        self.game = game
        self.seat = seat
        self.level = level

    def is_sure(self) -> bool:
        """Whether it believes that it knows what the move that `think` has just given will find."""
        return False

    if TYPE_CHECKING:  # what each must supply

        def observe(self, events: "list[Event]") -> None:
            """Watch a move, its own or another seat's. The game has already applied it."""

        def think(self) -> "Iterator[int]":
            """Yield THINKING every few milliseconds of work, and last the chosen move.

            The handheld steps this between frames with the heap locked, so only the call itself
            may allocate, never a step.
            """

        def pack(self) -> bytes:
            """Its memory and its generator."""

        def unpack(self, data: bytes) -> None:
            """Take back what `pack` gave. Raises ValueError if `data` is no such memory."""
