"""GumGum Machine: the turn and its stations. layout.py explains the moves, events and offsets."""

from shared_rules.game import NOBODY, Game
from shared_rules.generator import Generator
from shared_rules.gumgum import layout as at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Event, Options

# Points for a finished stack, by its number of colours.
METERS = {"fast": b"\0\1\2\4\6\x09\x0c", "slow": b"\0\1\2\4\6\x08\x0a"}

# Where a turn goes next: to a symbol's part, to its end (NOTHING), or to one of these.
_WAIT = 16  # for a decision
_ALONG = 17  # the pipe
_NEXT_RIVAL = 18  # of a quality check
_SWITCH = 20  # plus its number


def stack(state: bytearray, seat: int) -> list[int]:
    """A seat's colours from the bottom up, from a state or a view."""
    start = at.STACKS + seat * at.COLOURS
    return [gum for gum in state[start : start + at.COLOURS] if gum]


def obstacle(gum: int, held: list[int]) -> int:
    """Why `gum` cannot go on the stack `held`, or 0 if it can."""
    if not gum:
        return at.IS_EMPTY
    if gum in held:
        return at.ALREADY_HELD
    return at.NOTHING_TO_CLOSE if gum == at.LID and not held else 0


class GumGum(Game):
    """`state` holds secrets. Screens and computer players read `view()` and the events."""

    OPTIONS = (
        ("spinner", "inspection", ("inspection", "maintenance", "gauge", "sample")),
        ("meter", "fast", ("fast", "slow")),
        ("target", 30, (30, 20)),
        ("conveyor", "covered", ("covered", "open")),
        ("inlays", "printed", ("printed", "shuffled")),
        ("machine", None, None),
        ("first", 0, (0, 1, 2, 3)),
    )

    def __init__(self, players: int, seed: int, options: "Options") -> None:
        # Imported where it is used, so that the handheld can drop it during play.
        from shared_rules.gumgum import assembly

        super().__init__(players, seed, options)
        self.machine = assembly.checked_machine(players, self.options)
        self.visible_places = at.PLACES if self.options["conveyor"] == "open" else at.SLOTS
        self.generator = Generator(seed)
        self.state = assembly.empty_machine(self.machine, self.options, self.generator)
        self._events: list[Event] = []
        self._refill()
        self._events = []

    def view(self) -> bytearray:
        """The state as the players see it: UNSEEN for all that is covered, and no bag."""
        view = self.state[: at.VIEW_SIZE]
        for i in range(at.GUMS + self.visible_places, at.VIEW_SIZE):
            if at.SYMBOLS <= i < at.NUMBERS:
                covered = view[i - at.PLACES] != at.EMPTY
            elif i >= at.KETTLES:
                covered = view[at.COVERS + (i - at.KETTLES) // 4] != (i - at.KETTLES) % 4
            else:
                covered = True
            if covered:
                view[i] = at.UNSEEN
        return view

    def to_move(self) -> int:
        return NOBODY if self.state[at.PHASE] == at.OVER else self.state[at.SEAT]

    def legal_moves(self) -> list[int]:
        state = self.state
        phase = state[at.PHASE]
        if phase == at.SLIDE:
            return [i for i in range(at.SWITCHES) if i != state[at.SLIDER]]
        if phase == at.PICK_COLOUR:
            return self._checked()
        if phase == at.LIFT:
            # A symbol that the bag was too short to cover can simply be pointed at.
            return [
                i
                for i in range(at.SLOTS)
                if (state[at.GUMS + i] or state[at.SYMBOLS + i]) and i + 1 != state[at.OTHER]
            ]
        if phase == at.VENT:
            return self._lids(self.visible_places)
        return [] if phase == at.OVER else [0, 1]

    def apply(self, move: int) -> "list[Event]":
        if move not in self.legal_moves():
            raise ValueError("illegal move")
        state = self.state
        goal = self._decide(move)
        while goal and goal != _WAIT:
            if goal == _ALONG:
                goal = self._along()
            elif goal == _NEXT_RIVAL:
                goal = self._next_rival()
            elif state[at.STATIONS] == at.MOST_STATIONS:
                goal = self._say(at.STALLED)
            else:
                state[at.STATIONS] += 1
                goal = self._visit(goal)
        if not goal:
            self._end_turn()
        events, self._events = self._events, []
        return events

    def winners(self) -> list[int]:
        scores = self.state[at.SCORES : at.SCORES + self.players]
        over = self.state[at.PHASE] == at.OVER
        return [seat for seat in range(self.players) if over and scores[seat] == max(scores)]

    def pack(self) -> bytes:
        return bytes(self.state) + self.generator.pack()

    def unpack(self, data: bytes) -> None:
        from shared_rules.gumgum.soundness import is_state

        generator = Generator(0)
        generator.unpack(data[at.STATE_SIZE :])
        if is_state(data, self):
            before, self.state = self.state, bytearray(data[: at.STATE_SIZE])
            if self.to_move() == NOBODY or self.legal_moves():
                self.generator = generator
                return
            self.state = before
        raise ValueError("bad state")

    def _say(self, kind: int, a: int = 0, b: int = 0, c: int = 0) -> int:
        """Report an event. Gives NOTHING, for the steps that end a turn with it."""
        self._events.append((kind, a, b, c))
        return at.NOTHING

    def _ask(self, phase: int) -> int:
        self.state[at.PHASE] = phase
        return _WAIT

    def _decide(self, move: int) -> int:
        """Carry out a decision, and say where the turn goes next."""
        state = self.state
        phase = state[at.PHASE]
        if phase == at.SLIDE:
            number = state[at.NUMBERS + move]
            self._say(at.SLID, move, number, state[at.SLIDER])
            state[at.SLIDER] = move
            return _SWITCH + number
        if phase == at.TAKE_OR_SKIP:
            slot = self._ahead()
            gum = state[at.GUMS + slot]
            state[at.STEP] += 1
            if move == at.SKIP:
                self._say(at.PASSED, slot, gum, at.SKIPPED)
                return _ALONG
            state[at.GUMS + slot] = at.EMPTY
            self._say(at.TOOK, slot, gum, state[at.SYMBOLS + slot])
            if gum == at.LID:
                return self._finish()
            self._gain(gum)
            return state[at.SYMBOLS + slot] or _ALONG
        if phase == at.CROSS:
            state[at.CORNER] ^= 1 << move
            symbol = self.machine[at.M_CROSS + state[at.CORNER]]
            self._say(at.CROSSED, move, state[at.CORNER], symbol)
            return symbol
        if phase == at.PICK_COLOUR:
            return self._hand_over(move)
        symbol = state[at.SYMBOLS + move] if move < at.SLOTS else at.NOTHING
        if phase == at.LIFT:
            found = symbol == state[at.WANTED]
            self._say(at.LIFTED, move, symbol, int(found))
            if found:
                return symbol
            if state[at.OTHER]:
                return at.NOTHING
            state[at.OTHER] = move + 1
            return _WAIT
        state[at.GUMS + move] = at.EMPTY
        state[at.BAG + at.LID] += 1
        self._say(at.VENTED, move, symbol)
        return _WAIT if len(self.legal_moves()) > state[at.WANTED] else at.NOTHING

    def _ahead(self) -> int:
        return self.machine[at.M_PIPES + self.state[at.PIPE] * at.RUN + self.state[at.STEP]]

    def _held(self) -> list[int]:
        return stack(self.state, self.state[at.SEAT])

    def _along(self) -> int:
        """Go to the next slot, and stop there if its gum can be taken."""
        state = self.state
        slot = self._ahead()
        if slot >= at.END:
            self._say(at.LEFT_PIPE, state[at.PIPE], slot - at.END)
            return slot - at.END
        why = obstacle(state[at.GUMS + slot], self._held())
        if not why:
            return self._ask(at.TAKE_OR_SKIP)
        self._say(at.PASSED, slot, state[at.GUMS + slot], why)
        state[at.STEP] += 1
        return _ALONG

    def _visit(self, goal: int) -> int:
        """Work a switch, a part or a quality check, and say where the turn goes next."""
        state = self.state
        if goal >= at.CHECK:
            state[at.WANTED] = goal
            state[at.OTHER] = state[at.SEAT]
            return _NEXT_RIVAL
        if goal > _SWITCH:
            site = state[at.SITES + goal - _SWITCH - 1]
            state[at.SIDES + site] ^= 1
            self._say(at.FLIPPED, goal - _SWITCH, site, state[at.SIDES + site])
            pipe = 2 * site + state[at.SIDES + site]
        else:
            self._say(at.ARRIVED, goal)
            if goal == at.SPINNER:
                return self._spin()
            if goal == at.CROSS_SWITCH:
                return self._ask(at.CROSS)
            if goal == at.CONVEYOR:
                return self._convey()
            if goal >= at.GREEN_KETTLE:
                kettle = goal - at.GREEN_KETTLE
                state[at.COVERS + kettle] = quarter = (state[at.COVERS + kettle] + 1) % 4
                symbol = state[at.KETTLES + 4 * kettle + quarter]
                self._say(at.STIRRED, kettle, quarter, symbol)
                return symbol
            pipe = at.PART_PIPES + goal
        state[at.PIPE] = pipe
        state[at.STEP] = 0
        self._say(at.ENTERED, pipe)
        return _ALONG

    def _checked(self) -> list[int]:
        """The colours of the quality check that the rival in question holds."""
        check = self.state[at.WANTED]
        held = stack(self.state, self.state[at.OTHER] % self.players)
        return sorted([gum for gum in held if gum in (check >> 3 & 7, check & 7)])

    def _next_rival(self) -> int:
        state = self.state
        state[at.OTHER] = (state[at.OTHER] + 1) % self.players
        if state[at.OTHER] == state[at.SEAT]:
            return at.NOTHING
        colours = self._checked()
        if len(colours) == 2:
            return self._ask(at.PICK_COLOUR)
        return self._hand_over(colours[0] if colours else at.EMPTY)

    def _hand_over(self, colour: int) -> int:
        rival = self.state[at.OTHER]
        self._set_stack(rival, [gum for gum in stack(self.state, rival) if gum != colour])
        self._say(at.HANDED, rival, colour, colour and self._gain(colour))
        return _NEXT_RIVAL

    def _set_stack(self, seat: int, colours: list[int]) -> None:
        start = at.STACKS + seat * at.COLOURS
        self.state[start : start + at.COLOURS] = bytes(colours) + bytes(at.COLOURS - len(colours))

    def _gain(self, gum: int) -> int:
        """Put a colour on the stack (1), or what cannot go there into the bag (0)."""
        held = self._held()
        if obstacle(gum, held):
            self.state[at.BAG + gum] += 1
            return 0
        self._set_stack(self.state[at.SEAT], held + [gum])
        return 1

    def _convey(self) -> int:
        state = self.state
        top = at.GUMS + at.PLACES - 1
        delivered = []
        for _ in range(2):
            gum = self._draw(state[top] != at.LID)
            if not gum:
                self._say(at.CONVEYED)
                break
            out = state[at.GUMS + at.SLOTS]
            state[at.GUMS + at.SLOTS : top] = state[at.GUMS + at.SLOTS + 1 : top + 1]
            state[top] = gum
            self._say(at.CONVEYED, gum if self.visible_places > at.SLOTS else at.UNSEEN, out)
            if out:
                delivered.append(out)
        if delivered and delivered[0] == at.LID:
            delivered.reverse()
        for gum in delivered:
            if gum == at.LID and self._held():
                self._say(at.DELIVERED, gum, 1)
                return self._finish()
            self._say(at.DELIVERED, gum, self._gain(gum))
        return at.NOTHING

    def _spin(self) -> int:
        state = self.state
        below = self.generator.below
        face = self.options["spinner"]
        if face == "inspection":
            one = 1 + below(at.COLOURS)
            other = 1 + one % at.COLOURS
            points = (one in self._held()) + (other in self._held())
            state[at.SCORES + state[at.SEAT]] += points
            return self._say(at.INSPECTED, one, other, points)
        if face == "sample":
            number = 1 + below(at.SWITCHES)
            self._say(at.SAMPLED, number)
            return _SWITCH + number
        if face == "gauge":
            lids = len(self._lids(self.visible_places))
            state[at.WANTED] = keep = 1 + below(at.SWITCHES) if lids > at.SWITCHES else 0
            self._say(at.GAUGED, lids, keep)
            return self._ask(at.VENT) if keep else lids and _SWITCH + lids
        symbols = list(state[at.SYMBOLS : at.NUMBERS])
        for slot in range(at.SLOTS):
            if symbols[slot]:
                self._fill(slot)
        parts = [part for part in range(at.GEAR, at.SPINNER) if part in symbols]
        state[at.WANTED] = part = parts[below(len(parts))] if parts else at.NOTHING
        state[at.OTHER] = 0
        self._say(at.SOUGHT, part)
        return part and self._ask(at.LIFT)

    def _lids(self, places: int) -> list[int]:
        return [i for i in range(places) if self.state[at.GUMS + i] == at.LID]

    def _lid_fits(self, place: int) -> bool:
        """Two lids never follow each other on the belt."""
        for lid in self._lids(at.PLACES):
            if min(lid, place) >= at.SLOTS and abs(lid - place) == 1:
                return False
        return True

    def _draw(self, lid_fits: bool) -> int:
        """A gum from the bag, or EMPTY. To draw again after a lid is to draw among the colours."""
        state = self.state
        count = sum(state[at.BAG + at.RED : at.BAG + at.LID + lid_fits])
        if not count:
            return at.EMPTY
        count = self.generator.below(count)
        gum = at.RED
        while count >= state[at.BAG + gum]:
            count -= state[at.BAG + gum]
            gum += 1
        state[at.BAG + gum] -= 1
        return gum

    def _put(self, place: int, gum: int, swapped: int) -> None:
        self.state[at.GUMS + place] = gum
        self._say(at.FILLED, place, gum if place < self.visible_places else at.UNSEEN, swapped)

    def _fill(self, place: int) -> None:
        if not self.state[at.GUMS + place]:
            gum = self._draw(place < at.SLOTS or self._lid_fits(place))
            if gum:
                self._put(place, gum, 0)

    def _refill(self) -> None:
        state = self.state
        for place in range(at.PLACES):
            self._fill(place)
        # At most one lid is on a stack. So if the machine lacks lids the bag holds some, and
        # then it was not too short to fill the slots: there is always a gum to swap.
        while len(self._lids(at.PLACES)) < at.LEAST_LIDS:
            place = self.generator.below(at.PLACES)
            gum = state[at.GUMS + place]
            if at.EMPTY < gum < at.LID and self._lid_fits(place):
                state[at.BAG + gum] += 1
                state[at.BAG + at.LID] -= 1
                self._put(place, at.LID, 1)

    def _finish(self) -> int:
        """A lid closes the stack, which returns to the bag only after the refill."""
        state = self.state
        seat = state[at.SEAT]
        held = self._held()
        points = METERS[self.options["meter"]][len(held)]
        state[at.SCORES + seat] += points
        self._say(at.SCORED, seat, len(held), points)
        self._refill()
        for gum in held + [at.LID]:
            state[at.BAG + gum] += 1
        self._set_stack(seat, [])
        return at.NOTHING

    def _end_turn(self) -> None:
        state = self.state
        seat = state[at.SEAT]
        if not state[at.CLOSER] and state[at.SCORES + seat] >= self.options["target"]:
            state[at.CLOSER] = seat + 1
            self._say(at.LAST_ROUND, seat)
        state[at.SEAT] = following = (seat + 1) % self.players
        over = following + 1 == state[at.CLOSER]
        state[at.PHASE] = at.OVER if over else at.SLIDE
        state[at.PIPE : at.CORNER] = bytes(at.CORNER - at.PIPE)
        turn = min(state[at.TURN] + 256 * state[at.TURN + 1] + 1, 0xFFFF)
        state[at.TURN : at.STACKS] = turn.to_bytes(2, "little")
        self._say(at.TURN_ENDED, seat, following, int(over))


GAME = GumGum
