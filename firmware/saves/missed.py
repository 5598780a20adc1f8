"""What has happened since each person's last turn, kept so that they can see it again."""

from shared_rules.game import MAX_PLAYERS, PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Event

MOST_EVENTS = 24  # the oldest give way: a recap is brief, and a save stays small
EVENT_SIZE = 4
SEAT_SHIFT = 6  # the seat that moved shares a byte with the event's kind
KIND_MASK = (1 << SEAT_SHIFT) - 1


class Missed:
    def __init__(self, packed: bytes = bytes(MAX_PLAYERS)) -> None:
        """Raises ValueError unless `packed` is what `pack` gave."""
        self._counts = bytearray(packed[:MAX_PLAYERS])  # how many of the last events each is owed
        self._events = packed[MAX_PLAYERS:]
        if len(self._counts) < MAX_PLAYERS or max(self._counts) * EVENT_SIZE != len(self._events):
            raise ValueError("bad recap")

    def is_owed(self, seat: int) -> bool:
        return self._counts[seat] > 0

    def note(self, mover: int, events: "list[Event]", seats: list[int]) -> None:
        """A move has been made. Whoever made it has caught up; every other person is owed it."""
        for kind, first, second, third in events:
            self._events += bytes((mover << SEAT_SHIFT | kind, first, second, third))
        for seat, level in enumerate(seats):
            if level == PERSON:
                self._counts[seat] = min(self._counts[seat] + len(events), MOST_EVENTS)
        self.forget(mover)

    def owed(self, seat: int) -> "list[tuple[int, Event]]":
        """Each event with the seat that moved."""
        packed, owed = self._last(self._counts[seat]), []
        for at in range(0, len(packed), EVENT_SIZE):
            head, first, second, third = packed[at : at + EVENT_SIZE]
            owed.append((head >> SEAT_SHIFT, (head & KIND_MASK, first, second, third)))
        return owed

    def pack(self) -> bytes:
        return bytes(self._counts) + self._events

    def forget(self, seat: int) -> None:
        self._counts[seat] = 0
        self._events = self._last(max(self._counts))

    def _last(self, count: int) -> bytes:
        return self._events[len(self._events) - count * EVENT_SIZE :]
