"""Computer players for GumGum.

They read `game.state` only up to the last visible gum, and learn what is covered from the events.
A player plans a turn by following each route through the machine as it believes it to be.
"""

from shared_rules.game import EASY, EXPERT, THINKING, Player
from shared_rules.generator import Generator
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.rules import METERS, stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shared_rules.game import Event
    from shared_rules.gumgum.rules import GumGum

# The memory holds a belief for each slot, slider position and kettle quarter, in the order of the
# state, and then for each belief the turns left until it is forgotten. Last come the turns
# since anybody scored.
NUMBERS = at.NUMBERS - at.SYMBOLS
KETTLES = at.KETTLES - at.SYMBOLS
BELIEFS = at.VIEW_SIZE - at.SYMBOLS
WAITED = 2 * BELIEFS
MEMORY_SIZE = WAITED + 1

# A level's traits.
SPAN = 0  # for how many turns, anyone's, a belief lasts; 0 is for ever
HORIZON = 1  # through how many stations it follows a route
WHIM = 2  # a random worth under this is added to each move
MIX_UP_ODDS = 4  # easy puts one thing in this many a place to the side, if there is such a place

# After this many turns in which nobody scores, each further one adds to the whim. So players who
# all wait for something better cannot wait for ever.
PATIENCE = 30

POINT = 16  # worth is counted in sixteenths of a point

# What an unfinished stack is worth, by its colours, for two players on the fast meter: more than
# it would score while it is small, and less once it has little left to gain by waiting.
PROMISE = b"\0\x15\x2a\x3e\x54\x6c\x87"
ONWARDS = 16  # a station that it does not look past
CURIOSITY = 12  # the expert's, for a slider position that it has not seen
ROBBED = 12  # each gum that a rival loses
REACHING_TARGET = 100
CERTAIN = 400  # more than any whim

# A route is one small integer, so that the search allocates nothing. From the lowest bit:
GOAL = 0xFF  # where it goes next: a symbol, or ON_PIPE + an offset into the machine
ON_PIPE = 128
HELD = 8  # a bit for each gum on the stack, the lid too
COVERS = 16  # two bits for each kettle
CORNER = 20
STATIONS = 22
CLOSED = 1 << HELD + at.LID

FORKS = 16  # a route forks at most at 7 gums and 6 stations
MOST_LEGS = 48  # from one start, which bounds a move on any machine


def _colours(route: int) -> int:
    ones = b"\0\1\1\2\1\2\2\3"
    return ones[route >> HELD + 1 & 7] + ones[route >> HELD + 4 & 7]


class GumGumPlayer(Player):
    TRAITS = (b"\x04\0\x40", b"\x0a\0\x20", b"\0\6\1")  # easy, normal, expert

    def __init__(self, game: "GumGum", seat: int, level: int, seed: int) -> None:
        super().__init__(game, seat, level, seed)
        self.generator = Generator(seed)
        self.traits = traits = self.TRAITS[level - EASY]
        self.memory = game.view()[at.SYMBOLS :] + traits[SPAN : SPAN + 1] * BELIEFS + b"\0"

    def observe(self, events: "list[Event]") -> None:
        memory = self.memory
        for kind, a, b, c in events:
            if kind == at.SLID:
                self._learn(NUMBERS + a, b, NUMBERS, KETTLES)
            elif kind == at.STIRRED:
                self._learn(KETTLES + 4 * a + b, c, 0, 0)
            elif kind == at.TOOK:
                self._learn(a, c, 0, at.SLOTS)
            elif (kind == at.LIFTED or kind == at.VENTED) and a < at.SLOTS:
                self._learn(a, b, 0, at.SLOTS)
            elif kind == at.SCORED:
                memory[WAITED] = 0
            elif kind == at.TURN_ENDED:
                memory[WAITED] += memory[WAITED] < 255
                state = self.game.state
                for i in range(BELIEFS if self.traits[SPAN] else 0):
                    if i >= at.SLOTS or state[at.GUMS + i]:  # a bare symbol stays in sight
                        if memory[BELIEFS + i]:
                            memory[BELIEFS + i] -= 1
                        else:
                            memory[i] = at.UNSEEN

    def _learn(self, i: int, seen: int, first: int, end: int) -> None:
        """Note what was seen at `i`, one of a row of things from `first` to before `end`."""
        if self.level == EASY and not self.generator.below(MIX_UP_ODDS):
            other = i - 1 + 2 * self.generator.below(2)
            machine = self.game.machine
            if first <= other < end and (
                i >= at.SLOTS or machine[at.M_STORE_OF + i] == machine[at.M_STORE_OF + other]
            ):
                i = other
        self.memory[i] = seen
        self.memory[BELIEFS + i] = self.traits[SPAN]

    def think(self) -> "Iterator[int]":
        """Make all that the steps need, since a step may not allocate."""
        game = self.game
        state = game.state
        route = (state[at.COVERS] | state[at.COVERS + 1] << 2) << COVERS
        route |= state[at.CORNER] << CORNER
        for gum in stack(state, self.seat):
            route |= 1 << HELD + gum
        lids = bytes(state[at.GUMS : at.GUMS + game.visible_places]).count(bytes([at.LID]))
        return self._choose(game.legal_moves(), route, lids, [0] * FORKS, [0] * at.SWITCHES)

    def _choose(
        self, moves: list[int], here: int, lids: int, forks: list[int], worths: list[int]
    ) -> "Iterator[int]":
        state = self.game.state
        phase = state[at.PHASE]
        # First the best route from each switch, or after each of two moves.
        for start in range(at.SWITCHES if phase == at.SLIDE else 2 * (phase <= at.CROSS)):
            if phase == at.SLIDE:
                route = here | self._flip(start + 1)
            elif phase == at.CROSS:
                route = self._cross(here, start)
            else:
                route = here | ON_PIPE + at.M_PIPES + state[at.PIPE] * at.RUN + state[at.STEP]
                route = self._take(route) if start else route + 1
            best = 0
            forks[0] = 1
            forks[1] = route
            for _ in range(MOST_LEGS):
                yield THINKING
                best = max(best, self._follow(forks, lids))
                if not forks[0]:
                    break
            worths[start] = best

        whim = self.traits[WHIM] + (phase != at.TAKE_OR_SKIP)
        whim += max(0, self.memory[WAITED] - PATIENCE)
        most = choice = -1
        for move in moves:
            yield THINKING
            if phase == at.SLIDE:
                worth = self._slide(move, worths)
            elif phase <= at.CROSS:
                worth = worths[move] + move  # in doubt, take
            elif phase == at.PICK_COLOUR:
                worth = 0 if here >> HELD + move & 1 else CERTAIN
            elif phase == at.LIFT:
                belief = self.memory[move]
                worth = CERTAIN * (2 if belief == state[at.WANTED] else belief == at.UNSEEN)
            else:
                worth = 0
            worth += self.generator.below(whim)
            if worth > most:
                most = worth
                choice = move
        yield choice

    def _slide(self, position: int, worths: list[int]) -> int:
        """The mean worth of the numbers that may lie under a position."""
        memory = self.memory
        belief = memory[NUMBERS + position]
        if 0 < belief <= at.SWITCHES:
            return worths[belief - 1]
        placed = total = count = 0
        for i in range(NUMBERS, KETTLES):
            placed |= 1 << (memory[i] & 15)
        for i in range(at.SWITCHES):
            if not placed & 2 << i:
                total += worths[i]
                count += 1
        return total // count + CURIOSITY * (self.level == EXPERT)

    def _flip(self, number: int) -> int:
        """The goal that flipping a switch leads to."""
        state = self.game.state
        site = state[at.SITES + number - 1]
        return ON_PIPE + at.M_PIPES + (2 * site + 1 - state[at.SIDES + site]) * at.RUN

    def _cross(self, route: int, piece: int) -> int:
        route ^= 1 << CORNER + piece
        return route | self.game.machine[at.M_CROSS + (route >> CORNER & 3)]

    def _take(self, route: int) -> int:
        """The route after taking the gum ahead. A symbol that it does not know counts as none."""
        slot = self.game.machine[(route & GOAL) - ON_PIPE]
        route |= 1 << HELD + self.game.state[at.GUMS + slot]
        if route & CLOSED:
            return route & ~GOAL
        symbol = self.memory[slot]
        return route & ~GOAL | symbol if at.NOTHING < symbol < at.UNSEEN else route + 1

    def _follow(self, forks: list[int], lids: int) -> int:
        """Take the last of `forks` one leg further, and give its worth if it ends, or else 0.

        `forks` holds how many routes wait, and then the routes.
        """
        game = self.game
        last = forks[0]
        route = forks[last]
        goal = route & GOAL
        other = 0
        if goal >= ON_PIPE:
            slot = game.machine[goal - ON_PIPE]
            if slot >= at.END:
                route += slot - at.END - goal
            else:
                gum = game.state[at.GUMS + slot]
                if gum and not route >> HELD + gum & 1 and (gum < at.LID or _colours(route)):
                    other = self._take(route)
                route += 1
                if other & GOAL == goal + 1:  # it costs nothing, so skipping it needs no thought
                    route = other
                    other = 0
        else:
            route += (1 << STATIONS) - goal
            gauge = game.options["spinner"] == "gauge" and 0 < lids <= at.SWITCHES
            if route >> STATIONS > self.traits[HORIZON] or not (
                at.NOTHING < goal < at.CONVEYOR
                or goal == at.CROSS_SWITCH
                or (goal == at.SPINNER and gauge)
            ):
                forks[0] = last - 1
                return self._worth(route, goal)
            if goal <= at.FLAME:
                route |= ON_PIPE + at.M_PIPES + (at.PART_PIPES + goal) * at.RUN
            elif goal == at.SPINNER:
                route |= self._flip(lids)
            elif goal == at.CROSS_SWITCH:
                other = self._cross(route, at.UP_DOWN)
                route = self._cross(route, at.ACROSS)
            else:
                kettle = goal - at.GREEN_KETTLE
                shift = COVERS + 2 * kettle
                quarter = (route >> shift) + 1 & 3
                route = route & ~(3 << shift) | quarter << shift
                route |= self.memory[KETTLES + 4 * kettle + quarter] & ON_PIPE - 1
        forks[last] = route
        if other:
            forks[0] = last + 1
            forks[last + 1] = other
        return 0

    def _worth(self, route: int, goal: int) -> int:
        """What a turn is worth if it ends at `goal`, or if the player looks no further."""
        game = self.game
        state = game.state
        extra = 0
        if goal >= at.CHECK:
            for rival in range(game.players):
                gum = 0
                for i in range(
                    at.STACKS + rival * at.COLOURS, at.STACKS + (rival + 1) * at.COLOURS
                ):
                    held = state[i]
                    if rival != self.seat and held and (held == goal & 7 or held == goal >> 3 & 7):
                        gum = held if not gum or route >> HELD + gum & 1 else gum
                if gum:
                    route |= 1 << HELD + gum
                    extra += 2 * ROBBED // game.players
        elif goal == at.CONVEYOR and game.visible_places > at.SLOTS:
            route |= (1 << state[at.GUMS + at.SLOTS] | 1 << state[at.GUMS + at.SLOTS + 1]) << HELD
            goal = at.NOTHING
        colours = _colours(route)
        meter = METERS[game.options["meter"]]
        points = meter[colours] * POINT
        if state[at.SCORES + self.seat] + meter[colours] >= game.options["target"]:
            points += REACHING_TARGET
        if route & CLOSED:
            return points
        # A stack promises less on the slow meter, a seventh less for each further rival who may
        # rob it, and nothing in the last round.
        worth = PROMISE[colours] * (meter[at.COLOURS] + 4) // 16 * (9 - game.players) // 7
        if state[at.CLOSER]:
            worth = 0
        if goal == at.CONVEYOR:  # two gums, each of one kind in seven
            extra = 2 * (points - worth + (at.COLOURS - colours) * PROMISE[1]) // at.LID
        elif goal == at.SPINNER and game.options["spinner"] == "inspection":
            extra = colours * POINT // 3
        elif at.NOTHING < goal < at.CHECK:
            extra = ONWARDS
        return worth + extra

    def pack(self) -> bytes:
        return bytes(self.memory) + self.generator.pack()

    def unpack(self, data: bytes) -> None:
        from shared_rules.gumgum.soundness import are_beliefs

        self.generator.unpack(data[MEMORY_SIZE:])  # which also refuses a wrong length
        if not are_beliefs(data[:BELIEFS]):
            raise ValueError("bad memory")
        self.memory[:] = data[:MEMORY_SIZE]


PLAYER = GumGumPlayer
