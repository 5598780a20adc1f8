"""GumGum's play screen, through the buttons."""

import random

import pytest

from shared_rules.game import PERSON, ROBOT1
from shared_rules.gumgum import layout, machines
from shared_rules.match import Match
from tests.firmware import table
from tests.firmware.gumgum.driver import presses_to
from tests.firmware.gumgum.positions import (
    DECISIONS,
    LID_ON_OFFER,
    OFFERED,
    SLOTS,
    lenses,
    match_at,
    number_of,
    sit_down,
    until,
)
from tests.shared_rules.gumgum.hidden import change_hidden

FOUR_BUTTONS = "pico_explorer"
STICK_AND_TWO = "picoboy_color"
LARGE = 2
ROBOT = ROBOT1 + 4


def pictures_of(handheld):
    return handheld.runtime.load("firmware.gumgum.pictures")


@pytest.mark.parametrize("name", DECISIONS)
def test_each_decision_looks_as_it_should(name, picture):
    handheld = sit_down(**DECISIONS[name])
    handheld.press("right", "left")
    picture(f"gumgum-{name}", handheld.image())


@pytest.mark.parametrize(
    ("name", "under", "face", "ms"),
    [
        ("symbol", "gear", "inspection", 750),
        ("kettle", "blue_kettle", "inspection", 2100),
        ("conveyor", "conveyor", "inspection", 1500),
        ("inspection", "spinner", "inspection", 1700),
        ("maintenance", "spinner", "maintenance", 1900),
        ("gauge", "spinner", "gauge", 1700),
    ],
)
def test_each_station_works_where_it_stands(name, under, face, ms, picture):
    handheld = sit_down(under, {"spinner": face}, [0])
    handheld.tap("confirm")
    handheld.run(ms)
    picture(f"gumgum-{name}", handheld.image())


def test_the_sliders_number_shows_in_its_place_with_the_way_to_its_switch(picture):
    handheld = sit_down()
    handheld.press("left", "left")
    handheld.tap("confirm")
    handheld.run(650)
    picture("gumgum-number", handheld.image())


def test_a_lid_says_what_it_would_score_and_the_meter_scores_it(picture):
    stacks = [["green", "red", "pink", "blue"], [], []]
    handheld = sit_down(moves=[0], start={**LID_ON_OFFER, "stacks": stacks})
    handheld.press("right", "left")
    picture("gumgum-lid", handheld.image())
    handheld.tap("confirm")
    until(handheld, lambda stage: stage.scene.floor)
    handheld.run(1300)
    picture("gumgum-meter", handheld.image())


@pytest.mark.parametrize("is_hurried", [False, True])
def test_each_secret_comes_to_light_in_its_own_place_for_about_a_second(is_hurried):
    handheld = sit_down("conveyor")
    shown, pictures, plan = lenses(handheld), pictures_of(handheld), handheld.screen.stage.plan
    table.play(handheld, 0, is_hurried)
    table.play(handheld, layout.TAKE, is_hurried)
    going_in = handheld.screen.game.board.gums[-2:]
    assert [secret[0] for secret in shown] == [
        pictures.number(2, LARGE),
        pictures.symbol(layout.CONVEYOR, LARGE),
        *(pictures.gum(gum, LARGE) for gum in going_in),
    ]
    assert [secret[1] for secret in shown[:2]] == [(68, 36), plan.place(OFFERED)]
    assert min(secret[2] for secret in shown) >= (750 if is_hurried else 950)


def test_the_symbol_under_a_lid_is_shown_before_the_refill_covers_it():
    handheld = sit_down("flame", moves=[0], start=LID_ON_OFFER)
    shown = lenses(handheld)
    table.play(handheld, layout.TAKE)
    assert shown[0][0] == pictures_of(handheld).symbol(layout.FLAME, LARGE)
    assert shown[0][2] >= 750


def test_a_new_game_shows_the_gums_that_go_under_the_cover(picture):
    match = Match("gumgum", [PERSON, ROBOT], 1, {"machine": "starter"})
    handheld = table.switched_on(files=table.save_of(match) | table.settings_of())
    handheld.settle()
    handheld.tap("confirm")
    while not table.is_playing(handheld):
        handheld.app.step()
    shown = lenses(handheld)
    handheld.run(1000)
    picture("gumgum-opening", handheld.image())
    handheld.settle()
    belt = match.game.board.gums[layout.SLOTS :]
    assert [secret[0] for secret in shown] == [pictures_of(handheld).gum(g, LARGE) for g in belt]
    assert shown[0][2] >= 1900


def test_a_refill_shows_the_gum_that_goes_under_the_cover():
    slots = ["blue" if gum == "lid" else gum for gum in SLOTS]
    slots[OFFERED] = "lid"
    start = {"slots": slots, "conveyor": ["red", None, "lid", "pink"]}
    handheld = sit_down(None, moves=[0], start=start)
    shown = lenses(handheld)
    table.play(handheld, layout.TAKE)
    gum = handheld.screen.game.board.gums[layout.SLOTS + 1]
    assert pictures_of(handheld).gum(gum, LARGE) in [secret[0] for secret in shown]


def test_a_switch_points_along_the_pipe_in_use_and_turns_round_afterwards():
    def switch():
        return handheld.image().crop((124, 128, 136, 144))  # its right half, clear of the figure

    handheld = sit_down()
    before = switch()
    table.play(handheld, 0)
    assert switch() == before
    handheld = table.continued(handheld.screen.match)
    assert switch() == before
    table.play(handheld, layout.TAKE)
    assert switch() != before


def test_confirm_alone_never_begins_a_turn():
    handheld = sit_down()
    handheld.press("confirm", "confirm")
    assert handheld.screen.match.moves_played() == 0


@pytest.mark.parametrize(
    ("colours", "moves"), [(2, [layout.SKIP, layout.TAKE]), (3, [layout.TAKE])]
)
def test_the_cursor_begins_on_a_lid_only_if_the_stack_is_worth_it(colours, moves):
    stacks = [["green", "red", "pink"][:colours], [], []]
    choices = sit_down(moves=[0], start={**LID_ON_OFFER, "stacks": stacks}).screen.choices
    assert choices.spots[choices.chosen].moves == moves


def test_one_choice_rolls_past_a_gum_and_takes_the_next():
    handheld = sit_down(moves=[0])
    before = handheld.screen.match.moves_played()
    handheld.press("left", "confirm")  # this pipe runs to the left
    board = handheld.screen.game.board
    assert handheld.screen.match.moves_played() == before + 2
    assert board.stack(0) == [layout.GREEN, layout.RED, layout.PURPLE]
    assert board.gums[OFFERED] == layout.YELLOW


@pytest.mark.parametrize("board", [FOUR_BUTTONS, STICK_AND_TWO])
@pytest.mark.parametrize("name", DECISIONS)
def test_every_spot_can_be_reached_and_back_pauses(name, board):
    handheld = sit_down(**DECISIONS[name], board=board)
    choices, reached = handheld.screen.choices, set()
    for _ in choices.spots:
        handheld.tap("next" if board == FOUR_BUTTONS else "right")
        reached.add(choices.spots[choices.chosen].moves[0])
    assert sorted(reached) == handheld.screen.game.legal_moves()
    handheld.press("back")
    assert handheld.screen_name == "menus.pause"


def test_the_stick_moves_between_slots_as_they_lie_on_the_machine():
    handheld = sit_down(**DECISIONS["lift"])
    choices, visited = handheld.screen.choices, []
    for action in ("right", "down", "down", "right", "up"):
        handheld.press(action)
        visited.append(choices.spots[choices.chosen].moves[0])
    assert visited == [2, 9, 15, 14, 8]


@pytest.mark.parametrize(
    ("machine", "options", "seats"),
    [
        ("starter", {"help": "marks"}, [PERSON, ROBOT]),
        ("express", {"spinner": "gauge", "conveyor": "open"}, [PERSON, ROBOT, PERSON]),
        ("carousel", {"spinner": "maintenance", "inlays": "shuffled"}, [PERSON, ROBOT]),
        ("classic", {"spinner": "sample", "switches": "shuffled"}, [ROBOT, PERSON]),
        ("starter", {"solo": 1, "inlays": "shuffled"}, [PERSON]),
    ],
)
def test_the_events_alone_keep_the_picture_in_step_with_the_rules(machine, options, seats):
    options = {"machine": machine, "target": 20, **options}
    handheld = table.new_game("gumgum", seats, 2, options, untaught=table.ALL_LESSONS)
    screen, dice = handheld.screen, random.Random(2)
    begin_choice = screen.begin_choice

    def compare_then_begin():
        view, told = screen.game.view(), screen.stage.view.packed
        for part in (slice(layout.CORNER, layout.TURN), slice(layout.STACKS, None)):
            assert told[part] == view[part]
        begin_choice()

    screen.begin_choice = compare_then_begin
    table.wait_for_a_choice(handheld)
    while table.is_playing(handheld):
        assert handheld.image() == table.redrawn(handheld)
        spots = [i for i, spot in enumerate(screen.choices.spots) if spot.moves]
        *steering, last = presses_to(screen, dice.choice(spots[:-1] or spots))
        handheld.press(*steering)
        handheld.tap(last)
        table.wait_for_a_choice(handheld)
    assert screen.game.winners()


@pytest.mark.parametrize("name", [*DECISIONS, "conveyor", "spinner", "lid"])
def test_frames_of_an_animation_equal_a_fresh_drawing(name):
    on_offer = (
        {"start": {**LID_ON_OFFER, "stacks": [["green", "red", "pink"], [], []]}}
        if name == "lid"
        else {"under": name}
    )
    handheld = sit_down(**DECISIONS.get(name, {**on_offer, "moves": [0]}), pace=2)
    handheld.press("right", "left")
    handheld.tap("confirm")
    frames = 0
    while not handheld.screen.is_choosing():
        handheld.app.step()
        frames += 1
        if frames % 4 == 0:
            handheld.app.present()
            assert handheld.image() == table.redrawn(handheld), frames
    assert frames > 12


@pytest.mark.parametrize("name", DECISIONS)
def test_no_screen_depends_on_anything_hidden(name):
    def pictures(match):
        handheld = table.continued(match)
        seen = [handheld.image()]
        for action in ("right", "back"):
            handheld.press(action)
            seen.append(handheld.image())
        table.pick(handheld, "gumgum.tracer")
        return [*seen, handheld.image()]

    match, twin = match_at(**DECISIONS[name]), match_at(**DECISIONS[name])
    change_hidden(twin.game, random.Random(1))
    assert twin.game.state != match.game.state
    assert pictures(match) == pictures(twin)


def test_the_pause_menu_lights_every_pipe_and_leaves_the_board_as_it_was(picture):
    handheld = sit_down(moves=[0])
    stage = handheld.screen.stage
    before = stage.board.lit, stage.caption
    handheld.press("back")
    table.pick(handheld, "gumgum.tracer")
    lit = set()
    for _ in range(layout.PIPES):
        handheld.press("right")
        lit.add(stage.board.lit)
    assert len(lit) == layout.PIPES
    handheld.press("right", "back")
    assert table.is_playing(handheld)
    assert (stage.board.lit, stage.caption) == before


def test_the_pause_menu_cannot_hold_a_secret_still():
    handheld = sit_down(moves=[0])
    handheld.tap("confirm")
    until(handheld, lambda stage: stage.lens)
    handheld.press("back")
    assert "gumgum.tracer" not in [row[2] for row in handheld.screen.rows]


def test_the_pause_menu_explains_what_is_under_the_cursor():
    cards = {sit_down(**setting).screen.explain()[0] for setting in DECISIONS.values()}
    handheld = sit_down(moves=[0], start=LID_ON_OFFER)
    handheld.press("right")
    cards.add(handheld.screen.explain()[0])
    assert len(cards) == len(DECISIONS) + 1


def test_hurrying_does_not_skip_the_last_rounds_announcement(picture):
    handheld = sit_down(None, moves=[0], start={**LID_ON_OFFER, "scores": [29, 0, 0]})
    handheld.press("right")  # with two colours, the cursor begins beyond the lid
    for _ in range(3):
        handheld.tap("confirm")
    until(handheld, lambda _: handheld.screen.guide.card)
    handheld.run(1000)
    assert handheld.screen.guide.card[0] == number_of("words", "gumgum.last_round")


@pytest.mark.parametrize("name", ["cross", "check", "lift", "vent"])
def test_a_robot_is_asked_nothing(name):
    match = match_at(**DECISIONS[name], seats=[ROBOT, PERSON, PERSON])
    handheld = table.switched_on(files=table.save_of(match) | table.settings_of())
    handheld.settle()
    handheld.tap("confirm")
    said = set()
    while not (table.is_playing(handheld) and handheld.screen.is_choosing()):
        handheld.app.step()
        if table.is_playing(handheld) and handheld.screen.seat == 0:
            said.add(handheld.screen.stage.caption[0])
    prompts = ("take_gum", "take_lid", "pick_one", "find_it", "find_it_again", "remove_lids")
    assert said - {0}
    assert not said & {number_of("words", f"gumgum.{prompt}") for prompt in prompts}


def test_the_recap_shows_the_last_turns_secrets_in_place_and_only_once(picture):
    handheld = sit_down("conveyor")
    first_time = lenses(handheld)
    table.play(handheld, 0)
    table.play(handheld, layout.TAKE)
    seen = [secret[:2] for secret in first_time]
    handheld.press("right")
    before = (
        handheld.screen.choices.chosen,
        handheld.screen.stage.centre(handheld.screen.stage.ball),
    )
    handheld.press("back")
    handheld.tap("confirm")
    handheld.run(2600)
    picture("gumgum-recap", handheld.image())
    handheld.settle()
    screen = handheld.screen
    assert [secret[:2] for secret in first_time[len(seen) :]] == seen
    assert (screen.choices.chosen, screen.stage.centre(screen.stage.ball)) == before
    assert not screen.can_recap()


def test_marks_show_only_on_the_helped_seats_turn_and_only_what_was_seen(picture):
    def games(helped):
        options = {"machine": "starter", "help": "marks", "helped": helped}
        for more in (options, {"machine": "starter"}):
            match, dice = Match("gumgum", [PERSON, PERSON], 4, more), random.Random(4)
            game = match.game
            while game.board.turns_finished() < 12:
                is_offered = game.board.phase == layout.TAKE_OR_SKIP
                match.play(layout.TAKE if is_offered else dice.choice(game.legal_moves()))
            yield match

    helped, plain = (table.continued(match).image() for match in games(0))
    assert helped != plain
    assert table.continued(next(games(1))).image() == plain
    match = next(games(0))
    known = match.game.view_for(0)
    for slot in range(layout.SLOTS):
        if known[layout.SYMBOLS + slot] == layout.UNSEEN:
            match.game.board.symbols[slot] = layout.SPINNER
    handheld = table.continued(match)
    assert handheld.image() == helped
    handheld.press("right")
    picture("gumgum-marks", handheld.image())


def test_the_solo_game_counts_its_turns_down(picture):
    match = Match("gumgum", [PERSON], 3, {"machine": "starter", "solo": 1, "inlays": "shuffled"})
    handheld = table.continued(match)
    first = handheld.image().crop((200, 28, 240, 44))
    while handheld.screen.game.turns_left() > 8:
        table.play(handheld, handheld.screen.game.legal_moves()[-1])
    assert handheld.image().crop((200, 28, 240, 44)) != first
    picture("gumgum-solo", handheld.image())


def test_a_waiting_board_moves_a_little_and_still_lets_the_screen_dim():
    handheld = sit_down()
    handheld.press("right")
    images = set()
    for _ in range(10):
        handheld.run(230)
        images.add(handheld.image().tobytes())
        assert not handheld.app.activity
    assert len(images) >= 6


def test_one_choice_rolls_past_all_of_the_longest_pipe_that_a_machine_may_have():
    machine = bytearray(machines.load("classic"))
    start = layout.M_PIPES + 2 * layout.RUN
    machine[start : start + layout.RUN - 1] = [7, 8, 9, 3, 6, 0, 12]
    handheld = sit_down(options={"machine": bytes(machine)}, moves=[0])
    *steering, last = presses_to(handheld.screen, len(handheld.screen.choices.spots) - 1)
    handheld.press(*steering, last)
    assert handheld.screen.seat == 1
