"""How each of the attic's computer players forgets, and whether it plans ahead."""

from shared_rules import game

FOR_EVER = 0
NEVER = 0
ALWAYS = 1
ANY_NUMBER = 255

EASY_SPAN = 8
NORMAL_SPAN = 20

DARK_END = (0, 1, 2, 3, 4, 6, 7, 8)  # the top row, and the middle of the next


class Mind:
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
        # Saves hold this for a mouth just seen, even of a mind that makes no use of it.
        self.freshness = span or NORMAL_SPAN

    def recalls(self, cell: int, freshness: int) -> bool:
        return (freshness > 0 or self.span == FOR_EVER) and cell not in self.overlooks


UNFAILING = Mind(plans=True)

MINDS = {
    game.EASY: Mind(span=EASY_SPAN, mixes_up=4),
    game.NORMAL: Mind(span=NORMAL_SPAN),
    game.EXPERT: UNFAILING,
    game.ROBOT1: Mind(mixes_up=2),
    game.ROBOT2: Mind(span=6),
    game.ROBOT3: Mind(counts_to=1),
    game.ROBOT4: Mind(looks_away=ALWAYS),
    game.ROBOT5: Mind(overlooks=DARK_END),
    game.ROBOT6: Mind(looks_away=4),
    game.ROBOT7: Mind(miscounts=9, plans=True),
    game.ROBOT8: UNFAILING,
}
