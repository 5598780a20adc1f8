"""Help for each seat, and "Make it fair"."""

import subprocess
import sys

import pytest

from host_tools import selfplay
from shared_rules import fairness, registry
from shared_rules.game import PERSON, ROBOT1, ROBOT4, ROBOT6, ROBOT8
from shared_rules.match import Match
from shared_rules.packing import unpack

GAMES = {"attic": {}, "gumgum": {"machine": "starter"}}
IN_A_ROW = 30
every_game = pytest.mark.parametrize("game_id", GAMES)


def series(game_id, seats, number):
    """Each seat's wins in games in a row, from equal skills. A shared win is split."""
    options, skills = GAMES[game_id], [fairness.first_skill(0, 0)] * len(seats)
    tally = selfplay.Tally(len(seats))
    for seed in range(number * IN_A_ROW, (number + 1) * IN_A_ROW):
        head_starts = fairness.head_starts(game_id, skills, options)
        set_up = {**options, "head_starts": head_starts, "first": seed % len(seats)}
        match = selfplay.play_out(Match(game_id, seats, seed, set_up))
        tally.add(match)
        places = [1 if seat in match.game.winners() else 2 for seat in range(len(seats))]
        skills = fairness.rated(game_id, skills, head_starts, options, places)
    return tally.wins


@every_game
@pytest.mark.parametrize("count", [2, pytest.param(100, marks=pytest.mark.soak)])
def test_each_of_three_unequal_players_wins_a_fifth_of_30_games_or_more(game_id, count):
    fewest = sorted(min(series(game_id, [ROBOT1, ROBOT4, ROBOT6], n)) for n in range(count))
    print(f"{game_id}: the least successful won {fewest[0]:.1f} to {fewest[-1]:.1f} games")
    assert fewest[0] >= IN_A_ROW / 5


@every_game
@pytest.mark.parametrize("options", [{}, {"track": 8}, {"track": 32}, {"target": 20}])
def test_head_starts_follow_the_skills_and_are_always_accepted(game_id, options):
    known = [name for name, _, _ in registry.options(game_id)]
    options = {name: value for name, value in options.items() if name in known}
    head_starts = fairness.head_starts(game_id, [-9000, 700, 1000, 1000], options)
    assert registry.largest_head_start(game_id, options) == head_starts[0] > head_starts[1] > 0
    assert head_starts[2:] == [0, 0]
    Match(game_id, [PERSON] * 4, 0, {**options, "head_starts": head_starts})
    head_starts[0] += 1
    with pytest.raises(ValueError):
        Match(game_id, [PERSON] * 4, 0, {**options, "head_starts": head_starts})


def test_a_surprise_moves_the_skills_more_than_a_foregone_win():
    def gain(skills, head_starts, places=(1, 2)):
        after = fairness.rated("gumgum", skills, head_starts, {}, places)
        assert sum(after) == sum(skills)
        return after[0] - skills[0]

    assert gain([800, 1000], []) > gain([800, 1000], [4, 0]) == gain([1000, 1000], [0, 0])
    assert gain([1000, 1000], []) > gain([1200, 1000], []) > gain([2000, 1000], []) == 0
    assert gain([1000, 1000], [], (2, 1)) < gain([800, 1000], [], (1, 1)) == 0


def test_first_skills_and_the_robots_are_in_order():
    firsts = [fairness.first_skill(*record) for record in [(40, 0), (2, 0), (0, 0), (40, 40)]]
    ladder = [fairness.robot_skill(level) for level in range(ROBOT1, ROBOT8 + 1)]
    assert (firsts, ladder) == (sorted(set(firsts)), sorted(set(ladder)))


@every_game
def test_options_and_fairness_load_no_rules(game_id):
    script = (
        "import sys; from shared_rules import fairness, registry;"
        f"registry.options({game_id!r}); fairness.head_starts({game_id!r}, [1, 900], {{}});"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert f"shared_rules.{game_id}.options" in loaded
    assert f"shared_rules.{game_id}.rules" not in loaded


@every_game
def test_each_seat_has_its_own_help_and_a_save_keeps_it(game_id):
    options = {"head_starts": [12, 0, 10, 0], "marks": [1, 1, 0, 0]}
    match = unpack(Match(game_id, [PERSON] * 4, 0, options).pack())
    assert options.items() <= match.record()["options"].items()
    assert [match.game.head_starts[seat] for seat in range(4)] == options["head_starts"]
    assert [match.game.has_marks(seat) for seat in range(4)] == [True, True, False, False]
    assert [match.game.is_helped(seat) for seat in range(4)] == [True, True, True, False]


@every_game
def test_help_of_all_zeros_is_not_stored(game_id):
    zeros = Match(game_id, [PERSON] * 2, 0, {"head_starts": [0, 0], "marks": [0, 0]})
    assert zeros.pack() == Match(game_id, [PERSON] * 2, 0, {}).pack()


@pytest.mark.parametrize(("game_id", "large"), [("attic", 14), ("gumgum", 13)])
def test_the_help_for_one_seat_answers_the_same_questions(game_id, large):
    game = Match(game_id, [PERSON] * 2, 0, {"help": "large", "helped": 1}).game
    assert (game.head_starts[0], game.head_starts[1], game.has_marks(1)) == (0, large, False)
    game = Match(game_id, [PERSON] * 2, 0, {"help": "marks", "helped": 1}).game
    assert (game.has_marks(0), game.has_marks(1), game.head_starts[1]) == (False, True, 0)


@every_game
@pytest.mark.parametrize(
    "options",
    [
        {"head_starts": [1]},
        {"head_starts": 3},
        {"head_starts": [-1, 0]},
        {"marks": [2, 0]},
        {"marks": [1, 0], "help": "small"},
    ],
)
def test_bad_help_is_refused(game_id, options):
    with pytest.raises(ValueError):
        Match(game_id, [PERSON] * 2, 0, options)
