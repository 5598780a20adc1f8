"""G3: any inlay in any frame that it fits. G30: no game is endless, whichever lie where."""

import itertools
import random

import pytest

from shared_rules.gumgum import inlays, jams, machines, notation
from shared_rules.gumgum import layout as at
from shared_rules.gumgum.machines.classic import TABLES as CLASSIC
from shared_rules.gumgum.options import OPTIONS
from shared_rules.gumgum.rules import GumGum
from tests.shared_rules.setups import turns

LONG = [21, 22, 31, 32, 41, 42, 51, 52, 61, 62]  # on the classic machine, store 1 is the square
FRAMES = (*inlays.STORES, inlays.SLIDER, *inlays.KETTLES)
COLOURS = ["red", "yellow", "green", "blue", "purple", "pink"]


def position(seed=0, **options):
    return notation.position(GumGum(2, seed, options))


def test_g3_there_are_ten_long_inlays_and_two_of_each_other_shape():
    expected = [[11, 12], *[LONG] * 5, [11, 12], [11, 21], [11, 21]]
    assert [inlays.fitting(CLASSIC, frame) for frame in FRAMES] == expected


def test_g3_an_inlay_brings_its_symbols_into_another_frame():
    moved = position(store2=51, blue_kettle=11)
    assert moved["symbols"][4:7] == ["green_kettle", "piston", "blue_kettle"]
    assert moved["symbols"][7:] == position()["symbols"][7:]
    assert moved["kettles"][4:] == ["blue purple", "piston", "blue pink", "purple pink"]
    assert position(store3=2, green_kettle=1) == position(store3=32, green_kettle=11)


@pytest.mark.parametrize(
    "options",
    [
        {"store2": 11},
        {"store1": 21},
        {"store2": 31, "store3": 1},
        {"store2": 61, "store5": 61},
        {"green_kettle": 21, "blue_kettle": 1},
    ],
)
def test_g3_an_inlay_must_fit_and_lies_in_one_frame_only(options):
    with pytest.raises(ValueError, match="inlay"):
        GumGum(2, 0, options)


def test_g3_mixed_deals_every_inlay_to_every_frame_that_it_fits_and_none_twice():
    dealt = set()
    for seed in range(150):
        placed, generator = {"inlays": "mixed"}, GumGum(2, seed, {}).generator
        for frame in FRAMES:
            inlays.lay(CLASSIC, placed, frame, generator)
            dealt.add((frame, placed[frame]))
        for kind in (inlays.STORES, inlays.KETTLES):
            laid = [placed[frame] for frame in kind if placed[frame] != "printed"]
            assert len(laid) == len(set(laid))
    assert dealt == {(f, i) for f in FRAMES for i in ["printed", *inlays.fitting(CLASSIC, f)]}


def test_with_mixed_inlays_each_option_does_just_what_it_says():
    def varying(**options):
        games = [position(seed, inlays="mixed", **options) for seed in range(12)]
        keys = ("sites", "switches", "symbols", "numbers", "kettles")
        return [key for key in keys if any(game[key] != position()[key] for game in games)]

    assert varying() == ["symbols", "numbers", "kettles"]
    as_printed = dict.fromkeys(FRAMES, "printed")
    assert varying(**as_printed) == []
    assert varying(**as_printed, switches="shuffled") == ["sites", "switches"]


def test_g30_a_jammed_conveyor_with_the_only_lid_shakes_the_machine():
    machine = bytearray(CLASSIC)  # with no quality check to put a gum into the bag
    machine[at.M_KETTLES : at.M_STYLES] = bytes([at.CONVEYOR]) * 16
    start = {
        "stacks": [COLOURS] * 4,
        "slots": [*COLOURS, *COLOURS[:3], *[None] * 10],
        "conveyor": [*COLOURS[3:], "lid"],
    }

    def first_turn(tables):
        game = GumGum(4, 0, {"machine": bytes(tables), "spinner": "gauge", "conveyor": "open"})
        notation.set_position(game, start)
        kinds = [event[0] for event in game.apply(1)]
        notation.check(game)
        return at.SHAKEN in kinds, "lid" in notation.position(game)["slots"]

    assert first_turn(machine) == (True, True)
    assert first_turn(CLASSIC) == (False, False)  # it is not stuck, so it plays as it always did


def any_pipes(chooser):
    """Sparse tables, mostly far worse than any that `machine check` accepts."""
    machine = bytearray(CLASSIC)
    ends = [at.NOTHING] * 6 + list(range(at.GREEN_KETTLE, at.SPINNER + 1))
    for pipe in range(at.PIPES):
        run = chooser.sample(range(at.SLOTS), chooser.choice([0, 0, 1, 2]) or pipe == 0)
        run += [at.END + chooser.choice(ends)] * (at.RUN - len(run))
        machine[at.M_PIPES + pipe * at.RUN : at.M_PIPES + (pipe + 1) * at.RUN] = run
    return bytes(machine)


@pytest.mark.parametrize("games", [24, pytest.param(1500, marks=pytest.mark.soak)])
def test_g30_games_end_on_any_pipes_with_any_inlays(games):
    shaken = 0
    for seed in range(games):
        chooser = random.Random(seed)
        options = {name: chooser.choice(choices) for name, _, choices in OPTIONS[:4]}
        options |= {"machine": any_pipes(chooser), "inlays": "mixed", "target": 20}
        game = GumGum(2 + seed % 3, seed, options)
        for _ in turns(game):
            events = game.apply(max(chooser.choices(game.legal_moves(), k=2)))
            shaken += any(event[0] == at.SHAKEN for event in events)
        notation.check(game)
    assert shaken >= games // 2


@pytest.mark.parametrize("name", machines.NAMES)
def test_g30_every_pair_of_kettles_leaves_a_shipped_machine_its_conveyor(name):
    for green, blue in itertools.product(["printed", 11, 21], repeat=2):
        if green != blue or green == "printed":
            game = GumGum(2, 0, {"machine": name, "green_kettle": green, "blue_kettle": blue})
            assert at.CONVEYOR in jams.Reach(game.machine, game.board).parts
