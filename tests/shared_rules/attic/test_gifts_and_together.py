"""Head starts as gifts, and the game in stages for several."""

import pytest

from host_tools import selfplay
from shared_rules.attic import notation
from shared_rules.attic.options import TOGETHER
from shared_rules.attic.rules import OUT, SPARED, WALK, WIN, Attic
from shared_rules.attic.stages import LAST_STAGE_TOGETHER, found_before
from shared_rules.game import EASY, NORMAL, ROBOT1, ROBOT4, ROBOT6, ROBOT8
from shared_rules.match import Match
from shared_rules.packing import unpack
from tests.shared_rules.setups import choice, turns


@pytest.mark.parametrize(
    ("found", "expected"),
    [(0, []), (3, [(SPARED, 0, 3, 1)]), (6, [(SPARED, 0, 4, 0), (WALK, 0, 0, 2)])],
)
def test_all_start_on_the_door_and_gifts_are_used_before_any_step(found, expected):
    game = Attic(2, 0, {"head_starts": [4, 0]})
    assert (list(game.steps[:2]), list(game.gifts)) == ([0, 0], [4, 0])
    game.snacks[13 * 4] = found
    assert game.apply(13)[2:-1] == expected


@pytest.mark.parametrize(("track", "largest", "shortened"), [(16, 12, 10), (16, 24, 8), (8, 5, 8)])
def test_the_track_shrinks_by_half_of_the_largest_head_start(track, largest, shortened):
    assert Attic(2, 0, {"track": track, "head_starts": [1, largest]}).track == shortened


def test_head_starts_of_12_10_and_0_give_three_unequal_players_about_a_third_each():
    tally = selfplay.Tally(3)
    seats, options = [ROBOT1, ROBOT4, ROBOT6], {"head_starts": [12, 10, 0]}
    for match in selfplay.matches("attic", seats, range(120), options, alternate=True):
        notation.check(match.game)
        tally.add(match)
    assert all(abs(tally.rate(seat) - 1 / 3) < 0.1 for seat in range(3))


@pytest.mark.parametrize("options", [{"head_starts": [24, 9, 0]}, {"solo": TOGETHER}])
def test_a_save_and_a_position_hold_all_of_it_after_every_move(options):
    match = Match("attic", [ROBOT1, ROBOT4, ROBOT8], 1, options)
    for _ in turns(match.game):
        match.play(choice(match))
        notation.check(match.game)
        position = notation.position(match.game)
        assert notation.position(unpack(match.pack()).game) == position
        started = Attic(3, 1, options)
        notation.set_position(started, position)
        assert notation.position(started) == position


def test_together_all_take_turns_walk_as_one_and_win_or_lose_as_one():
    endings = set()
    for seed in range(12):
        match = Match("attic", [ROBOT1, ROBOT4, ROBOT6], seed, {"solo": TOGETHER})
        game = match.game
        for turn in turns(game):
            assert game.to_move() == turn % 3
            kinds = [event[0] for event in match.play(choice(match))]
            assert len(set(game.steps[:3])) == 1
        is_won = game.score() == found_before(LAST_STAGE_TOGETHER + 1)
        assert game.winners() == ([0, 1, 2] if is_won else [])
        assert (WIN in kinds, OUT in kinds) == (is_won, not is_won)
        endings.add(is_won)
    assert endings == {True, False}


def test_a_small_child_and_a_parent_win_together_about_two_times_in_three():
    played = selfplay.matches("attic", [EASY, NORMAL], range(150), {"solo": TOGETHER}, True)
    assert 85 <= sum(bool(match.game.winners()) for match in played) <= 115


@pytest.mark.parametrize(("players", "more"), [(1, {}), (2, {"head_starts": [1, 0]})])
def test_together_takes_two_to_four_and_no_help(players, more):
    with pytest.raises(ValueError):
        Attic(players, 0, {"solo": TOGETHER, **more})
