"""A move is the number of sticks to take."""

from shared_rules.game import MAX_PLAYERS, NOBODY, Game

MOST = 2
TOOK = 0  # the one kind of event: seat, sticks taken, sticks left


class Sticks(Game):
    OPTIONS = (("first", 0, range(MAX_PLAYERS)), ("pile", 7, (7, 11)))

    def __init__(self, players, seed, options):
        super().__init__(players, seed, options)
        if players < 2 or self.options["first"] >= players:
            raise ValueError("sticks takes 2 to 4 players, and one of them begins")
        self.seat = self.options["first"]
        self.left = self.options["pile"]

    def to_move(self):
        return self.seat if self.left else NOBODY

    def legal_moves(self):
        return list(range(1, min(MOST, self.left) + 1))

    def apply(self, move):
        if move not in self.legal_moves():
            raise ValueError("illegal move")
        self.left -= move
        event = (TOOK, self.seat, move, self.left)
        if self.left:
            self.seat = (self.seat + 1) % self.players
        return [event]

    def winners(self):
        return [] if self.left else [self.seat]

    def pack(self):
        return bytes((self.seat, self.left))

    def unpack(self, data):
        if len(data) != 2 or data[0] >= self.players or data[1] > self.options["pile"]:
            raise ValueError("bad state")
        self.seat, self.left = data


GAME = Sticks
