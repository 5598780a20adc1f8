"""GumGum's screens, through the buttons."""

import functools
import itertools
import random

import numpy as np
import pytest

from host_tools import sprites
from host_tools.machine import PRINTED_FILE
from host_tools.simulator import Handheld
from host_tools.sprites.vision import simulate
from shared_rules.game import EXPERT, PERSON
from shared_rules.gumgum import layout, notation
from shared_rules.gumgum.printed import PRINTED
from shared_rules.match import Match
from tests.firmware import table
from tests.shared_rules.gumgum.hidden import change_hidden

MOVING = 1  # what a tick answers in an animation
FOUR_BUTTONS = "pico_explorer"
FACES = ["inspection", "maintenance", "gauge", "sample"]
SLOTS = ["blue", "red", "lid", "pink", "green", "yellow", "purple", "green", "yellow", "purple"]
SLOTS += ["red", "lid", "blue", "pink", "yellow", None, "lid", "green", None]
SYMBOLS = [None] * 8 + ["gear"] + [None] * 6 + ["piston", "flame", "conveyor", None]
# A position that does not change when the printed machine's symbols are tuned.
START = {
    "slots": SLOTS,
    "symbols": SYMBOLS,
    "conveyor": ["red", "blue", "lid", "pink"],
    "stacks": [["green", "red"], ["yellow", "blue", "red"], ["purple"]],
    "scores": [7, 12, 4],
    "numbers": [2, 5, 3, 1, 4],
    "kettles": ["gear", "red yellow", "flame", "piston"] * 2,
    "covers": [0, 1],
    "corner": 0,
    "switches": ["right", "right", "left", "right", "left"],
}


def sit_down(under=None, options=None, moves=(), start=None, **more):
    """From START, sliding left reaches a green gum, then a yellow one with `under` under it."""
    match = Match("gumgum", [PERSON] * 3, 1, options or {})
    symbols = [*SYMBOLS[:8], under or "gear", *SYMBOLS[9:]]
    notation.set_position(match.game, {**START, "symbols": symbols, **(start or {})})
    for move in moves:
        match.play(move)
    return table.continued(match, **more)


def until_told(handheld, kind):
    """Run to the end of the animation of the next event of that kind."""
    screen = handheld.screen
    while not (screen._untold and screen._untold[0][0] == kind):
        assert not screen.is_choosing()
        handheld.app.step()
    left = len(screen._untold)
    while len(screen._untold) == left:
        handheld.app.step()
    while screen._step < len(screen._steps) - 1:
        handheld.app.step()
    handheld.app.step()


SIX_LIDS = {"slots": ["lid", "lid", *SLOTS[2:]]}
OVERPRESSURE = {"under": "spinner", "options": {"spinner": "gauge", "conveyor": "open"}}
TAKEN = [0, layout.TAKE]
DECISIONS = {
    "map": {},
    "pipe": {"moves": [0]},
    "cross": {"under": "cross_switch", "moves": TAKEN},
    "check": {"under": "green_kettle", "moves": TAKEN},
    "lift": {"under": "spinner", "options": {"spinner": "maintenance"}, "moves": TAKEN},
    "vent": {**OVERPRESSURE, "start": SIX_LIDS, "moves": TAKEN},
}
STATIONS = {
    "took": ("gear", "inspection", layout.TOOK),
    "kettle": ("green_kettle", "inspection", layout.STIRRED),
    "conveyor": ("conveyor", "inspection", layout.CONVEYED),
    "inspection": ("spinner", "inspection", layout.INSPECTED),
    "maintenance": ("spinner", "maintenance", layout.SOUGHT),
    "gauge": ("spinner", "gauge", layout.GAUGED),
    "sample": ("spinner", "sample", layout.SAMPLED),
}


@pytest.mark.parametrize("name", DECISIONS)
def test_each_decision_looks_as_it_should(name, picture):
    picture(f"gumgum-{name}", sit_down(**DECISIONS[name]).image())


@pytest.mark.parametrize("name", STATIONS)
def test_each_station_looks_as_it_should(name, picture):
    under, face, kind = STATIONS[name]
    handheld = sit_down(under, {"spinner": face}, [0])
    handheld.tap("confirm")
    until_told(handheld, kind)
    picture(f"gumgum-{name}", handheld.image())


def test_the_slider_shows_its_number_and_hides_it_again(picture):
    handheld = sit_down()
    handheld.tap("confirm")
    handheld.run(800)
    picture("gumgum-slider", handheld.image())
    until_told(handheld, layout.FLIPPED)
    picture("gumgum-switch", handheld.image())
    until_told(handheld, layout.ENTERED)
    picture("gumgum-entered", handheld.image())


def test_the_meter_scores_a_stack_and_the_last_round_is_announced(picture):
    start = {"slots": [*SLOTS[:8], "lid", *SLOTS[9:]], "scores": [27, 12, 4]}
    start["stacks"] = [["green", "red", "pink", "blue"], [], []]
    handheld = sit_down(moves=[0], start=start)
    handheld.tap("confirm")
    until_told(handheld, layout.SCORED)
    picture("gumgum-meter", handheld.image())
    while not handheld.screen._card:
        handheld.app.step()
    handheld.run(1000)
    picture("gumgum-last-round", handheld.image())


@pytest.mark.parametrize("face", FACES)
def test_a_whole_game_keeps_the_picture_in_step_with_the_rules(face):
    seed = FACES.index(face)
    options = {"spinner": face, "target": 20, "conveyor": ["covered", "open"][seed % 2]}
    options["inlays"] = ["printed", "shuffled"][seed // 2]
    board = [FOUR_BUTTONS, "waveshare_13"][seed // 2]
    seats = [PERSON, EXPERT if seed % 2 else PERSON]
    handheld = table.new_game(
        "gumgum", seats, seed, options, board=board, untaught=table.ALL_LESSONS
    )
    screen, chooser = handheld.screen, random.Random(seed)
    while not screen.is_choosing():  # with the guide on, even a hurried turn tells every event
        handheld.press("confirm")
    begin_choice = screen.begin_choice

    def compare_then_begin():
        # The events alone must have brought the screen to the position that everyone sees.
        view = screen.game.view()
        for part in (slice(layout.CORNER, layout.TURN), slice(layout.STACKS, None)):
            assert screen.shown[part] == view[part]
        begin_choice()

    screen.begin_choice = compare_then_begin
    while table.is_playing(handheld):
        moves = screen.game.legal_moves()
        taking = screen.shown[layout.PHASE] == layout.TAKE_OR_SKIP and chooser.random() < 0.9
        table.play(handheld, layout.TAKE if taking else chooser.choice(moves))
    assert handheld.screen_name == "menus.winner"
    assert max(notation.position(screen.game)["scores"]) >= 20


@pytest.mark.parametrize("name", [*DECISIONS, "conveyor", "spinner"])
def test_frames_of_an_animation_equal_a_fresh_drawing(name):
    handheld = sit_down(**DECISIONS.get(name, {"under": name, "moves": [0]}), pace=2)
    handheld.tap("confirm")
    frames = 0
    while not handheld.screen.is_choosing():
        handheld.app.step()
        frames += 1
        if frames % 5 == 0 and handheld.app.activity == MOVING:
            assert handheld.image() == table.redrawn(handheld), frames
    assert frames > 20


@pytest.mark.parametrize("name", DECISIONS)
def test_no_screen_depends_on_anything_hidden(name):
    def pictures(handheld):
        seen = [handheld.image()]
        for row in ("gumgum.tracer", "gumgum.table"):
            handheld.press("back")
            seen.append(handheld.image())
            table.pick(handheld, row)
            seen.append(handheld.image())
            handheld.press("back")
        return seen

    handheld = sit_down(**DECISIONS[name])
    match = handheld.screen.match
    twin = Match("gumgum", match.seats, 1, match.game.options)
    twin.game.unpack(match.game.pack())
    change_hidden(twin.game, random.Random(1))
    assert twin.game.state != match.game.state
    assert pictures(handheld) == pictures(table.continued(twin))


@pytest.mark.parametrize("name", DECISIONS)
def test_four_buttons_open_the_map_at_every_decision_and_come_back(name):
    handheld = sit_down(**DECISIONS[name], board=FOUR_BUTTONS)
    handheld.press("previous")
    before = handheld.image()
    handheld.press("confirm")
    assert handheld.screen_name == "gumgum.tracer"
    handheld.press("back")
    assert handheld.image() == before


def test_the_map_traces_every_pipe_starting_with_the_turns_own(picture):
    handheld = sit_down(moves=[0])
    handheld.press("down")
    picture("gumgum-trace", handheld.image())
    traced = {}
    for _ in range(layout.PIPES):
        traced[handheld.screen.pipe] = handheld.image().tobytes()
        handheld.press("next")
    assert next(iter(traced)) == 2
    assert len(set(traced.values())) == layout.PIPES


def test_one_press_up_shows_the_stacks(picture):
    handheld = sit_down()
    handheld.press("up")
    picture("gumgum-stacks", handheld.image())


@pytest.mark.parametrize("name", DECISIONS)
def test_with_four_buttons_the_stacks_are_one_press_away_and_the_menu_behind_them(name):
    handheld = sit_down(**DECISIONS[name], board=FOUR_BUTTONS)
    handheld.press("back")
    assert handheld.screen_name == "gumgum.table"
    handheld.press("confirm")
    assert handheld.screen_name == "menus.pause"


def test_a_lid_says_what_it_would_score(picture):
    start = {"slots": [*SLOTS[:8], "lid", *SLOTS[9:]], "stacks": [["green", "red", "pink"], [], []]}
    picture("gumgum-lid", sit_down(moves=[0], start=start).image())


def test_the_stick_moves_between_slots_as_they_lie_on_the_map():
    handheld = sit_down(**DECISIONS["lift"])
    visited = []
    for action in ("right", "down", "down", "right", "up"):
        handheld.press(action)
        visited.append(handheld.screen.choices[handheld.screen.chosen][2])
    assert visited == [2, 9, 15, 14, 8]


def test_a_press_speeds_an_animation_up():
    def duration(presses):
        handheld = sit_down("conveyor", moves=[0])
        start = handheld.clock.now
        for _ in range(presses):
            handheld.tap("confirm")
        handheld.settle()
        return handheld.clock.now - start

    assert duration(1) > 2 * duration(2) > 4 * duration(3)


def test_skipping_the_animations_does_not_skip_the_last_rounds_announcement():
    start = {"slots": [*SLOTS[:8], "lid", *SLOTS[9:]], "scores": [29, 0, 0]}
    handheld = sit_down(moves=[0], start=start)
    for _ in range(3):
        handheld.tap("confirm")
    handheld.run(1500)
    assert handheld.screen.shown[layout.CLOSER] == 1
    assert handheld.screen._card


def test_a_late_press_to_hurry_does_not_make_the_next_choice():
    handheld = sit_down()
    moves = handheld.screen.match.moves
    while not handheld.screen.asking:
        handheld.tap("confirm")
    handheld.press("confirm")
    assert list(moves) == [0]


def test_the_guide_teaches_each_rule_once_and_can_be_stopped(picture):
    handheld = sit_down(untaught=table.ALL_LESSONS)
    picture("gumgum-guide", handheld.image())
    screen, cards = handheld.screen, []
    for _ in range(30):
        if screen._teaching:
            cards.append(screen._card[0])
        handheld.press("confirm")
    assert len(cards) == len(set(cards)) >= 8
    assert cards[:3] == list(screen.lessons[0:6:2])

    handheld = sit_down(untaught=table.ALL_LESSONS)
    handheld.press("back")
    for _ in range(5):
        assert handheld.screen.is_choosing()
        handheld.press("confirm")


def test_the_pause_menu_explains_what_is_under_the_cursor():
    cards = set()
    for setting in DECISIONS.values():
        handheld = sit_down(**setting)
        handheld.press("back")
        cards.add(handheld.screen.card)
    handheld.press("back", "previous", "back")
    assert len(cards | {handheld.screen.card}) == len(DECISIONS) + 1


def test_a_first_game_is_one_press_and_every_option_is_behind_it():
    remembered = {"spinner": "gauge", "inlays": "shuffled", "target": 20, "conveyor": "open"}
    handheld = table.switched_on(files=table.settings_of(**{"gumgum.setup": remembered}))
    handheld.press("confirm")
    handheld.press("next", "confirm")
    handheld.press("next", "confirm")
    keys = {row[2] for row in handheld.screen.rows}
    assert {"spinner", "meter", "target", "conveyor", "inlays", "first"} <= keys
    handheld.press("confirm")
    assert handheld.screen.game.options == Match("gumgum", [PERSON] * 2, 0, {}).game.options


def test_a_users_machine_is_drawn_from_its_own_tables(tmp_path):
    text = PRINTED_FILE.read_text()
    changed = text.replace('["top_right"], to = "blue_kettle"', '["top_right"], to = "nowhere"')
    (tmp_path / "mine.toml").write_text(changed)
    images = []
    for machine in (None, tmp_path / "mine.toml"):
        handheld = Handheld(machine=machine).power_on()
        handheld.press("confirm")
        handheld.press("next", "confirm")
        handheld.press("next", "confirm", "confirm")
        images.append(np.array(handheld.image()))
    rows, columns, _ = np.nonzero(images[0] != images[1])
    assert columns.min() > 200 and rows.min() > 90 and rows.max() < 136


def test_a_white_pipe_is_not_drawn_as_the_one_being_traced():
    white, silver = 2, 3
    masks = []
    for colour in (white, silver):
        machine = bytearray(PRINTED)
        machine[layout.M_STYLES + 2] = colour
        pixels = np.array(sit_down(options={"machine": bytes(machine)}).image())
        masks.append((pixels == [0x22, 0x22, 0x44]).all(axis=2))  # the backdrop
    assert masks[0].any()
    assert (masks[0] == masks[1]).all()


def test_the_view_follows_the_player_along_the_longest_pipe_that_a_machine_may_have():
    machine = bytearray(PRINTED)
    start = layout.M_PIPES + 2 * layout.RUN
    machine[start : start + layout.RUN - 1] = [7, 8, 9, 3, 6, 0, 12]
    handheld = sit_down(options={"machine": bytes(machine)}, moves=[0])
    for _ in range(6):
        screen = handheld.screen
        _, x, _, width, _, _ = screen.cast[screen.shown[layout.STEP]]
        assert 0 <= x <= 240 - width - 52  # with room for what comes next
        table.play(handheld, layout.SKIP)
    assert handheld.screen.seat == 1


@functools.cache
def art():
    return sprites.load()


@pytest.mark.parametrize("sheet", ["gum", "gum_row", "gum_map", "gum_small", "pip"])
def test_gums_differ_in_shape_at_every_size(sheet):
    first = sheet == "gum"
    pixels = [art().pixels(f"gumgum.{sheet}", first + gum) for gum in range(layout.COLOURS)]
    shapes = [(p[..., 3] > 0) & (p[..., :3].max(axis=2) > 0x22) for p in pixels]
    for one, other in itertools.combinations(shapes, 2):
        assert (one ^ other).sum() >= 0.15 * (one | other).sum()


@pytest.mark.parametrize("vision", ["protanopia", "deuteranopia", "tritanopia"])
def test_every_gum_stands_out_from_its_slot_and_from_the_others_without_full_colour(vision):
    seen = []
    for gum in range(layout.LID):
        pixels = art().pixels("gumgum.gum_map", gum)
        on_ink = np.where(pixels[..., 3:] > 0, pixels[..., :3], np.uint8([0x11, 0x11, 0x22]))
        seen.append(simulate(on_ink.astype(np.uint8), vision).astype(int))
    empty = np.broadcast_to(seen[0][-1, 0], seen[0].shape)
    for one, other in itertools.combinations([*seen, empty], 2):
        assert (np.abs(one - other).max(axis=2) > 48).mean() > 0.15
