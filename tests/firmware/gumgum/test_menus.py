"""GumGum from the menus: the guided turns, the machines on offer, and rebuilding one."""

import pytest

from host_tools import boards, paths
from host_tools.simulator import Handheld
from shared_rules.game import PERSON
from shared_rules.gumgum import inlays, layout, machines
from shared_rules.match import Match
from tests.firmware import table
from tests.firmware.gumgum.positions import calls, number_of, sit_down

RELEASED_MACHINE = paths.SOURCE / "host_tools/machine/printed.toml"
FRAMES = (*inlays.STORES, *inlays.KETTLES, inlays.SLIDER)


def from_the_shelf(key, machine=None, remembered=None):
    settings = {"gumgum.table": {"wishes": remembered}} if remembered else {}
    handheld = Handheld(boards.load(), table.settings_of(**settings), machine=machine).power_on()
    handheld.settle()
    for one in ("menus.shelf", "gumgum", key):
        table.pick(handheld, one)
    return handheld


def learning():
    handheld = from_the_shelf("setup.learner")
    while not table.is_playing(handheld):
        handheld.press("confirm")
    return handheld


def follow_the_hand(handheld):
    """Press what it shows, until that has made a move."""
    screen, pressed = handheld.screen, []
    while pressed[-1:] != ["confirm"]:
        pressed.append(table.ACTIONS[screen.hand.action])
        handheld.tap(pressed[-1])
    table.wait_for_a_choice(handheld)
    return pressed


def test_the_guided_turns_teach_the_basics_and_score_a_stack(picture):
    handheld = learning()
    screen = handheld.screen
    picture("gumgum-guide", handheld.image())
    table.wait_for_a_choice(handheld)
    taught, pushes = calls(screen.tutor, "teach"), []
    while screen.hand.action:
        pushes.append(follow_the_hand(handheld)[0])
    tips = ("taking", "goal", "symbol", "lid", "switch", "refill")  # after the flag and the slider
    assert {card[0] for _, card, _ in taught} >= {
        number_of("words", f"gumgum.tip_{t}") for t in tips
    }
    assert pushes[:4] == ["right", "left", "down", "down"]  # the way that each pipe runs
    assert (screen.game.board.scores[0], screen.game.board.turns_finished()) == (6, 6)


def test_the_guided_turns_go_on_after_switching_off():
    handheld = learning()
    table.wait_for_a_choice(handheld)
    follow_the_hand(handheld)
    advice = handheld.screen.hand.advice()
    handheld.restart()
    handheld.settle()
    handheld.press("confirm")
    assert advice and handheld.screen.hand.advice() == advice


def test_a_stations_tip_comes_once_when_a_person_arrives_there(picture):
    kettle = 1 << 13
    handheld = sit_down("blue_kettle", moves=[0], untaught=kettle | 1 << 29)
    handheld.press("left", "confirm")
    assert handheld.screen.tutor.card[0] == number_of("words", "gumgum.tip_kettle")
    picture("gumgum-tip", handheld.image())
    assert not handheld.screen.session.untaught & kettle


def started(handheld):
    while handheld.screen_name != "setup.table":
        handheld.press("back")
    table.pick(handheld, "start")
    return handheld.screen.game


def in_the_options(**more):
    handheld = from_the_shelf("setup.table", **more)
    table.pick(handheld, "setup.options")
    return handheld


def test_the_set_up_offers_starter_first_and_then_every_shipped_machine(picture):
    handheld = in_the_options()
    choices, _ = handheld.screen.values["machine"]
    assert tuple(choice.value for choice in choices) == machines.NAMES
    picture("gumgum-options", handheld.image())
    assert started(handheld).machine == machines.load("starter")


def test_a_makers_machine_of_the_first_format_is_offered_first_and_drawn(tmp_path):
    text = RELEASED_MACHINE.read_text()
    mine = text.replace('["top_right"], to = "blue_kettle"', '["top_right"], to = "nowhere"')
    assert mine != text and "format = 1" in mine
    (tmp_path / "mine.toml").write_text(mine)
    handheld = from_the_shelf("setup.table", tmp_path / "mine.toml")
    game = started(handheld)
    assert game.machine == handheld.flash.files["pocketgames/machine.bin"]
    classic = table.continued(Match("gumgum", [PERSON] * 2, 0, {"target": 20}))
    blue_kettles_pipe = (208, 90, 240, 120)
    assert handheld.image().crop(blue_kettles_pipe) != classic.image().crop(blue_kettles_pipe)


@pytest.mark.every_frame
def test_the_workshop_offers_every_free_inlay_that_fits_and_can_put_all_back(picture):
    handheld = in_the_options()
    table.pick(handheld, "gumgum.workshop")
    options = handheld.screen.options
    assert sorted(table.keys(handheld)) == sorted((*FRAMES, "reset"))

    def round_of(frame):
        table.go_to(handheld, frame)
        seen = []
        while seen[-1:] != [0]:
            handheld.tap("confirm")
            seen.append(options[frame])
        return seen[:-1]

    long_ones = [11, 12, 21, 22, 31, 32, 41, 42, 61, 62]  # store 5 has four slots
    assert (round_of("store1"), round_of("store5")) == (long_ones, [51, 52])
    assert (round_of("blue_kettle"), round_of("slider")) == ([11, 21], [11, 12])
    table.pick(handheld, "reset")
    assert not options.keys() & set(FRAMES)
    for frame in ("blue_kettle", "store6"):
        table.pick(handheld, frame)
    assert round_of("store1") == long_ones[1:]
    handheld.press("confirm")
    picture("gumgum-workshop", handheld.image())
    assert handheld.image() == table.redrawn(handheld)
    game = started(handheld)
    assert {frame: game.options[frame] for frame in FRAMES if game.options[frame]} == {
        "store1": 12,
        "store6": 11,
        "blue_kettle": 11,
    }


def test_another_machine_empties_the_frames():
    handheld = in_the_options()
    table.pick(handheld, "gumgum.workshop")
    table.pick(handheld, "store1")
    handheld.press("back")
    table.go_to(handheld, "machine")
    handheld.press("right", "left")
    assert not started(handheld).options["store1"]


@pytest.mark.parametrize(
    ("remembered", "laid"),
    [
        ({"store2": 2, "slider": 1}, {"store2": 22, "slider": 11}),  # as version 1.1 kept them
        ({"store1": 31, "store2": 31}, {"store2": 31}),
        ({"store1": 51, "store2": "printed", "green_kettle": 2}, {"store2": "printed"}),
        ({"store1": [], "store2": 21.0, "store3": "x", "slider": None}, {"store2": 21}),
        ({"store1": 11, "rebuilt": "own"}, {}),
    ],
)
def test_whatever_is_remembered_of_the_frames_the_game_starts(remembered, laid):
    game = started(from_the_shelf("setup.table", remembered=remembered))
    assert {frame: game.options[frame] for frame in FRAMES if game.options[frame]} == laid


@pytest.mark.parametrize(("symbols", "switches"), [("mixed", "printed"), ("printed", "shuffled")])
def test_the_rows_for_symbols_and_switches_each_do_what_they_say(symbols, switches):
    handheld = in_the_options()
    table.pick(handheld, "inlays" if symbols == "mixed" else "switches")
    game = started(handheld)
    assert (game.options["inlays"], game.options["switches"]) == (symbols, switches)
    printed = game.machine[layout.M_SYMBOLS :][: layout.SLOTS]
    assert (bytes(game.board.symbols) == printed) == (symbols == "printed")
    assert (list(game.board.sites) == [0, 1, 2, 3, 4]) == (switches == "printed")


def test_a_remembered_shuffled_now_mixes_the_inlays():
    handheld = from_the_shelf("setup.table", remembered={"inlays": "shuffled"})
    assert started(handheld).options["inlays"] == "mixed"
