"""The main loop: changes of scene, the code that is loaded, sound and speed."""

import random

import pytest
from PIL import ImageChops

from shared_rules.game import EXPERT, PERSON
from shared_rules.registry import GAMES
from tests.firmware.family import NEW, OPTIONS, PLAY, at_the_title
from tests.firmware.table import (
    go_to,
    new_game,
    play,
    play_to_the_end,
    switched_on,
)


def test_a_new_screen_comes_down_over_the_old_within_an_eighth_of_a_second():
    handheld = new_game("attic")
    old, frames = handheld.image(), []
    handheld.tap("back")
    while handheld.app.activity:
        frames.append(handheld.image())
        handheld.app.step()
    edges = [ImageChops.difference(old, frame).getbbox()[3] for frame in frames]
    assert edges == sorted(set(edges)) and 5 <= len(edges) <= 8
    assert frames[-1] == handheld.image()


def test_what_a_new_screen_damages_waits_for_the_curtain():
    handheld = new_game("attic")
    handheld.press("back")
    old = handheld.image()
    handheld.runtime.load("firmware.graphics.canvas").damage()
    handheld.app.back()
    handheld.app.change_screen()
    handheld.app.step()
    assert ImageChops.difference(old, handheld.image()).getbbox()[3] < 60


def test_a_press_does_not_wait_for_a_change_of_scene():
    patient, hasty = new_game("attic"), new_game("attic")
    patient.press("back", "next")
    hasty.tap("back")
    hasty.tap("next")
    assert hasty.image() == patient.image()


def loaded(handheld):
    return {name for name in handheld.runtime.modules if name.startswith(("firmware", "shared"))}


@pytest.mark.parametrize("game_id", GAMES)
def test_no_code_is_loaded_or_dropped_during_play(game_id):
    handheld = new_game(game_id, [PERSON, EXPERT])
    screen, at_the_start, seen = handheld.screen, loaded(handheld), set()

    def note(ms):
        if handheld.screen is screen:
            seen.add(frozenset(loaded(handheld)))

    handheld.clock.on_sleep = note
    play_to_the_end(handheld, random.Random(1))
    assert seen == {frozenset(at_the_start)}
    others = [other for other in GAMES if other != game_id]
    assert not [name for name in at_the_start if name.split(".")[1:2] in ([o] for o in others)]
    assert f"firmware.{game_id}.play" not in loaded(handheld)


@pytest.mark.parametrize("game_id", GAMES)
def test_leaving_a_game_drops_its_code(game_id):
    handheld = new_game(game_id)
    handheld.press("back", "previous", "confirm")
    assert handheld.screen_name == "menus.title"
    assert not {f"firmware.{game_id}.play", f"shared_rules.{game_id}.players"} & loaded(handheld)


@pytest.mark.parametrize("module", ["firmware.{}.play", "shared_rules.{}.rules"])
@pytest.mark.parametrize("game_id", GAMES)
def test_a_dropped_module_is_emptied_so_that_a_stray_pointer_keeps_little(game_id, module):
    handheld = new_game(game_id)
    dropped = handheld.runtime.modules[module.format(game_id)]
    handheld.press("back", "previous", "confirm")
    assert vars(dropped) == {}


def test_the_code_that_only_sets_a_game_up_is_gone_once_it_has_begun():
    names = loaded(new_game("gumgum"))
    assert "shared_rules.gumgum.rules" in names
    for name in ("assembly", "validation", "machines", "machines.classic"):
        assert f"shared_rules.gumgum.{name}" not in names


def test_a_second_app_can_be_made_on_the_same_drivers():
    handheld = switched_on()
    app = handheld.app
    assert type(app)(app.display, app.buttons, app.speaker).settings.pace == app.settings.pace


def test_going_back_returns_to_the_very_screen_and_leaves_no_code_behind():
    handheld = at_the_title()
    way = []
    for key in (PLAY, "gumgum", NEW, OPTIONS, "gumgum.workshop"):
        go_to(handheld, key)
        way.append((handheld.screen, handheld.screen.cursor, loaded(handheld)))
        handheld.press("confirm")
    assert "firmware.gumgum.workshop" in loaded(handheld)
    while way:
        handheld.press("back")
        assert (handheld.screen, handheld.screen.cursor, loaded(handheld)) == way.pop()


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
    assert slow > normal * 1.15 > fast * 1.5
