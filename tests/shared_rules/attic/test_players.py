"""How the attic's levels differ. What all games' players share is tested one folder up."""

import random

import pytest

from shared_rules.attic.levels import DARK_END, EASY_SPAN, NORMAL_SPAN
from shared_rules.attic.options import CELLS
from shared_rules.attic.players import AtticPlayer
from shared_rules.attic.rules import REVEAL, SLIDE, Attic
from shared_rules.game import EASY, EXPERT, NORMAL, PERSON, ROBOT1
from shared_rules.match import Match
from tests.shared_rules.setups import choice, turns


def shown(level, mouths, game=None, seed=0):
    """The player of seat 0, who has just seen these mouths, each left with that many snacks."""
    player = AtticPlayer(game or Attic(2, 0, {}), 0, level, seed)
    player.observe([(REVEAL, cell, snacks - 1, 0) for cell, snacks in mouths.items()])
    return player


def choices(level, mouths, game=None, turns_ago=0):
    found = set()
    for seed in range(80):
        player = shown(level, mouths, game, seed)
        for _ in range(turns_ago):
            player.observe([])
        found.add(list(player.think())[-1])
    return found


def test_easy_sometimes_takes_a_monster_for_its_neighbour():
    for cell, near in ((12, {7, 11, 13, 17}), (0, {1, 5}), (24, {19, 23}), (9, {4, 8, 14})):
        believed = [shown(EASY, {cell: 1}, seed=seed).mouths.index(1) for seed in range(100)]
        assert set(believed) == {cell} | near
        assert believed.count(cell) > 60


def test_easy_forgets_sooner_than_normal():
    assert 13 in choices(EASY, {13: 5}, turns_ago=EASY_SPAN)
    assert 13 not in choices(NORMAL, {13: 5}, turns_ago=EASY_SPAN)


def test_normal_remembers_only_the_recent_past():
    assert 13 not in choices(NORMAL, {13: 5}, turns_ago=NORMAL_SPAN - 1)
    assert 13 in choices(NORMAL, {13: 5}, turns_ago=NORMAL_SPAN)


def test_expert_never_forgets():
    assert 13 not in choices(EXPERT, {13: 5}, turns_ago=100)


def believed(rung, snacks=3, by=0, options=None):
    """What a rung makes of cell 13 being left with `snacks`, over many seeds."""
    beliefs = []
    for seed in range(200):
        player = AtticPlayer(Attic(2, 0, options or {}), 0, ROBOT1 + rung - 1, seed)
        player.observe([(SLIDE, by, 12, 13), (REVEAL, 13, snacks - 1, 0)])
        beliefs.append(player.mouths[13])
    return beliefs


def test_each_rung_forgets_in_its_own_way():
    assert 80 < believed(1).count(3) < 120  # or it is noted next door
    assert 13 not in choices(ROBOT1 + 1, {13: 5}, turns_ago=5)
    assert 13 in choices(ROBOT1 + 1, {13: 5}, turns_ago=6)
    assert set(believed(3)) == {1}
    assert (set(believed(4)), set(believed(4, by=1))) == ({3}, {0})
    assert choices(ROBOT1 + 4, dict.fromkeys(range(CELLS), 5)) == {2, 7} <= set(DARK_END)
    assert set(believed(6)) == {3} and 130 < believed(6, by=1).count(3) < 170
    assert set(believed(7)) == {2, 3, 4} and believed(7).count(3) > 160
    assert set(believed(8, by=1)) == {3}


def test_marks_stand_in_for_the_memory_of_the_helped_seat_alone():
    assert set(believed(3, options={"help": "marks"})) == {3}
    assert set(believed(3, options={"help": "marks", "helped": 1})) == {1}


def test_a_refused_memory_changes_nothing():
    player, other = shown(NORMAL, {13: 2}).pack(), shown(NORMAL, {3: 4}, seed=1)
    before = other.pack()
    for bad in (player[:-1], player + b"\0", player[:-1] + b"\xff", b""):
        with pytest.raises(ValueError):
            other.unpack(bad)
        assert other.pack() == before


# From the centre, 2 is the emptiest mouth, but 14 leaves the next player only full ones.
TRAP = dict.fromkeys(range(CELLS), 5) | {0: 1, 2: 1, 14: 2}


def test_expert_pays_a_field_to_leave_a_worse_reply():
    assert choices(NORMAL, TRAP) == {2}
    assert choices(EXPERT, TRAP) == {14}


def test_expert_sets_no_trap_that_would_put_it_out():
    game = Attic(2, 0, {})
    game.steps[0] = 29
    assert choices(EXPERT, TRAP, game) == {2}


def test_a_solo_expert_plans_for_its_own_next_move():
    mouths = dict.fromkeys(range(CELLS), 5) | {2: 2, 0: 1, 14: 1}
    assert choices(EXPERT, mouths, Attic(1, 0, {"solo": 1})) == {2}


@pytest.mark.parametrize("games", [200, pytest.param(1000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("ties", ["random", "lowest cell"])
def test_expert_beats_a_perfect_memory_that_takes_the_emptiest_mouth(ties, games):
    wins = 0
    chooser = random.Random(0)
    for seed in range(games):
        match = Match("attic", [EXPERT, PERSON], seed, {"first": seed % 2})
        game = match.game
        for _ in turns(game):
            moves = game.legal_moves()
            if ties == "random":
                chooser.shuffle(moves)
            match.play(min(moves, key=game.mouth) if game.to_move() else choice(match))
        wins += game.winners() == [0]
    print(f"expert won {wins} of {games}")
    assert wins >= 0.75 * games
