"""The attic's rules, line by line. A test's name starts with the id of its rule."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared_rules.attic import notation
from shared_rules.attic.options import CELLS
from shared_rules.attic.rules import BONE, FEED, OUT, REVEAL, SLIDE, WALK, WIN, Attic
from shared_rules.game import NOBODY
from tests.shared_rules.attic.hidden import change_hidden


def attic(players=2, fed=None, steps=None, **options):
    """A game whose gap is at 12, unless it is moved. `fed` maps a cell to each seat's snacks."""
    game = Attic(players, 0, options)
    snacks = [(fed or {}).get(cell, [0] * players) for cell in range(CELLS)]
    notation.set_position(game, {"snacks": snacks, "steps": steps or [0] * players})
    return game


def kinds(events):
    return [event[0] for event in events]


def snacks_in(game, cell):
    return notation.position(game)["snacks"][cell]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a1_everyone_starts_on_the_start_field_with_a_bone(players):
    game = Attic(players, 0, {})
    assert notation.position(game)["steps"] == [0] * players
    assert all(game.has_bone(seat) for seat in range(players))


@pytest.mark.parametrize(("players", "solo"), [(1, 0), (5, 0), (2, 1)])
def test_a1_two_to_four_play_and_one_only_in_the_solo_challenge(players, solo):
    with pytest.raises(ValueError):
        Attic(players, 0, {"solo": solo})


def test_a1_turns_go_in_seat_order_from_the_chosen_starter():
    game = Attic(4, 0, {"first": 2})
    assert [game.apply(move)[0][1] for move in (10, 11, 13, 14, 4)] == [2, 3, 0, 1, 2]


def test_a2_any_one_of_the_25_monsters_starts_uncovered():
    assert [Attic(2, 0, {"monster": cell}).gap for cell in range(25)] == list(range(25))
    with pytest.raises(ValueError):
        Attic(2, 0, {"monster": 25})


def test_a3_the_first_monster_starts_unfed():
    game = Attic(2, 0, {"monster": 6})
    game.apply(7)
    assert (REVEAL, 6, 0, 0) in game.apply(6)


def test_a4_the_moves_are_the_eight_other_cells_of_the_gaps_row_and_column():
    assert attic(monster=0).legal_moves() == [1, 2, 3, 4, 5, 10, 15, 20]
    assert attic(monster=13).legal_moves() == [3, 8, 10, 11, 12, 14, 18, 23]
    assert {len(attic(monster=cell).legal_moves()) for cell in range(CELLS)} == {8}


def test_a4_only_the_monster_at_the_far_end_of_the_block_counts():
    game = attic(monster=0, fed={1: [1, 0], 2: [0, 2], 3: [3, 0]})
    game.apply(4)
    assert (game.gap, game.steps[0]) == (4, 0)
    assert [game.mouth(cell) for cell in range(5)] == [0, 1, 2, 3, 1]


def test_a5_sliding_straight_back_is_allowed():
    game = attic()
    game.apply(14)
    assert game.apply(12)[0] == (SLIDE, 1, 14, 12)


def test_a5_there_is_no_passing():
    with pytest.raises(ValueError):
        attic().apply(12)


def test_a5_no_event_shows_a_mouth_that_the_block_passes_over():
    events = attic(monster=0, fed={5: [1, 0], 10: [0, 2], 15: [3, 0]}).apply(20)
    assert events == [(SLIDE, 0, 0, 20), (REVEAL, 20, 0, 0), (FEED, 0, 20, 0)]


def test_a6_the_figure_walks_a_field_for_each_snack_whoever_drew_it():
    game = attic(3, fed={13: [1, 2, 1]}, steps=[3, 0, 0])
    assert (WALK, 0, 3, 7) in game.apply(13)
    assert list(game.steps[:3]) == [7, 0, 0]


def test_a6_figures_may_share_a_field():
    game = attic(fed={13: [0, 2]}, steps=[3, 5])
    game.apply(13)
    assert list(game.steps[:2]) == [5, 5]


@pytest.mark.parametrize("before", [[0, 0], [9, 11]])
def test_a7_the_player_always_adds_one_snack_of_their_own_colour(before):
    game = attic(fed={13: before}, first=1)
    assert game.apply(13)[-1] == (FEED, 1, 13, 0)
    assert snacks_in(game, 13) == [before[0], before[1] + 1]


@pytest.mark.parametrize(("snacks", "pays"), [(1, False), (2, True), (3, True)])
def test_a8_landing_on_pit_or_passing_him_costs_the_bone(snacks, pays):
    game = attic(fed={13: [0, snacks]}, steps=[13, 0])
    assert ((BONE, 0, 0, 0) in game.apply(13)) == pays
    assert game.has_bone(0) != pays


def test_a8_leaving_pits_field_costs_nothing_more():
    events = attic(fed={13: [0, 1]}, steps=[15, 0]).apply(13)
    assert kinds(events) == [SLIDE, REVEAL, WALK, FEED]


@pytest.mark.parametrize(("snacks", "out"), [(1, False), (2, True), (3, True)])
def test_a8_reaching_pit_the_second_time_puts_the_player_out(snacks, out):
    game = attic(3, fed={13: [0, snacks, 0]}, steps=[29, 0, 0])
    assert ((OUT, 0, 0, 0) in game.apply(13)) == out
    assert game.is_out(0) == out


def test_a9_the_track_has_16_fields_by_default_and_8_to_32_by_choice():
    assert Attic(2, 0, {}).track == 16
    for track in (7, 33):
        with pytest.raises(ValueError):
            Attic(2, 0, {"track": track})


@pytest.mark.parametrize("track", range(8, 33))
def test_a9_the_bone_goes_at_n_minus_1_steps_and_the_player_at_2n_minus_1(track):
    marks = {}
    for steps in range(2 * track - 1):
        for kind in kinds(attic(fed={13: [1, 0]}, steps=[steps, 0], track=track).apply(13)):
            marks.setdefault(kind, []).append(steps + 1)
    assert (marks[BONE], marks[OUT]) == ([track - 1], [2 * track - 1])


def test_a10_one_long_move_costs_the_bone_and_the_game_and_still_feeds():
    game = attic(3, fed={13: [0, 9, 0]}, steps=[6, 0, 0], track=8)
    assert kinds(game.apply(13)) == [SLIDE, REVEAL, WALK, BONE, OUT, FEED]
    assert snacks_in(game, 13) == [1, 9, 0]


def test_a10_the_snacks_of_a_player_who_is_out_stay_and_their_turns_are_skipped():
    game = attic(4, fed={13: [0, 2, 1, 0]}, steps=[0, 31, 31, 0])
    assert (WALK, 0, 0, 3) in game.apply(13)
    assert game.to_move() == 3


def test_a11_the_last_player_in_the_attic_wins_at_once():
    game = attic(3, fed={13: [1, 0, 0]}, steps=[30, 31, 30])
    assert game.apply(13)[-3:] == [(OUT, 0, 0, 0), (FEED, 0, 13, 0), (WIN, 2, 0, 0)]
    assert (game.winners(), game.to_move(), game.legal_moves()) == ([2], NOBODY, [])


def test_a12_after_the_game_every_mouth_shows_its_snacks_by_colour():
    game = Attic(2, 0, {"track": 8})
    while game.to_move() != NOBODY:
        game.apply(13 if game.gap == 12 else 12)
    expected = [[0, 0]] * 12 + [[0, 5], [6, 0]] + [[0, 0]] * 11
    assert notation.position(game)["snacks"] == expected


def test_a13_neither_events_nor_legal_moves_tell_of_a_covered_mouth():
    for move in attic().legal_moves():
        game, twin = attic(), attic()
        change_hidden(twin, random.Random(move))
        twin.snacks[4 * move : 4 * move + 4] = bytes(4)
        assert twin.snacks != game.snacks
        assert twin.apply(move) == game.apply(move)
        assert twin.legal_moves() == game.legal_moves()


def test_a13_sliding_back_is_no_undo_for_a_mouth_once_seen_is_paid_for():
    game = attic(fed={13: [0, 2]})
    game.apply(13)
    game.apply(12)
    assert (game.steps[0], snacks_in(game, 13), game.turns) == (2, [1, 2], 2)


def test_example_leo_slides_three_tiles_finds_an_empty_mouth_and_feeds_it():
    game = attic(monster=10)
    assert game.apply(13) == [(SLIDE, 0, 10, 13), (REVEAL, 13, 0, 0), (FEED, 0, 13, 0)]
    assert (game.steps[0], snacks_in(game, 13)) == (0, [1, 0])


def test_example_sina_slides_one_tile_finds_two_snacks_walks_two_and_leaves_three():
    game = attic(monster=10, fed={8: [1, 1]})
    game.apply(13)
    assert game.apply(8) == [(SLIDE, 1, 13, 8), (REVEAL, 8, 2, 0), (WALK, 1, 0, 2), (FEED, 1, 8, 0)]
    assert (game.steps[1], snacks_in(game, 8)) == (2, [1, 2])


def test_the_solo_challenge_lasts_until_the_player_is_out_and_counts_the_turns():
    game = Attic(1, 0, {"solo": 1, "track": 8})
    while game.to_move() == 0:
        events = game.apply(13 if game.gap == 12 else 12)
    assert kinds(events)[-3:] == [OUT, FEED, WIN]
    assert (game.turns, game.steps[0], game.winners()) == (9, 16, [0])


def test_the_memory_score_counts_turns_that_went_to_an_emptiest_mouth_in_reach():
    game = attic(fed={cell: [1, 0] for cell in range(1, CELLS)})  # the empty one is out of reach
    for move in (13, 12, 13, 3):  # the third finds two snacks where one was on offer
        game.apply(move)
    assert (list(game.emptiest_chosen[:2]), list(game.turns_taken[:2])) == ([1, 2], [2, 2])


@given(st.integers(2, 4), st.integers(8, 32), st.randoms(use_true_random=True))
def test_the_events_alone_account_for_the_whole_position(players, track, chooser):
    game = Attic(players, 0, {"track": track})
    snacks = [[0] * players for _ in range(CELLS)]
    steps = [0] * players
    seats = {BONE: [], OUT: [], WIN: []}
    while game.to_move() != NOBODY:
        for kind, first, second, third in game.apply(chooser.choice(game.legal_moves())):
            if kind == SLIDE:
                assert first not in seats[OUT]
            elif kind == REVEAL:
                assert second == sum(snacks[first])
            elif kind == WALK:
                assert steps[first] == second < third
                steps[first] = third
            elif kind == FEED:
                snacks[second][first] += 1
            else:
                seats[kind].append(first)
        position = notation.position(game)
        assert (position["snacks"], position["steps"]) == (snacks, steps)
    assert sorted(seats[OUT] + seats[WIN]) == list(range(players))
    assert set(seats[OUT]) <= set(seats[BONE])
    assert len(seats[BONE]) == len(set(seats[BONE]))


@pytest.mark.parametrize(("counts", "at"), [("snacks", 0), ("steps", 1), ("turns_taken", 0)])
def test_the_invariant_check_notices_a_count_that_is_off(counts, at):
    game = Attic(2, 0, {})
    game.apply(13)
    notation.check(game)
    getattr(game, counts)[at] += 1
    with pytest.raises(AssertionError):
        notation.check(game)


@pytest.mark.parametrize(
    ("size", "track", "field"),
    [("small", 16, 3), ("medium", 16, 7), ("large", 16, 14), ("large", 8, 6), ("marks", 16, 0)],
)
def test_a_head_start_sets_the_others_nearer_to_pit_with_their_bones(size, track, field):
    game = Attic(3, 0, {"help": size, "helped": 1, "track": track})
    assert list(game.steps) == [field, 0, field, 0]
    assert all(game.has_bone(seat) for seat in range(3))
    notation.check(game)


def test_a_solo_game_takes_no_help():
    with pytest.raises(ValueError, match="no help"):
        Attic(1, 0, {"solo": 2, "help": "marks"})


@pytest.mark.parametrize("seed", range(12))
def test_the_ranking_is_the_order_of_going_out_backwards(seed):
    game, dice = Attic(4, 0, {"track": 8, "first": seed % 4}), random.Random(seed)
    gone = []
    while game.to_move() != NOBODY:
        events = game.apply(dice.choice(game.legal_moves()))
        gone += [seat for kind, seat, _, _ in events if kind in (OUT, WIN)]
    assert game.ranking() == gone[::-1]


@pytest.mark.parametrize(("players", "options"), [(3, {}), (1, {"solo": 1}), (1, {"solo": 2})])
def test_a_refused_state_changes_nothing(players, options):
    game, other = Attic(players, 0, options), Attic(players, 1, options)
    game.apply(13)
    before, good = game.pack(), other.pack()
    refused = 0
    for bad in [good[:-1], good + b"\0"] + [
        good[:at] + b"\xf0" + good[at + 1 :] for at in range(len(good))
    ]:
        try:
            game.unpack(bad)
        except ValueError:
            refused += 1
            assert (game.pack(), game.turns) == (before, 1)
        game.unpack(before)
    assert refused > 100
