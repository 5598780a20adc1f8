"""What GumGum's computer players remember and choose."""

import hashlib
import random
from types import SimpleNamespace

import pytest

from host_tools import selfplay
from shared_rules.game import EASY, EXPERT, NORMAL, ROBOT1, ROBOT8
from shared_rules.gumgum import layout as at
from shared_rules.gumgum import levels, memory, players
from shared_rules.gumgum.machines.classic import TABLES as CLASSIC
from shared_rules.gumgum.memory import Memory
from shared_rules.gumgum.players import GumGumPlayer
from shared_rules.gumgum.rules import GumGum
from shared_rules.match import Match
from tests.shared_rules.gumgum.hidden import change_hidden
from tests.shared_rules.gumgum.test_rules import COLOURS, FIRST, SECOND, THIRD, game_with
from tests.shared_rules.setups import choice, sample, setups, turns

LADDER = range(ROBOT1, ROBOT8 + 1)
TURN_ENDED = (at.TURN_ENDED, 0, 1, 0)
GEAR_PIPE = CLASSIC[at.M_PIPES + (at.PART_PIPES + at.GEAR) * at.RUN :][:3]


def took(slot, symbol):
    return (at.TOOK, slot, at.RED, symbol)


def symbols(player):
    return player.memory.beliefs[memory.SYMBOLS : memory.NUMBERS]


def robot_with(flaw, game, seed=0):
    [level] = [level for level in LADDER if levels.LEVELS[level].flaws == flaw and not fades(level)]
    return GumGumPlayer(game, 0, level, seed)


def fades(level):
    return levels.LEVELS[level].span != memory.FOR_EVER


def choices(game, level, events=()):
    """What players of a level choose, whatever their noise, once they have seen `events`."""
    chosen = set()
    for seed in range(20):
        player = GumGumPlayer(game, game.to_move(), level, seed)
        player.observe(events)
        *_, move = player.think()
        chosen.add(move)
    return chosen


def test_easy_normal_and_expert_play_and_save_as_in_the_first_release(monkeypatch):
    """The digest is of these same games at commit 9e457de."""
    offered = [setup for setup in setups("gumgum") if setup[1]["inlays"] != "mixed"]
    offered = [(n, options | {"first": i % n}) for i, (n, options) in enumerate(offered)]
    monkeypatch.setattr("tests.shared_rules.setups.setups", lambda _: offered)
    digest = hashlib.sha256()
    for seats, seed, options in sample("gumgum", 40):
        match = Match("gumgum", seats, seed, options)
        for _ in turns(match.game):
            match.play(choice(match))
            digest.update(match.pack())
    assert digest.hexdigest()[:16] == "9a1b3d667eed2bd6"


@pytest.mark.parametrize("level", levels.LEVELS)
def test_even_the_printed_machine_is_unknown_at_first(level):
    beliefs = GumGumPlayer(GumGum(2, 0, {}), 0, level, 0).memory.beliefs
    assert beliefs.count(at.UNSEEN) == memory.THINGS - 2  # a quarter a kettle


@pytest.mark.parametrize("level", levels.LEVELS)
def test_a_robot_needs_only_the_view_and_what_is_printed_for_all(level):
    for seats, seed, options in sample("gumgum", 2):
        game = GumGum(len(seats), seed, options)
        public = ("view", "legal_moves", "to_move", "options", "players", "meter", "visible_places")
        table = SimpleNamespace(**{name: getattr(game, name) for name in public})
        table.has_marks, table.machine = game.has_marks, bytearray(game.machine)
        table.machine[at.M_SYMBOLS : at.M_STYLES] = b"\xff" * (at.M_STYLES - at.M_SYMBOLS)
        robots = [GumGumPlayer(table, seat, level, seed) for seat in range(game.players)]
        for _ in turns(game):
            *_, move = robots[game.to_move()].think()
            events = game.apply(move)
            for robot in robots:
                robot.observe(events)
        assert game.winners()


def test_what_is_hidden_leaves_no_trace_in_any_memory():
    chooser = random.Random(0)
    for seats, seed, options in sample("gumgum", 3):
        game, twin = (GumGum(len(seats), seed, options) for _ in range(2))
        for level in levels.LEVELS:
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


@pytest.mark.parametrize(
    ("level", "span"),
    [(EASY, 4), (NORMAL, 10), *((n, levels.LEVELS[n].span) for n in LADDER if fades(n))],
)
def test_a_covered_symbol_is_forgotten_in_time_and_a_bare_one_is_not(level, span):
    player = GumGumPlayer(game_with({FIRST: "red"}), 0, level, 1)
    player.observe([took(FIRST, at.GEAR)] * 9 + [took(0, at.FLAME)] * 9 + [TURN_ENDED] * span)
    assert symbols(player)[FIRST] == at.GEAR
    player.observe([TURN_ENDED])
    assert (symbols(player)[FIRST], symbols(player)[0]) == (at.UNSEEN, at.FLAME)


@pytest.mark.parametrize(
    ("level", "slot", "places"),
    [(EASY, 8, {7, 8, 9}), (EASY, 9, {8, 9}), (NORMAL, 8, {8}), (EXPERT, 8, {8})],
)
def test_only_easy_mixes_up_neighbours_in_a_store(level, slot, places):
    noted = set()
    for seed in range(60):
        player = GumGumPlayer(GumGum(2, 0, {}), 0, level, seed)
        player.observe([took(slot, at.GEAR)])
        noted.add(symbols(player).index(at.GEAR))
    assert noted == places


def test_no_two_robots_of_the_ladder_forget_alike():
    ways = {(levels.LEVELS[level].flaws, levels.LEVELS[level].span) for level in LADDER}
    assert len(ways) == len(LADDER)


def test_a_robot_that_mixes_up_misplaces_numbers_too():
    noted = set()
    for seed in range(60):
        robot = robot_with(memory.MIXES_UP, GumGum(2, 0, {}), seed)
        robot.observe([(at.SLID, 0, 5, 2)])
        noted.add(robot.memory.beliefs.index(5, memory.NUMBERS) - memory.NUMBERS)
    assert noted == {0, 1}


def test_a_robot_that_daydreams_notes_only_its_own_turns():
    game = GumGum(2, 0, {})
    robot = robot_with(memory.DAYDREAMS, game)
    robot.observe([took(0, at.GEAR)])
    game.board.seat = 1
    robot.observe([took(1, at.GEAR), (at.TURN_ENDED, 0, 1, 0)])
    robot.observe([took(2, at.GEAR)])
    game.board.seat = 0
    robot.observe([took(3, at.GEAR), (at.TURN_ENDED, 1, 0, 0)])
    assert list(symbols(robot)[:4]) == [at.GEAR, at.GEAR, at.UNSEEN, at.UNSEEN]


def test_a_robot_with_a_blind_spot_notes_nothing_in_the_top_row_of_slots():
    robot = robot_with(memory.HAS_BLIND_SPOT, GumGum(2, 0, {}))
    robot.observe([took(slot, at.GEAR) for slot in range(at.SLOTS)])
    assert list(symbols(robot)) == [at.UNSEEN] * 7 + [at.GEAR] * 12


def test_a_robot_that_blinks_misses_about_one_thing_in_four():
    missed = 0
    for seed in range(20):
        robot = robot_with(memory.BLINKS, GumGum(2, 0, {}), seed)
        robot.observe([took(slot, at.GEAR) for slot in range(at.SLOTS)])
        missed += symbols(robot).count(at.UNSEEN)
    assert missed / (20 * at.SLOTS) == pytest.approx(0.25, abs=0.06)


def test_a_robot_that_knows_only_numbers_keeps_no_symbol():
    robot = robot_with(memory.KNOWS_ONLY_NUMBERS, GumGum(2, 0, {}))
    robot.observe([took(0, at.GEAR), (at.SLID, 0, 5, 2)] + [TURN_ENDED] * 50)
    assert (symbols(robot)[0], robot.memory.beliefs[memory.NUMBERS]) == (at.UNSEEN, 5)


def test_a_robot_that_drops_things_loses_at_most_one_a_turn():
    robot = robot_with(memory.DROPS_THINGS, GumGum(2, 0, {}))
    robot.observe([took(slot, at.GEAR) for slot in range(at.SLOTS)] + [TURN_ENDED] * 10)
    assert 1 <= symbols(robot).count(at.UNSEEN) <= 10


def test_g20_the_top_robot_always_knows_the_belt_and_no_sound_memory_is_wrong_about_it():
    sound = [n for n in LADDER if not levels.LEVELS[n].flaws & memory.MIXES_UP]
    for seed, level in enumerate(sound):
        match = Match("gumgum", [ROBOT8, level], seed, {})
        for _ in turns(match.game):
            belt = match.game.board.gums[at.SLOTS :]
            top, other = (robot.memory.beliefs[: at.BELT] for robot in match.computers.values())
            assert top == belt
            assert all(belief in (gum, at.UNSEEN) for belief, gum in zip(other, belt, strict=True))
            match.play(choice(match))


def test_g20_a_robot_that_remembers_the_belt_avoids_a_lid_that_would_come_too_soon():
    def chosen(level, belt):
        game = game_with({FIRST: "pink", SECOND: "red"}, conveyor=belt)
        seen = [*game.opening(), took(FIRST, at.CONVEYOR)]
        game.apply(0)
        return choices(game, level, seen)

    colours, lid = ["red", "blue", "lid", "red"], ["lid", "pink", "red", "blue"]
    assert (chosen(ROBOT8, colours), chosen(ROBOT8, lid)) == ({at.TAKE}, {at.SKIP})
    assert chosen(EXPERT, colours) == chosen(EXPERT, lid)


def test_a_robot_with_marks_believes_just_what_they_show():
    match = Match("gumgum", [ROBOT8, ROBOT1], 1, {"help": "marks", "helped": 1})
    for _ in turns(match.game):
        match.play(choice(match))
        assert match.computers[1].memory.fill_in(match.game.view()) == match.game.view_for(1)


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
                assert expert.memory.beliefs[memory.SYMBOLS + i] in (
                    {value} if i in seen else {value, at.UNSEEN}
                )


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
            memory += chooser.choices(range(256), k=len(memory) + 1)
            player.unpack(bytes(memory) + bytes(4))
            *_, move = player.think()
            player.observe(game.apply(move))


@pytest.mark.parametrize("count", [44, pytest.param(5000, marks=pytest.mark.soak)])
def test_a_table_of_one_level_always_finishes(count):
    for seats, seed, options in sample("gumgum", count):
        match = Match(
            "gumgum", [[*levels.LEVELS][seed % len(levels.LEVELS)]] * len(seats), seed, options
        )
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
    before = player.pack()
    memory = bytearray(before[:-4] + bytes(4))  # another generator, which it must not take either
    memory[belief] = value
    with pytest.raises(ValueError):
        player.unpack(bytes(memory))
    assert player.pack() == before


@pytest.mark.parametrize("games", [30, pytest.param(200, marks=pytest.mark.soak)])
def test_alone_a_memory_is_worth_a_fifth_more_points(games, monkeypatch):
    def mean_score():
        options = {"solo": 1, "machine": "starter", "inlays": "shuffled"}
        matches = selfplay.matches("gumgum", [ROBOT8], range(games), options)
        return sum(match.game.score() for match in matches) / games

    remembering = mean_score()
    monkeypatch.setattr(Memory, "note", lambda *_: None)
    forgetting = mean_score()
    print(f"with a memory {remembering:.1f}, without {forgetting:.1f}")
    assert remembering > 1.2 * forgetting
