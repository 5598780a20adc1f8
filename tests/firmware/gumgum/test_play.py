"""How GumGum's play screen tells what happens."""

import random

import pytest

from host_tools.simulator import Handheld
from shared_rules.game import PERSON, ROBOT1
from shared_rules.gumgum import layout
from shared_rules.match import Match
from tests.firmware import table
from tests.firmware.gumgum.positions import (
    DECISIONS,
    LID_ON_OFFER,
    OFFERED,
    SLOTS,
    calls,
    large,
    lenses,
    match_at,
    number_of,
    opened,
    sit_down,
    until,
)
from tests.sweeps import first_then_soak

ROBOT = ROBOT1 + 4
CALM, CHEER, GASP, GLOAT, SULK, PONDER, WAVE = range(7)
RED_GROUND = (0x55, 0x11, 0x22)


def take_the_first(handheld):
    handheld.press("left")
    handheld.tap("confirm")


@pytest.mark.parametrize(
    ("name", "under", "face", "ms"),
    [
        ("symbol", "gear", "inspection", 1000),
        ("kettle", "blue_kettle", "inspection", 2000),
        ("conveyor", "conveyor", "inspection", 2000),
        ("inspection", "spinner", "inspection", 2000),
        ("maintenance", "spinner", "maintenance", 2000),
        ("gauge", "spinner", "gauge", 1700),
    ],
)
def test_each_station_works_where_it_stands(name, under, face, ms, picture):
    handheld = sit_down(under, {"spinner": face}, [0])
    take_the_first(handheld)
    handheld.run(ms)
    picture(f"gumgum-{name}", handheld.image())


def test_the_sliders_number_shows_in_its_place_with_the_way_to_its_switch(picture):
    handheld = sit_down()
    handheld.press("left")
    take_the_first(handheld)
    handheld.run(750)
    picture("gumgum-number", handheld.image())


def test_a_lid_says_what_it_would_score_and_the_meter_scores_it(picture):
    stacks = [["green", "red", "pink", "blue"], [], []]
    handheld = sit_down(moves=[0], start={**LID_ON_OFFER, "stacks": stacks})
    handheld.press("left")
    picture("gumgum-lid", handheld.image())
    handheld.tap("confirm")
    until(handheld, lambda stage: stage.machine.floor)
    handheld.run(1300)
    picture("gumgum-meter", handheld.image())


@pytest.mark.parametrize("is_hurried", [False, True])
def test_each_secret_comes_to_light_in_its_own_place_for_about_a_second(is_hurried):
    handheld = sit_down("conveyor")
    shown, machine = lenses(handheld), handheld.screen.stage.machine
    table.play(handheld, 0, is_hurried)
    table.play(handheld, layout.TAKE, is_hurried)
    going_in = handheld.screen.game.board.gums[-2:]
    assert [secret[0] for secret in shown] == [
        large("number", 2),
        large("symbol", layout.CONVEYOR),
        *(large("gum", gum) for gum in going_in),
    ]
    assert [secret[1] for secret in shown[:2]] == [(68, 36), machine.place(OFFERED)]
    assert min(secret[2] for secret in shown) >= (750 if is_hurried else 950)


def test_the_symbol_under_a_lid_is_shown_before_the_refill_covers_it():
    handheld = sit_down("flame", moves=[0], start=LID_ON_OFFER)
    shown = lenses(handheld)
    table.play(handheld, layout.TAKE)
    assert shown[0][0] == large("symbol", layout.FLAME)
    assert shown[0][2] >= 750


def test_a_new_game_greets_gives_its_gifts_and_shows_the_gums_under_the_cover(picture):
    options = {"machine": "starter", "head_starts": [12, 0, 0, 0]}
    match = Match("gumgum", [PERSON, ROBOT, PERSON, ROBOT1], 1, options)
    handheld = opened(table.save_of(match))
    stage = handheld.screen.stage
    shown, poses, stretched = lenses(handheld), calls(stage, "pose"), calls(stage, "stretch")
    scores = calls(stage, "show")  # the first seat's is prop 5
    handheld.run(1800)
    picture("gumgum-opening", handheld.image())
    assert scores[0] == (5, 0) and (5, 12) not in scores
    until(handheld, lambda stage: stage.lens)
    assert (5, 12) in scores
    handheld.settle()
    assert poses[:5] == [*((seat, WAVE) for seat in range(4)), (0, CHEER)]
    assert [call[1] for call in stretched].count(number_of("sprite", "common.icon.gift")) == 1
    belt = match.game.board.gums[layout.SLOTS :]
    assert [secret[0] for secret in shown] == [large("gum", gum) for gum in belt]
    assert shown[0][2] >= 1900


def test_a_refill_shows_the_gum_that_goes_under_the_cover():
    slots = ["blue" if gum == "lid" else gum for gum in SLOTS]
    slots[OFFERED] = "lid"
    start = {"slots": slots, "conveyor": ["red", None, "lid", "pink"]}
    handheld = sit_down(None, moves=[0], start=start)
    shown = lenses(handheld)
    table.play(handheld, layout.TAKE)
    gum = handheld.screen.game.board.gums[layout.SLOTS + 1]
    assert large("gum", gum) in [secret[0] for secret in shown]


@pytest.mark.every_frame
def test_a_shaken_machine_empties_without_showing_a_symbol_and_fills_again():
    handheld = sit_down()
    screen, game = handheld.screen, handheld.screen.game
    view, shown = screen.stage.view, lenses(handheld)
    in_sight = {layout.NOTHING, *view.symbols} - {layout.UNSEEN}
    game._shake([])
    screen.commit(0)
    screen.phase = 4  # as after a move
    screen.tell(screen.script(game._events))
    until(handheld, lambda _: not any(view.gums[: layout.SLOTS]))
    assert set(view.symbols) <= in_sight
    handheld.settle()
    assert not shown
    game._events = []
    machine = (0, 44, 240, 224)
    fresh = table.continued(screen.match)
    for one in (handheld, fresh):
        for beat in range(3):
            one.screen.stage.machine.stir(beat)
    assert table.redrawn(handheld).crop(machine) == table.redrawn(fresh).crop(machine)


def test_a_switch_points_along_the_pipe_in_use_and_turns_round_afterwards():
    def number_lies_at():
        machine = handheld.screen.stage.machine
        return machine.x(machine.first[layout.PIPES + 1] + 1)

    handheld = sit_down()
    before = number_lies_at()
    table.play(handheld, 0)
    assert number_lies_at() == before
    handheld = table.continued(handheld.screen.match)
    assert number_lies_at() == before
    table.play(handheld, layout.TAKE)
    assert number_lies_at() != before


@pytest.mark.parametrize(
    ("machine", "options", "seats"),
    first_then_soak(
        1,
        [
            ("starter", {"help": "marks"}, [PERSON, ROBOT]),
            ("express", {"spinner": "gauge", "conveyor": "open"}, [PERSON, ROBOT, PERSON]),
            ("carousel", {"spinner": "maintenance", "inlays": "mixed"}, [PERSON, ROBOT]),
            ("classic", {"spinner": "sample", "switches": "shuffled"}, [ROBOT, PERSON]),
            ("starter", {"solo": 1, "inlays": "shuffled"}, [PERSON]),
        ],
    ),
)
@pytest.mark.every_frame
def test_the_events_alone_keep_the_picture_in_step_and_tips_spare_the_robots(
    machine, options, seats
):
    options = {"machine": machine, "target": 20, **options}
    handheld = table.new_game("gumgum", seats, 2, options, untaught=table.ALL_LESSONS)
    screen, dice = handheld.screen, random.Random(2)
    choices, teach = handheld.runtime.load("firmware.gumgum.choices"), screen.tutor.teach
    prepare, taught = choices.prepare, []

    def compare_then_prepare(stage):
        view, told = screen.game.view(), stage.view.packed
        for part in (slice(layout.CORNER, layout.TURN), slice(layout.STACKS, None)):
            assert told[part] == view[part]
        return prepare(stage)

    choices.prepare = compare_then_prepare
    screen.tutor.teach = lambda *tip: taught.append(seats[screen.seat]) or teach(*tip)
    table.wait_for_a_choice(handheld)
    while table.is_playing(handheld):
        assert handheld.image() == table.redrawn(handheld)
        *steering, last = table.presses_to(handheld, dice.choice(table.keys(handheld)[:-1]))
        handheld.press(*steering)
        handheld.tap(last)
        table.wait_for_a_choice(handheld)
    assert screen.game.winners()
    assert len(taught) > 6 and set(taught) == {PERSON}


@pytest.mark.parametrize("name", [*DECISIONS, "conveyor", "spinner", "lid"])
@pytest.mark.every_frame
def test_frames_of_an_animation_equal_a_fresh_drawing(name):
    on_offer = (
        {"start": {**LID_ON_OFFER, "stacks": [["green", "red", "pink"], [], []]}}
        if name == "lid"
        else {"under": name}
    )
    handheld = sit_down(**DECISIONS.get(name, {**on_offer, "moves": [0]}), pace=2)
    take_the_first(handheld)
    frames = 0
    while not handheld.screen.is_choosing():
        handheld.app.step()
        frames += 1
        if frames % 4 == 0:
            handheld.app.present()
            assert handheld.image() == table.redrawn(handheld), frames
    assert frames > 12


@pytest.mark.parametrize("name", DECISIONS)
@pytest.mark.every_frame
def test_continuing_shows_the_last_move_again_from_every_phase(name):
    def story(handheld):
        shown, said = lenses(handheld), calls(handheld.screen.stage, "collect")
        table.wait_for_a_choice(handheld, False)
        for beat in range(3):
            handheld.screen.stage.machine.stir(beat)
        return (
            [secret[:2] for secret in shown],
            said,
            table.redrawn(handheld).crop((0, 28, 240, 224)),
        )

    handheld = sit_down(**DECISIONS[name])
    handheld.press("next")
    handheld.tap("confirm")
    live = story(handheld)
    saves = {path: data for path, data in handheld.flash.files.items() if "saves/" in path}
    assert story(opened(saves)) == live
    assert live[0] or live[1] or name == "cross"


@pytest.mark.parametrize("position", first_then_soak(2, [0, 1, 3, 4]))
def test_the_flag_is_taught_first_and_no_turn_brings_more_than_three_cards(position):
    handheld, dice = table.learning("gumgum"), random.Random(position)
    screen, turns = handheld.screen, [2]  # the cards of each; the first two are queued already
    assert screen.tutor.card[0] == number_of("words", "gumgum.tip_target")
    teach, show_turn = screen.tutor.teach, screen.stage.show_turn
    screen.tutor.teach = lambda *tip: turns.append(turns.pop() + 1) or teach(*tip)
    screen.stage.show_turn = lambda: turns.append(0) or show_turn()
    table.wait_for_a_choice(handheld)
    table.play(handheld, position)
    while len(turns) < 8:
        table.play(handheld, dice.choice(screen.game.legal_moves()))
    assert max(turns) == 3 and sum(turns) > 5


@pytest.mark.parametrize(
    ("lesson", "action", "cursor"),
    [(3, "left", 0), (4, "left", 0), (4, "confirm", -1), (13, "left", -1)],
    ids=["with the choice", "just before it", "confirm", "long before it"],
)
def test_a_push_that_puts_a_tip_away_also_picks_in_the_choice_that_follows(lesson, action, cursor):
    under = "green_kettle" if lesson == 13 else "flame"
    handheld = sit_down(under, moves=[0], untaught=1 << 29 | 1 << lesson)
    if lesson != 3:
        handheld.press("left", "confirm")
    assert handheld.screen.tutor.is_waiting
    handheld.press(action)
    assert handheld.screen.is_choosing() and handheld.screen.cursor == cursor


def test_the_pause_menu_cannot_hold_a_secret_still():
    handheld = sit_down(moves=[0])
    take_the_first(handheld)
    until(handheld, lambda stage: stage.lens)
    handheld.press("back")
    assert handheld.screen_name == "menus.pause"
    assert "gumgum.tracer" not in table.keys(handheld)


def test_the_last_round_is_announced_however_hurried_and_stays_red_to_the_end(picture):
    def is_red():
        return RED_GROUND in [colour for _, colour in handheld.image().getcolors()]

    handheld = sit_down(None, moves=[0], start={**LID_ON_OFFER, "scores": [29, 0, 0]})
    assert not is_red()
    take_the_first(handheld)
    for _ in range(2):
        handheld.tap("confirm")
    until(handheld, lambda stage: stage.view.closer == 0)
    handheld.run(1000)
    picture("gumgum-last-round", handheld.image())
    handheld.settle()
    picture("gumgum-last-turn", handheld.image())
    handheld = table.continued(handheld.screen.match)
    while table.is_playing(handheld):
        assert is_red()
        table.play(handheld, handheld.screen.game.legal_moves()[0])
    assert not is_red()


def test_a_robbed_player_gasps_and_sulks_while_the_thief_gloats(picture):
    handheld = sit_down(**DECISIONS["check"])
    portraits = calls(handheld.screen.stage, "portrait")
    take_the_first(handheld)
    handheld.run(300)
    picture("gumgum-robbed", handheld.image())
    handheld.settle()
    assert portraits == [(0, GLOAT), (1, GASP), (1, SULK), (0, SULK), (2, CHEER)]


@pytest.mark.parametrize(("haul", "ending"), [(0, [SULK]), (1, [CHEER]), (3, [GLOAT, CHEER])])
def test_at_a_dead_end_a_figure_feels_as_its_turn_has_gone(haul, ending):
    slots = [*SLOTS[:1], "purple", "pink", "blue", *SLOTS[4:]]
    start = {"slots": slots, "stacks": [[], [], []], "symbols": [None] * layout.SLOTS}
    handheld = sit_down(start=start, moves=[4])
    poses = calls(handheld.screen.stage, "pose")
    for _ in range(haul):
        table.play(handheld, layout.TAKE)
    if handheld.screen.seat == 0:
        table.pick(handheld, table.keys(handheld)[-1])
    moods = [pose for _, pose in poses if pose != CALM]
    assert moods[haul:] == ending


def test_a_robot_is_sure_or_dithers_and_is_caught_out_only_when_it_was_wrong():
    match = Match("gumgum", [ROBOT1, ROBOT1 + 7], 3, {"machine": "starter", "target": 20})
    handheld = opened(table.save_of(match))
    screen, seen = handheld.screen, set()
    handheld.app.display.send = lambda *_: None
    screen.draw = lambda: None
    poses, portraits = calls(screen.stage, "pose"), calls(screen.stage, "portrait")
    propose, script = screen.propose, screen.script

    def proposed(move):
        propose(move)
        is_sure = screen.match.computers[screen.seat].is_sure()
        assert poses[-1] == (screen.seat, GLOAT if is_sure else PONDER)
        seen.add("sure" if is_sure else "unsure")

    def scripted(events):
        del portraits[:]
        was_wrong = screen.match.computers[screen.seat].was_wrong
        yield from script(events)
        assert any(len(call) == 3 and call[1] == GASP for call in portraits) == was_wrong
        seen.add("wrong" if was_wrong else "right")

    screen.propose, screen.script = proposed, scripted
    table.wait_for_a_choice(handheld)
    assert seen == {"sure", "unsure", "wrong", "right"}


@pytest.mark.parametrize("name", ["pipe", "cross", "check", "lift", "vent"])
def test_a_robot_is_asked_nothing(name):
    match = match_at(**DECISIONS[name], seats=[ROBOT, PERSON, PERSON])
    handheld = opened(table.save_of(match))
    said = calls(handheld.screen.stage, "say")
    table.wait_for_a_choice(handheld)
    prompts = ("take_gum", "take_lid", "pick_one", "which_way")
    assert said
    assert not {call[0] for call in said} & {number_of("words", f"gumgum.{p}") for p in prompts}


@pytest.mark.every_frame
def test_the_recap_shows_the_last_turns_secrets_in_place_and_only_once(picture):
    handheld = sit_down("conveyor")
    shown, screen = lenses(handheld), handheld.screen
    table.play(handheld, 0)
    table.play(handheld, layout.TAKE)
    seen, before = [secret[:2] for secret in shown], (table.keys(handheld), screen.stage.here)
    handheld.press("back")
    handheld.tap("confirm")
    handheld.run(1800)
    picture("gumgum-recap", handheld.image())
    handheld.settle()
    assert [secret[:2] for secret in shown[len(seen) :]] == seen
    assert (table.keys(handheld), screen.stage.here) == before
    assert not screen.can_recap()
    assert handheld.image() == table.redrawn(handheld)


def test_the_solo_game_counts_its_turns_down(picture):
    options = Handheld().runtime.load("firmware.gumgum.entry").ENTRY.solo
    assert options["inlays"] == "mixed"
    handheld = table.continued(Match("gumgum", [PERSON], 3, options))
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
