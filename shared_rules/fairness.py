"""Make it fair: head starts from the players' skills, and skills from the games' results.

A skill is a whole number, one for each person and game. Only differences count. A game takes part
through `largest_head_start` in its options.py.
"""

from shared_rules import registry
from shared_rules.game import EASY, EXPERT, NORMAL, ROBOT1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shared_rules.game import Options

AVERAGE = 1000
SPAN = 1000  # the difference in skill that a game's largest head start makes up for
STAKE = 60  # what the winner of an even game gains from each of the others
FOREGONE = 400  # whoever is this far ahead, head start included, gains nothing by winning

_LADDER = (650, 820, 900, 1000, 1150, 1280, 1350, 1420)  # as self-play rates them
_OLDER_LEVELS = {EASY: 800, NORMAL: 1150, EXPERT: 1420}


def first_skill(played: int, wins: int) -> int:
    """For someone who has none yet. The fewer the games, the nearer it is to AVERAGE."""
    return AVERAGE + FOREGONE * (2 * wins - played) // (played + 4)


def robot_skill(level: int) -> int:
    """The same in every game, and never changed by a result."""
    return _LADDER[level - ROBOT1] if level >= ROBOT1 else _OLDER_LEVELS.get(level, _LADDER[0])


def head_starts(game_id: str, skills: "Sequence[int]", options: "Options") -> list[int]:
    """The option "head_starts" that evens these seats out. The most skilled gets none."""
    largest = registry.largest_head_start(game_id, options)
    return [min(largest, ((max(skills) - skill) * largest + SPAN // 2) // SPAN) for skill in skills]


def rated(
    game_id: str,
    skills: "Sequence[int]",
    head_starts: "Sequence[int]",
    options: "Options",
    places: "Sequence[int]",
) -> list[int]:
    """The skills after a game, fair or not. `places` count from 1, and equal seats share one.

    Skill passes from each loser to each winner, and more of it the greater the surprise. Lower
    places are not told apart, since it is the wins that should be shared evenly.
    """
    largest = max(1, registry.largest_head_start(game_id, options))
    strengths = list(skills)
    for seat, head_start in enumerate(head_starts):
        strengths[seat] += head_start * SPAN // largest
    after = list(skills)
    for winner in range(len(skills)):
        for loser in range(len(skills)):
            if places[winner] == 1 < places[loser]:
                lead = max(-FOREGONE, min(strengths[winner] - strengths[loser], FOREGONE))
                gain = STAKE * (FOREGONE - lead) // FOREGONE
                after[winner] += gain
                after[loser] -= gain
    return after
