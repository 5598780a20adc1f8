"""What holds for every game in the registry, with every combination of its options."""

import itertools
import json
import random

import pytest

from shared_rules import registry
from shared_rules.game import MAX_PLAYERS, NOBODY
from tests.shared_rules.setups import setups, turns

PACKED_LIMIT = 256
SOAK_GAMES = 100_000

pytestmark = pytest.mark.parametrize("game_id", registry.GAMES)


def is_one_team(game):
    return getattr(game, "is_together", False)


def random_game(game_id, players, seed, options):
    """Yield a game and its latest events after each random move."""
    game = registry.game_class(game_id)(players, seed, options)
    chooser = random.Random(seed)
    for _ in turns(game):
        moves = game.legal_moves()
        assert 0 <= game.to_move() < players
        assert moves == sorted(set(moves))
        assert game.winners() == []
        yield game, game.apply(chooser.choice(moves))
    assert game.legal_moves() == []
    assert game.winners() or is_one_team(game)
    assert set(game.winners()) <= set(range(players))


def test_every_option_has_its_default_among_its_choices_and_all_choices_are_tried(game_id):
    for name, default, choices in registry.offer(game_id).OPTIONS:
        if choices is None:
            assert default is None
        elif name in registry.offer(game_id).STORED_IF_SET:
            assert default in choices or (default == () and 0 in choices)
        else:
            tried = {options[name] for _, options in setups(game_id)}
            assert {default, choices[0], choices[-1]} <= tried <= set(choices)


@pytest.mark.parametrize("most", [60, pytest.param(10_000, marks=pytest.mark.soak)])
def test_invariants_hold_and_the_state_survives_packing_after_every_move(game_id, most):
    check, every = registry.notation(game_id).check, list(enumerate(setups(game_id)))
    for seed, (players, options) in random.Random(0).sample(every, min(most, len(every))):
        game = registry.game_class(game_id)(players, seed, options)
        copy = registry.game_class(game_id)(players, seed + 1, options)
        chooser = random.Random(seed)
        for _ in turns(game):
            packed = game.pack()
            assert len(packed) <= PACKED_LIMIT
            copy.unpack(packed)
            move = chooser.choice(game.legal_moves())
            assert copy.apply(move) == game.apply(move), (players, seed, options)
            assert copy.pack() == game.pack()
            check(game)
        copy.unpack(game.pack())
        assert copy.winners() == game.winners()
        assert game.winners() or is_one_team(game)


def test_events_and_positions_can_be_written_as_json(game_id):
    notation = registry.notation(game_id)
    for seed, (players, options) in enumerate(setups(game_id)[::19]):
        for game, events in random_game(game_id, players, seed, options):
            assert all([type(number) for number in event] == [int] * 4 for event in events)
            line = [notation.position(game), [notation.describe(event) for event in events]]
            assert json.loads(json.dumps(line)) == line
            assert line[0]["winners"] == game.winners()
            assert line[0]["to_move"] == (None if game.to_move() == NOBODY else game.to_move())


def test_an_illegal_move_is_refused_and_changes_nothing(game_id):
    for game, _ in random_game(game_id, 3, 1, {}):
        before, legal = game.pack(), game.legal_moves()
        for move in {*range(-1, 32), 255, 256} - set(legal):
            with pytest.raises(ValueError):
                game.apply(move)
        assert game.pack() == before


@pytest.mark.parametrize(
    ("players", "options"),
    [(0, {}), (1, {}), (MAX_PLAYERS + 1, {}), (2, {"first": 2}), (2, {"colour": 1})],
)
def test_a_bad_set_up_is_refused(game_id, players, options):
    with pytest.raises(ValueError):
        registry.game_class(game_id)(players, 0, options)


@pytest.mark.soak
def test_100000_games_across_all_options_break_no_invariant(game_id):
    """The games of the registry share the number between them."""
    check = registry.notation(game_id).check
    every_setup = itertools.cycle(setups(game_id, exhaustive=True))
    for seed in range(-(-SOAK_GAMES // len(registry.GAMES))):
        players, options = next(every_setup)
        try:
            for game, _ in random_game(game_id, players, seed, options):
                check(game)
        except Exception as error:
            error.add_note(f"players {players}, seed {seed}, options {options}")
            raise
