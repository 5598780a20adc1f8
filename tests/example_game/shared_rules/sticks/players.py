"""An easy robot takes one stick. The others leave a multiple of three if they can."""

from shared_rules.sticks.rules import MOST

from shared_rules.game import EASY, THINKING, Player


class SticksPlayer(Player):
    def observe(self, events):
        pass  # nothing is hidden, so there is nothing to remember

    def think(self):
        yield THINKING
        yield 1 if self.level == EASY else self.game.left % (MOST + 1) or 1

    def pack(self):
        return b""

    def unpack(self, data):
        if data:
            raise ValueError("bad memory")


PLAYER = SticksPlayer
