"""What holds for the screens of every game."""

import json
import random

import pytest
from PIL import ImageChops

from host_tools import boards, records
from shared_rules.game import EASY, EXPERT, NORMAL, PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware.table import (
    ALL_LESSONS,
    is_playing,
    new_game,
    pick,
    play,
    play_to_the_end,
    presses_for,
    redrawn,
    save_of,
    switched_on,
)

pytestmark = pytest.mark.parametrize("game_id", GAMES)


@pytest.mark.parametrize("board", boards.names())
def test_a_whole_game_by_buttons_leaves_a_record_that_replays(game_id, board, tmp_path):
    handheld = new_game(game_id, [PERSON, EXPERT], board=board)
    play_to_the_end(handheld, random.Random(2))
    assert handheld.screen_name == "menus.winner"
    assert f"saves/{game_id}.sav" not in handheld.flash.files
    record = json.loads(handheld.flash.files[f"saves/{game_id}.json"])
    *_, last = records.replay(record)
    assert last["position"]["winners"] == handheld.screen.winners != []


def test_each_frame_equals_a_fresh_drawing_of_it(game_id):
    """No change goes without its damage."""
    handheld = new_game(game_id, [PERSON, EASY, NORMAL], untaught=ALL_LESSONS, pace=2)
    dice = random.Random(3)
    waiting = []
    for frame in range(6000):
        if frame % 11 == 0:
            handheld.app.present()  # what `act` has just damaged
            assert not ImageChops.difference(handheld.image(), redrawn(handheld)).getbbox(), frame
        if handheld.screen_name == "menus.again":
            break
        if handheld.app.activity:
            handheld.app.step()
            continue
        if not waiting and is_playing(handheld) and handheld.screen.is_choosing():
            waiting = presses_for(handheld, dice.choice(handheld.screen.game.legal_moves()))
        handheld.tap(waiting.pop(0) if waiting else "confirm")


def test_after_any_move_the_power_can_go_and_the_game_goes_on_the_same(game_id):
    steady, shaky = (new_game(game_id, [PERSON, EASY, EXPERT]) for _ in range(2))
    dice = random.Random(4)
    for _ in range(8):
        move = dice.choice(steady.screen.game.legal_moves())
        play(steady, move)
        *aim, last = presses_for(shaky, move)
        shaky.press(*aim)
        shaky.tap(last)  # one frame: nothing of the outcome has been shown
        shaky.restart()
        shaky.press("confirm")
        if not is_playing(steady):
            break
        assert shaky.screen.match.pack() == steady.screen.match.pack()


def test_a_press_in_an_animation_hurries_it_and_plays_no_move(game_id):
    lengths = []
    for presses in range(3):
        handheld = new_game(game_id)
        *aim, last = presses_for(handheld, handheld.screen.game.legal_moves()[0])
        handheld.press(*aim)
        for action in [last] + ["confirm"] * presses:
            handheld.tap(action)
        start = handheld.clock.now
        handheld.settle()
        lengths.append(handheld.clock.now - start)
        assert len(handheld.screen.match.moves) == 1
    assert lengths[0] > 2 * lengths[1] > 4 * lengths[2]


def test_pause_explains_shows_every_rule_and_returns_to_the_same_picture(game_id):
    handheld = new_game(game_id)
    before, lessons = handheld.image(), handheld.screen.lessons
    handheld.press("back")
    cards = set()
    for _ in lessons[::2]:
        pick(handheld, 1)
        cards.add(handheld.image().crop((0, 0, 240, 72)).tobytes())
    assert len(cards) == {"attic": 8, "gumgum": 18}[game_id]  # not those of other set-ups
    pick(handheld, 0)
    assert handheld.image() == before


def test_the_guide_waits_for_a_press_can_be_skipped_and_stays_skipped(game_id):
    handheld = new_game(game_id, untaught=ALL_LESSONS)
    handheld.run(3000)
    assert not handheld.screen.is_choosing()
    handheld.press("back")
    assert handheld.screen.is_choosing()
    assert handheld.image() == new_game(game_id).image()
    play(handheld, handheld.screen.game.legal_moves()[0])
    handheld.restart()
    handheld.press("confirm")
    assert handheld.screen.is_choosing()


def test_after_leaving_a_game_the_title_offers_that_one(game_id):
    saves = {}
    for each in GAMES:
        saves |= save_of(Match(each, [PERSON, PERSON], 1, {}))
    handheld = switched_on(files=saves)
    pick(handheld, game_id)
    handheld.press("back", "previous", "confirm", "confirm")
    assert handheld.screen_name == f"{game_id}.play"


def test_the_settings_bring_skipped_tips_back(game_id):
    handheld = new_game(game_id, untaught=ALL_LESSONS)
    handheld.press("back", "back")
    pick(handheld, 2)
    assert handheld.screen.value("no_tips")
    pick(handheld, "no_tips")
    handheld.press("back", "back")
    handheld.press(*presses_for(handheld, handheld.screen.game.legal_moves()[0]))
    assert handheld.screen._teaching


@pytest.mark.parametrize("language", [0, 1])
def test_no_line_of_text_leaves_the_screen(game_id, language):
    """The build fits each entry to its place. This checks where the screens put it."""
    handheld = new_game(game_id, [PERSON, EASY], untaught=ALL_LESSONS, language=language)
    text = handheld.runtime.load("firmware.graphics.text")
    write, load, cache = text.write, text.assets.load, text.cache
    written = set()

    def checked(words, x, y, colour, align=0, big=0):
        at = load(words)
        assert y + 2 >= 0 and y + (16 * cache[at] << big) <= 240
        for _ in range(cache[at]):
            width = cache[at + 1] << big
            assert 0 <= x - width * align // 2 <= 240 - width
            at += 2 + cache[at + 2]
        written.add(words)
        return write(words, x, y, colour, align, big)

    text.write = checked
    play_to_the_end(handheld, random.Random(5))
    while handheld.screen_name != "menus.again":
        handheld.press("confirm")
    assert len(written) > 12


def test_the_millisecond_counter_may_wrap_in_play(game_id):
    pictures = []
    for now in (0, 2**30 - 1500):
        handheld = new_game(game_id, [PERSON, EXPERT])
        handheld.clock.now = now
        handheld.app.show(handheld.screen)
        for _ in range(2):
            play(handheld, handheld.screen.game.legal_moves()[0], hurry=False)
        pictures.append((handheld.image(), (handheld.clock.now - now) % 2**30))
    assert pictures[0] == pictures[1]
    assert pictures[0][1] > 1500
