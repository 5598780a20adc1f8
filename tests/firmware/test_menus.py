import random

import pytest

from shared_rules.game import EASY, EXPERT, PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware.table import (
    go_to,
    new_game,
    pick,
    play,
    play_to_the_end,
    read_settings,
    save_of,
    settings_of,
    switched_on,
)

PLAY, SETTINGS = 0, 1
NEW, LEARN, SOLO, WINS = 1, 2, 3, 4
START = -1


def open_game(handheld, game_id):
    pick(handheld, PLAY)
    handheld.press(*["next"] * GAMES.index(game_id), "confirm")


@pytest.mark.parametrize(("language", "suffix"), [(0, "en"), (1, "de")])
def test_the_menus_look_as_they_should(picture, language, suffix):
    tally = {"attic.wins": [3, 7, 0, 12], "attic.best": 41}
    files = settings_of(language=language, **tally) | save_of(Match("attic", [0, 0], 1, {}))
    handheld = switched_on("picosystem", files)

    def look():
        picture(f"{handheld.screen_name.split('.')[1]}_{suffix}", handheld.image())

    look()
    pick(handheld, SETTINGS)
    look()
    handheld.press("back")
    pick(handheld, PLAY)
    look()
    handheld.press("confirm")
    look()
    pick(handheld, WINS)
    look()
    handheld.press("back")
    pick(handheld, LEARN)
    look()
    pick(handheld, START)
    look()


def test_the_set_up_makes_the_game_and_is_remembered():
    handheld = switched_on("pico_explorer")
    open_game(handheld, "attic")
    pick(handheld, NEW)
    go_to(handheld, 2)
    handheld.press("confirm", "confirm")  # nobody, person, easy
    pick(handheld, "first")
    pick(handheld, "monster")
    handheld.press("next", "next", "next", "confirm")
    pick(handheld, "track")
    handheld.press("previous", "previous", "back")
    pick(handheld, START)
    for _ in range(2):
        match = handheld.screen.match
        assert match.seats == [PERSON, PERSON, EASY]
        assert match.game.options == {"first": 1, "monster": 2, "track": 14, "solo": 0}
        del handheld.flash.files["saves/attic.sav"]
        handheld.restart()
        open_game(handheld, "attic")
        handheld.press("confirm", "confirm")


def test_seats_fill_in_order_and_the_starter_is_always_at_the_table():
    handheld = switched_on()
    open_game(handheld, "attic")
    pick(handheld, NEW)
    pick(handheld, 3)
    assert handheld.screen.value(2) == PERSON
    go_to(handheld, "first")
    handheld.press("right", "right", "right")
    go_to(handheld, 2)
    handheld.press("left")
    pick(handheld, START)
    assert (handheld.screen.match.seats, handheld.screen.game.to_move()) == ([PERSON] * 2, 0)


def test_lots_give_every_starter_and_many_first_monsters():
    starts = set()
    for seed in range(12):
        handheld = switched_on(files=settings_of(**{"attic.setup": {"first": -1}}), seed=seed)
        handheld.press(*["confirm"] * 4)
        starts.add((handheld.screen.game.to_move(), handheld.screen.game.gap))
    assert {seat for seat, _ in starts} == {0, 1}
    assert len({gap for _, gap in starts}) > 5


@pytest.mark.parametrize("game_id", GAMES)
def test_a_new_game_asks_before_it_replaces_a_saved_one(game_id):
    saved = save_of(Match(game_id, [PERSON, EXPERT], 5, {}))
    handheld = switched_on(files=saved)
    open_game(handheld, game_id)
    for answer in (False, True):
        assert saved.items() <= handheld.flash.files.items()
        pick(handheld, NEW)
        pick(handheld, START)
        assert handheld.screen_name == "menus.replace"
        pick(handheld, answer)
    assert handheld.screen.match.seats == [PERSON, PERSON]
    assert not saved.items() <= handheld.flash.files.items()


def test_wins_are_counted_once_each_and_play_again_passes_the_start_on():
    handheld = new_game("attic")
    wins = [0, 0, 0, 0]
    for game in range(3):
        assert handheld.screen.game.to_move() == game % 2
        play_to_the_end(handheld, random.Random(game))
        wins[handheld.screen.winners[0]] += 1
        handheld.press("confirm", "back", "confirm", "confirm", "confirm", "confirm")
    assert read_settings(handheld.flash.files)["attic.wins"] == wins


def test_the_solo_challenge_keeps_the_best_score(picture):
    handheld = switched_on()
    open_game(handheld, "attic")
    pick(handheld, SOLO)
    play_to_the_end(handheld, random.Random(1))
    best = handheld.screen.game.turns
    handheld.press(*["confirm"] * 4)
    there_and_back = handheld.screen.game.legal_moves()[0], handheld.screen.game.gap
    while handheld.screen_name == "attic.play":
        play(handheld, there_and_back[handheld.screen.game.turns % 2])
    assert handheld.screen.game.turns < best
    picture("solo_result", handheld.image())
    stored = read_settings(handheld.flash.files)
    assert stored["attic.best"] == best
    assert "attic.wins" not in stored
