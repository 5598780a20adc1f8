"""GumGum's choices: how they are steered, and that nothing covers what they need."""

import functools
import random

import numpy as np
import pytest

from host_tools import sprites
from shared_rules.game import PERSON
from shared_rules.gumgum import layout, machines, notation
from shared_rules.match import Match
from tests.firmware import table
from tests.firmware.gumgum.positions import (
    DECISIONS,
    LID_ON_OFFER,
    OFFERED,
    match_at,
    sit_down,
)
from tests.shared_rules.gumgum.hidden import change_hidden
from tests.sweeps import first_then_soak

FOUR_BUTTONS = "pico_explorer"
STICK_AND_TWO = "picoboy_color"
STICK = [table.ACTIONS.index(action) for action in ("up", "down", "left", "right")]
NOTHING = -1
PANELS, GOAL = np.s_[:26], np.s_[28:44, 202:]
art = functools.cache(sprites.load)


def picked(handheld):
    return list(handheld.screen.spots[handheld.screen.cursor].key)


@pytest.mark.parametrize("name", DECISIONS)
def test_each_decision_looks_as_it_should(name, picture):
    handheld = sit_down(**DECISIONS[name])
    handheld.press("left")
    picture(f"gumgum-{name}", handheld.image())


@pytest.mark.parametrize("name", DECISIONS)
def test_confirm_alone_makes_no_move_and_each_press_shows_what_to_do(name):
    handheld = sit_down(**DECISIONS[name])
    before, bars = handheld.screen.match.moves_played(), []
    for _ in range(3):
        bars.append(handheld.image().crop((0, 224, 240, 240)).tobytes())
        handheld.press("confirm")
    assert len(set(bars)) == 3
    assert (handheld.screen.match.moves_played(), handheld.screen.cursor) == (before, NOTHING)


@pytest.mark.parametrize(
    ("name", "actions", "moves"),
    [
        ("slider", ["left"], [1]),
        ("slider", ["right"], [3]),
        ("slider", ["right", "right", "right"], [0]),
        *(("pipe", [action], [layout.TAKE]) for action in ("left", "right", "up", "next")),
        ("pipe", ["left", "left"], [layout.SKIP, layout.TAKE]),  # this pipe runs to the left
        ("pipe", ["left", "left", "right"], [layout.TAKE]),
        ("cross", ["right"], [layout.ACROSS]),
        ("cross", ["down"], [layout.UP_DOWN]),
        ("check", ["left"], [layout.RED]),
        ("check", ["right"], [layout.YELLOW]),
    ],
)
def test_a_push_picks_the_nearest_thing_that_way(name, actions, moves):
    handheld = sit_down(**DECISIONS[name])
    for action in actions:
        handheld.tap(action)  # with no time between them
    assert picked(handheld) == moves


def test_the_stick_moves_between_slots_as_they_lie_on_the_machine():
    handheld, visited = sit_down(**DECISIONS["lift"]), []
    table.go_to(handheld, b"\2")
    for action in ("down", "down", "right", "up"):
        handheld.press(action)
        visited += picked(handheld)
    assert visited == [9, 15, 14, 8]


def test_one_choice_rolls_past_a_gum_and_takes_the_next():
    handheld = sit_down(moves=[0])
    before = handheld.screen.match.moves_played()
    handheld.press("left", "left", "confirm")
    board = handheld.screen.game.board
    assert handheld.screen.match.moves_played() == before + 2
    assert board.stack(0) == [layout.GREEN, layout.RED, layout.PURPLE]
    assert board.gums[OFFERED] == layout.YELLOW


def test_one_choice_rolls_past_all_of_the_longest_pipe_that_a_machine_may_have():
    machine = bytearray(machines.load("classic"))
    start = layout.M_PIPES + 2 * layout.RUN
    machine[start : start + layout.RUN - 1] = [7, 8, 9, 3, 6, 0, 12]
    handheld = sit_down(options={"machine": bytes(machine)}, moves=[0])
    table.pick(handheld, table.keys(handheld)[-1])
    assert handheld.screen.seat == 1


@pytest.mark.parametrize("board", [FOUR_BUTTONS, STICK_AND_TWO])
@pytest.mark.parametrize("name", DECISIONS)
def test_every_move_can_be_reached_and_back_pauses(name, board):
    handheld, reached = sit_down(**DECISIONS[name], board=board), set()
    for key in table.keys(handheld):
        for one in table.presses_to(handheld, key)[:-1]:
            handheld.tap(one)
        reached.add(picked(handheld)[0])
    assert sorted(reached) == handheld.screen.game.legal_moves()
    handheld.press("back")
    assert handheld.screen_name == "menus.pause"


def every_choice(handheld):
    """Put each choice that a machine has before the first seat."""
    screen, board = handheld.screen, handheld.screen.game.board
    slots = screen.stage.machine.slots
    choices = [{"phase": layout.SLIDE, "slider": position} for position in (0, 4)]
    choices += [
        {"phase": layout.TAKE_OR_SKIP, "pipe": pipe, "step": step}
        for pipe in range(layout.PIPES)
        for step in range(min(2, len(slots(pipe))))
    ]
    choices += [{"phase": layout.CROSS, "corner": corner} for corner in range(layout.CORNERS)]
    check = layout.CHECK + 8 * layout.RED + layout.YELLOW
    choices += [{"phase": layout.PICK_COLOUR, "quality_check": check, "giver": n} for n in (1, 3)]
    choices += [
        {"phase": layout.LIFT, "sought_part": layout.GEAR, "first_try": -1},
        {"phase": layout.VENT, "lids_to_leave": 1},
    ]
    for choice in choices:
        board.gums[:] = bytes(layout.YELLOW + n % 6 for n in range(layout.PLACES))
        if choice.get("step"):  # the figure stands where it has taken a gum
            taken = slots(choice["pipe"])[0]
            board.gums[taken] = board.symbols[taken] = layout.EMPTY
        for name, value in choice.items():
            setattr(board, name, value)
        screen.stage.view.packed[:] = screen.game.view()
        for place in range(layout.PLACES):
            screen.stage.machine.show_place(place)
        screen.stage.machine.show_stations()
        screen.stage.move(screen.stage.first + 1, 68 + 28 * board.slider, 36)  # the handle
        screen.stage.pipe = -1
        screen.commit(0)
        screen.phase = 4  # as after a move
        screen.tell(screen.script([]))
        handheld.settle()
        yield choice


def needs(screen):
    """The sprites that a choice depends on, each with its centre."""
    board, machine = screen.game.board, screen.stage.machine
    if board.phase == layout.SLIDE:
        positions = [("slider", 0, (68 + 28 * one, 36)) for one in screen.game.legal_moves()]
        places = range(layout.PLACES)
        return positions + [("gum", board.gums[n] - 1, machine.place(n)) for n in places]
    if board.phase == layout.CROSS:
        corners = [board.corner ^ 1, board.corner ^ 2]
        return [("symbol", machine.tables[layout.M_CROSS + n], machine.corner(n)) for n in corners]
    if board.phase == layout.PICK_COLOUR:
        return [
            ("gum_large", spot.key[0] - 1, (spot.box[0] + 26, spot.box[1] + 26))
            for spot in screen.spots
        ]
    if board.phase != layout.TAKE_OR_SKIP:
        return [("gum", board.gums[n] - 1, machine.place(n)) for n in screen.game.legal_moves()]
    ahead = machine.slots(board.pipe)[board.step :]
    found = [("gum", board.gums[slot] - 1, machine.place(slot)) for slot in ahead]
    if board.pipe <= layout.PART_PIPES:
        x, y = machine.start(board.pipe)
        number = bytes(board.sites).index(board.pipe // 2)
        found.append(("number", number, (x + (-18 if board.pipe % 2 else 18), y)))
    if machine.end(board.pipe) in (layout.GREEN_KETTLE, layout.BLUE_KETTLE):
        kettle, (x, y) = machine.end(board.pipe) - 4, machine.part(machine.end(board.pipe))
        symbol = board.kettles[4 * kettle + board.covers[kettle]]
        lower, higher = sorted(divmod(symbol - layout.CHECK, 8))
        pair = layout.SPINNER + (higher - 1) * (higher - 2) // 2 + lower
        found.append(("symbol", symbol if symbol < layout.CHECK else pair, (x, y + 4)))
    return found


def is_in_sight(image, sheet, frame, centre, spare=0):
    """In its own colours, so lit too. A frame may touch its outline, and hide `spare` pixels."""
    pixels = art().pixels(f"gumgum.{sheet}", frame)
    margin = (6, 8) if sheet == "slider" else (2, 2)
    pixels = pixels[margin[0] // 2 + 1 : -(margin[0] // 2 + 1), margin[1] : -margin[1]]
    height, width, _ = pixels.shape
    x, y = (centre[0] & ~1) - width // 2, centre[1] - height // 2
    is_wrong = (image[y : y + height, x : x + width] != pixels[..., :3]).any(axis=2)
    return (is_wrong & (pixels[..., 3] > 0)).sum() <= spare


def scores_and_goal(handheld):
    """As they look when nothing lies over them."""
    screen = handheld.screen
    stage, pages = screen.stage, screen.stage.pages
    stage.pages = [page[:] for page in pages]
    for prop in range(stage.first + 4, stage.count):
        stage.hide(prop)
    screen.draw = lambda: (stage.machine.paint(), stage.paint())
    image = np.array(table.redrawn(handheld))
    stage.pages = pages
    del screen.draw
    table.redrawn(handheld)
    return image


@pytest.mark.parametrize("machine", first_then_soak(1, machines.NAMES))
@pytest.mark.every_frame
def test_nothing_covers_what_any_choice_needs_and_the_stick_reaches_every_spot(machine):
    match = Match("gumgum", [PERSON] * 4, 1, {"machine": machine, "conveyor": "open"})
    stacks = [["red"], ["red", "yellow"], [], ["red", "yellow"]]
    match.game.board.finish_turn()
    handheld = table.continued(match)
    screen = handheld.screen
    for seat, stack in enumerate(stacks):
        screen.game.board.set_stack(seat, [notation.GUM_NAMES.index(gum) for gum in stack])
    way_to = handheld.runtime.load("firmware.ui.hand").way_to
    for choice in every_choice(handheld):
        bare, wanted = scores_and_goal(handheld), needs(screen)
        assert screen.cursor == NOTHING and wanted
        for cursor in (NOTHING, *range(len(screen.spots))):
            if cursor != NOTHING:
                assert way_to(screen, cursor, STICK)
                screen.aim(cursor)
            handheld.app.present()
            image = np.array(handheld.image())
            covered = [need for need in wanted if not is_in_sight(image, *need)]
            assert not covered, (choice, cursor)
            assert (image[PANELS] == bare[PANELS]).all() and (image[GOAL] == bare[GOAL]).all()


@pytest.mark.parametrize("machine", first_then_soak(1, machines.NAMES))
@pytest.mark.every_frame
def test_a_mark_on_every_slot_takes_only_corners_of_what_a_choice_needs(machine):
    match = Match("gumgum", [PERSON] * 4, 1, {"machine": machine, "conveyor": "open"})
    match.game.board.finish_turn()
    handheld = table.continued(match)
    screen, marks = handheld.screen, handheld.runtime.load("firmware.gumgum.marks")

    def with_symbols(seat):
        known = bytearray(screen.game.view())
        known[layout.SYMBOLS : layout.SYMBOLS + layout.SLOTS] = [layout.FLAME] * layout.SLOTS
        return known

    screen.game.view_for = with_symbols
    screen.game.board.set_stack(0, [layout.RED])  # so that no lid is crossed out
    for choice in every_choice(handheld):
        if choice["phase"] == layout.CROSS:
            break
        before = screen.stage.count
        marks.put_up(screen.stage)
        assert screen.stage.count > before or choice.get("step")
        image = np.array(table.redrawn(handheld))
        assert all(is_in_sight(image, *need, spare=16) for need in needs(screen)), choice


@pytest.mark.every_frame
def test_the_hand_covers_nothing_that_a_guided_choice_needs():
    handheld, looks = table.learning("gumgum"), 0
    screen = handheld.screen
    while screen.tutor.is_waiting or screen.hand.action:
        if screen.is_choosing():
            hand, screen.hand = screen.hand, None
            bare, screen.hand = np.array(table.redrawn(handheld)), hand
            wanted = [need for need in needs(screen) if need[1] >= 0 and is_in_sight(bare, *need)]
            assert wanted  # all but the empty slots and the gums that are crossed out
            for _ in range(2):  # it moves to and fro
                handheld.run(400)
                image, looks = np.array(table.redrawn(handheld)), looks + 1
                assert [need for need in wanted if not is_in_sight(image, *need)] == []
        handheld.press(table.ACTIONS[screen.hand.action] if screen.is_choosing() else "confirm")
    assert looks > 20


def test_the_pipe_in_use_is_in_colour_and_the_rest_in_the_shade():
    def colours(handheld, *box):
        return {colour for _, colour in handheld.image().crop(box).getcolors()}

    shades = {(0x11, 0x33, 0x44), (0x11, 0x11, 0x22), (0x22, 0x77, 0x88), (0x66, 0x77, 0x99)}
    handheld, below, its_row = sit_down(), (0, 160, 240, 224), (0, 120, 140, 150)
    table.play(handheld, 0)
    assert colours(handheld, *below) == shades < colours(handheld, *its_row)
    while handheld.screen.seat == 0:
        table.pick(handheld, table.keys(handheld)[-1])
    assert len(colours(handheld, *below)) > 12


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


def test_the_pause_menu_lights_every_pipe_and_leaves_the_board_as_it_was():
    handheld = sit_down(moves=[0])
    handheld.press("left")
    machine = handheld.screen.stage.machine
    before, lit = (bytes(machine.lit), picked(handheld)), set()
    handheld.press("back")
    table.pick(handheld, "gumgum.tracer")
    for pipe in range(layout.PIPES):
        for action in table.presses_to(handheld, pipe)[:-1]:
            handheld.tap(action)
        lit.add(bytes(machine.lit))
    assert len(lit) == layout.PIPES
    handheld.press("back")
    assert (bytes(machine.lit), picked(handheld)) == before


def test_the_pause_menu_explains_what_is_under_the_cursor():
    cards = {sit_down(**setting).screen.explain()[0] for setting in DECISIONS.values()}
    handheld = sit_down(moves=[0], start=LID_ON_OFFER)
    for action in ("left", "previous"):  # the lid, and the spinner at the pipe's end
        handheld.press(action)
        cards.add(handheld.screen.explain()[0])
    assert len(cards) == len(DECISIONS) + 2


def after_twelve_turns(marks):
    options = {"machine": "starter", "marks": marks}
    match, dice = Match("gumgum", [PERSON, PERSON], 4, options), random.Random(4)
    while match.game.board.turns_finished() < 12:
        is_offered = match.game.board.phase == layout.TAKE_OR_SKIP
        match.play(layout.TAKE if is_offered else dice.choice(match.game.legal_moves()))
    return match


def test_marks_wait_for_their_persons_first_push_and_show_only_what_was_seen(picture):
    def pictures(match):
        handheld = table.continued(match)
        before = handheld.image()
        handheld.press("right")
        return before, handheld.image()

    plain, helped, other = (pictures(after_twelve_turns(m)) for m in ([0, 0], [1, 0], [0, 1]))
    assert helped[0] == plain[0] and helped[1] != plain[1] and other == plain
    match = after_twelve_turns([1, 0])
    known = match.game.view_for(0)
    for slot in range(layout.SLOTS):
        if known[layout.SYMBOLS + slot] == layout.UNSEEN:
            match.game.board.symbols[slot] = layout.SPINNER
    assert pictures(match) == helped
    picture("gumgum-marks", helped[1])
