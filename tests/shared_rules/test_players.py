"""What holds for the computer players of every game.

A game supplies `change_hidden(game, random)` in tests/shared_rules/GAME/hidden.py.
"""

import importlib
import json
import random
import sys

import pytest

from host_tools import selfplay
from shared_rules import registry
from shared_rules.game import EASY, EXPERT, NORMAL, RANDOM, ROBOT1, ROBOT8, THINKING
from shared_rules.match import Match
from shared_rules.packing import unpack
from tests.shared_rules.on_micropython import run
from tests.shared_rules.setups import choice, ladder_sample, sample, turns

# The chip runs about 25,000 simple statements in an expert's 300 ms. Half is left for the screen.
STATEMENTS_A_MOVE = 12_500
STATEMENTS_A_STEP = 300

# What the handheld offers first, where that is not the default.
LADDER_OPTIONS = {"gumgum": {"machine": "starter"}}

pytestmark = pytest.mark.parametrize("game_id", registry.GAMES)


def test_changing_what_is_hidden_changes_no_choice(game_id):
    change_hidden = importlib.import_module(f"tests.shared_rules.{game_id}.hidden").change_hidden
    chooser = random.Random(0)
    changed = 0
    for seats, seed, options in [*sample(game_id, 4), *ladder_sample(game_id, 4)]:
        match = Match(game_id, seats, seed, options)
        for _ in turns(match.game):
            twin = unpack(match.pack())
            change_hidden(twin.game, chooser)
            changed += twin.game.pack() != match.game.pack()
            move = choice(match)
            assert choice(twin) == move, (seats, seed, options, list(match.moves))
            seat = match.game.to_move()
            assert twin.computers[seat].is_sure() == match.computers[seat].is_sure()
            match.play(move)
    assert changed > 100


def test_thinking_leaves_the_game_alone_and_ends_with_a_legal_move(game_id):
    for seats, seed, options in sample(game_id, 4):
        match = Match(game_id, seats, seed, options)
        for _ in turns(match.game):
            before = match.game.pack()
            *pauses, move = match.think()
            assert set(pauses) <= {THINKING}
            assert move in match.game.legal_moves()
            assert match.game.pack() == before
            match.play(move)


def statements_by_step(match):
    """The move, and the lines run by the call of `think` and by each step after it."""
    counts = [0]

    def count(frame, event, argument):
        counts[-1] += event == "line"
        return count

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        steps = match.think()
        move = THINKING
        while move == THINKING:
            counts.append(0)
            move = next(steps)
    finally:
        sys.settrace(previous)
    return move, counts


@pytest.mark.parametrize("level", [EXPERT, ROBOT8])
def test_the_strongest_think_in_short_steps_and_few_of_them(game_id, level):
    for seats, seed, options in sample(game_id, 2):
        match = Match(game_id, [level] * len(seats), seed, options)
        for _ in turns(match.game):
            move, counts = statements_by_step(match)
            assert 0 < max(counts) <= STATEMENTS_A_STEP
            assert sum(counts) <= STATEMENTS_A_MOVE
            match.play(move)


@pytest.mark.micropython
def test_no_step_of_thinking_allocates(game_id, micropython):
    script = """
import json, micropython, sys
from shared_rules.game import NOBODY, THINKING
from shared_rules.match import Match
def think_locked(steps):
    move = THINKING
    micropython.heap_lock()
    while move == THINKING:
        move = next(steps)
    micropython.heap_unlock()
    return move
for setup in json.loads(sys.stdin.read()):
    match = Match(*setup)
    while match.game.to_move() != NOBODY:
        match.play(think_locked(match.think()))
    print("finished")
"""
    games = [[game_id, *setup] for setup in [*sample(game_id, 8), *ladder_sample(game_id, 8)]]
    assert run(micropython, "-c", script, stdin=json.dumps(games)) == "finished\n" * len(games)


@pytest.mark.parametrize("games", [60, pytest.param(1000, marks=pytest.mark.soak)])
@pytest.mark.parametrize(
    ("level", "below", "least"), [(EASY, RANDOM, 0.6), (NORMAL, EASY, 0.65), (EXPERT, NORMAL, 0.65)]
)
def test_each_level_beats_the_one_below(game_id, level, below, least, games):
    tally = selfplay.Tally(2)
    for match in selfplay.matches(game_id, [level, below], range(games), {}, alternate=True):
        tally.add(match)
    # The claim is about 1,000 games. A shorter run can only fail to contradict it.
    assert tally.rate(0) + (tally.margin(0) if games < 1000 else 0) >= least


def duel(game_id, level, opponent, games):
    """How often `level` wins, and how far from the truth that may be."""
    if not registry.player_class(game_id).HAS_LADDER:
        pytest.skip(f"the robots of {game_id} have three levels, and no ladder")
    tally = selfplay.Tally(2)
    options = LADDER_OPTIONS.get(game_id, {})
    for match in selfplay.matches(game_id, [level, opponent], range(games), options, True):
        tally.add(match)
    return tally.rate(0), tally.margin(0)


@pytest.mark.parametrize("games", [40, pytest.param(1000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("level", range(ROBOT1 + 1, ROBOT8 + 1))
def test_each_rung_beats_the_one_below_but_not_always(game_id, level, games):
    rate, margin = duel(game_id, level, level - 1, games)
    slack = margin if games < 1000 else 0
    assert 0.58 - slack <= rate <= 0.85 + slack


@pytest.mark.parametrize("games", [40, pytest.param(1000, marks=pytest.mark.soak)])
@pytest.mark.parametrize(("level", "weaker"), [(EASY, ROBOT1), (ROBOT8, EXPERT)])
def test_the_ladder_spans_the_three_levels(game_id, level, weaker, games):
    rate, margin = duel(game_id, level, weaker, games)
    assert rate + margin >= 0.5  # the two may be one player, who wins half


def test_a_save_made_between_thinking_and_moving_leads_to_the_same_state(game_id):
    for seats, seed, options in [*sample(game_id, 2), *ladder_sample(game_id, 4)]:
        match = Match(game_id, seats, seed, options)
        for _ in turns(match.game):
            seat, move = match.game.to_move(), choice(match)
            resumed = unpack(match.pack())
            assert resumed.play(move) == match.play(move)
            assert resumed.pack() == match.pack()
            assert resumed.computers[seat].was_wrong == match.computers[seat].was_wrong


def test_a_robot_is_sure_or_dithers_and_only_a_faulty_memory_is_caught_out(game_id):
    if not registry.player_class(game_id).HAS_LADDER:
        pytest.skip(f"the robots of {game_id} have three levels, and no ladder")
    sure, wrong = set(), set()
    for seed in range(3):
        match = Match(game_id, [ROBOT1, ROBOT1 + 1, ROBOT8], seed, {})
        for _ in turns(match.game):
            seat, move = match.game.to_move(), choice(match)
            sure.add((seat, match.computers[seat].is_sure()))
            match.play(move)
            wrong |= {(seat, other) for other, robot in match.computers.items() if robot.was_wrong}
    assert {(1, True), (1, False), (2, True)} <= sure
    assert wrong == {(0, 0)}  # robot2 only forgets, and robot8 does not even that
