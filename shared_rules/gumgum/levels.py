"""What sets GumGum's robots apart: how each forgets, how far it looks, and how much it dithers."""

from shared_rules.game import (
    EASY,
    EXPERT,
    NORMAL,
    ROBOT1,
    ROBOT2,
    ROBOT3,
    ROBOT4,
    ROBOT5,
    ROBOT6,
    ROBOT7,
    ROBOT8,
)

POINT = 16  # worth, and so noise and curiosity, is counted in sixteenths of a point
FOR_EVER = 0

# Flaws of memory.
MIXES_UP = 1  # now and then it notes a thing at its neighbour's place
KNOWS_ONLY_NUMBERS = 2  # the slider's; never a symbol or a gum
DAYDREAMS = 4  # it looks away during the others' turns
HAS_BLIND_SPOT = 8  # it notes no symbol of a slot in the upper half of the machine
BLINKS = 16  # now and then it misses what is shown
DROPS_THINGS = 32  # at each turn's end, one thing or another slips its mind
IGNORES_BELT = 64


class Level:
    def __init__(
        self, noise: int, flaws: int = 0, span: int = FOR_EVER, horizon: int = 0, curiosity: int = 0
    ) -> None:
        self.noise = noise  # a random worth under this is added to each move
        self.flaws = flaws
        self.span = span  # for how many further turns, anyone's, a belief lasts
        self.horizon = horizon  # through how many stations it follows a route
        self.curiosity = curiosity  # the worth of trying a slider position that it does not know


LEVELS = {
    EASY: Level(noise=64, flaws=MIXES_UP | IGNORES_BELT, span=4),
    NORMAL: Level(noise=32, flaws=IGNORES_BELT, span=10),
    EXPERT: Level(noise=1, flaws=IGNORES_BELT, horizon=6, curiosity=12),
    # The noise is tuned so that each rung wins about two games in three against the one below.
    ROBOT1: Level(noise=128, flaws=MIXES_UP),
    ROBOT2: Level(noise=88, span=4),
    ROBOT3: Level(noise=70, flaws=KNOWS_ONLY_NUMBERS),
    ROBOT4: Level(noise=50, flaws=DAYDREAMS),
    ROBOT5: Level(noise=41, flaws=HAS_BLIND_SPOT),
    ROBOT6: Level(noise=22, flaws=BLINKS),
    ROBOT7: Level(noise=13, flaws=DROPS_THINGS, horizon=2, curiosity=12),
    ROBOT8: Level(noise=1, horizon=6, curiosity=12),
}
