"""The solo game in stages, and the search for a pattern of slides that would spoil it."""

import itertools
import random
from statistics import mean

import pytest

from host_tools import selfplay
from shared_rules.attic import notation
from shared_rules.attic.options import CELLS, IN_STAGES, LASTING, SIDE
from shared_rules.attic.rules import HUNGRY, STAGE, Attic, in_reach
from shared_rules.attic.stages import LAST_STAGE, found_before, hungry_in, snacks_in
from shared_rules.game import NOBODY, ROBOT8

# Each slide as rows down and columns to the right, going round at the walls.
SLIDES = [(0, n) for n in range(1, SIDE)] + [(n, 0) for n in range(1, SIDE)]
FOUR_RIGHT_ONE_DOWN = [(0, 1)] * 4 + [(1, 0)]


def solo(seed=0, kind=IN_STAGES):
    return Attic(1, seed, {"solo": kind})


def trail(gap, hungry):
    """An order in which each of these cells is one slide from the last, or None."""
    if not hungry:
        return []
    for cell in hungry.intersection(in_reach(gap)):
        rest = trail(cell, hungry - {cell})
        if rest is not None:
            return [cell, *rest]
    return None


def score_of(pattern, seeds, kind=IN_STAGES):
    scores = []
    for seed in seeds:
        game = solo(seed, kind)
        for down, right in itertools.cycle(pattern):
            if game.to_move() == NOBODY:
                break
            game.apply((game.gap // SIDE + down) % SIDE * SIDE + (game.gap + right) % SIDE)
        scores.append(game.score())
    return mean(scores)


def perfect_memory(games, kind=IN_STAGES):
    played = selfplay.matches("attic", [ROBOT8], range(games), {"solo": kind})
    return mean(match.game.score() for match in played)


def test_every_stage_is_harder_than_the_last():
    stages = [(hungry_in(stage), snacks_in(stage)) for stage in range(1, LAST_STAGE + 1)]
    for easier, harder in itertools.pairwise(stages):
        assert easier != harder and easier[0] <= harder[0] and easier[1] <= harder[1]


@pytest.mark.parametrize("seed", range(3))
def test_all_stages_can_be_cleared_without_running(seed):
    game = solo(seed)
    events = game.opening()
    for stage in range(1, LAST_STAGE + 1):
        shown = [cell for kind, cell, _, _ in events if kind == HUNGRY]
        assert (STAGE, stage, snacks_in(stage), 0) in events
        assert shown == game.peeking() and len(shown) == hungry_in(stage)
        assert {game.mouth(cell) for cell in range(CELLS) if cell not in shown} == {
            snacks_in(stage)
        }
        for cell in trail(game.gap, set(shown)):
            events = game.apply(cell)
            notation.check(game)
    assert (game.winners(), game.steps[0], game.score()) == ([0], 0, found_before(LAST_STAGE + 1))


def test_the_hungry_show_only_until_the_first_slide_and_a_full_mouth_scores_nothing():
    game = solo()
    game.apply(next(cell for cell in game.legal_moves() if cell not in game.peeking()))
    assert (game.peeking(), game.opening(), game.score(), game.steps[0]) == ([], [], 0, 1)


def test_each_seed_hides_them_elsewhere():
    assert len({tuple(solo(seed).peeking()) for seed in range(20)}) > 12


def test_a_record_may_start_in_any_stage():
    game = solo()
    snacks = [[0]] * 3 + [[2]] * 22
    notation.set_position(game, {"stage": 4, "snacks": snacks})
    assert game.is_playable() and game.score() == 2 + 3 + 4 + 5 - 3
    for start in ({"stage": 0}, {"stage": 1, "snacks": snacks}, {"found": 7}):
        with pytest.raises(ValueError, match="must"):
            notation.set_position(solo(), start)


def test_the_search_would_catch_the_pattern_that_beats_the_lasting_game():
    assert score_of(FOUR_RIGHT_ONE_DOWN, range(1), LASTING) > perfect_memory(2, LASTING) * 0.9


@pytest.mark.parametrize(
    ("period", "climbs", "games"), [(2, 60, 6), pytest.param(4, 1500, 200, marks=pytest.mark.soak)]
)
def test_no_fixed_pattern_of_slides_reaches_half_of_a_perfect_memory(period, climbs, games):
    """Every short pattern, and a long one bred by changing a slide at a time."""
    dice, practice = random.Random(0), range(4)
    patterns = [FOUR_RIGHT_ONE_DOWN]
    for length in range(1, period + 1):
        patterns += map(list, itertools.product(SLIDES, repeat=length))
    patterns.sort(key=lambda pattern: score_of(pattern, practice), reverse=True)

    bred = dice.choices(SLIDES, k=40)
    bred_score = score_of(bred, practice)
    for _ in range(climbs):
        changed = list(bred)
        changed[dice.randrange(len(bred))] = dice.choice(SLIDES)
        score = score_of(changed, practice)
        if score >= bred_score:
            bred, bred_score = changed, score

    # The handheld draws a new seed for each game, so the best are judged on unseen ones.
    unseen = range(100, 100 + games)
    best = max(score_of(pattern, unseen) for pattern in [bred, FOUR_RIGHT_ONE_DOWN, *patterns[:10]])
    perfect = perfect_memory(games)
    print(f"best pattern {best:.1f} ({bred_score:.1f} where it was bred), memory {perfect:.1f}")
    assert max(best, bred_score) < perfect / 2
