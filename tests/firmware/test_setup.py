"""From a game's menu to its first turn: the table, help, options, the ladder and solo games."""

import pytest

from shared_rules.game import EXPERT, PERSON, ROBOT1, ROBOT3, ROBOT5, ROBOT8
from shared_rules.match import Match
from shared_rules.registry import GAMES, offer
from tests.firmware.family import (
    HELP,
    LADDER,
    LEARN,
    NEW,
    NO_ONE,
    OPTIONS,
    SOLO,
    START,
    in_menu_of,
    open_game,
    people_of,
    read_people,
    start,
    table_of,
)
from tests.firmware.table import pick, save_of, settings_of

FROG = 3


def at_the_table(game_id="attic", files=None, **more):
    handheld = in_menu_of(game_id, files, **more)
    pick(handheld, NEW)
    return handheld


def seat(handheld, chair, player):
    pick(handheld, chair)
    pick(handheld, player)


def set_up_again(handheld, game_id="attic"):
    del handheld.flash.files[f"saves/{game_id}.sav"]
    handheld.restart()
    open_game(handheld, game_id)
    pick(handheld, NEW)


def test_four_buttons_make_the_game_and_it_is_remembered():
    handheld = at_the_table(board="pico_explorer")
    seat(handheld, 2, (ROBOT3, NO_ONE))
    pick(handheld, OPTIONS)
    pick(handheld, "first")
    pick(handheld, "monster")
    handheld.press("next", "next", "next", "confirm", "back")
    for _ in range(2):
        match = start(handheld)
        assert match.seats == [PERSON, PERSON, ROBOT3]
        assert match.game.options.items() >= {"first": 1, "monster": 2, "help": "off"}.items()
        set_up_again(handheld)


def test_the_frog_can_sit_at_a_table_of_two_and_brings_nobody_along():
    handheld = at_the_table()
    seat(handheld, 1, (PERSON, FROG))
    assert len(start(handheld).seats) == 2
    assert [sitter.name for sitter in handheld.screen.cast] == [b"Gnome", b"Frog"]
    set_up_again(handheld)
    seat(handheld, 2, (PERSON, 1))
    assert len(start(handheld).seats) == 3


def test_nobody_sits_twice_and_help_and_the_first_turn_follow_their_player():
    players = [0, 0], [0, 1], [0, 2]
    handheld = at_the_table(files=table_of("attic", *players, helped=2, first=2, help="small"))
    seat(handheld, 3, (PERSON, 0))
    assert handheld.screen_name == "menus.seat"
    handheld.press("back")
    seat(handheld, 0, (PERSON, 1))
    seat(handheld, 1, "nobody")
    options = start(handheld).game.options
    assert handheld.app.session.who == bytes((1, 2))
    assert (options["help"], options["helped"], options["first"]) == ("small", 1, 1)
    set_up_again(handheld)
    seat(handheld, 1, (ROBOT1, NO_ONE))
    assert start(handheld).game.options["help"] == "off"


@pytest.mark.parametrize("game_id", GAMES)
def test_help_is_off_until_it_is_given_to_one_seat(game_id):
    handheld = at_the_table(game_id)
    assert start(handheld).game.options["help"] == "off"
    set_up_again(handheld, game_id)
    pick(handheld, HELP)
    handheld.press("left", "down", "left", "back")
    game = start(handheld).game
    assert [game.is_helped(seat) for seat in range(2)] == [False, True]


def test_someone_new_takes_a_chair_with_a_figure_and_no_name():
    handheld = at_the_table()
    seat(handheld, 2, "new")
    pick(handheld, "dragon")
    start(handheld)
    assert handheld.screen.cast[2].name == b"Dragon"
    assert read_people(handheld)[handheld.screen.cast[2].person]["figure"] == "dragon"


def test_someone_alone_is_given_the_gentlest_robot():
    assert start(at_the_table(files=people_of({}))).seats == [PERSON, ROBOT1]


def test_lots_give_every_starter_and_many_first_monsters():
    files = table_of("attic", first=-1)
    games = [start(at_the_table(files=files, seed=seed)).game for seed in range(6)]
    assert {game.options["first"] for game in games} == {0, 1}
    assert len({game.options["monster"] for game in games}) > 3


def test_the_first_releases_set_up_carries_over():
    setup = {"0": 0, "1": 3, "2": 0, "3": 3, "first": 2, "track": 14, "monster": 6}
    handheld = at_the_table(files=settings_of(**{"attic.setup": setup}))
    match = start(handheld)
    assert match.seats == [PERSON, ROBOT8, PERSON, ROBOT8 - 1]
    assert handheld.app.session.who == bytes((0, NO_ONE, 2, NO_ONE))
    assert match.game.options.items() >= {"first": 2, "track": 14, "monster": 6}.items()


def test_a_door_leads_to_the_games_own_screen_and_back_to_its_row():
    handheld = at_the_table("gumgum")
    pick(handheld, OPTIONS)
    pick(handheld, "gumgum.workshop")
    assert handheld.screen_name == "gumgum.workshop"
    handheld.press("back")
    assert handheld.screen.rows[handheld.screen.cursor][2] == "gumgum.workshop"


@pytest.mark.parametrize("way", [(NEW, START), (LEARN,), (LADDER, 0, ROBOT1)])
def test_a_new_game_asks_before_it_replaces_a_saved_one(way):
    saved = save_of(Match("attic", [PERSON, EXPERT], 5, {}))
    handheld = in_menu_of("attic", saved)
    for key in way[:-1]:
        pick(handheld, key)
    asker = handheld.screen
    pick(handheld, way[-1])
    assert (handheld.screen_name, handheld.screen.cursor) == ("menus.question", 0)
    handheld.press("confirm")
    assert handheld.screen is asker
    assert saved.items() <= handheld.flash.files.items()
    handheld.press("confirm")
    start(handheld, True)
    assert not saved.items() <= handheld.flash.files.items()


@pytest.mark.parametrize("game_id", GAMES)
def test_a_solo_game_never_asks_for_the_familys_save_and_the_title_offers_both(game_id):
    saved = save_of(Match(game_id, [PERSON, EXPERT], 5, {}))
    handheld = in_menu_of(game_id, saved)
    pick(handheld, SOLO)
    assert start(handheld, FROG).seats == [PERSON]
    assert saved.items() <= handheld.flash.files.items()
    handheld.restart()
    assert [row[2] for row in handheld.screen.rows[:2]] == [game_id, f"{game_id}-solo"]
    start(handheld, f"{game_id}-solo")
    assert handheld.screen.cast[0].person == FROG


def test_the_ladder_suggests_the_next_robot_of_each_person_and_locks_none():
    climber = {"games": {"attic": {"beaten": [ROBOT1, ROBOT5]}, "gumgum": {"beaten": [ROBOT8]}}}
    files = people_of({}, climber) | table_of("attic", [0, 0], [0, 1], helped=0, first=1)
    for game_id, person, suggested in (
        ("gumgum", 1, ROBOT8),
        ("attic", 1, ROBOT5 + 1),
        ("attic", 0, ROBOT1),
    ):
        handheld = in_menu_of(game_id, files)
        pick(handheld, LADDER)
        pick(handheld, person)
        assert handheld.screen.rows[handheld.screen.cursor][2] == suggested
    match = start(handheld, ROBOT8)
    assert match.seats == [PERSON, ROBOT8]
    assert (match.game.options["help"], match.game.options["first"]) == ("off", 0)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_table_opens_without_the_rules_and_offers_help_if_they_do(game_id):
    handheld = at_the_table(game_id)
    assert f"shared_rules.{game_id}.rules" not in handheld.runtime.modules
    has_help = "help" in [name for name, _, _ in offer(game_id).OPTIONS]
    assert (HELP in [row[2] for row in handheld.screen.rows]) == has_help


def test_left_and_right_stay_among_the_chairs():
    handheld = at_the_table()
    handheld.press("up")
    keys = set()
    for action in ["right"] * 4 + ["left"] * 4:
        handheld.press(action)
        keys.add(handheld.screen.rows[handheld.screen.cursor][2])
    assert keys == {0, 1, 2}


def test_the_shelf_opens_on_the_game_that_was_just_left():
    handheld = in_menu_of("gumgum")
    handheld.press("back", "back", "confirm")
    assert GAMES[handheld.screen.cursor] == "gumgum"


@pytest.mark.parametrize("key", [1, HELP, OPTIONS])
def test_the_cursor_comes_back_to_where_it_left_the_table(key):
    handheld = at_the_table()
    pick(handheld, key)
    handheld.press("back")
    assert handheld.screen.rows[handheld.screen.cursor][2] == key
