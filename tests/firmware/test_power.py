"""Dimming, sleep and the battery, in the simulator. tests/chip/test_sleep.py has the rest."""

import itertools

import pytest

from host_tools.simulator import Handheld
from shared_rules.registry import GAMES
from tests.firmware.table import new_game, pick, play, switched_on

GAUGE = (218, 2, 238, 13)
TIPS = 4  # the key of that row of the pause menu


@pytest.mark.parametrize("start", [0, 2**30 - 70_000])
def test_left_alone_it_dims_then_sleeps_and_the_waking_press_does_nothing_else(start):
    handheld = Handheld()
    handheld.clock.now = start
    handheld.power_on().settle()
    bright = handheld.brightness
    handheld.run(58_000)
    assert handheld.brightness == bright
    handheld.run(4_000)
    assert 0 < handheld.brightness < bright / 4
    assert handheld.panel.awake
    assert not handheld.machine.light_sleeps
    handheld.run(125_000)
    assert (handheld.brightness, handheld.panel.awake) == (0, False)
    assert handheld.machine.light_sleeps

    handheld.hold("down")
    handheld.run(2000)  # held long enough to repeat
    handheld.release("down")
    assert (handheld.brightness, handheld.panel.awake) == (bright, True)
    assert handheld.screen.cursor == 0
    handheld.press("down")
    assert handheld.screen.cursor == 1


@pytest.mark.parametrize(("board", "cursor"), [("waveshare_13", 0), ("pico_explorer", 1)])
def test_a_press_only_brightens_a_screen_that_could_dim(board, cursor):
    handheld = switched_on(board)
    handheld.run(62_000)
    handheld.press("next")
    assert handheld.screen.cursor == cursor


def test_a_screen_that_moves_by_itself_stays_bright():
    handheld = switched_on()
    bright = handheld.brightness
    handheld.app.power.rest(True, 59_000)
    handheld.app.power.rest(False, 16)
    handheld.run(5_000)
    assert handheld.brightness == bright


@pytest.mark.parametrize("action", ["down", "right", "next", "confirm"])
def test_it_sleeps_although_a_button_is_stuck(action):
    handheld = switched_on()
    handheld.hold(action)
    handheld.run(190_000)
    assert not handheld.panel.awake
    handheld.press("back")
    assert handheld.panel.awake


def test_a_direction_leant_on_in_the_settings_is_written_once():
    handheld = switched_on()
    handheld.app.open("menus.settings")
    handheld.press("up", "down")
    writes = []
    handheld.flash.on_change = lambda: writes.append(handheld.flash.files.get("saves/settings.sav"))
    before = handheld.app.settings.read()
    handheld.hold("right")
    handheld.run(60_000)
    assert handheld.app.settings.read() != before
    assert len([content for content, _ in itertools.groupby(writes) if content]) == 1


def set_volts(handheld, volts):
    handheld.machine.analogue_level = round(volts / 3 / 3.3 * 65535)
    handheld.run(5_500)


def test_the_title_shows_how_full_the_battery_is():
    handheld = switched_on("picosystem")
    shown = []
    for volts in (4.15, 3.8, 3.6, 3.45):
        set_volts(handheld, volts)
        shown.append(handheld.image().crop(GAUGE).tobytes())
    assert len(set(shown)) == 4


def test_a_voltage_that_wavers_at_a_step_does_not_move_the_gauge():
    handheld = switched_on("picosystem")
    shown = set()
    for volts in (3.715, 3.69, 3.715):
        set_volts(handheld, volts)
        shown.add(handheld.image().crop(GAUGE).tobytes())
    assert len(shown) == 1


def test_a_low_battery_blinks_in_a_game_and_warns_once():
    handheld = new_game("attic", board="picosystem")
    assert handheld.image().crop(GAUGE) == new_game("attic").image().crop(GAUGE)
    tones = set()
    handheld.clock.on_sleep = lambda ms: tones.add(handheld.tone)
    set_volts(handheld, 3.45)
    phases = set()
    for _ in range(3):
        handheld.run(400)
        phases.add(handheld.image().crop(GAUGE).tobytes())
    assert len(phases) == 2
    assert any(tones)
    handheld.press("back")
    assert handheld.screen_name == "menus.notice"
    handheld.press("confirm")
    set_volts(handheld, 3.3)
    handheld.press("back")
    assert handheld.screen_name == "attic.play"


@pytest.mark.parametrize("game_id", GAMES)
def test_no_note_sounds_while_a_game_is_saved(game_id):
    """An erase stops the main loop for 45 ms or more, and the note would last as long."""
    handheld, tones = new_game(game_id, board="picosystem"), []
    handheld.flash.on_change = lambda: tones.append(handheld.tone)
    for _ in range(3):
        play(handheld, handheld.screen.game.legal_moves()[0])
    handheld.press("back")
    pick(handheld, TIPS)
    assert len(tones) > 3 and not any(tones)
