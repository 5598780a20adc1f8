"""GumGum Machine: the turn and its stations. layout.py explains the moves and the events.

Each rule is one method. It changes the board, reports what the table sees, and returns the turn's
next stop: a symbol, a switch, END_OF_TURN, or DECISION when the player must choose. G1 to G30 are
the rules' numbers, by which the tests are named.
"""

from shared_rules.game import NOBODY, Game
from shared_rules.generator import Generator
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import NOWHERE, Board, along

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Event, Options
    from shared_rules.gumgum.memory import Notes

# The stops that are not symbols.
END_OF_TURN = at.NOTHING
DECISION = 16
SWITCH = 32  # plus its number


def obstacle(gum: int, held: list[int]) -> int:
    """Why `gum` cannot go on the stack `held`, or 0 if it can (G11, G13, G15)."""
    if gum == at.EMPTY:
        return at.IS_EMPTY
    if gum in held:
        return at.ALREADY_HELD
    return at.NOTHING_TO_CLOSE if gum == at.LID and not held else 0


class GumGum(Game):
    """`board` names the bytes of `state`, secrets too. Screens and robots read `view()` instead."""

    def __init__(self, players: int, seed: int, options: "Options") -> None:
        from shared_rules.gumgum import assembly, jams
        from shared_rules.gumgum import options as offer

        super().__init__(players, seed, options, offer)
        self.machine = assembly.checked_machine(players, self.options)
        self.meter, self.inspections = assembly.scoring(self)
        self.visible_places = at.PLACES if self.options["conveyor"] == "open" else at.SLOTS
        self.generator = Generator(seed)
        self.state = assembly.empty_machine(self.machine, self.options, self.generator)
        self.board = Board(self.state)
        assembly.give_head_starts(self)
        self.reach = jams.reach_to_watch(self.machine, self.board)
        self._events: list[Event] = []
        self._refill()
        self._events = []
        self.marks: Notes | None = assembly.first_marks(self)

    # What the players see.

    def view(self) -> bytearray:
        """The state as the players see it: UNSEEN for all that is covered, and no bag."""
        board = self.board
        in_sight = at.GUMS + self.visible_places
        view = self.state[:in_sight] + bytes((at.UNSEEN,)) * (at.VIEW_SIZE - in_sight)
        for slot in range(at.SLOTS):
            if board.gums[slot] == at.EMPTY:
                view[at.SYMBOLS + slot] = board.symbols[slot]
        for kettle in range(at.KETTLE_COUNT):
            showing = at.QUARTERS * kettle + board.covers[kettle]
            view[at.KETTLES + showing] = board.kettles[showing]
        return view

    def view_for(self, seat: int) -> bytearray:
        """`view`, but a seat with marks also finds there all that the table has seen."""
        if self.marks and self.has_marks(seat):
            return self.marks.fill_in(self.view())
        return self.view()

    def opening(self) -> "list[Event]":
        """G20: everyone sees the gums that go under the conveyor's cover."""
        has_begun = self.board.turns_finished() or self.board.phase != at.SLIDE
        return [] if has_begun else self.belt_filled()

    def belt_filled(self) -> "list[Event]":
        gums = self.board.gums
        return [(at.FILLED, place, gums[place], 0) for place in range(at.SLOTS, at.PLACES)]

    def score(self, seat: int = 0) -> int:
        return self.board.scores[seat]

    def turns_left(self) -> int:
        """Of a solo game, the turn in hand included."""
        return at.SOLO_TURNS - self.board.turns_finished()

    # The interface of every game.

    def to_move(self) -> int:
        return NOBODY if self.board.phase == at.OVER else self.board.seat

    def legal_moves(self) -> list[int]:
        board = self.board
        phase = board.phase
        if phase == at.SLIDE:
            return [position for position in range(at.SWITCHES) if position != board.slider]
        if phase == at.TAKE_OR_SKIP:
            return [at.SKIP, at.TAKE]
        if phase == at.CROSS:
            return [at.ACROSS, at.UP_DOWN]
        if phase == at.PICK_COLOUR:
            return board.checked_colours()
        if phase == at.LIFT:
            return board.slots_to_lift()
        return board.lids(self.visible_places) if phase == at.VENT else []

    def apply(self, move: int) -> "list[Event]":
        if move not in self.legal_moves():
            raise ValueError("illegal move")
        stop = self._decide(move)
        while stop not in (DECISION, END_OF_TURN):
            stop = self._go_to(stop)
        if stop == END_OF_TURN:
            self._end_turn()
        events, self._events = self._events, []
        if self.marks:
            self.marks.observe(events)
        return events

    def winners(self) -> list[int]:
        """G28, G29: the most points win, and equal scores share the win."""
        if self.board.phase != at.OVER:
            return []
        scores = list(self.board.scores[: self.players])
        return [seat for seat, score in enumerate(scores) if score == max(scores)]

    def pack(self) -> bytes:
        marks = self.marks.beliefs if self.marks else b""
        return bytes(self.state) + self.generator.pack() + marks

    def unpack(self, data: bytes) -> None:
        from shared_rules.gumgum import validation

        validation.restore(self, data)

    # The course of a turn.

    def _report(self, kind: int, a: int = 0, b: int = 0, c: int = 0) -> None:
        self._events.append((kind, a, b, c))

    def _ask(self, phase: int) -> int:
        self.board.phase = phase
        return DECISION

    def _decide(self, move: int) -> int:
        phase = self.board.phase
        if phase == at.SLIDE:
            return self._slide(move)
        if phase == at.TAKE_OR_SKIP:
            return self._take_gum() if move == at.TAKE else self._skip_gum()
        if phase == at.CROSS:
            return self._move_cross_switch(move)
        if phase == at.PICK_COLOUR:
            self._hand_over(move)
            return self._check_next_rivals()
        return self._lift_gum(move) if phase == at.LIFT else self._vent_lid(move)

    def _go_to(self, stop: int) -> int:
        """G27: no turn is endless."""
        if self.board.stations == at.MOST_STATIONS:
            self._report(at.STALLED)
            return END_OF_TURN
        self.board.stations += 1
        if stop >= at.CHECK:
            return self._check_quality(stop)
        if stop > SWITCH:
            return self._flip_switch(stop - SWITCH)
        return self._work_part(stop)

    def _work_part(self, part: int) -> int:
        self._report(at.ARRIVED, part)
        if part in (at.GEAR, at.PISTON, at.FLAME):
            return self._enter_pipe(at.PART_PIPES + part)
        if part in (at.GREEN_KETTLE, at.BLUE_KETTLE):
            return self._stir_kettle(part - at.GREEN_KETTLE)
        if part == at.CONVEYOR:
            return self._run_conveyor()
        return self._ask(at.CROSS) if part == at.CROSS_SWITCH else self._spin()

    def _end_turn(self) -> None:
        """G28: once a player has reached the target, each of the others gets one more turn."""
        board = self.board
        seat = board.seat
        solo = self.options["solo"]
        if board.closer == NOBODY and board.scores[seat] >= self.options["target"] and not solo:
            board.closer = seat
            self._report(at.LAST_ROUND, seat)
        board.finish_turn()
        board.seat = (seat + 1) % self.players
        is_over = self.turns_left() <= 0 if solo else board.seat == board.closer
        board.phase = at.OVER if is_over else at.SLIDE
        if not is_over and self.reach and self.reach.is_stuck(board):
            self._shake(self.reach.slots)
        self._report(at.TURN_ENDED, seat, board.seat, int(is_over))

    def _shake(self, within_reach: list[int]) -> None:
        """G30: the stores empty into the bag, and are refilled, the slots within reach first."""
        board = self.board
        for slot in range(at.SLOTS):
            if board.gums[slot]:
                board.bag[board.gums[slot]] += 1
                board.gums[slot] = at.EMPTY
        self._report(at.SHAKEN)
        for slot in within_reach:
            self._fill(slot)
        self._refill()

    # The slider, the switches and the pipes.

    def _slide(self, position: int) -> int:
        """G9: the number under the slider shows briefly, and names a switch."""
        number = self.board.numbers[position]
        self._report(at.SLID, position, number, self.board.slider)
        self.board.slider = position
        return SWITCH + number

    def _flip_switch(self, number: int) -> int:
        """G9: the player follows the pipe that the switch now touches."""
        site = self.board.sites[number - 1]
        side = self.board.sides[site] = at.LEFT + at.RIGHT - self.board.sides[site]
        self._report(at.FLIPPED, number, site, side)
        return self._enter_pipe(2 * site + side)

    def _enter_pipe(self, pipe: int) -> int:
        self.board.pipe = pipe
        self.board.step = 0
        self._report(at.ENTERED, pipe)
        return self._follow_pipe()

    def _ahead(self) -> int:
        return along(self.machine, self.board.pipe, self.board.step)

    def _follow_pipe(self) -> int:
        """G10, G17: on to the next gum that the player may take, or else to the pipe's end."""
        held = self._held()
        while (slot := self._ahead()) < at.END:
            why_not = obstacle(self.board.gums[slot], held)
            if not why_not:
                return self._ask(at.TAKE_OR_SKIP)
            self._pass_slot(slot, why_not)
        part = slot - at.END
        self._report(at.LEFT_PIPE, self.board.pipe, part)
        return part

    def _pass_slot(self, slot: int, why: int) -> None:
        self._report(at.PASSED, slot, self.board.gums[slot], why)
        self.board.step += 1

    def _skip_gum(self) -> int:
        self._pass_slot(self._ahead(), at.SKIPPED)
        return self._follow_pipe()

    def _take_gum(self) -> int:
        """G12, G15: a symbol under a colour is followed at once. One under a lid is only seen."""
        board = self.board
        slot = self._ahead()
        gum, symbol = board.gums[slot], board.symbols[slot]
        board.gums[slot] = at.EMPTY
        board.step += 1
        self._report(at.TOOK, slot, gum, symbol)
        if gum == at.LID:
            return self._finish_stack()
        self._stack_or_bag(gum)
        return symbol or self._follow_pipe()

    # The stack.

    def _held(self) -> list[int]:
        return self.board.stack(self.board.seat)

    def _stack_or_bag(self, gum: int) -> bool:
        """G11: a new colour joins the stack (True). Any other gum goes to the bag."""
        held = self._held()
        if obstacle(gum, held):
            self.board.bag[gum] += 1
            return False
        self.board.set_stack(self.board.seat, held + [gum])
        return True

    def _finish_stack(self) -> int:
        """G14: score by the meter and refill, and only then return the stack to the bag."""
        board = self.board
        held = self._held()
        points = self.meter[len(held)]
        board.scores[board.seat] += points
        self._report(at.SCORED, board.seat, len(held), points)
        self._refill()
        for gum in held + [at.LID]:
            board.bag[gum] += 1
        board.set_stack(board.seat, [])
        return END_OF_TURN

    # The kettles, the cross switch and the conveyor.

    def _stir_kettle(self, kettle: int) -> int:
        """G18: turn the cover a quarter, and carry out the symbol that appears."""
        quarter = self.board.covers[kettle] = (self.board.covers[kettle] + 1) % at.QUARTERS
        symbol = self.board.kettles[at.QUARTERS * kettle + quarter]
        self._report(at.STIRRED, kettle, quarter, symbol)
        return symbol

    def _check_quality(self, check: int) -> int:
        self.board.quality_check = check
        self.board.giver = self.board.seat
        return self._check_next_rivals()

    def _check_next_rivals(self) -> int:
        """G19: in seat order each hands over one of the two colours, and the player picks which."""
        board = self.board
        while True:
            board.giver = (board.giver + 1) % self.players
            if board.giver == board.seat:
                return END_OF_TURN
            colours = board.checked_colours()
            if len(colours) > 1:
                return self._ask(at.PICK_COLOUR)
            if colours:
                self._hand_over(colours[0])
            else:
                self._report(at.HANDED, board.giver, at.EMPTY)

    def _hand_over(self, colour: int) -> None:
        giver = self.board.giver
        kept = self.board.stack(giver)
        kept.remove(colour)
        self.board.set_stack(giver, kept)
        self._report(at.HANDED, giver, colour, int(self._stack_or_bag(colour)))

    def _move_cross_switch(self, piece: int) -> int:
        """G22: a piece goes to the opposite arm. Carry out the symbol now between the two."""
        self.board.corner ^= 1 << piece
        symbol = self.machine[at.M_CROSS + self.board.corner]
        self._report(at.CROSSED, piece, self.board.corner, symbol)
        return symbol

    def _run_conveyor(self) -> int:
        """G20, G21: two gums come out. A colour is stacked before a lid that comes with it."""
        delivered = self._push_belt(2)
        if delivered and delivered[0] == at.LID:
            delivered.reverse()
        for gum in delivered:
            if gum == at.LID and self._held():
                self._report(at.DELIVERED, gum, 1)
                return self._finish_stack()
            self._report(at.DELIVERED, gum, int(self._stack_or_bag(gum)))
        return END_OF_TURN

    def _push_belt(self, count: int) -> list[int]:
        """G21: a gum comes out below for each that the bag can put in at the top."""
        belt = self.board.gums[at.SLOTS :]
        delivered = []
        for _ in range(count):
            going_in = self._draw(lid_fits=belt[-1] != at.LID)
            if not going_in:
                self._report(at.CONVEYED, at.EMPTY, at.EMPTY)
                break
            coming_out = belt[0]
            belt[:] = bytes(belt[1:]) + bytes((going_in,))
            self._report(at.CONVEYED, going_in, coming_out)
            if coming_out:
                delivered.append(coming_out)
        return delivered

    # The spinner's four faces.

    def _spin(self) -> int:
        face = self.options["spinner"]
        if face == "inspection":
            return self._inspect()
        if face == "maintenance":
            return self._maintain()
        return self._read_gauge() if face == "gauge" else self._take_sample()

    def _spin_number(self) -> int:
        return 1 + self.generator.below(at.SWITCHES)

    def _inspect(self) -> int:
        """G23: spin for two colours. Each that is in the stack scores a point, and stays there."""
        pairs = self.inspections
        spun = 2 * self.generator.below(len(pairs) // 2)
        one, other = pairs[spun], pairs[spun + 1]
        points = (one in self._held()) + (other in self._held())
        self.board.scores[self.board.seat] += points
        self._report(at.INSPECTED, one, other, points)
        return END_OF_TURN

    def _maintain(self) -> int:
        """G24: cover every symbol, and spin for a part that lies under some slot."""
        board = self.board
        symbols = list(board.symbols)
        for slot, symbol in enumerate(symbols):
            if symbol:
                self._fill(slot)
        parts = [part for part in range(at.GEAR, at.SPINNER) if part in symbols]
        board.sought_part = parts[self.generator.below(len(parts))] if parts else at.NOTHING
        board.first_try = NOWHERE
        self._report(at.SOUGHT, board.sought_part)
        return self._ask(at.LIFT) if parts else END_OF_TURN

    def _lift_gum(self, slot: int) -> int:
        """G24: the player has two tries to find the part, at which the turn then goes on."""
        board = self.board
        is_found = board.symbols[slot] == board.sought_part
        self._report(at.LIFTED, slot, board.symbols[slot], int(is_found))
        if is_found:
            return board.sought_part
        if board.first_try != NOWHERE:
            return END_OF_TURN
        board.first_try = slot
        return DECISION

    def _read_gauge(self) -> int:
        """G25: the number of visible lids names a switch. More than five is overpressure."""
        lids = len(self.board.lids(self.visible_places))
        is_overpressure = lids > at.SWITCHES
        self.board.lids_to_leave = self._spin_number() if is_overpressure else 0
        self._report(at.GAUGED, lids, self.board.lids_to_leave)
        if is_overpressure:
            return self._ask(at.VENT)
        return SWITCH + lids if lids else END_OF_TURN

    def _vent_lid(self, place: int) -> int:
        """G25: lids go back to the bag until as many remain as were spun."""
        board = self.board
        board.gums[place] = at.EMPTY
        board.bag[at.LID] += 1
        self._report(at.VENTED, place, board.symbols[place] if place < at.SLOTS else at.NOTHING)
        remaining = len(board.lids(self.visible_places))
        return DECISION if remaining > board.lids_to_leave else END_OF_TURN

    def _take_sample(self) -> int:
        """G26: spin for a switch."""
        number = self._spin_number()
        self._report(at.SAMPLED, number)
        return SWITCH + number

    # The bag.

    def _draw(self, lid_fits: bool) -> int:
        """A gum from the bag, or EMPTY. To draw again after a lid is to draw among the colours."""
        bag = self.board.bag
        count = sum(bag[at.RED :] if lid_fits else bag[at.RED : at.LID])
        if not count:
            return at.EMPTY
        drawn = self.generator.below(count)
        gum = at.RED
        while drawn >= bag[gum]:
            drawn -= bag[gum]
            gum += 1
        bag[gum] -= 1
        return gum

    def _fill(self, place: int) -> None:
        """G16: an empty place gets a gum, if the bag has one for it."""
        board = self.board
        if board.gums[place] == at.EMPTY and (gum := self._draw(board.lid_fits(place))):
            board.gums[place] = gum
            self._report(at.FILLED, place, gum)

    def _refill(self) -> None:
        """G5: fill every place, and then swap random gums for lids until the machine has three."""
        board = self.board
        for place in range(at.PLACES):
            self._fill(place)
        # At most one lid is on a stack. So if the machine lacks lids the bag holds some, and
        # then it was not too short to fill the slots: there is always a gum to swap.
        while len(board.lids(at.PLACES)) < at.LEAST_LIDS:
            place = self.generator.below(at.PLACES)
            if board.gums[place] not in (at.EMPTY, at.LID) and board.lid_fits(place):
                board.bag[board.gums[place]] += 1
                board.bag[at.LID] -= 1
                board.gums[place] = at.LID
                self._report(at.FILLED, place, at.LID, 1)


GAME = GumGum
