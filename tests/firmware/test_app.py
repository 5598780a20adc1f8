"""The main loop: rest, sleep, sound and errors."""

import pytest

from host_tools import boards
from host_tools.simulator import Handheld
from shared_rules.game import EASY
from tests.firmware.table import new_game, pick, play, settings_of, switched_on


def test_nothing_is_sent_while_nothing_moves():
    handheld = new_game("attic")
    sent = handheld.panel.pixels_written
    handheld.run(5000)
    assert handheld.panel.pixels_written == sent


@pytest.mark.parametrize("start", [0, 2**30 - 100_000, 2**30 - 190_000])
def test_left_alone_it_dims_then_sleeps_and_the_waking_press_does_nothing_else(start):
    handheld = Handheld()
    handheld.clock.now = start
    handheld.power_on()
    bright, picture = handheld.brightness, handheld.image()
    handheld.run(58_000)
    assert handheld.brightness == bright
    handheld.run(4_000)
    assert 0 < handheld.brightness < bright / 4
    assert handheld.panel.awake
    handheld.run(140_000)
    assert handheld.brightness == 0
    assert not handheld.panel.awake

    handheld.hold("down")
    handheld.run(2000)  # held long enough to repeat
    handheld.release("down")
    assert (handheld.brightness, handheld.image()) == (bright, picture)
    handheld.press("down")
    assert handheld.screen.cursor == 1


@pytest.mark.parametrize(("board", "cursor"), [("waveshare_13", 0), ("pico_explorer", 1)])
def test_a_press_only_brightens_a_screen_that_could_dim(board, cursor):
    handheld = switched_on(board)
    handheld.run(70_000)
    handheld.press("next")
    assert handheld.screen.cursor == cursor


def test_computers_playing_keep_the_screen_bright():
    handheld = new_game("attic", options={"track": 32})
    handheld.screen.match.__init__("attic", [EASY, EASY], 1, {"track": 32})
    handheld.app.open("attic.play", handheld.screen.match, 0)
    handheld.tap("next")
    bright = handheld.brightness
    handheld.run(70_000)
    assert handheld.screen_name == "attic.play"
    assert handheld.brightness == bright


def tones_of_a_turn(**settings):
    handheld = new_game("attic", board="picosystem", **settings)
    tones = []
    handheld.clock.on_sleep = lambda ms: tones.extend([handheld.tone] * ms)
    play(handheld, 13, hurry=False)
    return tones


def test_a_turn_has_sounds_that_end_and_take_no_time_and_mute_silences_them():
    loud, muted = tones_of_a_turn(), tones_of_a_turn(muted=1)
    assert len(set(loud)) > 5
    assert loud[-1] == 0
    assert set(muted) == {0}
    assert len(loud) == len(muted)


def test_the_speed_setting_changes_how_long_a_turn_takes():
    slow, normal, fast = (len(tones_of_a_turn(pace=pace)) for pace in range(3))
    assert slow > normal * 1.2 > fast * 1.7


def test_settings_apply_at_once_and_outlast_the_power():
    handheld = switched_on("picosystem")
    usual = handheld.brightness
    pick(handheld, 1)
    for name in ("language", "muted", "brightness", "pace"):
        pick(handheld, name)
    assert handheld.brightness > usual
    handheld.restart()
    assert handheld.app.settings == {"language": 1, "muted": 1, "brightness": 4, "pace": 2}
    assert handheld.brightness > usual


def test_a_button_held_at_power_on_opens_the_test_screen(picture):
    handheld = Handheld(boards.load("picosystem"))
    handheld.hold("up")
    handheld.power_on().release("up")
    handheld.press("confirm", "left")
    assert handheld.tone
    picture("selftest", handheld.image())
    handheld.press("back", "back")
    assert handheld.screen_name == "menus.title"


def crash(handheld, error):
    def raise_it(ms):
        if handheld.panel.awake:
            handheld.clock.on_sleep = None
            raise error

    handheld.power_off()
    handheld.clock.on_sleep = raise_it
    handheld.runtime.load("firmware.start").run()


def test_an_error_is_shown_and_logged_and_the_log_stays_small(picture):
    handheld = Handheld(files=settings_of(language=1))
    for number in range(12):
        crash(handheld, IndexError(f"fault {number}"))
    log = handheld.flash.files["saves/crash.log"]
    assert log.endswith(b"IndexError: fault 11\n")
    assert len(log) <= 2048
    assert not handheld.machine.handlers
    picture("crash_de", handheld.image())


def test_a_missing_module_asks_for_a_deploy(picture):
    handheld = Handheld()
    crash(handheld, ImportError("no module named 'firmware.app'"))
    picture("incomplete_en", handheld.image())


def test_ctrl_c_is_never_swallowed():
    handheld = Handheld()
    with pytest.raises(KeyboardInterrupt):
        crash(handheld, KeyboardInterrupt())
    assert "saves/crash.log" not in handheld.flash.files


def test_a_setting_changed_during_a_game_is_stored_on_leaving_its_menu():
    handheld = new_game("attic")
    handheld.press("back")
    pick(handheld, 2)
    handheld.press("confirm", "back")
    handheld.restart()
    assert handheld.app.settings["language"] == 1
