"""Follows the routes that a turn can take through the machine, and says what each is worth.

It works on a board as a robot believes it to be. Only the constructor allocates, so the search
can run in small steps with the heap locked.
"""

from shared_rules.game import NOBODY
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import along, is_checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.gumgum.board import Board
    from shared_rules.gumgum.rules import GumGum

POINT = 16  # worth is counted in sixteenths of a point

# What an unfinished stack is worth, by its colours, for two players on the fast meter: more than
# it would score while it is small, and less once it has little left to gain by waiting.
PROMISE = (0, 21, 42, 62, 84, 108, 135)
ONWARDS = 16  # a station that it does not look past
ROBBED = 12  # each gum that a rival loses
REACHING_TARGET = 100

ON_PIPE = 255  # in place of a route's next station
ROUTE_SIZE = 9  # the bytes of a stored route


class Route:
    """A turn as the robot imagines it, up to some point."""

    def __init__(self, board: "Board") -> None:
        """The turn as far as it has really come."""
        self.station = ON_PIPE  # the symbol that it follows next
        self.pipe, self.step, self.corner = board.pipe, board.step, board.corner
        self.green, self.blue = board.covers  # the quarter that each kettle shows
        self.stations = 0  # how many it has imagined
        self.held = 0  # a bit for each gum on the stack, the lid too
        self.colours = 0  # how many of them are colours
        for gum in board.stack(board.seat):
            self.gain(gum)

    def store(self, forks: bytearray, fork: int) -> None:
        i = fork * ROUTE_SIZE
        forks[i], forks[i + 1], forks[i + 2] = self.station, self.pipe, self.step
        forks[i + 3], forks[i + 4], forks[i + 5] = self.held, self.colours, self.stations
        forks[i + 6], forks[i + 7], forks[i + 8] = self.corner, self.green, self.blue

    def restore(self, forks: bytearray, fork: int) -> None:
        i = fork * ROUTE_SIZE
        self.station, self.pipe, self.step = forks[i], forks[i + 1], forks[i + 2]
        self.held, self.colours, self.stations = forks[i + 3], forks[i + 4], forks[i + 5]
        self.corner, self.green, self.blue = forks[i + 6], forks[i + 7], forks[i + 8]

    def holds(self, gum: int) -> int:
        return self.held >> gum & 1

    def gain(self, gum: int) -> None:
        if gum != at.EMPTY and not self.holds(gum):
            self.held |= 1 << gum
            self.colours += gum != at.LID

    def enter(self, pipe: int) -> None:
        self.station, self.pipe, self.step = ON_PIPE, pipe, 0


class Planner:
    """After `start`, each call of `advance` goes one leg: one slot or one station.

    A route forks at a gum with a symbol and at the cross switch. One way is followed, and the
    other is put off until that has ended.
    """

    def __init__(self, game: "GumGum", board: "Board", horizon: int) -> None:
        self.game = game
        self.board = board
        self.horizon = horizon
        self.stacks = [board.stack(seat) for seat in range(game.players)]
        has_gauge = game.options["spinner"] == "gauge"
        self.lids = len(board.lids(game.visible_places)) if has_gauge else 0  # as the gauge counts
        is_solo = game.options["solo"]
        self.is_last_turn = game.turns_left() == 1 if is_solo else board.closer != NOBODY
        self.to_target = None if is_solo else game.options["target"] - board.scores[board.seat]

        self.route = Route(board)
        # The first stored route is the turn so far. It forks at most once for each kind of gum and
        # for each station.
        self.forks = bytearray(ROUTE_SIZE * (1 + at.LID + horizon))
        self.route.store(self.forks, 0)
        self.waiting = 0  # how many forks are still to be followed
        self.best = 0  # the worth of the best route that has ended

    def start(self, choice: int) -> None:
        """Begin with a move, or for the slider with the number that it may show."""
        route = self.route
        route.restore(self.forks, 0)
        self.waiting = self.best = 0
        if self.board.phase == at.SLIDE:
            self._flip_switch(route, choice)
        elif self.board.phase == at.CROSS:
            self._move_cross_switch(route, route.corner, choice)
        else:
            slot = along(self.game.machine, route.pipe, route.step)
            route.step += 1
            if choice == at.TAKE:
                self._take_gum(route, slot)

    def advance(self) -> bool:
        """False once every route has ended."""
        route = self.route
        if route.station == ON_PIPE:
            self._follow_pipe(route)
            return True
        route.stations += 1
        if route.stations <= self.horizon and self._pass_station(route):
            return True
        self.best = max(self.best, self._worth(route))
        if not self.waiting:
            return False
        route.restore(self.forks, self.waiting)
        self.waiting -= 1
        return True

    def _put_off(self, route: Route) -> None:
        self.waiting += 1
        route.store(self.forks, self.waiting)

    def _follow_pipe(self, route: Route) -> None:
        slot = along(self.game.machine, route.pipe, route.step)
        if slot >= at.END:
            route.station = slot - at.END
            return
        route.step += 1
        gum = self.board.gums[slot]
        if gum == at.EMPTY or route.holds(gum) or (gum == at.LID and not route.colours):
            return
        if gum == at.LID or self._hides_symbol(slot):  # any other gum is never worth skipping
            self._put_off(route)
        self._take_gum(route, slot)

    def _hides_symbol(self, slot: int) -> bool:
        """A symbol that the robot does not know counts as none."""
        return at.NOTHING < self.board.symbols[slot] < at.UNSEEN

    def _take_gum(self, route: Route, slot: int) -> None:
        route.gain(self.board.gums[slot])
        if route.holds(at.LID):
            route.station = at.NOTHING
        elif self._hides_symbol(slot):
            route.station = self.board.symbols[slot]

    def _pass_station(self, route: Route) -> bool:
        """Go on through the route's station. False if the turn ends there, or chance decides."""
        station = route.station
        if at.GEAR <= station <= at.FLAME:
            route.enter(at.PART_PIPES + station)
        elif station == at.GREEN_KETTLE:
            route.green = (route.green + 1) % at.QUARTERS
            route.station = self.board.kettles[route.green]
        elif station == at.BLUE_KETTLE:
            route.blue = (route.blue + 1) % at.QUARTERS
            route.station = self.board.kettles[at.QUARTERS + route.blue]
        elif station == at.CROSS_SWITCH:
            corner = route.corner
            self._move_cross_switch(route, corner, at.ACROSS)
            self._put_off(route)
            self._move_cross_switch(route, corner, at.UP_DOWN)
        elif station == at.SPINNER and 1 <= self.lids <= at.SWITCHES:
            self._flip_switch(route, self.lids)
        else:
            return False
        return True

    def _flip_switch(self, route: Route, number: int) -> None:
        site = self.board.sites[number - 1]
        route.enter(2 * site + at.LEFT + at.RIGHT - self.board.sides[site])

    def _move_cross_switch(self, route: Route, corner: int, piece: int) -> None:
        route.corner = corner ^ 1 << piece
        route.station = self.game.machine[at.M_CROSS + route.corner]

    def _worth(self, route: Route) -> int:
        """What a turn is worth if it ends at the route's station, or the robot looks no further."""
        robbed = self._check_quality(route) if route.station >= at.CHECK else 0
        if route.station == at.CONVEYOR:
            self._run_conveyor(route)
        if route.holds(at.LID):
            return self._finished(route.colours)
        return self._promise(route.colours) + robbed + self._prospect(route)

    def _check_quality(self, route: Route) -> int:
        """Take a gum from each rival, a new colour if there is a choice. Gives their loss."""
        loss = 0
        for seat in range(self.game.players):
            taken = at.EMPTY
            for gum in self.stacks[seat]:
                if is_checked(gum, route.station) and (not taken or route.holds(taken)):
                    taken = gum
            if taken and seat != self.board.seat:
                route.gain(taken)
                loss += 2 * ROBBED // self.game.players
        return loss

    def _run_conveyor(self, route: Route) -> None:
        """If the robot knows the two gums at the exit, nothing is left to chance."""
        first, second = self.board.gums[at.SLOTS], self.board.gums[at.SLOTS + 1]
        if first != at.UNSEEN and second != at.UNSEEN:
            route.gain(first)
            route.gain(second)
            route.station = at.NOTHING

    def _finished(self, colours: int) -> int:
        points = self.game.meter[colours]
        reaches_target = self.to_target is not None and points >= self.to_target
        return points * POINT + REACHING_TARGET * reaches_target

    def _promise(self, colours: int) -> int:
        """It is less on a slower meter, and a seventh less for each further rival to rob it."""
        if self.is_last_turn:
            return 0
        promise = PROMISE[colours] * (self.game.meter[at.COLOURS] + 4) // 16
        return promise * (9 - self.game.players) // 7

    def _prospect(self, route: Route) -> int:
        """What the station at which the route stops adds on average."""
        station, colours = route.station, route.colours
        if station == at.CONVEYOR:  # two gums, each of one kind in seven
            by_lid = self._finished(colours) - self._promise(colours)
            by_colours = (at.COLOURS - colours) * PROMISE[1]
            return 2 * (by_lid + by_colours) // at.LID
        if station == at.SPINNER and self.game.options["spinner"] == "inspection":
            return 2 * colours * POINT // at.COLOURS
        return ONWARDS if at.NOTHING < station < at.CHECK else 0
