"""People: their figures and names, their file, and what earlier releases hand down to them."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_tools.simulator import Handheld
from shared_rules.game import EXPERT, PERSON
from shared_rules.match import Match
from tests.firmware.family import (
    ALBUM,
    DELETE,
    FIGURE,
    LEARN,
    NEW,
    NO_ONE,
    PEOPLE,
    PLAYERS,
    RENAME,
    WINS,
    at_random,
    at_the_title,
    finish,
    in_menu_of,
    open_game,
    people_of,
    read_people,
    start,
)
from tests.firmware.table import (
    chosen_settings,
    continued,
    here,
    keys,
    pick,
    save_of,
    settings_of,
    stored,
    switched_on,
)

RELEASED = Path(__file__).parent / "released"
SOMEONE_NEW = -1


def on_page_of(person, files=None):
    handheld = at_the_title(files)
    pick(handheld, PLAYERS)
    pick(handheld, person)
    return handheld


def enter(handheld, letters):
    pick(handheld, RENAME)
    for key in [*letters, "done"]:
        pick(handheld, key)


def family_in(files):
    return Handheld(files=files).runtime.load("firmware.saves.people").read(print)


def test_a_first_name_is_stored_at_once_and_another_only_after_a_yes():
    handheld = on_page_of(1)
    enter(handheld, "é")
    enter(handheld, "x")
    pick(handheld, False)
    assert read_people(handheld)[1]["name"] == "É"
    enter(handheld, "-cë")
    handheld.press("confirm")
    assert read_people(handheld)[1]["name"] == "É-Cë"
    handheld.restart()
    open_game(handheld, "attic")
    pick(handheld, NEW)
    start(handheld)
    assert handheld.screen.cast[1].name == "É-Cë".encode()


def test_a_name_stops_growing_when_it_is_as_wide_as_its_places():
    handheld = on_page_of(0)
    pick(handheld, RENAME)
    pick(handheld, "m")
    handheld.press(*["confirm"] * 12)
    text = handheld.runtime.load("firmware.graphics.text")
    assert 48 < text.width_of(handheld.screen.name.encode()) <= 60


def test_rubbing_out_with_back_and_leaving_keeps_the_name():
    files = people_of({"name": "Al"})
    handheld = on_page_of(0, files)
    pick(handheld, RENAME)
    handheld.press("back", "back", "back")
    assert handheld.screen_name == "players.person"
    assert read_people(handheld)[0]["name"] == "Al"


@pytest.mark.parametrize(
    "name", ["{who}{n}", "%s%d", "\x01\x02\n\0", "../a", "猫🐸", "W" * 300, "Ŵ" * 9]
)
def test_a_name_is_only_ever_text(name):
    handheld = in_menu_of("attic", people_of({"name": name}, {}))
    pick(handheld, NEW)
    start(handheld)
    shown = handheld.screen.cast[0].name
    assert shown and name.startswith(shown.decode())  # test_text.py has how it is drawn
    assert handheld.runtime.load("firmware.graphics.text").width_of(shown) <= 60
    finish(handheld, at_random(1))
    assert read_people(handheld)[0]["name"] == name


def test_there_is_room_for_eight_and_no_two_share_a_figure():
    handheld = at_the_title()
    pick(handheld, PLAYERS)
    for _ in range(4):
        pick(handheld, SOMEONE_NEW)
        handheld.press("confirm", "back")
    assert SOMEONE_NEW not in keys(handheld)
    assert len({person["figure"] for person in read_people(handheld).values()}) == 8


def test_a_figure_can_be_had_from_someone_who_never_played_but_from_nobody_else():
    handheld = on_page_of(0, people_of({"name": "Mia"}, {"name": "Papa"}, {}))
    pick(handheld, FIGURE)
    assert "captain" not in keys(handheld)
    pick(handheld, "sunny")
    figures = [person["figure"] for person in read_people(handheld).values()]
    assert figures == ["sunny", "captain", "gnome"]


def test_deleting_asks_first_and_the_last_person_stays():
    handheld = on_page_of(1, people_of({}, {}))
    pick(handheld, DELETE)
    handheld.press("confirm")
    assert list(read_people(handheld)) == [0, 1]
    pick(handheld, DELETE)
    pick(handheld, True)
    assert list(read_people(handheld)) == [0]
    pick(handheld, 0)
    assert DELETE not in keys(handheld)


def test_a_deleted_person_plays_on_as_a_guest_and_a_newcomer_inherits_nothing():
    handheld = in_menu_of("attic", people_of({}, {}))
    pick(handheld, NEW)
    start(handheld)
    handheld.restart()
    for key in (PLAYERS, 1, DELETE, True, SOMEONE_NEW, "captain"):
        pick(handheld, key)
    handheld.restart()
    start(handheld, "attic")
    assert [character.is_guest for character in handheld.screen.cast] == [False, True]
    finish(handheld, at_random(1))
    assert [bool(person["monsters"]) for person in read_people(handheld).values()] == [True, False]


def test_an_id_is_never_given_out_again():
    family = family_in(people_of({}, {}))
    given = [0, 1]
    for _ in range(600):
        family.people.pop()
        given.append(family.add("fox").id)
    assert len(set(given)) == len(given) and NO_ONE not in given


@pytest.mark.parametrize(
    "keys_pressed",
    [
        (0, DELETE, True, 1, DELETE, True),
        (0, DELETE, True, SOMEONE_NEW, "gnome"),
        (0, FIGURE, "bear"),
        (1, RENAME, "x", "done", True),
    ],
    ids=["two deleted", "figure taken", "figure changed", "renamed"],
)
def test_each_seat_of_a_saved_game_looks_as_it_did(keys_pressed):
    def looks():
        return [(character.figure, character.name) for character in handheld.screen.cast]

    handheld = in_menu_of("attic", people_of({"name": "Anna"}, {"name": "Ben"}, {}))
    pick(handheld, NEW)
    start(handheld)
    before = looks()
    handheld.restart()
    for key in (PLAYERS, *keys_pressed):
        pick(handheld, key)
    handheld.restart()
    start(handheld, "attic")
    assert looks() == before


def test_the_tutorial_is_for_the_child_who_has_just_entered_their_name():
    handheld = on_page_of(2, people_of({"name": "Papa"}, {}, {}, latest=0))
    enter(handheld, "mia")
    handheld.press("back", "back")
    open_game(handheld, "attic")
    pick(handheld, LEARN)
    start(handheld, here(handheld))
    assert handheld.screen.cast[0].name == b"Mia"
    finish(handheld, at_random(1))
    assert [bool(one["monsters"]) for one in read_people(handheld).values()] == [False, False, True]


def test_a_full_flash_adds_nobody_and_says_so():
    handheld = at_the_title()
    pick(handheld, PLAYERS)
    handheld.flash.is_full = True
    pick(handheld, SOMEONE_NEW)
    handheld.press("confirm")
    assert handheld.screen_name == "menus.notice"
    handheld.press("confirm")
    assert keys(handheld) == [0, 1, 2, 3, SOMEONE_NEW]


def test_in_an_old_save_no_two_robots_look_alike():
    cast = continued(Match("attic", [PERSON, EXPERT, EXPERT, EXPERT], 1, {})).screen.cast
    assert [character.is_robot for character in cast] == [False, True, True, True]
    assert (
        len({character.figure for character in cast})
        == len({character.name for character in cast})
        == 4
    )


GOOD = people_of({"name": "Mia"})[PEOPLE]


@pytest.mark.parametrize(
    "data",
    [
        GOOD.replace(b"Mia", b"Mio"),
        stored(GOOD[5:-4], version=3),
        people_of()[PEOPLE],
        people_of({}, {"id": 0})[PEOPLE],
        people_of({"figure": "yeti"})[PEOPLE],
        people_of({"monsters": [25]})[PEOPLE],
        people_of({"games": {"attic": {"beaten": [1]}}})[PEOPLE],
    ],
    ids=["checksum", "newer", "nobody", "same id", "figure", "monster", "robot"],
)
def test_a_family_that_cannot_be_read_is_kept_and_told(data):
    handheld = at_the_title({PEOPLE: data})
    pick(handheld, PLAYERS)
    assert handheld.screen_name == "menus.notice"
    assert handheld.flash.files[f"{PEOPLE}.1.kept"] == data


def test_a_damaged_family_takes_no_saved_game_with_it():
    files = {PEOPLE: GOOD[:-1]} | save_of(Match("attic", [PERSON, EXPERT], 1, {}))
    handheld = at_the_title(files)
    assert handheld.screen_name == "menus.title" and PEOPLE in handheld.flash.files
    pick(handheld, "attic")
    assert handheld.screen_name == "menus.notice"
    handheld.press("confirm")
    assert handheld.screen_name == "attic.play"


def test_those_who_follow_a_damaged_family_inherit_neither_its_games_nor_its_help():
    help_for_mia = settings_of(**{"attic.help": {"0": [5, 1]}})
    handheld = in_menu_of("attic", people_of({"name": "Mia"}, {"name": "Tom"}) | help_for_mia)
    pick(handheld, NEW)
    assert start(handheld).game.has_marks(0)
    files = handheld.flash.files
    handheld = switched_on(files=files | {PEOPLE: files[PEOPLE][:-1]})
    pick(handheld, PLAYERS)
    handheld.restart()
    start(handheld, "attic")
    seats = [(seat.name, seat.id) for seat in handheld.app.session.seats]
    assert seats == [("Mia", None), ("Tom", None)]
    handheld.restart()
    open_game(handheld, "attic")
    pick(handheld, NEW)
    assert handheld.screen.setup.marks() == [0, 0]


junk = st.recursive(
    st.none() | st.integers(-1, 30) | st.floats(0, 3) | st.text(max_size=2) | st.booleans(),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["attic", "wins", "beaten", "bests", "2"]), inner)
    ),
    max_leaves=5,
)


@settings(max_examples=25)
@given(
    st.dictionaries(
        st.sampled_from(["id", "figure", "name", "monsters", "games"]), junk, max_size=1
    ),
    st.dictionaries(st.sampled_from(["people", "last_id", "latest", "counted"]), junk, max_size=1),
)
def test_any_family_with_a_good_checksum_is_used_or_set_aside(person, more):
    content = {"people": [{"id": 0, "figure": "fox"} | person], "last_id": 0} | more
    handheld = at_the_title({PEOPLE: stored(json.dumps(content).encode())})
    pick(handheld, ALBUM)
    if handheld.screen_name == "menus.notice":
        handheld.press("confirm")
    handheld.press("confirm", "back", "back")
    open_game(handheld, "attic")
    pick(handheld, WINS)
    assert handheld.screen_name == "results.wins"


def test_the_first_releases_tallies_become_its_four_figures_and_stay_theirs():
    tallies = {"attic.wins": [3, 7, 0, 12], "gumgum.wins": [1, 0, 0, 0], "attic.best": 41}
    handheld = on_page_of(3, settings_of(**tallies))
    pick(handheld, FIGURE)
    pick(handheld, "bear")
    people = read_people(handheld)
    assert [people[seat]["games"]["attic"]["wins"] for seat in range(4)] == [3, 7, 0, 12]
    assert people[0]["games"]["gumgum"]["wins"] == 1
    assert people[0]["games"]["attic"]["bests"] == {"1": 41}


def test_the_first_releases_settings_open_whole():
    expected = json.loads((RELEASED / "1/expected.json").read_text())["settings"]
    files = {"saves/settings.sav": (RELEASED / "1/settings.sav").read_bytes()}
    handheld = switched_on(files=files)
    assert handheld.app.settings.read() == expected
    assert chosen_settings(handheld) == {"language": 1, "muted": 1, "brightness": 2, "pace": 2}
    assert [person.results("gumgum").wins for person in family_in(files).people] == [0, 1, 0, 0]


def test_the_second_releases_people_and_settings_open_whole():
    """These files are never regenerated."""
    folder = RELEASED / "2"
    expected = json.loads((folder / "family.json").read_text(encoding="utf-8"))
    files = {
        f"saves/{name}": (folder / name).read_bytes() for name in ("people.sav", "settings.sav")
    }
    handheld = switched_on(files=files)
    pick(handheld, PLAYERS)
    handheld.press("back")
    assert handheld.flash.files[PEOPLE][4] == 2
    people = read_people(handheld)
    for person in people.values():  # format 2 adds these three
        assert (person.pop("snack"), person.pop("waiting")) == ("", [])
        assert all(results.pop("skill") for results in person["games"].values())
    assert list(people.values()) == expected["people"]
    assert chosen_settings(handheld) == expected["settings"]
    open_game(handheld, "attic")
    pick(handheld, NEW)
    match = start(handheld)
    assert (
        match.seats,
        [NO_ONE if seat.id is None else seat.id for seat in handheld.app.session.seats],
    ) == (expected["seats"], expected["who"])
    helped, kind = expected["options"].pop("helped"), expected["options"].pop("help")
    assert match.game.options.items() >= expected["options"].items()
    helps = [(match.game.is_helped(seat), match.game.has_marks(seat)) for seat in range(3)]
    assert helps == [(seat == helped, seat == helped and kind == "marks") for seat in range(3)]


def test_the_third_releases_people_and_settings_open_whole():
    """These files are never regenerated."""
    folder = RELEASED / "3"
    expected = json.loads((folder / "family.json").read_text(encoding="utf-8"))
    names = ("people.sav", "settings.sav")
    files = {f"saves/{name}": (folder / name).read_bytes() for name in names}
    assert [person.as_stored() for person in family_in(files).people] == expected["people"]
    handheld = switched_on(files=files)
    assert handheld.app.settings.read() == expected["settings"]
    open_game(handheld, "attic")
    pick(handheld, NEW)
    options = start(handheld).game.options
    assert (options["head_starts"], options["marks"]) == ([6, 0, 0], [1, 0, 0])
