"""Random games of GumGum under every combination of options, and damaged bytes."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shared_rules.gumgum import layout, notation
from shared_rules.gumgum.printed import PRINTED
from shared_rules.gumgum.rules import GumGum

VARIED = {name: choices for name, _, choices in GumGum.OPTIONS if name not in ("machine", "first")}
COMBINATIONS = [dict(zip(VARIED, row, strict=True)) for row in itertools.product(*VARIED.values())]


def steps(game, chooser, limit=5000):
    """Play at random, giving each move's events."""
    for _ in range(limit):
        if not game.legal_moves():
            return
        yield game.apply(chooser.choice(game.legal_moves()))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_invariants_hold_and_games_end_under_every_combination_of_options(players):
    for seed, options in enumerate(COMBINATIONS):
        game = GumGum(players, seed, {**options, "first": seed % players})
        for events in steps(game, random.Random(seed)):
            notation.check(game)
            assert game.state[layout.STATIONS] < layout.MOST_STATIONS // 2
            kinds = [event[0] for event in events]
            assert layout.STALLED not in kinds
            if layout.SCORED in kinds:
                assert game.state[layout.GUMS : layout.SYMBOLS].count(layout.LID) >= 3
        assert game.winners()


def test_a_position_taken_at_any_decision_starts_the_same_game():
    for seed, options in enumerate(COMBINATIONS[::9]):
        game = GumGum(3, seed, options)
        for _ in steps(game, random.Random(seed), 60):
            copy = GumGum(3, seed + 1, options)
            if game.legal_moves():
                notation.set_position(copy, notation.position(game))
                assert copy.state == game.state


def test_the_view_does_not_change_with_anything_covered():
    for seed, options in enumerate(COMBINATIONS[::5]):
        game = GumGum(2, seed, options)
        for _ in steps(game, random.Random(seed), 40):
            view, state = game.view(), game.state
            covered = [layout.SYMBOLS + s for s in range(19) if state[layout.GUMS + s]]
            covered += range(layout.NUMBERS, layout.KETTLES)
            covered += [
                layout.KETTLES + i for i in range(8) if i % 4 != state[layout.COVERS + i // 4]
            ]
            if options["conveyor"] == "covered":
                covered += range(layout.GUMS + 19, layout.SYMBOLS)
            expected = [layout.UNSEEN if i in covered else b for i, b in enumerate(state)]
            assert list(view) == expected[:-7]  # and no bag


def test_events_do_not_tell_what_goes_under_the_conveyors_cover():
    game = GumGum(4, 3, {})
    events = [event for events in steps(game, random.Random(3)) for event in events]
    went_in = {a for kind, a, _, _ in events if kind == layout.CONVEYED}
    went_in |= {b for kind, a, b, _ in events if kind == layout.FILLED and a >= layout.SLOTS}
    assert went_in - {layout.EMPTY} == {layout.UNSEEN}


def damaged(data, changes):
    data = bytearray(data)
    for place, byte in changes:
        data[place % len(data)] = byte
    return bytes(data)


CHANGES = st.lists(
    st.tuples(st.integers(0, 300), st.integers(0, 9) | st.integers(0, 255)), min_size=1, max_size=3
)


@settings(max_examples=300)
@given(CHANGES, st.sampled_from(COMBINATIONS))
def test_a_damaged_machine_is_refused_or_plays(changes, options):
    try:
        game = GumGum(2, 1, {**options, "machine": damaged(PRINTED, changes)})
    except ValueError as error:
        assert "machine" in str(error)
    else:
        for _ in steps(game, random.Random(1), 40):
            notation.check(game)


@settings(max_examples=400)
@given(CHANGES, st.sampled_from(COMBINATIONS), st.integers(0, 20))
def test_a_damaged_state_is_refused_untouched_or_plays(changes, options, moves):
    game = GumGum(3, moves, options)
    list(steps(game, random.Random(1), moves))
    before = game.pack()
    try:
        game.unpack(damaged(before, changes))
    except ValueError:
        assert game.pack() == before
    else:
        for _ in steps(game, random.Random(1), 20):
            game.unpack(game.pack())


@pytest.mark.parametrize("machine", [b"", PRINTED[:-1], b"\2" + PRINTED[1:], "printed", 7])
def test_tables_of_another_size_format_or_type_are_refused(machine):
    with pytest.raises(ValueError, match="machine"):
        GumGum(2, 1, {"machine": machine})


def test_a_state_with_two_switches_on_one_site_is_refused():
    game = GumGum(2, 1, {})
    state = bytearray(game.pack())
    state[layout.SITES] = state[layout.SITES + 1]
    with pytest.raises(ValueError):
        game.unpack(bytes(state))
