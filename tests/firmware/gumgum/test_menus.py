"""GumGum from the menus: the guided turns, the machines on offer, and rebuilding one."""

import pytest

from host_tools import boards, paths
from host_tools.simulator import Handheld
from shared_rules.game import PERSON
from shared_rules.gumgum import layout, machines
from shared_rules.match import Match
from tests.firmware import table
from tests.firmware.gumgum.driver import presses_to
from tests.firmware.gumgum.positions import number_of, sit_down

NEW_GAME, LEARN = 1, 2
START, OPTIONS = -1, -3
RELEASED_MACHINE = paths.SOURCE / "host_tools/machine/printed.toml"


def from_the_shelf(key, machine=None):
    handheld = Handheld(boards.load(), table.settings_of(), machine=machine).power_on()
    handheld.settle()
    handheld.press("confirm", "next", "confirm")
    table.pick(handheld, key)
    return handheld


def follow_the_hand(handheld):
    """Play the move that the coach asks for, and give the events of all that follows."""
    screen = handheld.screen
    moves = screen.coach._cue()[1]
    *steering, last = presses_to(screen, [spot.moves for spot in screen.choices.spots].index(moves))
    handheld.press(*steering)
    handheld.tap(last)
    table.wait_for_a_choice(handheld)


def test_learning_starts_at_once_and_its_lines_agree_with_what_happens(picture):
    handheld = from_the_shelf(LEARN)
    screen, told = handheld.screen, []
    script = screen.script
    screen.script = lambda events: script(told.extend(events) or events)
    handheld.press("right")
    picture("gumgum-guide", handheld.image())
    board, said = screen.game.board, {}
    while screen.coach._cue()[1]:
        assert not screen.guide.card
        said[screen.coach._cue()[0]] = list(told), bytes(board.gums), board.stack(0)
        follow_the_hand(handheld)

    def when(name):
        return said[number_of("words", "gumgum.coach_" + name)]

    def last(kind, events):
        return [event[1:] for event in events if event[0] == kind][-1]

    assert last(layout.TOOK, when("symbol")[0])[2] == layout.PISTON
    assert (layout.LEFT_PIPE, layout.PART_PIPES + layout.PISTON, layout.NOTHING, 0) in told
    assert last(layout.ENTERED, when("past_lid")[0]) == (0, 0, 0)
    assert when("past_lid")[1][screen.stage.plan.slots(0)[0]] == layout.LID
    assert last(layout.FLIPPED, when("lid")[0])[0] == 3
    assert len(when("lid")[2]) == 4
    assert board.scores[0] == 6
    assert board.turns_finished() == 6
    assert screen.coach._cue()[0] == number_of("words", "gumgum.coach_play_on")
    table.play(handheld, screen.game.legal_moves()[0])
    assert screen.coach._cue() == (0, [])


def test_a_learner_can_only_follow_the_hand_until_the_tips_are_switched_off():
    handheld = from_the_shelf(LEARN)
    handheld.press("left", "confirm")
    match = handheld.screen.match
    assert match.moves_played() == 0
    handheld.press("back")
    no_more_tips = number_of("words", "ui.no_guide")
    table.pick(handheld, next(row[2] for row in handheld.screen.rows if row[1] == no_more_tips))
    handheld.press("confirm")
    assert match.moves_played() == 1


def test_the_guided_turns_go_on_after_switching_off():
    handheld = from_the_shelf(LEARN)
    follow_the_hand(handheld)
    cue = handheld.screen.coach._cue()
    handheld.restart()
    handheld.settle()
    handheld.press("confirm")
    assert handheld.screen.coach._cue() == cue


def test_a_stations_tip_comes_once_and_shows_that_very_station(picture):
    handheld = sit_down("blue_kettle", moves=[0], untaught=table.ALL_LESSONS)
    handheld.press("confirm")
    screen = handheld.screen
    assert screen.guide.card[:2] == (
        number_of("words", "gumgum.rule_kettle"),
        number_of("sprite", "gumgum.symbol_large.blue_kettle"),
    )
    picture("gumgum-tip", handheld.image())
    assert not screen.guide.owes(
        handheld.runtime.load("firmware.gumgum.play").lessons.of_part(4, {})
    )


def started(handheld):
    table.pick(handheld, START)
    return handheld.screen.game


def test_the_set_up_offers_starter_first_and_then_every_shipped_machine(picture):
    handheld = from_the_shelf(NEW_GAME)
    row = handheld.screen.draft.rows[0]
    assert tuple(choice.value for choice in row.choices) == machines.NAMES
    table.pick(handheld, OPTIONS)
    picture("gumgum-options", handheld.image())
    handheld.press("back")
    assert started(handheld).machine == machines.load("starter")


def test_a_makers_machine_of_the_first_format_is_offered_first_and_drawn(tmp_path):
    text = RELEASED_MACHINE.read_text()
    mine = text.replace('["top_right"], to = "blue_kettle"', '["top_right"], to = "nowhere"')
    assert mine != text and "format = 1" in mine
    (tmp_path / "mine.toml").write_text(mine)
    handheld = from_the_shelf(NEW_GAME, tmp_path / "mine.toml")
    game = started(handheld)
    assert game.machine == handheld.flash.files["pocketgames/machine.bin"]
    classic = table.continued(Match("gumgum", [PERSON] * 2, 0, {"target": 20}))
    blue_kettles_pipe = (208, 90, 240, 120)
    assert handheld.image().crop(blue_kettles_pipe) != classic.image().crop(blue_kettles_pipe)


@pytest.mark.parametrize("board", ["next", "right"])
def test_each_part_of_the_machine_can_be_given_an_inlay(board, picture):
    handheld = from_the_shelf(NEW_GAME)
    table.pick(handheld, OPTIONS)
    table.pick(handheld, "gumgum.workshop")
    workshop = handheld.screen
    assert workshop.parts[1][1] == "reset"
    handheld.press("confirm", board, "confirm")  # the slider's inlay comes out again
    for _ in workshop.parts[1:]:
        handheld.press(board, "confirm")
    handheld.press(board, board, "confirm")
    picture("gumgum-workshop", handheld.image())
    twice = workshop.parts[2][1]
    handheld.press("back", "back")
    options = started(handheld).options
    parts = ["slider", "green_kettle", "blue_kettle", *(f"store{n}" for n in range(1, 7))]
    assert {part: options[part] for part in parts} == dict.fromkeys(parts, 1) | {twice: 2}


def test_the_switches_can_be_shuffled_alone():
    handheld = from_the_shelf(NEW_GAME)
    table.pick(handheld, OPTIONS)
    table.pick(handheld, "switches")
    handheld.press("back")
    options = started(handheld).options
    assert (options["switches"], options["inlays"]) == ("shuffled", "printed")
