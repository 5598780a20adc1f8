"""The rules of the attic. A move is the cell to uncover; cells count from 0, row by row."""

from shared_rules.attic import options as offer
from shared_rules.attic.options import CELLS, IN_STAGES, LASTING, SHORTEST_TRACK, SIDE, TOGETHER
from shared_rules.attic.stages import LAST_STAGE, LAST_STAGE_TOGETHER, Stages, hungry_in, snacks_in
from shared_rules.game import MAX_PLAYERS, NOBODY, Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Event, Options

SLIDES = 2 * (SIDE - 1)  # the moves on offer, wherever the gap is
MOST_SNACKS = 100  # in one mouth: far beyond real play, and low enough for steps to fit a byte

# Events, in the order in which the table sees them.
SLIDE = 0  # seat, old gap, new gap
REVEAL = 1  # cell, snacks found
WALK = 2  # seat, steps before, steps after (which may lie beyond Pit); only if the figure moves
BONE = 3  # seat
OUT = 4  # seat
FEED = 5  # seat, cell
WIN = 6  # seat; in a game together, the one who found the last monster
STAGE = 7  # its number, the snacks in every full mouth
HUNGRY = 8  # cell; one for each monster that shows its empty mouth as a stage begins
SPARED = 9  # seat, gifts used, gifts left; between REVEAL and WALK

# With the option "help": how far along the track the rivals start, in sixteenths of it.
HEAD_STARTS = {"small": 3, "medium": 7, "large": 14}

# The packed state. The seat to move is stored one higher, so that NOBODY fits a byte.
AT_SEAT = 0
AT_GAP = 1
AT_STEPS = 2
AT_TURNS_TAKEN = AT_STEPS + MAX_PLAYERS
AT_EMPTIEST_CHOSEN = AT_TURNS_TAKEN + MAX_PLAYERS
AT_SNACKS = AT_EMPTIEST_CHOSEN + MAX_PLAYERS
AT_EXTRA = AT_SNACKS + CELLS * MAX_PLAYERS  # the stages or the gifts, in a game that has them


def in_reach(gap: int) -> list[int]:
    """The cells that one slide can uncover: the others of the gap's row and column."""
    row, column = divmod(gap, SIDE)
    return [cell for cell in range(CELLS) if (cell // SIDE == row) != (cell % SIDE == column)]


class Attic(Game):
    """`snacks` is secret but for the cell at `gap`, until the game is over. The rest is public."""

    def __init__(self, players: int, seed: int, options: "Options") -> None:
        super().__init__(players, seed, options, offer)
        solo = self.options["solo"]
        if not (players == 1 if solo in (LASTING, IN_STAGES) else 2 <= players <= MAX_PLAYERS):
            raise ValueError("the attic takes 2 to 4 players, or 1 with solo=1 or solo=2")
        largest = offer.largest_head_start(self.options)
        if max(self.head_starts) > largest:
            raise ValueError("a head start on this track is %d at most" % largest)
        self.is_together = solo == TOGETHER
        # A head start is so many gifts, each of which spares its owner one field. The track
        # shrinks by half of the largest, so that the game takes no longer.
        self.gifts = bytearray(self.head_starts)
        self.track: int = max(SHORTEST_TRACK, self.options["track"] - max(self.gifts) // 2)
        self.head_starts[self.options["helped"]] += self._rivals_start()
        if solo and any(self.is_helped(seat) for seat in range(players)):
            raise ValueError("a game alone or together takes no help")
        self.seat: int = self.options["first"]
        self.gap: int = self.options["monster"]
        self.snacks = bytearray(CELLS * MAX_PLAYERS)  # at cell * MAX_PLAYERS + seat
        self.steps = bytearray(MAX_PLAYERS)
        self.turns = 0
        # The memory score: of a seat's turns, how many went to the emptiest mouth in reach.
        self.turns_taken = bytearray(MAX_PLAYERS)
        self.emptiest_chosen = bytearray(MAX_PLAYERS)
        for seat in range(players):
            self.steps[seat] = self.starting_field(seat)
        last_stage = LAST_STAGE_TOGETHER if self.is_together else LAST_STAGE
        self.stages = Stages(seed, last_stage) if solo in (IN_STAGES, TOGETHER) else None
        if self.stages:
            self._begin_stage(self.stages)

    def _rivals_start(self) -> int:
        return min(HEAD_STARTS.get(self.options["help"], 0) * self.track // 16, self.track - 2)

    def starting_field(self, seat: int) -> int:
        """The door, but the option "help" sets the rivals nearer to Pit, never on his field."""
        return 0 if seat == self.options["helped"] else self._rivals_start()

    def mouth(self, cell: int) -> int:
        """How many snacks that monster has had, whoever drew them."""
        snacks = self.snacks
        at = cell * MAX_PLAYERS
        return snacks[at] + snacks[at + 1] + snacks[at + 2] + snacks[at + 3]

    def has_bone(self, seat: int) -> bool:
        """Pit lies on the last field before the start, and takes the bone the first time."""
        return self.steps[seat] < self.track - 1

    def is_out(self, seat: int) -> bool:
        """Whoever reaches Pit a second time has nothing left to give him."""
        return self.steps[seat] >= 2 * self.track - 1

    def gifts_used(self, seat: int) -> int:
        return self.head_starts[seat] - self.gifts[seat] if self.options["head_starts"] else 0

    def snacks_to_go(self, seat: int) -> int:
        """How many more a player must find to be out."""
        return 2 * self.track - 1 - self.steps[seat] + self.gifts[seat]

    def in_attic(self) -> list[int]:
        return [seat for seat in range(self.players) if not self.is_out(seat)]

    def is_over(self) -> bool:
        """The last player in the attic wins at once; alone or together, play goes on until out."""
        if self.stages and self.stages.is_won():
            return True
        return len(self.in_attic()) < min(self.players, 2)

    def peeking(self) -> list[int]:
        """The hungry monsters that everyone can see, before the first slide of a stage."""
        if not (self.stages and self.stages.peeking):
            return []
        return [cell for cell in range(CELLS) if not self.mouth(cell)]

    def score(self) -> int:
        """Alone or together: the hungry monsters found in the stages, or else the turns lasted."""
        return self.stages.found if self.stages else self.turns

    def memory_score(self, seat: int) -> int:
        """On how many of its turns in 100 a seat chose an emptiest mouth of those in reach."""
        return 100 * self.emptiest_chosen[seat] // max(self.turns_taken[seat], 1)

    def ranking(self) -> list[int]:
        """The seats of a finished game: the winner, and then who stayed longest in the attic."""

        def stayed(seat: int) -> tuple[bool, int, int]:
            place_in_round = (seat - self.options["first"]) % self.players
            return not self.is_out(seat), self.turns_taken[seat], place_in_round

        return sorted(range(self.players), key=stayed, reverse=True)

    def opening(self) -> "list[Event]":
        return self._stage_events(self.stages) if self.stages and not self.turns else []

    def to_move(self) -> int:
        return self.seat

    def legal_moves(self) -> list[int]:
        return [] if self.seat == NOBODY else in_reach(self.gap)

    def winners(self) -> list[int]:
        if self.seat != NOBODY:
            return []
        return [0] if self.players == 1 else self.in_attic()

    def apply(self, move: int) -> "list[Event]":
        moves = self.legal_moves()
        if move not in moves:
            raise ValueError("illegal move")
        seat = self.seat
        found = self.mouth(move)
        self.turns += 1
        self.turns_taken[seat] += 1
        if found == min(self.mouth(cell) for cell in moves):
            self.emptiest_chosen[seat] += 1

        events = [(SLIDE, seat, self.gap, move), (REVEAL, move, found, 0)]
        self.gap = move
        if found:
            self._walk(seat, found, events)
        self.snacks[move * MAX_PLAYERS + seat] += 1
        events.append((FEED, seat, move, 0))
        if self.stages:
            self._go_on_with_stage(self.stages, found, events)

        if self.is_over():
            self.seat = NOBODY
            winners = self.winners()
            if winners:
                events.append((WIN, seat if seat in winners else winners[0], 0, 0))
        else:
            self.seat = (seat + 1) % self.players
            while self.is_out(self.seat):
                self.seat = (self.seat + 1) % self.players
        return events

    def _walk(self, seat: int, fields: int, events: "list[Event]") -> None:
        """Gifts are used up first. Those who play together walk together."""
        spared = min(fields, self.gifts[seat])
        if spared:
            self.gifts[seat] -= spared
            events.append((SPARED, seat, spared, self.gifts[seat]))
        if spared == fields:
            return
        had_bone = self.has_bone(seat)
        reached = self.steps[seat] + fields - spared
        events.append((WALK, seat, self.steps[seat], reached))
        for walker in range(self.players) if self.is_together else (seat,):
            self.steps[walker] = reached
        if had_bone and not self.has_bone(seat):
            events.append((BONE, seat, 0, 0))
        if self.is_out(seat):
            events.append((OUT, seat, 0, 0))

    def _go_on_with_stage(self, stages: Stages, found: int, events: "list[Event]") -> None:
        stages.peeking = False
        if not found:
            stages.found += 1
        if not stages.still_hungry() and stages.number < stages.last:
            self._begin_stage(stages)
            events += self._stage_events(stages)

    def _begin_stage(self, stages: Stages) -> None:
        """Fill every mouth but a few. Those lie a slide apart, so nobody is forced to run."""
        stages.number += 1
        stages.peeking = True
        trail = [self.gap]
        while len(trail) <= hungry_in(stages.number):
            onward = [cell for cell in in_reach(trail[-1]) if cell not in trail]
            if onward:
                trail.append(onward[stages.generator.below(len(onward))])
            else:
                trail = [self.gap]
        self.snacks[:] = bytes(len(self.snacks))
        for cell in range(CELLS):
            if cell not in trail[1:]:
                self.snacks[cell * MAX_PLAYERS + cell % self.players] = snacks_in(stages.number)

    def _stage_events(self, stages: Stages) -> "list[Event]":
        hungry = [(HUNGRY, cell, 0, 0) for cell in self.peeking()]
        return [(STAGE, stages.number, snacks_in(stages.number), 0)] + hungry

    def pack(self) -> bytes:
        head = bytearray((self.seat + 1, self.gap))
        state = bytes(head + self.steps + self.turns_taken + self.emptiest_chosen + self.snacks)
        if self.stages:
            return state + self.stages.pack()
        return state + self.gifts if self.options["head_starts"] else state

    def unpack(self, data: bytes) -> None:
        before = self.pack()
        if len(data) != len(before):
            raise ValueError("bad state")
        self._take(data)
        if not self.is_playable():
            self._take(before)
            raise ValueError("bad state")

    def _take(self, data: bytes) -> None:
        if self.stages:
            self.stages.unpack(data[AT_EXTRA:])  # first, since it may refuse
        elif self.options["head_starts"]:
            self.gifts[:] = data[AT_EXTRA:]
        self.seat = data[AT_SEAT] - 1
        self.gap = data[AT_GAP]
        self.steps[:] = data[AT_STEPS:AT_TURNS_TAKEN]
        self.turns_taken[:] = data[AT_TURNS_TAKEN:AT_EMPTIEST_CHOSEN]
        self.emptiest_chosen[:] = data[AT_EMPTIEST_CHOSEN:AT_SNACKS]
        self.snacks[:] = data[AT_SNACKS:AT_EXTRA]
        self.turns = sum(self.turns_taken)

    def is_playable(self) -> bool:
        """Whether the game can go on to a winner from here, with no count outgrowing its byte."""
        mouths = [self.mouth(cell) for cell in range(CELLS)]
        stages = self.stages
        if stages and not stages.agrees_with(mouths.count(0)):
            return False
        fed = stages.found if stages else CELLS - mouths.count(0)
        for seat in range(MAX_PLAYERS):
            used = self.gifts_used(seat) if seat < self.players else 0
            # Each turn walks, uses a gift or gives a monster its first snack.
            most_turns = self.steps[seat] + used + fed
            if used < 0 or not self.emptiest_chosen[seat] <= self.turns_taken[seat] <= most_turns:
                return False
            if seat < self.players and self.gifts[seat] and self.steps[seat]:
                return False
            if seat >= self.players and (
                self.steps[seat]
                or any(self.snacks[at] for at in range(seat, len(self.snacks), MAX_PLAYERS))
            ):
                return False
        if self.is_together and len(set(self.steps[: self.players])) > 1:
            return False
        remaining = self.in_attic()
        # A mouth that full puts out whoever feeds it.
        if self.gap >= CELLS or max(mouths) > MOST_SNACKS + self.players - len(remaining):
            return False
        if self.is_over():
            return self.seat == NOBODY and (self.is_together or len(self.winners()) == 1)
        return self.seat in remaining


GAME = Attic
