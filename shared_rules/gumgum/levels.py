"""What sets GumGum's robots apart: how each forgets, how far it looks, and its noise."""

from shared_rules import game
from shared_rules.gumgum import memory


class Level:
    def __init__(
        self,
        noise: int,
        flaws: int = 0,
        span: int = memory.FOR_EVER,
        horizon: int = 0,
        curiosity: int = 0,
    ) -> None:
        self.noise = noise  # up to so many sixteenths of a point are added to each move by lot
        self.flaws = flaws
        self.span = span  # for how many further turns, anyone's, a belief lasts
        self.horizon = horizon  # through how many stations it follows a route
        self.curiosity = curiosity  # the worth of trying a slider position that it does not know


LEVELS = {
    game.EASY: Level(noise=64, flaws=memory.MIXES_UP | memory.IGNORES_BELT, span=4),
    game.NORMAL: Level(noise=32, flaws=memory.IGNORES_BELT, span=10),
    game.EXPERT: Level(noise=1, flaws=memory.IGNORES_BELT, horizon=6, curiosity=12),
    # The noise is tuned so that each rung wins about two games in three against the one below.
    game.ROBOT1: Level(noise=128, flaws=memory.MIXES_UP),
    game.ROBOT2: Level(noise=88, span=4),
    game.ROBOT3: Level(noise=70, flaws=memory.KNOWS_ONLY_NUMBERS),
    game.ROBOT4: Level(noise=50, flaws=memory.DAYDREAMS),
    game.ROBOT5: Level(noise=41, flaws=memory.HAS_BLIND_SPOT),
    game.ROBOT6: Level(noise=22, flaws=memory.BLINKS),
    game.ROBOT7: Level(noise=13, flaws=memory.DROPS_THINGS, horizon=2, curiosity=12),
    game.ROBOT8: Level(noise=1, horizon=6, curiosity=12),
}
