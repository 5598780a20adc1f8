"""The title, the settings, and what all menus have in common."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops

from host_tools import boards
from host_tools.simulator import Handheld
from shared_rules.game import ROBOT1, ROBOT2, ROBOT3
from shared_rules.match import Match
from tests.firmware.family import (
    ALBUM,
    HELP,
    LADDER,
    LEARN,
    NEW,
    NO_ONE,
    OPTIONS,
    PLAY,
    PLAYERS,
    SETTINGS,
    SOLO,
    WINS,
    at_the_title,
    in_menu_of,
    open_game,
    people_of,
    start,
    table_of,
)
from tests.firmware.table import (
    chosen_settings,
    go_to,
    here,
    new_game,
    pick,
    read_settings,
    redrawn,
    save_of,
    settings_of,
    stored,
    switched_on,
)

CLIMBER = {"played": 9, "wins": 5, "memory": 85, "beaten": [ROBOT1, ROBOT2], "bests": {"2": 14}}
FAMILY = people_of(
    {"name": "Zoë", "figure": "fox", "monsters": [0, 1, 3, 7, 17, 18], "games": {"attic": CLIMBER}},
    {"name": "Papa", "games": {"attic": {"played": 4, "wins": 2, "bests": {"2": 9}}}},
    {},
    {},
)


def count_writes(handheld):
    writes = []
    handheld.flash.on_change = lambda: writes.append(handheld.flash.files.get("saves/settings.sav"))
    return writes


def test_the_menus_look_as_they_should(picture):
    table = table_of("attic", [0, 0], [0, 1], [ROBOT3, NO_ONE], helped=0, help="small")
    handheld = at_the_title(FAMILY | table | save_of(Match("gumgum", [0, 0], 1, {})))

    def look(name, *keys):
        for key in keys:
            pick(handheld, key)
        picture(name, handheld.image())

    look("title_en")
    look("album", ALBUM, 0)
    look("monster", 7)
    handheld.press("back", "back", "back")
    look("keyboard", PLAYERS, 0, 0)
    handheld.press(*["back"] * 6)
    pick(handheld, PLAY)
    go_to(handheld, "attic")
    look("shelf_en")
    handheld.press("confirm")
    look("game_en")
    look("wins_en", WINS)
    handheld.press("back")
    look("ladder", LADDER, 0)
    handheld.press("back", "back")
    look("setup_en", NEW)
    look("help", HELP)
    handheld.press("back")
    look("seat", 2)


@pytest.mark.parametrize("board", ["waveshare_13", "pico_explorer"])
@pytest.mark.every_frame
def test_after_any_press_the_picture_equals_a_fresh_drawing(board):
    handheld, dice = at_the_title(FAMILY, board), random.Random(3)
    steering = sorted({button.action for button in handheld.board.buttons} - {"confirm", "back"})

    def wander():
        for action in dice.choices(steering, k=9):
            handheld.press(action)
            shown = handheld.image().copy()
            assert not ImageChops.difference(shown, redrawn(handheld)).getbbox(), action

    for path in ((SETTINGS,), (ALBUM, 0), (PLAYERS, 0, 1), (PLAYERS, 2, 0)):
        for key in path:
            pick(handheld, key)
        wander()
        while handheld.screen_name != "menus.title":
            handheld.press("back")
    open_game(handheld, "gumgum")
    for path in ((WINS,), (SOLO,), (LADDER, 0), (NEW,), (NEW, 1), (NEW, HELP), (NEW, OPTIONS)):
        for key in path:
            pick(handheld, key)
        wander()
        handheld.press(*["back"] * len(path))


def test_a_first_game_is_five_presses_from_the_first_power_on():
    handheld = switched_on()
    handheld.press("confirm", "confirm", "confirm")
    assert here(handheld) == LEARN
    handheld.press("confirm", "confirm")
    assert handheld.screen.hand and handheld.app.session.untaught


def test_the_first_power_on_asks_for_the_language_once():
    count = len(switched_on().screen.spots)
    assert count >= 2
    titles = set()
    for language in range(count):
        handheld = switched_on()
        pick(handheld, language)
        handheld.restart()
        handheld.settle()
        assert handheld.app.settings.language == language
        titles.add(handheld.image().tobytes())
        pick(handheld, PLAY)
        assert handheld.screen_name == "menus.shelf"
    assert len(titles) == count


def test_the_language_is_stored_by_its_code_and_one_that_has_gone_gives_english():
    handheld = switched_on()
    pick(handheld, 1)
    assert read_settings(handheld.flash.files)["language"] == "de"
    handheld = switched_on(files=settings_of(language="tlh", pace=2))
    assert handheld.screen_name == "menus.title"
    assert (handheld.app.settings.language, handheld.app.settings.pace) == (0, 2)


def test_settings_apply_at_once_and_outlast_the_power():
    handheld = at_the_title(board="picosystem")
    usual = handheld.brightness
    pick(handheld, SETTINGS)
    for name in ("language", "muted", "brightness", "pace"):
        go_to(handheld, name)
        handheld.press("right")
    assert handheld.brightness > usual
    handheld.restart()
    assert chosen_settings(handheld) == {"language": 1, "muted": 1, "brightness": 4, "pace": 2}
    assert handheld.brightness > usual


def test_a_held_direction_on_the_language_row_writes_the_settings_once():
    handheld = at_the_title()
    pick(handheld, SETTINGS)
    writes, seen = count_writes(handheld), set()
    handheld.clock.sleep_ms(50)
    handheld.hold("right")
    while len(seen) < 12 or not handheld.app.settings.language:
        handheld.run(130)
        seen.add((handheld.clock.now, handheld.app.settings.language))
    assert len({language for _, language in seen}) > 1
    assert writes == []
    handheld.release("right")
    handheld.run(1000)
    assert len(set(writes) - {settings_of()["saves/settings.sav"]}) == 1


def test_a_language_changed_in_the_pause_menu_renames_the_figures_and_survives_a_cut():
    handheld = new_game("attic")
    cast = handheld.screen.cast
    assert cast[0].name == b"Gnome"
    handheld.press("back")
    pick(handheld, SETTINGS)
    handheld.press("right")
    assert Handheld(files=handheld.flash.files).power_on().app.settings.language == 1
    handheld.press("back", "back")
    assert cast[0].name == b"Wichtel"


def test_damaged_settings_are_set_aside_and_the_defaults_apply():
    handheld = switched_on(files={"saves/settings.sav": stored(b'{"language": 700}')})
    assert handheld.screen_name == "menus.notice"
    handheld.press("confirm")
    assert (handheld.screen_name, handheld.app.settings.language) == ("menus.title", 0)
    assert "saves/settings.sav.1.kept" in handheld.flash.files


names = st.sampled_from(["0", "2", "first", "track", "monster", "helped", "players", "wishes"])
values = st.recursive(
    st.none() | st.integers(-2, 40) | st.floats(0, 3) | st.text(max_size=3) | st.booleans(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(names, inner),
    max_leaves=8,
)
tables = st.fixed_dictionaries({"players": values, "wishes": st.dictionaries(names, values)})
stored_keys = st.sampled_from(
    ["language", "pace", "attic.setup", "attic.wins", "attic.counted", "x"]
)


@settings(max_examples=30)
@given(
    st.dictionaries(stored_keys, values, max_size=2)
    | st.fixed_dictionaries({"attic.table": tables})
    | st.fixed_dictionaries({"attic.help": st.dictionaries(names, values)})
    | st.fixed_dictionaries({"attic.setup": st.dictionaries(names, values)})
    | values
)
def test_any_settings_with_a_good_checksum_are_used_or_set_aside(content):
    handheld = switched_on(files={"saves/settings.sav": stored(json.dumps(content).encode())})
    if handheld.screen_name == "menus.notice":
        handheld.press("confirm", "confirm")
    open_game(handheld, "attic")
    pick(handheld, NEW)
    for key in (OPTIONS, HELP):
        pick(handheld, key)
        handheld.press("back")
    assert len(start(handheld).seats) >= 2


def frames_of(handheld, ms):
    frames = set()
    for _ in range(ms // 200):
        handheld.run(200)
        frames.add(handheld.image().tobytes())
        assert not handheld.app.activity
    return frames


def test_the_title_lives_while_it_idles_and_stops_when_the_screen_dims():
    handheld = at_the_title()
    assert len(frames_of(handheld, 4000)) > 8
    bright = handheld.brightness
    handheld.run(60_000)
    assert handheld.brightness < bright
    assert len(frames_of(handheld, 2000)) == 1


@pytest.mark.parametrize("muted", [0, 1])
def test_the_title_has_a_tune_at_power_on_only(muted):
    def tones(ms):
        heard = set()
        for _ in range(ms // 50):
            handheld.run(50)
            heard.add(handheld.tone)
        return heard - {0}

    handheld = Handheld(boards.load("picosystem"), settings_of(muted=muted)).power_on()
    assert len(tones(2500)) >= 5 if not muted else not tones(2500)
    handheld.press("confirm", "back")
    assert len(tones(1000)) <= 2


def test_the_shelf_shows_that_there_is_a_third_game():
    def bottom_of_shelf(*more):
        handheld = at_the_title()
        registry = handheld.runtime.load("shared_rules.registry")
        registry.GAMES += more
        handheld.press("confirm")
        return handheld.image().crop((8, 210, 232, 224)).getcolors()

    assert len(bottom_of_shelf()) == 1
    assert len(bottom_of_shelf("attic")) > 3


def test_a_value_that_is_being_changed_lies_clear_of_its_arrows():
    handheld = in_menu_of("attic")
    pick(handheld, NEW)
    pick(handheld, OPTIONS)
    pick(handheld, "monster")
    top = handheld.screen.top + 28 * handheld.screen.cursor
    for _ in range(3):
        for left in (34, 184):
            assert len(handheld.image().crop((left, top + 2, left + 22, top + 26)).getcolors()) == 1
        handheld.press("next")
