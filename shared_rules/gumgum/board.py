"""GumGum's table by name, laid over the packed bytes of a state or a view."""

from shared_rules.game import NOBODY
from shared_rules.gumgum import layout as at

NOWHERE = -1


def is_checked(colour: int, check: int) -> bool:
    """Whether it is one of the two colours that a quality check's symbol shows."""
    return colour == (check - at.CHECK) // 8 or colour == check % 8


def along(machine: bytes, pipe: int, step: int) -> int:
    """What lies so many steps along a pipe: a slot, or END + the part at the pipe's end."""
    return machine[at.M_PIPES + pipe * at.RUN + step]


class _Field:
    """One byte as an attribute. The byte 0 stands for its `least` value."""

    def __init__(self, offset: int, least: int = 0) -> None:
        self.offset = offset
        self.least = least

    def __get__(self, board: "Board", _: object) -> int:
        return board.packed[self.offset] + self.least

    def __set__(self, board: "Board", value: int) -> None:
        board.packed[self.offset] = value - self.least


class Board:
    """Reads and writes `packed` in place. layout.py says what each field holds."""

    phase = _Field(at.PHASE)
    seat = _Field(at.SEAT)
    closer = _Field(at.CLOSER, least=NOBODY)
    slider = _Field(at.SLIDER)
    corner = _Field(at.CORNER)

    # How far the turn has come.
    pipe = _Field(at.PIPE)
    step = _Field(at.STEP)
    stations = _Field(at.STATIONS)

    # The question of one phase. Those of different phases share their bytes.
    quality_check = _Field(at.QUALITY_CHECK)
    giver = _Field(at.GIVER)
    sought_part = _Field(at.SOUGHT_PART)
    first_try = _Field(at.FIRST_TRY, least=NOWHERE)
    lids_to_leave = _Field(at.LIDS_TO_LEAVE)

    def __init__(self, packed: bytearray) -> None:
        self.packed = packed
        row = memoryview(packed)
        self.covers = row[at.COVERS : at.SIDES]  # by kettle
        self.sides = row[at.SIDES : at.SITES]  # by site
        self.sites = row[at.SITES : at.SCORES]  # by number - 1
        self.scores = row[at.SCORES : at.TURN]  # by seat
        self.gums = row[at.GUMS : at.SYMBOLS]  # by place
        self.symbols = row[at.SYMBOLS : at.NUMBERS]  # by slot
        self.numbers = row[at.NUMBERS : at.KETTLES]  # by position of the slider
        self.kettles = row[at.KETTLES : at.VIEW_SIZE]  # by QUARTERS * kettle + quarter
        self.bag = row[at.BAG :]  # by gum, from RED; a view has none

    def __reduce__(self) -> "tuple[type, tuple[bytearray]]":
        """Lets the host copy or pickle a game, which a memoryview would prevent."""
        return Board, (self.packed,)

    def stack(self, seat: int) -> list[int]:
        """A seat's colours from the bottom up."""
        start = at.STACKS + seat * at.COLOURS
        return [gum for gum in self.packed[start : start + at.COLOURS] if gum]

    def set_stack(self, seat: int, colours: list[int]) -> None:
        start = at.STACKS + seat * at.COLOURS
        self.packed[start : start + at.COLOURS] = bytes(colours) + bytes(at.COLOURS - len(colours))

    def lids(self, places: int) -> list[int]:
        """Where the lids lie, among the first so many places."""
        gums = self.gums
        return [place for place in range(places) if gums[place] == at.LID]

    def lid_fits(self, place: int) -> bool:
        """G6: two lids never follow each other on the belt."""
        if place < at.SLOTS:
            return True
        below = place > at.SLOTS and self.gums[place - 1] == at.LID
        above = place < at.PLACES - 1 and self.gums[place + 1] == at.LID
        return not (below or above)

    def checked_colours(self) -> list[int]:
        """Those of the quality check's two colours that the giver holds."""
        check = self.quality_check
        return sorted([colour for colour in self.stack(self.giver) if is_checked(colour, check)])

    def slots_to_lift(self) -> list[int]:
        """A symbol that the bag was too short to cover can simply be pointed at."""
        gums, symbols, tried = self.gums, self.symbols, self.first_try
        return [slot for slot in range(at.SLOTS) if (gums[slot] or symbols[slot]) and slot != tried]

    def turns_finished(self) -> int:
        return self.packed[at.TURN] + 256 * self.packed[at.TURN + 1]

    def finish_turn(self) -> None:
        """Count the turn, and forget how far it came."""
        turns = min(self.turns_finished() + 1, 0xFFFF)
        self.packed[at.TURN : at.STACKS] = turns.to_bytes(2, "little")
        self.packed[at.PIPE : at.CORNER] = bytes(at.CORNER - at.PIPE)
