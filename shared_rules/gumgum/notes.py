"""Notes on what is covered, taken from the events alone: a seat's marks, or a robot's memory."""

from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Event

# There is a belief for each thing that can be covered, in the order in which a view ends.
BELT = 0
SYMBOLS = at.SYMBOLS - at.SECRETS
NUMBERS = at.NUMBERS - at.SECRETS
KETTLES = at.KETTLES - at.SECRETS
THINGS = at.VIEW_SIZE - at.SECRETS


class Notes:
    """These never err and never forget. A thing not seen yet is UNSEEN."""

    def __init__(self, view: bytearray) -> None:
        self.beliefs = view[at.SECRETS :]

    def observe(self, events: "list[Event]") -> None:
        for event in events:
            self.watch(event)

    def watch(self, event: "Event") -> None:
        kind = event[0]
        if kind == at.SLID:
            _, position, number, _ = event
            self.note(NUMBERS + position, number)
        elif kind == at.TOOK:
            _, slot, _, symbol = event
            self.note(SYMBOLS + slot, symbol)
        elif kind == at.STIRRED:
            _, kettle, quarter, symbol = event
            self.note(KETTLES + at.QUARTERS * kettle + quarter, symbol)
        elif kind in (at.LIFTED, at.VENTED):
            _, place, symbol, _ = event
            if place < at.SLOTS:
                self.note(SYMBOLS + place, symbol)
        elif kind == at.FILLED:
            _, place, gum, _ = event
            if place >= at.SLOTS:
                self.note(BELT + place - at.SLOTS, gum)
        elif kind == at.CONVEYED:
            _, going_in, _, _ = event
            if going_in:
                self.move_belt()
                self.note(BELT + at.BELT - 1, going_in)

    def note(self, thing: int, seen: int) -> None:
        self.beliefs[thing] = seen

    def move_belt(self) -> None:
        self.beliefs[BELT:SYMBOLS] = self.beliefs[BELT + 1 : SYMBOLS] + bytes((at.UNSEEN,))

    def fill_in(self, view: bytearray) -> bytearray:
        """Write the beliefs into a view. An open belt needs none."""
        first = BELT if view[at.SECRETS + BELT] == at.UNSEEN else SYMBOLS
        view[at.SECRETS + first :] = self.beliefs[first:]
        return view
