"""Random games of GumGum under every combination of options, and damaged bytes."""

import copy
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shared_rules.gumgum import inlays, layout, machines, notation
from shared_rules.gumgum.machines.classic import TABLES as CLASSIC
from shared_rules.gumgum.options import OPTIONS, STORED_IF_SET
from shared_rules.gumgum.rules import GumGum

FRAMES = (*inlays.STORES, *inlays.KETTLES)
KEPT = ("machine", "first", *STORED_IF_SET)
VARIED = {name: choices for name, _, choices in OPTIONS if name not in KEPT}
COMBINATIONS = [dict(zip(VARIED, row, strict=True)) for row in itertools.product(*VARIED.values())]


def steps(game, chooser, limit=5000):
    """Play at random, giving each move's events."""
    for _ in range(limit):
        if not game.legal_moves():
            return
        yield game.apply(chooser.choice(game.legal_moves()))


@pytest.mark.parametrize("stride", [3, pytest.param(1, marks=pytest.mark.soak)])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_invariants_hold_and_games_end_under_every_combination_of_options(players, stride):
    """At a stride of 3, the three numbers of players share the combinations between them."""
    for seed, options in list(enumerate(COMBINATIONS))[players % stride :: stride]:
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


def any_set_up(chooser):
    """Players and options, with every option at any of its values."""
    options = {
        name: chooser.choice(choices or machines.NAMES)
        for name, default, choices in OPTIONS
        if default != () and name not in FRAMES
    }
    machine = machines.load(options["machine"])
    for frame in FRAMES:
        options[frame] = chooser.choice([0, "printed", *inlays.available(machine, options, frame)])
    options["slider"] = chooser.choice([0, 1, 2, "printed"])
    players = 1 if options["solo"] else chooser.choice([2, 3, 4])
    if options["solo"]:
        options["help"] = chooser.choice(["off", "marks"])
    elif options["help"] == "off":
        options["head_starts"] = [chooser.randrange(14) for _ in range(players)]
        options["marks"] = [chooser.randrange(2) for _ in range(players)]
    return players, options | {seat: options[seat] % players for seat in ("first", "helped")}


@pytest.mark.parametrize("games", [40, pytest.param(5000, marks=pytest.mark.soak)])
def test_invariants_hold_and_saves_open_with_every_further_option(games):
    for seed in range(games):
        chooser = random.Random(seed)
        players, options = any_set_up(chooser)
        game, resumed = GumGum(players, seed, options), GumGum(players, seed + 1, options)
        for _ in steps(game, chooser):
            notation.check(game)
            resumed.unpack(game.pack())
            assert resumed.view_for(options["helped"]) == game.view_for(options["helped"])
        assert resumed.winners() == game.winners() != []


@pytest.mark.parametrize("spinner", VARIED["spinner"])
@pytest.mark.parametrize("conveyor", VARIED["conveyor"])
def test_marks_show_one_seat_all_that_the_table_has_seen_and_no_more(spinner, conveyor):
    options = {"spinner": spinner, "conveyor": conveyor, "help": "marks", "helped": 1}
    game = GumGum(3, 4, {**options, "inlays": "shuffled"})
    seen = set(range(layout.SYMBOLS))
    seen |= {i for i, byte in enumerate(game.view()) if byte != layout.UNSEEN}
    for events in steps(game, random.Random(4), 150):
        for kind, a, b, _ in events:
            if kind in (layout.TOOK, layout.LIFTED, layout.VENTED) and a < layout.SLOTS:
                seen.add(layout.SYMBOLS + a)
            elif kind == layout.SLID:
                seen.add(layout.NUMBERS + a)
            elif kind == layout.STIRRED:
                seen.add(layout.KETTLES + 4 * a + b)
        whole = game.state[: layout.VIEW_SIZE]
        marked = [byte if i in seen else layout.UNSEEN for i, byte in enumerate(whole)]
        assert list(game.view_for(1)) == marked
        assert game.view_for(0) == game.view_for(2) == game.view() != game.view_for(1)


def test_a_copy_of_a_game_plays_on_by_itself():
    game = GumGum(2, 1, {})
    before, twin = game.pack(), copy.deepcopy(game)
    events = twin.apply(0)
    assert game.pack() == before != twin.pack()
    assert (game.apply(0), game.pack()) == (events, twin.pack())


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
        game = GumGum(2, 1, {**options, "machine": damaged(CLASSIC, changes)})
    except ValueError as error:
        assert "machine" in str(error)
    else:
        for _ in steps(game, random.Random(1), 40):
            notation.check(game)


@settings(max_examples=400)
@given(CHANGES, st.sampled_from(COMBINATIONS), st.integers(0, 20))
def test_a_damaged_state_is_refused_untouched_or_plays(changes, options, moves):
    game = GumGum(3, moves, {**options, "help": "marks" if moves % 2 else "off"})
    list(steps(game, random.Random(1), moves))
    before = game.pack()
    try:
        game.unpack(damaged(before, changes))
    except ValueError:
        assert game.pack() == before
    else:
        for _ in steps(game, random.Random(1), 20):
            game.unpack(game.pack())


@pytest.mark.parametrize("machine", [b"", CLASSIC[:-1], b"\2" + CLASSIC[1:], "printed", 7])
def test_tables_of_another_size_format_or_type_are_refused(machine):
    with pytest.raises(ValueError, match="machine"):
        GumGum(2, 1, {"machine": machine})


def test_a_state_with_two_switches_on_one_site_is_refused():
    game = GumGum(2, 1, {})
    state = bytearray(game.pack())
    state[layout.SITES] = state[layout.SITES + 1]
    with pytest.raises(ValueError):
        game.unpack(bytes(state))


@pytest.mark.parametrize(("packer", "opener"), [("off", "marks"), ("marks", "off")])
def test_a_state_with_marks_missing_or_unasked_for_is_refused(packer, opener):
    with pytest.raises(ValueError):
        GumGum(2, 1, {"help": opener}).unpack(GumGum(2, 1, {"help": packer}).pack())


def test_a_solo_state_that_has_outlasted_its_turns_is_refused():
    game = GumGum(1, 1, {"solo": 1})
    with pytest.raises(ValueError):
        notation.set_position(game, {"turn": layout.SOLO_TURNS})
