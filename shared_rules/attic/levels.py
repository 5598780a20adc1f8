"""How each of the attic's computer players forgets, and whether it plans ahead."""

from shared_rules import game

FOR_EVER = 0
NEVER = 0
ALWAYS = 1
ANY_NUMBER = 255

EASY_SPAN = 8
NORMAL_SPAN = 20

DARK_END = (0, 1, 2, 3, 4, 6, 7, 8)  # the top row, and the middle of the next


class Level:
    """A memory that is perfect but for the flaws that are named. Odds are "one time in"."""

    def __init__(
        self,
        span: int = FOR_EVER,
        mixes_up: int = NEVER,
        looks_away: int = NEVER,
        miscounts: int = NEVER,
        counts_to: int = ANY_NUMBER,
        overlooks: tuple[int, ...] = (),
        plans: bool = False,
    ) -> None:
        self.span = span  # for how many turns, anyone's, a mouth stays in mind
        self.mixes_up = mixes_up  # the odds that it takes a monster for its neighbour
        self.looks_away = looks_away  # the odds that it misses a rival's turn
        self.miscounts = miscounts  # the odds that it is one snack out
        self.counts_to = counts_to  # more snacks than this are all the same to it
        self.overlooks = overlooks  # cells that it never keeps in mind
        self.plans = plans  # weighs the reply that it leaves; only with no span and no blind cell
        # Saves hold this for a mouth just seen, even of a level that makes no use of it.
        self.freshness = span or NORMAL_SPAN

    def recalls(self, cell: int, freshness: int) -> bool:
        return (freshness > 0 or self.span == FOR_EVER) and cell not in self.overlooks


UNFAILING = Level(plans=True)

LEVELS = {
    game.EASY: Level(span=EASY_SPAN, mixes_up=4),
    game.NORMAL: Level(span=NORMAL_SPAN),
    game.EXPERT: UNFAILING,
    game.ROBOT1: Level(mixes_up=2),
    game.ROBOT2: Level(span=6),
    game.ROBOT3: Level(counts_to=1),
    game.ROBOT4: Level(looks_away=ALWAYS),
    game.ROBOT5: Level(overlooks=DARK_END),
    game.ROBOT6: Level(looks_away=4),
    game.ROBOT7: Level(miscounts=9, plans=True),
    game.ROBOT8: UNFAILING,
}
