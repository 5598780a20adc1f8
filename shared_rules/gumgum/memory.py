"""Notes on what is covered, taken from the events alone: a seat's marks, or a robot's memory."""

from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Event
    from shared_rules.generator import Generator
    from shared_rules.gumgum.levels import Level
    from shared_rules.gumgum.rules import GumGum

# There is a belief for each thing that can be covered, in the order in which a view ends.
BELT = 0
SYMBOLS = at.SYMBOLS - at.SECRETS
NUMBERS = at.NUMBERS - at.SECRETS
KETTLES = at.KETTLES - at.SECRETS
THINGS = at.VIEW_SIZE - at.SECRETS

FOR_EVER = 0

# Flaws of memory.
MIXES_UP = 1  # now and then it notes a thing at its neighbour's place
KNOWS_ONLY_NUMBERS = 2  # the slider's; never a symbol or a gum
DAYDREAMS = 4  # it looks away during the others' turns
HAS_BLIND_SPOT = 8  # it notes no symbol of a slot in the upper half of the machine
BLINKS = 16  # now and then it misses what is shown
DROPS_THINGS = 32  # at each turn's end, one thing or another slips its mind
IGNORES_BELT = 64

LAPSE_ODDS = 4  # a robot that mixes up or blinks does so at one thing in so many


class Notes:
    """These never err and never forget. A thing not seen yet is UNSEEN."""

    def __init__(self, view: bytearray) -> None:
        self.beliefs = view[at.SECRETS :]

    def observe(self, events: "list[Event]") -> None:
        for event in events:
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


class Memory(Notes):
    """A robot's notes, which err and fade as its level says."""

    def __init__(self, game: "GumGum", seat: int, level: "Level", generator: "Generator") -> None:
        super().__init__(game.view())
        self.game = game
        self.seat = seat
        self.flaws = level.flaws
        self.span = level.span
        self.generator = generator
        self.freshness = bytearray([level.span] * THINGS)  # the turns that each belief has left
        self.turns_without_score = 0
        self.first_kept = SYMBOLS if level.flaws & IGNORES_BELT else BELT
        self.is_own_move = False
        self.was_wrong = False  # about something that its own last move uncovered

    def observe(self, events: "list[Event]") -> None:
        if events:
            kind, ended_by, _, _ = events[-1]
            mover = ended_by if kind == at.TURN_ENDED else self.game.to_move()
            self.is_own_move = mover == self.seat
        self.was_wrong = False
        super().observe(events)
        for kind, _, _, _ in events:  # nothing is uncovered after a turn's end
            if kind == at.SCORED:
                self.turns_without_score = 0
            elif kind == at.TURN_ENDED:
                self._turn_ended()

    def note(self, thing: int, seen: int) -> None:
        if self.is_own_move and thing >= SYMBOLS and self.beliefs[thing] not in (at.UNSEEN, seen):
            self.was_wrong = True
        if thing < self.first_kept or self._misses(thing):
            if thing < SYMBOLS:  # even so it knows that the belt's old gum has gone
                self.beliefs[thing] = at.UNSEEN
            return
        if self.flaws & MIXES_UP and not self.generator.below(LAPSE_ODDS):
            thing = self._neighbour(thing)
        self.beliefs[thing] = seen
        self.freshness[thing] = self.span

    def _misses(self, thing: int) -> bool:
        flaws = self.flaws
        if flaws & KNOWS_ONLY_NUMBERS:
            return not NUMBERS <= thing < KETTLES
        if flaws & HAS_BLIND_SPOT and SYMBOLS <= thing < NUMBERS:
            y = self.game.machine[at.M_SLOT_POINTS + 2 * (thing - SYMBOLS) + 1]
            return y < at.MAP_HEIGHT // 2
        if flaws & BLINKS:
            return not self.generator.below(LAPSE_ODDS)
        return bool(flaws & DAYDREAMS) and not self.is_own_move

    def move_belt(self) -> None:
        super().move_belt()
        self.freshness[BELT : SYMBOLS - 1] = self.freshness[BELT + 1 : SYMBOLS]

    def _neighbour(self, thing: int) -> int:
        """The next slot of its store or position of the slider, left or right, if there is one."""
        other = thing + 1 if self.generator.below(2) else thing - 1
        low, high = min(thing, other), max(thing, other)
        if low >= SYMBOLS and high < NUMBERS:
            stores = self.game.machine[at.M_STORE_OF : at.M_SYMBOLS]
            return other if stores[low - SYMBOLS] == stores[high - SYMBOLS] else thing
        return other if low >= NUMBERS and high < KETTLES else thing

    def _turn_ended(self) -> None:
        self.turns_without_score = min(self.turns_without_score + 1, 255)
        if self.flaws & DROPS_THINGS:
            self.beliefs[self.generator.below(THINGS)] = at.UNSEEN
        if self.span != FOR_EVER:
            self._fade()

    def _fade(self) -> None:
        view = self.game.view()
        freshness = self.freshness
        for thing in range(self.first_kept, THINGS):
            if SYMBOLS <= thing < NUMBERS and view[at.SECRETS + thing] != at.UNSEEN:
                continue  # a bare symbol stays in sight
            if freshness[thing]:
                freshness[thing] -= 1
            else:
                self.beliefs[thing] = at.UNSEEN

    def pack(self) -> bytes:
        """It is written at every move, so it leaves out what this level has no use for."""
        packed = self.beliefs[self.first_kept :]
        if self.span or self.flaws == IGNORES_BELT:  # as the expert's saves have it
            packed += self.freshness[self.first_kept :]
        packed.append(self.turns_without_score)
        return bytes(packed + self.generator.pack())
