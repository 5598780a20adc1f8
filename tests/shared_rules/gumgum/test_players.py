"""What GumGum's computer players remember and choose."""

import random

import pytest

from shared_rules.game import EASY, EXPERT, NORMAL
from shared_rules.gumgum import layout as at
from shared_rules.gumgum import players
from shared_rules.gumgum.players import GumGumPlayer
from shared_rules.gumgum.printed import PRINTED
from shared_rules.gumgum.rules import GumGum
from shared_rules.match import Match
from tests.shared_rules.gumgum.hidden import change_hidden
from tests.shared_rules.gumgum.test_rules import COLOURS, FIRST, SECOND, THIRD, game_with
from tests.shared_rules.setups import choice, sample, turns

TURN_ENDED = (at.TURN_ENDED, 0, 1, 0)
GEAR_PIPE = PRINTED[at.M_PIPES + (at.PART_PIPES + at.GEAR) * at.RUN :][:3]


def took(slot, symbol):
    return (at.TOOK, slot, at.RED, symbol)


def choices(game, level, events=()):
    """What players of a level choose, whatever their whims, once they have seen `events`."""
    chosen = set()
    for seed in range(20):
        player = GumGumPlayer(game, game.to_move(), level, seed)
        player.observe(events)
        *_, move = player.think()
        chosen.add(move)
    return chosen


@pytest.mark.parametrize("level", [EASY, NORMAL, EXPERT])
def test_even_the_printed_machine_is_unknown_at_first(level):
    memory = GumGumPlayer(GumGum(2, 0, {}), 0, level, 0).memory
    assert memory[: players.BELIEFS].count(at.UNSEEN) == players.BELIEFS - 2  # a quarter a kettle


def test_what_is_hidden_leaves_no_trace_in_any_memory():
    chooser = random.Random(0)
    for seats, seed, options in sample("gumgum", 6):
        game, twin = (GumGum(len(seats), seed, options) for _ in range(2))
        for level in (EASY, NORMAL, EXPERT):
            game.unpack(GumGum(len(seats), seed, options).pack())
            twin.unpack(game.pack())
            change_hidden(twin, chooser)
            one, other = (GumGumPlayer(each, 0, level, seed) for each in (game, twin))
            for _ in range(40):
                events = game.apply(chooser.choice(game.legal_moves()))
                twin.unpack(game.pack())
                change_hidden(twin, chooser)
                one.observe(events)
                other.observe(events)
                assert one.pack() == other.pack()


@pytest.mark.parametrize(("level", "span"), [(EASY, 4), (NORMAL, 10)])
def test_a_covered_symbol_is_forgotten_in_time_and_a_bare_one_is_not(level, span):
    player = GumGumPlayer(game_with({FIRST: "red"}), 0, level, 1)
    player.observe([took(FIRST, at.GEAR)] * 9 + [took(0, at.FLAME)] * 9 + [TURN_ENDED] * span)
    assert player.memory[FIRST] == at.GEAR
    player.observe([TURN_ENDED])
    assert (player.memory[FIRST], player.memory[0]) == (at.UNSEEN, at.FLAME)


@pytest.mark.parametrize(
    ("level", "slot", "places"),
    [(EASY, 8, {7, 8, 9}), (EASY, 9, {8, 9}), (NORMAL, 8, {8}), (EXPERT, 8, {8})],
)
def test_only_easy_mixes_up_neighbours_in_a_store(level, slot, places):
    noted = set()
    for seed in range(60):
        player = GumGumPlayer(GumGum(2, 0, {}), 0, level, seed)
        player.observe([took(slot, at.GEAR)])
        noted.add(player.memory.index(at.GEAR))
    assert noted == places


def test_an_expert_remembers_truly_all_that_it_saw():
    for seats, seed, options in sample("gumgum", 8):
        match = Match("gumgum", seats, seed, options)
        expert = GumGumPlayer(match.game, 0, EXPERT, 0)
        seen = set()
        for _ in turns(match.game):
            expert.observe(match.play(choice(match)))
            view = match.game.view()[at.SYMBOLS :]
            seen |= {i for i, value in enumerate(view) if value != at.UNSEEN}
            for i, value in enumerate(match.game.state[at.SYMBOLS : at.VIEW_SIZE]):
                assert expert.memory[i] in ({value} if i in seen else {value, at.UNSEEN})


def test_an_expert_skips_a_gum_whose_symbol_would_cost_it_two():
    game = game_with({FIRST: "red", SECOND: "blue", THIRD: "pink"})
    game.apply(0)
    assert choices(game, EXPERT) == {at.TAKE}
    assert choices(game, EXPERT, [took(FIRST, at.SPINNER)]) == {at.SKIP}


def test_only_an_expert_sees_the_lid_beyond_the_gear():
    gums = {FIRST: "pink", GEAR_PIPE[2]: "lid", 18: "pink"}  # only position 0 leads to the gear
    game = game_with(
        gums,
        options={"spinner": "sample"},
        stacks=[COLOURS[:5], []],
        switches=["right", "right", "left", "right", "right"],
    )
    seen = [(at.SLID, position, number, 2) for position, number in enumerate([2, 5, 3, 1, 4])]
    game.state[at.SLIDER] = 1
    assert choices(game, EXPERT, [*seen, took(FIRST, at.GEAR)]) == {0}
    assert choices(game, EXPERT, seen) != {0}
    assert choices(game, NORMAL, [*seen, took(FIRST, at.GEAR)]) != {0}


def test_a_small_stack_is_closed_only_in_the_last_round():
    game = game_with({FIRST: "lid"}, stacks=[COLOURS[:1], []])
    game.apply(0)
    assert choices(game, EXPERT) == {at.SKIP}
    game.state[at.CLOSER] = 2
    assert choices(game, EXPERT) == {at.TAKE}


def test_a_player_who_has_waited_long_tries_something_else():
    game = game_with({FIRST: "lid"}, stacks=[COLOURS[:1], []])
    game.apply(0)
    assert choices(game, EXPERT, [TURN_ENDED] * 300) == {at.SKIP, at.TAKE}
    assert choices(game, EXPERT, [TURN_ENDED] * 300 + [(at.SCORED, 1, 1, 1)]) == {at.SKIP}


@pytest.mark.parametrize("level", [NORMAL, EXPERT])
def test_maintenance_is_answered_from_memory(level):
    game = GumGum(2, 0, {"spinner": "maintenance"})
    game.state[at.PHASE], game.state[at.WANTED] = at.LIFT, at.FLAME
    assert choices(game, level, [took(3, at.GEAR), took(11, at.FLAME)]) == {11}
    assert choices(game, level, [took(slot, at.GEAR) for slot in range(17)]) == {17, 18}


@pytest.mark.parametrize("level", [EASY, NORMAL, EXPERT])
def test_a_quality_check_asks_for_the_missing_colour(level):
    game = game_with(stacks=[["blue"], ["red", "blue"]])
    game.state[at.PHASE], game.state[at.OTHER] = at.PICK_COLOUR, 1
    game.state[at.WANTED] = at.CHECK + 8 * at.RED + at.BLUE
    assert choices(game, level) == {at.RED}


def test_any_memory_that_a_save_may_hold_gives_a_legal_move():
    chooser = random.Random(2)
    for seats, seed, options in sample("gumgum", 8):
        game = GumGum(len(seats), seed, options)
        for _ in turns(game):
            player = GumGumPlayer(game, game.to_move(), chooser.choice([EASY, EXPERT]), 0)
            memory = chooser.choices(range(at.UNSEEN + 1), k=at.SLOTS)
            memory += chooser.choices([1, 2, 3, 4, 5, at.UNSEEN], k=at.SWITCHES)
            memory += chooser.choices([*range(at.UNSEEN + 1), at.CHECK + 8 * at.RED + at.PINK], k=8)
            memory += chooser.choices(range(256), k=players.MEMORY_SIZE - len(memory))
            player.unpack(bytes(memory) + bytes(4))
            *_, move = player.think()
            player.observe(game.apply(move))


@pytest.mark.parametrize("count", [90, pytest.param(5000, marks=pytest.mark.soak)])
def test_a_table_of_one_level_always_finishes(count):
    for seats, seed, options in sample("gumgum", count):
        match = Match("gumgum", [EASY + seed % 3] * len(seats), seed, options)
        for _ in turns(match.game):
            match.play(choice(match))
        assert len(match.moves) < 1500


def test_no_machine_makes_an_expert_think_for_long():
    """Here every route forks at every turn, and ends in the dearest thing to weigh."""
    game = GumGum(4, 0, {})
    player = GumGumPlayer(game, 0, EXPERT, 0)
    player.observe([took(slot, at.CROSS_SWITCH) for slot in range(at.SLOTS)])
    player.observe([(at.STIRRED, i // 4, i % 4, at.CHECK + 8 * at.RED + at.BLUE) for i in range(8)])
    steps = len(list(player.think()))
    assert 4 * players.MOST_LEGS < steps <= at.SWITCHES * (players.MOST_LEGS + 1)


@pytest.mark.parametrize(("belief", "value"), [(0, 10), (19, 0), (19, 17), (24, 64), (31, 255)])
def test_a_memory_that_no_game_could_leave_is_refused(belief, value):
    player = Match("gumgum", [EXPERT, EXPERT], 1, {}).computers[0]
    memory = bytearray(player.pack())
    memory[belief] = value
    with pytest.raises(ValueError):
        player.unpack(bytes(memory))
