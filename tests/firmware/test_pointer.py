"""A finger on the firmware's screens, and what the narrator says of them."""

import random

import pytest

from host_tools import boards
from host_tools.build import build
from host_tools.build.program import program
from shared_rules.game import EXPERT, PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware import family, table
from tests.firmware.finger import BACK, HURRY, Touched, centre

NOTHING = -1
CANVAS = "firmware.graphics.canvas"


def touched(*keys, files=None):
    handheld = Touched(files=files or table.settings_of()).power_on()
    for key in keys:
        handheld.pick(key)
    return handheld


def in_a_game(game_id, seats=(PERSON, EXPERT)):
    match = Match(game_id, list(seats), 1, {})
    handheld = touched(game_id, files=table.save_of(match) | table.settings_of())
    assert handheld.wait_for_a_choice()
    return handheld


def forbid_buttons(handheld):
    """Fail if a button's cap or the stick is drawn, except on the screen that tests them."""
    sprite, canvas = program().assets.markers()["sprite"], handheld.runtime.load(CANVAS)

    def watched(draw):
        def checked(picture, *place):
            is_button = picture in (sprite("common.key"), sprite("common.stick"))
            assert not is_button or handheld.screen_name == "menus.selftest"
            draw(picture, *place)

        return checked

    for name in ("draw", "zoomed", "stretched"):
        setattr(canvas, name, watched(getattr(canvas, name)))


def moves(handheld):
    return handheld.app.session.match.moves_played()


def test_in_a_menu_a_finger_shows_and_lifting_chooses_unless_it_has_left_the_row():
    handheld = touched()
    row, other = centre(handheld.spot(family.SETTINGS)), centre(handheld.spot(family.ALBUM))
    for away in (other, (120, 20), (120, 300)):
        handheld.touch(*row, away)
        assert handheld.screen_name == "menus.title"
    handheld.finger("down", *row)
    assert handheld.screen.key() == family.SETTINGS
    handheld.finger("up", row[0] + 9, row[1] - 9)
    assert handheld.screen_name == "menus.settings"


def test_a_doubled_tap_does_not_choose_on_the_next_screen():
    handheld = touched()
    row = centre(handheld.spot(family.PLAY))
    for _ in range(2):
        handheld.finger("down", *row)
        handheld.finger("up", *row)
        handheld.run(150)
    assert handheld.screen_name == "menus.shelf"


def test_a_long_list_scrolls_by_a_stroke_by_its_mark_and_by_the_bar_and_chooses_nothing():
    for stroke in ([(120, 200), (120, 180), (120, 160)], [(232, 216)], [(60, 232)]):
        handheld = touched(files={"nothing": b""})  # so it asks for the language
        assert not handheld.screen.spots[4].box[2]
        handheld.touch(*stroke[0], *stroke[1:])
        assert handheld.screen.spots[4].box[2] and "saves/settings.sav" not in handheld.flash.files


def test_a_value_turns_at_a_tap_and_one_of_many_by_its_arrows():
    handheld = touched(family.SETTINGS, "pace")
    assert handheld.app.settings.pace == 2
    menu = handheld.screen
    menu.values["language"] = (menu.values["language"][0] * 2, 2)  # as if there were many
    handheld.pick("language")
    y = centre(handheld.spot("language"))[1]
    for x, language in ((20, 1), (20, 0), (220, 1)):
        handheld.touch(x, y)
        assert handheld.app.settings.language == language
    handheld.pick("pace")
    assert not menu.is_editing and handheld.app.settings.pace == 0


@pytest.mark.parametrize("game_id", GAMES)
def test_one_tap_shows_a_move_and_only_a_second_on_the_same_thing_makes_it(game_id):
    handheld = in_a_game(game_id)
    before, spots = moves(handheld), handheld.screen.spots
    for number in (0, 1, 0, 1):
        handheld.touch(*centre(spots[number]))
        assert (handheld.screen.cursor, moves(handheld)) == (number, before)
    handheld.touch(*centre(spots[1]))
    assert list(handheld.app.session.moves())[before] == spots[1].key[0]


@pytest.mark.parametrize("game_id", GAMES)
def test_tapping_where_one_hurries_never_makes_a_move(game_id):
    handheld = in_a_game(game_id)
    handheld.pick(handheld.screen.spots[0].key)
    handheld.touch(120, 120)
    assert handheld.screen.timeline.haste == 1
    handheld.finger("down", *HURRY)
    handheld.finger("up", *HURRY)
    assert handheld.screen.timeline.haste > 1
    handheld.wait_for_a_choice()
    before = moves(handheld)
    for _ in range(4):
        handheld.touch(*HURRY)
    assert (moves(handheld), handheld.screen.cursor) == (before, NOTHING)


def test_junk_is_pushed_towards_the_gap_and_no_other_way():
    handheld = in_a_game("attic")
    before, spot = moves(handheld), handheld.screen.spots[0]
    (x, y), goal = centre(spot), handheld.screen.push_goal
    across, down = ((to > at) - (to < at) for to, at in zip(goal, (x, y), strict=True))
    for way, reach in (((-across, -down), 15), ((down, across), 15), ((across, down), 9)):
        handheld.touch(*centre(handheld.screen.spots[-1]))
        handheld.touch(x, y, (x + reach * way[0], y + reach * way[1]))
        assert moves(handheld) == before
    handheld.touch(x, y, (x + 20 * across, y + 20 * down), (x + 50 * across, y + 50 * down))
    assert list(handheld.app.session.moves())[before] == spot.key[0]


def test_the_hints_go_back_to_the_buttons_and_a_touch_that_wakes_does_nothing_else():
    handheld, plain = touched(), table.switched_on(files=table.settings_of())
    bar = (0, 224, 240, 240)
    assert handheld.image().crop(bar) != plain.image().crop(bar)
    handheld.press("next", "previous")
    assert handheld.image().crop(bar) == plain.image().crop(bar)
    handheld.app.power.rest(True, 61_000)
    handheld.pick(family.SETTINGS)
    assert handheld.screen_name == "menus.title" and not handheld.app.power.is_dim()


@pytest.mark.parametrize("game_id", GAMES)
def test_the_tutor_and_the_banner_show_a_finger_no_button(game_id):
    handheld = touched(family.PLAY, game_id, family.LEARN)
    forbid_buttons(handheld)
    handheld.pick(0)
    for _ in range(2):
        assert handheld.wait_for_a_choice() and handheld.screen.hand.action
        advice = handheld.screen.hand.advice()
        handheld.pick(next(key for key in table.keys(handheld) if advice.startswith(key)))


def test_a_snack_is_drawn_with_a_stroke_that_ends_above_the_shapes():
    handheld = touched(family.PLAYERS, 0)
    handheld.pick(family.SNACK)
    handheld.touch(*centre(handheld.spot(28)), *(centre(handheld.spot(n)) for n in (35, 42, 49)))
    handheld.touch(*BACK)
    assert family.read_people(handheld)[0]["snack"] == "00000000010101"


def test_a_name_can_be_typed():
    handheld = touched(family.PLAYERS, 0, family.RENAME)
    assert all(handheld.pointer.type(letter) for letter in "Ma!x")
    assert handheld.screen.name == "Max"
    handheld.press("confirm")
    assert not handheld.pointer.type("a")
    assert b"Max" in handheld.flash.files[family.PEOPLE]


@pytest.mark.every_frame
def test_with_reduced_motion_a_waiting_screen_stands_still_and_a_new_one_is_there_at_once():
    handheld = touched()
    handheld.app.reduce_motion()
    handheld.run(2000)
    sent = handheld.panel.pixels_written
    handheld.run(5000)
    assert handheld.panel.pixels_written == sent
    handheld.pointer.press(1)
    handheld.app.step()
    assert handheld.screen_name == "menus.shelf" and handheld.image() == table.redrawn(handheld)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.soak) for n in range(1, 20))]
)
@pytest.mark.every_frame
def test_under_random_fingers_no_button_is_named_and_nothing_is_left_undrawn(seed):
    dice, handheld = random.Random(seed), touched()
    forbid_buttons(handheld)
    for count in range(250):
        points = [(dice.randrange(-20, 260), dice.randrange(-20, 260))]
        points += [(points[0][0] + dice.randrange(-40, 40), dice.randrange(240))] * (count % 5 == 0)
        handheld.touch(*(BACK if dice.random() < 0.1 else points[0]), *points[1:])
        handheld.narrator.news()
        if count % 10 == 0 and not handheld.app.activity:
            assert handheld.image() == table.redrawn(handheld), handheld.screen_name


def test_the_narrator_says_the_row_under_the_finger_with_its_value_in_the_games_language():
    handheld = touched(family.SETTINGS, files=table.settings_of(language="de"))
    picture = handheld.image()
    assert handheld.narrator.news() == "Einstellungen. Sprache, Deutsch."
    assert handheld.narrator.news() == ""
    handheld.app.step()
    assert handheld.image() == picture
    for _ in range(2):
        handheld.finger("down", *centre(handheld.spot("pace")))
        assert handheld.narrator.news() == "Tempo, Normal."


def test_the_narrator_says_each_tip_whose_turn_it_is_and_the_result():
    match = Match("attic", [PERSON, EXPERT], 1, table.SHORTEST["attic"])
    files = table.save_of(match, table.ALL_LESSONS) | table.settings_of(pace=2)
    handheld, said, tips = touched("attic", files=files), [], 0
    handheld.run(100)
    robot = handheld.screen.cast[1].name.decode()
    while table.is_playing(handheld):
        screen = handheld.screen
        said.append(handheld.narrator.news())
        if screen.tutor.is_waiting:
            spoken = handheld.runtime.load("firmware.ui.narrator").spoken
            assert spoken(screen.tutor.card[0]) in " ".join(said)
            tips += 1
            handheld.touch(120, 120)
        elif screen.is_choosing():
            handheld.pick(screen.spots[0].key)
        else:
            handheld.pointer.press(1)
            handheld.run(200)
    handheld.run(1500)
    assert tips >= 3 and "wins" in handheld.narrator.news()
    assert any("Your turn, Gnome!" in line for line in said) and robot + "." in said


def test_a_board_gets_neither_module():
    files = build(boards.load())
    assert b"/hand.mpy" in files["pocketgames/firmware.ui.pack"]
    assert not any(b"pointer.mpy" in data or b"narrator.mpy" in data for data in files.values())


def tour(path, seen):
    """Yields a handheld on each screen that a finger reaches from there, short of a game."""
    files = table.settings_of() | family.people_of({"name": "Ann"}, {})
    handheld = touched(*path, files=files)
    screen, depth = handheld.screen, len(handheld.app.screens)
    yield handheld
    keys = table.keys(handheld)
    for key in keys if len(keys) < 12 else keys[:2] + keys[-2:]:
        if handheld.screen is not screen or key not in table.keys(handheld):
            handheld = touched(*path, files=files)
            screen = handheld.screen
        handheld.pick(key)
        name = handheld.screen_name, key in GAMES and key, "gumgum" in path
        if len(handheld.app.screens) > depth and not handheld.app.session:
            if name not in seen:
                seen.add(name)
                yield from tour((*path, key), seen)
            for _ in range(12):  # a name is rubbed out letter by letter
                if len(handheld.app.screens) > depth:
                    handheld.touch(*BACK)
            assert len(handheld.app.screens) <= depth, f"no way back from {name}"


def test_on_every_screen_a_finger_reaches_each_spot_and_the_way_back():
    names = set()
    for handheld in tour((), set()):
        screen, name = handheld.screen, handheld.screen_name
        names.add(name)
        assert handheld.narrator.news(), name
        assert screen.spots or name == "menus.selftest" or 4 in handheld.pointer.offers(), name
        for number, spot in enumerate(screen.spots):
            if spot.box[2]:
                handheld.finger("down", *centre(spot))
                handheld.pointer.cancel()
                assert screen.cursor == number, name
    assert names >= {"album.closer", "gumgum.workshop", "players.keyboard", "setup.seat"}
