"""From a game's menu to its first turn: the table, help, options, the ladder and solo games."""

import pytest

from shared_rules.game import EXPERT, PERSON, ROBOT1, ROBOT3, ROBOT5, ROBOT8
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware.family import (
    AGAIN,
    DELETE,
    HELP,
    LADDER,
    LEARN,
    NEW,
    NEW_SETUP,
    NO_ONE,
    OPTIONS,
    PLAY,
    PLAYERS,
    SOLO,
    START,
    TOGETHER,
    emptiest,
    finish,
    fullest,
    in_menu_of,
    leaf_on,
    open_game,
    people_of,
    read_people,
    start,
    table_of,
)
from tests.firmware.table import (
    go_to,
    here,
    keys,
    pick,
    save_of,
    settings_of,
)

FROG = 3
FAIR, HEAD_START, MARKS = range(3)  # with a seat, the keys of the help's rows


def at_the_table(game_id="attic", files=None, **more):
    handheld = in_menu_of(game_id, files, **more)
    pick(handheld, NEW)
    return handheld


def seat(handheld, chair, player):
    pick(handheld, chair)
    pick(handheld, player)


def ids(handheld):
    return [seat.id for seat in handheld.app.session.seats]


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
        assert match.game.options.items() >= {"first": 1, "monster": 2}.items()
        set_up_again(handheld)


def test_the_frog_can_sit_at_a_table_of_two_and_brings_nobody_along():
    handheld = at_the_table()
    seat(handheld, 1, (PERSON, FROG))
    assert len(start(handheld).seats) == 2
    assert [character.name for character in handheld.screen.cast] == [b"Gnome", b"Frog"]
    set_up_again(handheld)
    seat(handheld, 2, (PERSON, 1))
    assert len(start(handheld).seats) == 3


def test_nobody_sits_twice_and_help_and_the_first_turn_follow_their_player():
    players = [0, 0], [0, 1], [0, 2]
    handheld = at_the_table(files=table_of("attic", *players, helped=2, first=2, help="small"))
    seat(handheld, 3, (PERSON, 0))
    assert handheld.screen_name == "setup.seat"
    handheld.press("back")
    seat(handheld, 0, (PERSON, 1))
    seat(handheld, 1, None)
    options = start(handheld).game.options
    assert ids(handheld) == [1, 2]
    assert (options["head_starts"], options["first"]) == ([0, 4], 1)
    set_up_again(handheld)
    seat(handheld, 1, (ROBOT1, NO_ONE))
    assert not start(handheld).game.options["head_starts"]


@pytest.mark.parametrize("game_id", GAMES)
def test_each_person_has_a_head_start_and_marks_of_their_own(game_id):
    handheld = at_the_table(game_id, table_of(game_id, [0, 0], [0, 1], [0, 2]))
    assert not any(map(start(handheld).game.is_helped, range(3)))
    set_up_again(handheld, game_id)
    pick(handheld, HELP)
    for key, presses in (((HEAD_START, 0), 3), ((HEAD_START, 1), 1), ((MARKS, 1), 1)):
        go_to(handheld, key)
        handheld.press(*["right"] * presses)
    handheld.press("back")
    for _ in range(2):
        game = start(handheld).game
        helps = [(game.head_starts[seat], game.has_marks(seat)) for seat in range(3)]
        assert helps == [(3, False), (1, True), (0, False)]
        set_up_again(handheld, game_id)


@pytest.mark.parametrize(("deleted", "head_starts"), [(0, [4, 0]), (1, [0, 0])])
def test_help_stays_with_its_person_when_someone_is_deleted(deleted, head_starts):
    table = table_of("attic", [0, 0], [0, 1], [0, 2], helped=1, help="small")
    handheld = at_the_table(files=table | people_of({}, {}, {}))
    handheld.restart()
    for key in (PLAYERS, deleted, DELETE, True):
        pick(handheld, key)
    handheld.press("back")
    open_game(handheld, "attic")
    pick(handheld, NEW)
    assert list(start(handheld).game.head_starts[:2]) == head_starts


def test_make_it_fair_gives_more_after_each_loss_also_by_play_again():
    handheld = at_the_table()
    pick(handheld, HELP)
    pick(handheld, (FAIR, 0))
    handheld.press("back")
    game, given = start(handheld).game, []
    for _ in range(3):
        given.append((game.head_starts[0], game.head_starts[1]))
        assert finish(handheld, fullest, emptiest).winners == [1]
        leaf_on(handheld)
        game = start(handheld, AGAIN).game
    assert given[0] == (0, 0) and 0 < given[1][0] < given[2][0] and given[2][1] == 0


def test_confirm_on_the_last_page_starts_nothing_and_each_press_shows_what_to_push(picture):
    handheld = at_the_table()
    start(handheld)
    finish(handheld, fullest, emptiest)
    leaf_on(handheld)
    images = [handheld.image()]
    for _ in range(2):
        handheld.press("confirm")
        images.append(handheld.image())
    assert len({image.tobytes() for image in images}) == 3
    picture("again_refused", images[1])
    handheld.press("down")
    assert handheld.image().crop((0, 0, 240, 100)) == images[0].crop((0, 0, 240, 100))


def test_a_head_start_that_is_set_by_hand_goes_on_from_the_fair_ones(picture):
    family = people_of(
        {"games": {"attic": {"played": 9}}}, {"games": {"attic": {"played": 9, "wins": 9}}}
    )
    handheld = at_the_table(files=family)
    pick(handheld, HELP)
    pick(handheld, (FAIR, 0))
    fair = handheld.screen.value((HEAD_START, 0))
    go_to(handheld, (HEAD_START, 0))
    handheld.press("right")
    picture("help_taken_over", handheld.image())
    handheld.press("back")
    assert not handheld.screen.setup.is_fair
    assert start(handheld).game.head_starts[0] == fair + 1 > 5


def test_options_are_remembered_without_a_game_being_begun():
    handheld = at_the_table()
    pick(handheld, OPTIONS)
    pick(handheld, "track")
    pick(handheld, "")
    handheld.press("back")
    handheld.restart()
    open_game(handheld, "attic")
    pick(handheld, NEW)
    assert start(handheld).game.options["track"] == 24


def test_together_seats_the_table_as_one_team_with_no_help_and_again_too():
    handheld = in_menu_of("attic", table_of("attic", [0, 0], [0, 1], helped=0, help="large"))
    pick(handheld, TOGETHER)
    assert start(handheld).game.is_together
    assert finish(handheld, emptiest).winners in ([0, 1], [])
    leaf_on(handheld)
    game = start(handheld, AGAIN).game
    assert game.is_together and game.to_move() == 1
    finish(handheld, fullest)
    leaf_on(handheld)
    pick(handheld, NEW_SETUP)
    assert start(handheld).game.is_together


def test_a_solo_best_counts_at_once_and_outlasts_a_siblings_game():
    handheld = in_menu_of("attic", people_of({"name": "Mia"}, {"name": "Tom"}))
    pick(handheld, SOLO)
    game = start(handheld, 0).game
    while game.score() < 2:
        handheld.app.session.play(emptiest(game))
    for sibling_starts in (True, False):
        handheld.restart()
        open_game(handheld, "attic")
        pick(handheld, SOLO)
        assert handheld.screen.bests == {0: 2, 1: None}
        if sibling_starts:
            pick(handheld, 1)
            assert [character.name for character in handheld.screen.concerned] == [b"Mia"]
            start(handheld, True)


def test_someone_new_takes_a_chair_with_a_figure_and_no_name():
    handheld = at_the_table()
    seat(handheld, 2, "new")
    pick(handheld, "dragon")
    start(handheld)
    assert handheld.screen.cast[2].name == b"Dragon"
    assert read_people(handheld)[ids(handheld)[2]]["figure"] == "dragon"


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
    assert ids(handheld) == [0, None, 2, None]
    assert match.game.options.items() >= {"first": 2, "track": 14, "monster": 6}.items()


def test_a_row_leads_to_the_games_own_screen_and_back_to_its_row():
    handheld = at_the_table("gumgum")
    pick(handheld, OPTIONS)
    pick(handheld, "gumgum.workshop")
    assert handheld.screen_name == "gumgum.workshop"
    handheld.press("back")
    assert here(handheld) == "gumgum.workshop"


@pytest.mark.parametrize("way", [(NEW, START), (LEARN, 0), (LADDER, 0, ROBOT1)])
def test_a_new_game_asks_before_it_replaces_a_saved_one(way):
    saved = save_of(Match("attic", [PERSON, EXPERT], 5, {}))
    handheld = in_menu_of("attic", saved)
    for key in way[:-1]:
        pick(handheld, key)
    asker = handheld.screen
    pick(handheld, way[-1])
    assert (handheld.screen_name, handheld.screen.cursor) == ("menus.question", 0)
    assert [character.name for character in handheld.screen.concerned] == [b"Gnome"]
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
    assert keys(handheld)[:2] == [game_id, f"{game_id}-solo"]
    start(handheld, f"{game_id}-solo")
    assert ids(handheld) == [FROG]


def test_the_ladder_suggests_the_next_robot_of_each_person_and_locks_none():
    climber = {"games": {"attic": {"beaten": [ROBOT1, ROBOT5]}, "gumgum": {"beaten": [ROBOT8]}}}
    files = people_of({}, climber) | table_of(
        "attic", [0, 0], [0, 1], helped=0, help="large", first=1
    )
    for game_id, person, suggested in (
        ("gumgum", 1, ROBOT8),
        ("attic", 1, ROBOT5 + 1),
        ("attic", 0, ROBOT1),
    ):
        handheld = in_menu_of(game_id, files)
        pick(handheld, LADDER)
        pick(handheld, person)
        assert here(handheld) == suggested
    match = start(handheld, ROBOT8)
    assert match.seats == [PERSON, ROBOT8]
    assert (match.game.is_helped(0), match.game.options["first"]) == (False, 0)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_table_opens_without_the_rules(game_id):
    handheld = at_the_table(game_id)
    assert f"shared_rules.{game_id}.rules" not in handheld.runtime.modules
    for key in (HELP, OPTIONS):
        pick(handheld, key)
        assert f"shared_rules.{game_id}.rules" not in handheld.runtime.modules
        handheld.press("back")


def test_left_and_right_stay_among_the_chairs():
    handheld = at_the_table()
    handheld.press("up")
    reached = set()
    for action in ["right"] * 4 + ["left"] * 4:
        handheld.press(action)
        reached.add(here(handheld))
    assert reached == {0, 1, 2}


def test_the_shelf_opens_on_the_game_that_was_just_left():
    handheld = at_the_table("gumgum", save_of(Match("attic", [PERSON, EXPERT], 5, {})))
    start(handheld)
    handheld.press("back", "previous", "confirm")
    pick(handheld, PLAY)
    assert GAMES[handheld.screen.cursor] == "gumgum"


@pytest.mark.parametrize("key", [1, HELP, OPTIONS])
def test_the_cursor_comes_back_to_where_it_left_the_table(key):
    handheld = at_the_table()
    pick(handheld, key)
    handheld.press("back")
    assert here(handheld) == key
