"""Each line of GumGum's rules, on the printed pipes, with the hidden symbols set by the test."""

import pytest

from shared_rules.game import NOBODY
from shared_rules.gumgum import layout, machines, notation, tables
from shared_rules.gumgum.layout import ACROSS, SKIP, TAKE, UP_DOWN
from shared_rules.gumgum.machines.classic import TABLES as CLASSIC
from shared_rules.gumgum.rules import GumGum

COLOURS = ["red", "yellow", "green", "blue", "purple", "pink"]
BELT = ["red", "yellow", "green", "blue"]
# From the start, the leftmost slider position leads along these slots to the spinner.
FIRST, SECOND, THIRD = 7, 8, 9


def spread(values):
    return [values.get(slot) for slot in range(19)]


def game_with(slots=(), symbols=(), players=2, seed=1, options=(), **start):
    """A machine that is empty and hides nothing, but for what is given."""
    game = GumGum(players, seed, dict(options))
    start = {"conveyor": BELT, "numbers": [2, 5, 3, 1, 4], **start}
    notation.set_position(
        game, {"slots": spread(dict(slots)), "symbols": spread(dict(symbols)), **start}
    )
    return game


def play(game, *moves):
    events = [notation.describe(event) for move in moves for event in game.apply(move)]
    notation.check(game)
    return events


def only(events, name):
    return [event for event in events if event["event"] == name]


def now(game, key):
    return notation.position(game)[key]


def reach(part, slots=(), symbols=(), **more):
    """A game in which the first seat has just taken a pink gum and found `part` under it."""
    game = game_with({FIRST: "pink", **dict(slots)}, {FIRST: part, **dict(symbols)}, **more)
    return game, play(game, 0, TAKE)


def crowded(players_hold, lids_in_bag=0):
    """Slots and conveyor for a position in which the bag holds no colour."""
    gums = [c for c in COLOURS for _ in range(6 - sum(c in held for held in players_hold))]
    return gums + ["lid"] * (6 - lids_in_bag)


def test_the_books_first_example_on_the_printed_machine():
    def lolas_turn():
        game = GumGum(2, 1, {})
        slots = spread({FIRST: "green", SECOND: "yellow", THIRD: "purple", 15: "pink"})
        notation.set_position(game, {"slots": slots, "conveyor": BELT, "stacks": [["green"], []]})
        return game, play(game, 0)

    game, events = lolas_turn()
    assert events[0]["number"] == 2
    pipe = only(events, "entered")[0]["pipe"]
    assert CLASSIC[layout.M_STYLES + pipe] % 16 == 6  # orange
    assert only(events, "passed")[0]["why"] == "already_held"
    events = play(game, TAKE)
    assert (events[0]["gum"], events[0]["symbol"]) == ("yellow", "gear")
    assert only(events, "entered")[0]["pipe"] == layout.PART_PIPES + layout.GEAR

    game, _ = lolas_turn()
    events = play(game, SKIP, TAKE)
    assert (events[1]["gum"], events[1]["symbol"]) == ("purple", None)
    assert only(events, "arrived")[0]["symbol"] == "spinner"
    crossing = list(CLASSIC[layout.M_PIPES : layout.M_PIPES + layout.RUN])
    assert crossing[crossing.index(THIRD) + 1] == 15
    assert (now(game, "slots")[15], now(game, "slots")[SECOND]) == ("pink", "yellow")


def test_the_books_second_example_on_the_printed_machine():
    game = GumGum(2, 1, {})
    start = {"slots": spread({12: "purple"}), "conveyor": BELT, "switches": ["left"] * 5}
    notation.set_position(game, {**start, "covers": [0, 0]})
    events = play(game, 0, TAKE)
    assert only(events, "flipped")[0]["number"] == 2
    assert only(events, "took")[0]["symbol"] == "blue_kettle"
    stirred = only(events, "stirred")[0]
    assert (stirred["kettle"], stirred["symbol"]) == ("blue", now(game, "kettles")[5])
    assert events[events.index(stirred) + 1]["event"] in ("arrived", "handed")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_g1_two_to_four_players_share_six_gums_of_each_kind(players):
    position = notation.position(GumGum(players, 5, {}))
    placed = position["slots"] + position["conveyor"]
    assert {
        gum: placed.count(gum) + count for gum, count in position["bag"].items()
    } == dict.fromkeys([*COLOURS, "lid"], 6)


@pytest.mark.parametrize("players", [1, 5])
def test_g1_other_numbers_of_players_are_refused(players):
    with pytest.raises(ValueError, match="2 to 4"):
        GumGum(players, 1, {})


def test_g2_the_slider_reaches_five_switches_with_two_pipes_each():
    pipes = set()
    for position in range(5):
        for side in ("left", "right"):
            game = GumGum(2, 1, {})
            notation.set_position(game, {"slider": (position + 1) % 5, "switches": [side] * 5})
            pipes.add(only(play(game, position), "entered")[0]["pipe"])
    assert pipes == set(range(10))


@pytest.mark.parametrize(("part", "pipe"), [("gear", 10), ("piston", 11), ("flame", 12)])
def test_g2_gear_piston_and_flame_each_start_a_pipe(part, pipe):
    assert only(reach(part)[1], "entered")[1]["pipe"] == pipe


def test_g3_shuffling_uses_the_printed_faces_and_all_sixteen_inlays():
    stores = list(CLASSIC[layout.M_STORE_OF : layout.M_STORE_OF + 19])
    assert sorted(stores.count(store) for store in set(stores)) == [3, 3, 3, 3, 3, 4]
    faces = set()
    for seed in range(80):
        position = notation.position(GumGum(2, seed, {"inlays": "shuffled"}))
        for store in range(6):
            hidden = zip(position["symbols"], stores, strict=True)
            faces.add((store, *[symbol for symbol, owner in hidden if owner == store]))
        faces.add(("slider", *position["numbers"]))
        faces |= {("green", *position["kettles"][:4]), ("blue", *position["kettles"][4:])}
    assert len(faces) == 9 + 16


def faces_of(game):
    """What each part hides, by the name of the option that chooses its inlay."""
    stores = game.machine[layout.M_STORE_OF : layout.M_SYMBOLS]
    board = game.board
    faces = {f"store{store + 1}": [] for store in stores}
    for store, symbol in zip(stores, board.symbols, strict=True):
        faces[f"store{store + 1}"].append(symbol)
    kettles = {"green_kettle": list(board.kettles[:4]), "blue_kettle": list(board.kettles[4:])}
    return faces | kettles | {"slider": list(board.numbers)}


def test_g3_each_inlay_can_be_chosen_and_changes_only_its_part():
    printed = faces_of(GumGum(2, 1, {}))
    by_lot = [faces_of(GumGum(2, seed, {"inlays": "shuffled"})) for seed in range(40)]
    for part in printed:
        laid = [printed[part]]
        for inlay in (1,) if "kettle" in part else (1, 2):
            faces = faces_of(GumGum(2, 1, {part: inlay}))
            assert faces == printed | {part: faces[part]}
            laid.append(faces[part])
        assert sorted(map(tuple, laid)) == sorted({tuple(faces[part]) for faces in by_lot})


def test_g3_a_chosen_inlay_stays_while_the_rest_are_shuffled():
    games = [faces_of(GumGum(2, seed, {"inlays": "shuffled", "store2": 2})) for seed in range(20)]
    chosen = faces_of(GumGum(2, 0, {"store2": 2}))["store2"]
    assert all(faces["store2"] == chosen for faces in games)
    assert len({tuple(faces["store1"]) for faces in games}) == 3


def test_g4_the_switches_can_be_shuffled_over_the_printed_symbols():
    games = [GumGum(2, seed, {"switches": "shuffled"}) for seed in range(40)]
    assert {now(game, "sites")[0] for game in games} == {0, 1, 2, 3, 4}
    assert all(faces_of(game) == faces_of(GumGum(2, 0, {})) for game in games)


def test_g4_set_up_centres_the_slider_and_leaves_covers_cross_and_sites_to_chance():
    games = [GumGum(3, seed, {"inlays": "shuffled", "first": 2}) for seed in range(60)]
    assert {(now(game, "slider"), game.to_move()) for game in games} == {(2, 2)}
    assert {now(game, "corner") for game in games} == {0, 1, 2, 3}
    assert {now(game, "covers")[1] for game in games} == {0, 1, 2, 3}
    assert {now(game, "sites")[0] for game in games} == {0, 1, 2, 3, 4}
    assert set(games[0].view()[layout.NUMBERS : layout.KETTLES]) == {layout.UNSEEN}


def test_g4_the_defaults_are_the_books_first_game():
    options = GumGum(2, 1, {}).options
    assert (options["spinner"], options["inlays"], options["target"]) == (
        "inspection",
        "printed",
        30,
    )


def test_g5_set_up_fills_every_place_and_swaps_in_lids_until_there_are_three():
    counts = []
    for seed in range(200):
        position = notation.position(GumGum(2, seed, {}))
        placed = position["slots"] + position["conveyor"]
        assert None not in placed
        counts.append(placed.count("lid"))
    assert min(counts) == 3 < max(counts)


def test_g6_a_lid_does_not_follow_a_lid_into_the_conveyor():
    def first_in(top, seed):
        belt = [*BELT[:3], top]
        events = reach("conveyor", conveyor=belt, seed=seed, options={"conveyor": "open"})[1]
        return only(events, "conveyed")[0]["in"]

    assert "lid" in {first_in("blue", seed) for seed in range(40)}
    assert {first_in("lid", seed) for seed in range(60)} == set(COLOURS)


@pytest.mark.parametrize(
    ("meter", "points"), [("fast", [1, 2, 4, 6, 9, 12]), ("slow", [1, 2, 4, 6, 8, 10])]
)
def test_g7_the_meters(meter, points):
    for count, expected in enumerate(points, 1):
        game = game_with({FIRST: "lid"}, stacks=[COLOURS[:count], []], options={"meter": meter})
        play(game, 0, TAKE)
        assert now(game, "scores") == [expected, 0]


def test_g7_a_machine_sets_its_own_meter_and_the_inspections_pairs():
    routes = b"".join(bytes([2]) + tables.route(CLASSIC, pipe)[:4] for pipe in range(layout.PIPES))
    meters, pairs = bytes([0, 3, 5, 7, 9, 11, 20] * 2), bytes([3, 6, 1, 6, 2, 6, 3])
    options = {"machine": b"\2" + CLASSIC[1 : layout.M_ROUTES] + meters + pairs + routes}
    game = game_with({FIRST: "lid"}, stacks=[COLOURS[:2], []], options=options)
    play(game, 0, TAKE)
    assert now(game, "scores") == [5, 0]
    spins = [only(reach("spinner", seed=n, options=options)[1], "inspected")[0] for n in range(20)]
    assert {(spin["gum"], spin["other"]) for spin in spins} == {("pink", c) for c in COLOURS[:3]}


@pytest.mark.parametrize("name", machines.NAMES)
def test_g8_a_shipped_machine_is_chosen_by_name_and_stored_as_tables(name):
    game = GumGum(2, 1, {"machine": name})
    assert game.machine == dict(game.stored_options())["machine"] == machines.load(name)


def test_g8_pipes_and_symbols_come_from_the_machines_tables():
    machine = bytearray(CLASSIC)
    machine[layout.M_SYMBOLS + FIRST] = layout.FLAME
    machine[layout.M_PIPES + 2 * layout.RUN] = 18
    game = GumGum(2, 1, {"machine": bytes(machine)})
    assert now(game, "symbols")[FIRST] == "flame"
    notation.set_position(game, {"slots": [None] * 19})
    assert only(play(game, 0), "passed")[0]["slot"] == 18


def test_g9_the_slider_must_move_and_its_number_flips_that_switch_then_hides():
    game = game_with(numbers=[1, 2, 3, 4, 5], sites=[4, 3, 2, 1, 0], slots={13: "red"})
    assert game.legal_moves() == [0, 1, 3, 4]
    assert play(game, 0) == [
        {"event": "slid", "position": 0, "number": 1, "from": 2},
        {"event": "flipped", "number": 1, "site": 4, "side": "left"},
        {"event": "entered", "pipe": 8},
    ]
    assert game.view()[layout.NUMBERS] == layout.UNSEEN


def test_g10_gums_are_offered_in_order_and_all_may_be_skipped():
    game = game_with({FIRST: "red", SECOND: "blue", THIRD: "pink", 15: "green"})
    events = play(game, 0, SKIP, SKIP, SKIP)
    assert [event["slot"] for event in only(events, "passed")] == [FIRST, SECOND, THIRD]
    assert (game.to_move(), now(game, "stacks")) == (1, [[], []])


def test_g11_a_colour_already_held_is_not_offered():
    game = game_with({FIRST: "red", SECOND: "red", THIRD: "blue"})
    events = play(game, 0, TAKE, TAKE)
    assert only(events, "passed")[0]["why"] == "already_held"
    assert now(game, "stacks")[0] == ["red", "blue"]


@pytest.mark.parametrize("part", notation.SYMBOL_NAMES[1:])
def test_g12_a_symbol_under_a_taken_gum_is_followed_at_once(part):
    _, events = reach(part, slots={SECOND: "red"})
    assert events[events.index(only(events, "took")[0]) + 1] == {"event": "arrived", "symbol": part}


def test_g13_an_empty_slot_is_passed_though_its_symbol_shows():
    game = game_with({SECOND: "red"}, {FIRST: "gear"})
    assert game.view()[layout.SYMBOLS + FIRST] == layout.GEAR
    assert not only(play(game, 0), "arrived")
    assert only(play(game, TAKE), "took")[0]["slot"] == SECOND


def test_g14_g16_a_lid_scores_and_the_bag_refills_what_it_can_before_the_stack_returns():
    stacks = [COLOURS] * 4
    gums = crowded(stacks)  # 12 colours and 6 lids
    slots = {FIRST: "lid", 0: "lid"}
    game = game_with(slots, players=4, stacks=stacks, conveyor=gums[:4])
    events = play(game, 0, TAKE)
    assert only(events, "scored") == [{"event": "scored", "seat": 0, "colours": 6, "points": 12}]
    assert len(only(events, "filled")) == 12
    assert now(game, "slots").count(None) == 19 - 13
    assert set(now(game, "bag").values()) == {1}  # just the finished stack
    assert (game.to_move(), now(game, "stacks")[0]) == (1, [])


def test_g14_a_refill_brings_the_lids_back_to_three():
    swaps = 0
    for seed in range(20):
        slots = {slot: COLOURS[slot % 6] for slot in range(19)} | {FIRST: "lid"}
        game = game_with(slots, stacks=[["pink"], []], seed=seed)
        swaps += sum(event["swapped"] for event in only(play(game, 0, TAKE), "filled"))
        assert (now(game, "slots") + now(game, "conveyor")).count("lid") == 3
    assert swaps >= 40


def test_g15_a_lid_needs_a_stack_and_its_symbol_is_seen_but_not_followed():
    game = game_with({FIRST: "lid", SECOND: "red", THIRD: "lid"}, {THIRD: "gear"})
    events = play(game, 0, TAKE, TAKE)
    assert only(events, "passed")[0]["why"] == "nothing_to_close"
    assert only(events, "took")[1]["symbol"] == "gear"
    assert (only(events, "arrived"), game.to_move()) == ([], 1)


def test_g17_the_turn_ends_where_the_pipe_ends():
    events = play(game_with(), 4)
    assert events[-2:] == [
        {"event": "left_pipe", "pipe": 6, "symbol": None},
        {"event": "turn_ended", "seat": 0, "next": 1, "over": False},
    ]


def test_g18_a_kettle_turns_a_quarter_and_shows_only_that_symbol():
    kettles = ["cross_switch", "gear", "gear", "gear"] * 2
    game, events = reach("green_kettle", kettles=kettles, covers=[3, 1])
    assert only(events, "arrived")[-1]["symbol"] == "cross_switch"
    assert now(game, "covers") == [0, 1]
    unseen = layout.UNSEEN
    green, blue = [layout.CROSS_SWITCH, *[unseen] * 3], [unseen, layout.GEAR, unseen, unseen]
    assert list(game.view()[layout.KETTLES :]) == green + blue


def test_g19_a_quality_check_takes_one_gum_from_each_rival_in_seat_order():
    stacks = [["green"], ["red"], [], ["yellow", "blue", "red"]]
    game, _ = reach("blue_kettle", players=4, to_move=2, stacks=stacks, kettles=["red yellow"] * 8)
    assert (game.to_move(), game.legal_moves()) == (2, [layout.RED, layout.YELLOW])
    in_bag = now(game, "bag")["red"]
    handed = only(play(game, layout.RED), "handed")
    assert [tuple(event.values())[1:] for event in handed] == [
        (3, "red", True),
        (0, None, False),
        (1, "red", False),
    ]
    assert now(game, "stacks") == [["green"], [], ["pink", "red"], ["yellow", "blue"]]
    assert (now(game, "bag")["red"], game.to_move()) == (in_bag + 1, 3)


def test_g20_the_conveyor_gives_two_gums_of_which_new_colours_are_kept():
    game, _ = reach("conveyor", stacks=[["yellow"], []])
    assert now(game, "stacks")[0] == ["yellow", "pink", "red"]
    assert (now(game, "conveyor")[:2], game.to_move()) == (["green", "blue"], 1)


def test_g20_everyone_sees_the_gums_that_go_under_the_cover_which_then_hides_them():
    game, events = reach("conveyor")
    assert [event["in"] for event in only(events, "conveyed")] == now(game, "conveyor")[2:]
    assert set(game.view()[layout.SECRETS : layout.SYMBOLS]) == {layout.UNSEEN}


def test_g20_they_see_them_at_set_up_and_not_again():
    game = GumGum(2, 1, {})
    shown = [notation.describe(event) for event in game.opening()]
    assert [(e["place"], e["gum"]) for e in shown] == list(enumerate(now(game, "conveyor"), 19))
    play(game, 0)
    assert game.opening() == []


def test_g20_they_see_them_in_a_refill():
    game = game_with({FIRST: "lid"}, stacks=[["red"], []], conveyor=[None] * 4)
    filled = {event["place"]: event["gum"] for event in only(play(game, 0, TAKE), "filled")}
    assert [filled[place] for place in range(19, 23)] == now(game, "conveyor")


@pytest.mark.parametrize("first_two", [["lid", "red"], ["red", "lid"]])
def test_g20_g21_a_colour_is_stacked_before_the_lid_that_comes_with_it(first_two):
    _, events = reach("conveyor", conveyor=[*first_two, "green", "blue"])
    assert only(events, "scored")[0]["colours"] == 2


def test_g21_a_lid_for_an_empty_stack_goes_back_and_scores_nothing():
    game = game_with(conveyor=["lid", None, "green", "blue"], switches=["left"] * 5)
    events = play(game, 1)
    assert only(events, "delivered") == [{"event": "delivered", "gum": "lid", "stacked": False}]
    assert (now(game, "scores"), only(events, "filled")) == ([0, 0], [])


@pytest.mark.parametrize(("lids_in_bag", "out"), [(0, []), (2, ["red"])])
def test_g21_only_as_many_gums_come_out_as_can_go_in(lids_in_bag, out):
    stacks = [COLOURS] * 4
    gums = crowded(stacks, lids_in_bag)
    slots = dict(enumerate(gums[4:]))
    game = game_with(slots, players=4, stacks=stacks, conveyor=gums[:4], switches=["left"] * 5)
    assert [event["gum"] for event in only(play(game, 1), "delivered")] == out


@pytest.mark.parametrize(("piece", "corner"), [(ACROSS, 3), (UP_DOWN, 0)])
def test_g22_a_piece_of_the_cross_switch_moves_to_the_opposite_arm(piece, corner):
    game, _ = reach("cross_switch", corner=2)
    crossed, arrived = play(game, piece)[:2]
    assert crossed["corner"] == corner
    assert arrived["symbol"] == notation.SYMBOL_NAMES[CLASSIC[layout.M_CROSS + corner]]


def test_g23_an_inspection_gives_a_point_for_each_colour_held_and_ends_the_turn():
    seen = set()
    for seed in range(40):
        game, events = reach("spinner", stacks=[["red"], []], seed=seed)
        spin = only(events, "inspected")[0]
        points = len({spin["gum"], spin["other"]} & {"red", "pink"})
        assert (now(game, "scores")[0], game.to_move()) == (points, 1)
        assert now(game, "stacks")[0] == ["red", "pink"]
        seen.add(points)
    assert seen == {0, 1, 2}


def maintenance(seed=1):
    symbols = {0: "cross_switch", 1: "spinner"}
    slots = {2: "red", 3: "red"}
    return reach("spinner", slots, symbols, seed=seed, options={"spinner": "maintenance"})


def test_g24_maintenance_covers_every_symbol_and_asks_only_for_a_hidden_part():
    for seed in range(10):
        _, events = maintenance(seed)
        assert [event["place"] for event in only(events, "filled")] == [0, 1, FIRST]
        assert only(events, "sought")[0]["symbol"] == "cross_switch"


def test_g24_the_second_try_may_find_the_part_and_lifted_gums_go_back():
    game, _ = maintenance()
    before = now(game, "slots")
    play(game, 2)
    assert game.legal_moves() == [0, 1, 3, FIRST]
    assert play(game, 0)[-1] == {"event": "arrived", "symbol": "cross_switch"}
    assert now(game, "slots") == before


def test_g24_two_misses_end_the_turn_as_does_a_machine_that_hides_no_part():
    game, _ = maintenance()
    play(game, 1, 2)
    assert game.to_move() == 1
    assert reach("spinner", options={"spinner": "maintenance"})[0].to_move() == 1


@pytest.mark.parametrize(("conveyor", "number"), [("covered", 3), ("open", 4)])
def test_g25_the_gauge_flips_the_switch_of_the_number_of_visible_lids(conveyor, number):
    _, events = reach(
        "spinner",
        dict.fromkeys([4, 5, 6], "lid"),
        conveyor=["red", "blue", "lid", "red"],
        options={"spinner": "gauge", "conveyor": conveyor},
    )
    assert only(events, "flipped")[1]["number"] == number


@pytest.mark.parametrize(("lids", "is_overpressure"), [(5, False), (6, True)])
def test_g25_five_lids_name_a_switch_and_only_six_are_overpressure(lids, is_overpressure):
    _, events = reach("spinner", dict.fromkeys(range(lids), "lid"), options={"spinner": "gauge"})
    assert bool(only(events, "gauged")[0]["keep"]) == is_overpressure
    assert [event["number"] for event in only(events, "flipped")[1:2]] == [5] * (lids == 5)


def test_g25_with_no_lid_in_sight_the_turn_ends():
    game, events = reach("spinner", options={"spinner": "gauge"})
    assert (len(only(events, "flipped")), game.to_move()) == (1, 1)


def test_g25_overpressure_has_the_player_remove_lids_down_to_the_number_spun():
    kept = set()
    for seed in range(30):
        game, events = reach(
            "spinner",
            dict.fromkeys(range(5), "lid"),
            conveyor=["red", "lid", "blue", "red"],
            seed=seed,
            options={"spinner": "gauge", "conveyor": "open"},
        )
        keep = only(events, "gauged")[0]["keep"]
        assert game.legal_moves() == [0, 1, 2, 3, 4, 20]
        play(game, *[20, 4, 3, 2, 1][: 6 - keep])
        assert (now(game, "bag")["lid"], game.to_move()) == (6 - keep, 1)
        kept.add(keep)
    assert kept == {1, 2, 3, 4, 5}


def test_g26_a_random_sample_flips_the_switch_that_it_shows():
    numbers = set()
    for seed in range(30):
        _, events = reach("spinner", seed=seed, options={"spinner": "sample"})
        numbers.add(only(events, "sampled")[0]["number"])
        assert only(events, "flipped")[1]["number"] == only(events, "sampled")[0]["number"]
    assert numbers == {1, 2, 3, 4, 5}


def test_g27_the_machine_stalls_after_64_stations():
    game, events = reach("green_kettle", kettles=["green_kettle"] * 8)
    assert len(only(events, "flipped") + only(events, "arrived")) == 64
    assert (events[-2], game.to_move()) == ({"event": "stalled"}, 1)


@pytest.mark.parametrize("target", [20, 30])
def test_g28_the_others_get_one_more_turn_and_the_most_points_win(target):
    game = game_with(
        {FIRST: "lid"},
        players=3,
        to_move=1,
        stacks=[[], ["red"], []],
        scores=[0, target - 1, target - 1],
        options={"target": target},
    )
    assert only(play(game, 0, TAKE), "last_round")[0]["seat"] == 1
    start = {"slots": spread({0: "lid"}), "stacks": [[], [], ["red", "blue"]], "conveyor": BELT}
    notation.set_position(game, start)
    assert not only(play(game, 4, TAKE), "last_round")
    assert (game.to_move(), game.winners()) == (0, [])
    notation.set_position(game, {"slots": [None] * 19, "switches": ["right"] * 5, "slider": 0})
    play(game, 4)
    assert (game.to_move(), game.legal_moves(), game.winners()) == (NOBODY, [], [2])


def test_g29_an_inspection_can_reach_the_target_and_equal_scores_share_the_win():
    game, events = reach("spinner", stacks=[COLOURS[:5], []], scores=[28, 30])
    assert only(events, "last_round")
    play(game, 4)
    assert game.winners() == [0, 1]


@pytest.mark.parametrize(
    ("size", "target", "points"),
    [("off", 30, 0), ("marks", 30, 0), ("small", 30, 4), ("large", 30, 13), ("medium", 20, 5)],
)
def test_a_head_start_is_points_for_one_seat(size, target, points):
    game = GumGum(3, 1, {"help": size, "helped": 1, "target": target})
    assert now(game, "scores") == [0, points, 0]


def test_a_solo_game_lasts_ten_turns_whatever_the_score():
    game = GumGum(1, 1, {"solo": 1, "target": 20})
    notation.set_position(game, {"turn": 2, "scores": [40]})
    events = []
    while game.legal_moves():
        assert game.turns_left() == 8 - len(only(events, "turn_ended"))
        events += play(game, game.legal_moves()[-1])
    assert (now(game, "turn"), game.winners(), only(events, "last_round")) == (10, [0], [])
    assert game.score() == 40 + sum(event.get("points", 0) for event in events)


def test_a_solo_game_is_for_one():
    with pytest.raises(ValueError, match="1 with solo=1"):
        GumGum(2, 1, {"solo": 1})


@pytest.mark.parametrize("size", ["small", "medium", "large"])
def test_a_solo_game_takes_no_head_start(size):
    with pytest.raises(ValueError, match="no head start"):
        GumGum(1, 1, {"solo": 1, "help": size})


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ({"slots": ["red"] * 19}, "more than 6 'red'"),
        ({"slots": ["mauve"] * 19}, "'slots'.*mauve"),
        ({"stacks": [["red", "red"], []]}, "colour twice"),
        ({"stacks": [["lid"], []]}, "'stacks'"),
        ({"slots": [None] * 19, "conveyor": ["lid", "lid", "red", "red"]}, "Two lids"),
        ({"numbers": [1, 1, 2, 3, 4]}, "each switch once"),
        ({"slider": 5}, "'slider'"),
        ({"scores": [1]}, "list of 2"),
        ({"bag": {}}, "'bag'"),
        ({"slots": [None] * 19, "phase": "take_or_skip"}, "does not fit"),
        ({"gap": 3}, "unknown key 'gap'"),
    ],
)
def test_a_faulty_start_is_refused_and_changes_nothing(start, message):
    game = GumGum(2, 1, {})
    before = game.pack()
    with pytest.raises(ValueError, match=message):
        notation.set_position(game, start)
    assert game.pack() == before
