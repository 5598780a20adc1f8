"""What the album hands out, the monsters to play as, and a person's own snack."""

import pytest

from host_tools.simulator import Handheld
from shared_rules.game import PERSON, ROBOT1
from tests.firmware.family import (
    AGAIN,
    ALBUM,
    FIGURE,
    NEW,
    NO_ONE,
    PLAYERS,
    SNACK,
    at_the_title,
    emptiest,
    finish,
    fullest,
    in_menu_of,
    leaf_on,
    people_of,
    read_people,
    start,
    table_of,
)
from tests.firmware.table import keys, pick

MONSTER_PAGE, FIGURE_PAGE, ROOM_PAGE = range(3)
CHILLI, TRIO, FROSTY, FINN, BOO = 1, 3, 6, 10, 16
HEART, NONE, OWN = 49, 53, 54


def begun(people, *players):
    handheld = in_menu_of("attic", table_of("attic", *players) | people)
    pick(handheld, NEW)
    start(handheld)
    return handheld


def on_the_page_of(person, people, row, **more):
    handheld = at_the_title(people, **more)
    for key in (PLAYERS, person, row):
        pick(handheld, key)
    return handheld


def test_a_game_hands_over_one_monster_and_one_for_a_robot_and_the_others_wait():
    people = people_of({"monsters": [24], "waiting": [15]})
    handheld = begun(people, [PERSON, 0], [ROBOT1, NO_ONE], [ROBOT1 + 1, NO_ONE])
    finish(handheld, emptiest, fullest, fullest)
    shown = [leaf_on(handheld)]
    waiting = read_people(handheld)[0]["waiting"]
    assert shown == [[0, 17]]
    assert {CHILLI, 15, 18} <= set(waiting)
    while read_people(handheld)[0]["waiting"]:
        start(handheld, AGAIN)
        finish(handheld, fullest, emptiest, emptiest)
        shown.append(leaf_on(handheld))
        assert len(shown[-1]) == (2 if len(shown) == 2 else 1)
    album = read_people(handheld)[0]["monsters"]
    assert album == [24] + [monster for some in shown for monster in some]
    assert len(set(album)) == len(album)
    assert set(waiting) <= set(album)


@pytest.mark.parametrize(
    ("album", "pages"),
    [
        ([0, 11, 17], [(MONSTER_PAGE, CHILLI), (FIGURE_PAGE, CHILLI)]),
        ([0, 11, 12, 17], [(MONSTER_PAGE, CHILLI), (FIGURE_PAGE, CHILLI), (ROOM_PAGE, 0)]),
        (list(range(11, 20)), [(MONSTER_PAGE, 0), (ROOM_PAGE, 1)]),
    ],
)
def test_a_figure_and_a_room_get_a_page_each(album, pages, picture):
    handheld = begun(people_of({"monsters": album}), [PERSON, 0], [ROBOT1, NO_ONE])
    finish(handheld, emptiest, fullest)
    handheld.press("confirm")
    assert handheld.screen.pages == pages
    for kind, _ in pages:
        if len(pages) == 3 and kind != MONSTER_PAGE:
            picture("earned_figure" if kind == FIGURE_PAGE else "earned_room", handheld.image())
        handheld.press("confirm")
    assert handheld.screen_name == "attic.reveal"


def test_each_monster_has_its_own_name_line_picture_and_act():
    runtime = Handheld().runtime
    monsters = [runtime.load("firmware.album.monsters").Monster(number) for number in range(25)]
    letters_of = runtime.load("firmware.graphics.text").letters_of
    assert len({letters_of(monster.name) for monster in monsters}) == 25
    assert len({monster.line for monster in monsters}) == 25
    assert len({monster.badge for monster in monsters}) == 25
    assert [number for number in range(25) if monsters[number].figure] == [1, 3, 6, 10, 16]


def test_the_album_shows_parcels_and_the_next_room_and_a_monster_acts(picture):
    handheld = at_the_title(people_of({"monsters": [0, 1, 5, 7, 17, 19, 2], "waiting": [6, 8]}))
    pick(handheld, ALBUM)
    pick(handheld, 0)
    picture("album_with_parcels", handheld.image())
    handheld.tap("confirm")
    moments = set()
    while handheld.app.activity:
        handheld.run(250)
        moments.add(handheld.image().tobytes())
    assert len(moments) >= 8


def test_a_monster_is_offered_to_those_who_have_it_unless_somebody_wears_it(picture):
    everything = {"monsters": [CHILLI, TRIO, FROSTY, FINN, BOO]}
    people = people_of(everything, {"monsters": [BOO, FINN], "waiting": [TRIO], "name": "Ben"}, {})
    handheld = on_the_page_of(1, people, FIGURE)
    assert keys(handheld)[12:] == ["finn", "boo"]
    pick(handheld, "boo")
    assert read_people(handheld)[1]["figure"] == "boo"
    handheld = on_the_page_of(0, handheld.flash.files, FIGURE)
    assert keys(handheld)[12:] == ["chilli", "trio", "frosty", "finn"]
    picture("figures_with_monsters", handheld.image())
    handheld = begun(handheld.flash.files, [PERSON, 0], [PERSON, 1])
    assert [seat.figure for seat in handheld.app.session.seats] == ["gnome", "boo"]


def test_a_monster_is_never_given_in_exchange():
    people = people_of({"figure": "boo", "monsters": [BOO], "name": "Ann"}, {})
    handheld = on_the_page_of(0, people, FIGURE)
    pick(handheld, "captain")
    assert [one["figure"] for one in read_people(handheld).values()] == ["captain", "gnome"]


@pytest.mark.parametrize("board", ["waveshare_13", "pico_display_2"])
def test_a_snack_is_drawn_dot_by_dot_and_stored_a_row_a_byte(board):
    handheld = on_the_page_of(0, people_of({}), SNACK, board=board)
    for dot in (24, 25, 21, 25, 48):
        pick(handheld, dot)
    assert read_people(handheld)[0]["snack"] == "00000009000040"
    for dot in (48, 24, 21):
        pick(handheld, dot)
    assert read_people(handheld)[0]["snack"] == ""


def test_a_shape_or_none_leaves_a_way_back_to_ones_own_drawing(picture):
    handheld = on_the_page_of(0, people_of({"snack": "1c22415541221c"}), SNACK)
    for key, snack in ((NONE, ""), (OWN, "1c22415541221c"), (HEART, "367f7f7f3e1c08")):
        pick(handheld, key)
        assert read_people(handheld)[0]["snack"] == snack
    picture("snack", handheld.image())
    handheld.press("up")
    handheld.tap("confirm")
    handheld.tap("back")
    assert handheld.screen_name == "players.person"
    assert read_people(handheld)[0]["snack"] == "367f7f7f3e1c09"


def test_a_snack_is_stored_once_the_flash_has_room_again():
    handheld = on_the_page_of(0, people_of({}), SNACK)
    handheld.flash.is_full = True
    pick(handheld, HEART)
    handheld.flash.is_full = False
    pick(handheld, 0)
    assert read_people(handheld)[0]["snack"] == "377f7f7f3e1c08"
