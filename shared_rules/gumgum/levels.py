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

POINT = 16  # worth is counted in sixteenths of a point
FOR_EVER = 0

# Flaws of memory, which add up.
MIXES_UP = 1  # now and then it notes a thing at its neighbour's place
DAYDREAMS = 2  # it looks away during the others' turns
IS_STARTLED = 4  # it forgets everything when somebody scores
KNOWS_ONLY_NUMBERS = 8  # the slider's; never a symbol or a gum
DROPS_THINGS = 16  # at each turn's end, one thing or another slips its mind
IGNORES_BELT = 32


class Level:
    def __init__(
        self, whim: int, flaws: int = 0, span: int = FOR_EVER, horizon: int = 0, curiosity: int = 0
    ) -> None:
        self.whim = whim  # a random worth under this is added to each move
        self.flaws = flaws
        self.span = span  # for how many further turns, anyone's, a belief lasts
        self.horizon = horizon  # through how many stations it follows a route
        self.curiosity = curiosity  # the worth of trying a slider position that it does not know


LEVELS = {
    EASY: Level(whim=4 * POINT, flaws=MIXES_UP | IGNORES_BELT, span=4),
    NORMAL: Level(whim=2 * POINT, flaws=IGNORES_BELT, span=10),
    EXPERT: Level(whim=1, flaws=IGNORES_BELT, horizon=6, curiosity=12),
    ROBOT1: Level(whim=7 * POINT, flaws=IGNORES_BELT, span=1),
    ROBOT2: Level(whim=5 * POINT, flaws=MIXES_UP),
    ROBOT3: Level(whim=3 * POINT, flaws=IS_STARTLED),
    ROBOT4: Level(whim=2 * POINT, flaws=KNOWS_ONLY_NUMBERS),
    ROBOT5: Level(whim=1 * POINT, flaws=DAYDREAMS),
    ROBOT6: Level(whim=1 * POINT, span=10, horizon=1),
    ROBOT7: Level(whim=1 * POINT, flaws=DROPS_THINGS, horizon=2, curiosity=12),
    ROBOT8: Level(whim=1, horizon=6, curiosity=12),
}
