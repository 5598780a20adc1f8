"""What holds for the screens of every game."""

import json
import random

import pytest
from PIL import ImageChops

from host_tools import records
from host_tools.build.program import program
from shared_rules.game import EASY, EXPERT, NORMAL, PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware.family import start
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
    wait_for_a_choice,
)
from tests.sweeps import first_then_soak

pytestmark = pytest.mark.parametrize("game_id", GAMES)

RESUME, RULES, TIPS = 0, 1, 4  # rows of the pause menu


# A stick and four buttons, four buttons alone, and a stick with only two.
@pytest.mark.parametrize(
    "board", first_then_soak(1, ["waveshare_13", "pico_display_2", "picoboy_color"])
)
def test_a_whole_game_by_buttons_leaves_a_record_that_replays(game_id, board, tmp_path):
    handheld = new_game(game_id, [PERSON, EXPERT], board=board)
    play_to_the_end(handheld, random.Random(2))
    assert handheld.screen_name == "results.winner"
    assert f"saves/{game_id}.sav" not in handheld.flash.files
    record = json.loads(handheld.flash.files[f"saves/{game_id}.json"])
    *_, last = records.replay(record)
    assert last["position"]["winners"] == handheld.screen.game.winners() != []


@pytest.mark.every_frame
def test_each_frame_equals_a_fresh_drawing_of_it(game_id):
    """No change goes without its damage."""
    handheld = new_game(game_id, [PERSON, EASY, NORMAL], untaught=ALL_LESSONS, pace=2)
    dice = random.Random(3)
    waiting = []
    for frame in range(4000):
        if frame % 17 == 0 and is_playing(handheld):
            handheld.app.present()  # what `act` has just damaged
            assert not ImageChops.difference(handheld.image(), redrawn(handheld)).getbbox(), frame
        if not is_playing(handheld):
            break
        if handheld.app.activity:
            handheld.app.step()
            continue
        if not waiting and is_playing(handheld) and handheld.screen.is_choosing():
            waiting = presses_for(handheld, dice.choice(handheld.screen.game.legal_moves()))
        handheld.tap(waiting.pop(0) if waiting else "confirm")


def test_after_any_move_the_power_can_go_and_the_game_goes_on_the_same(game_id):
    steady, shaky = (new_game(game_id, [PERSON, EASY, EXPERT], pace=2) for _ in range(2))
    dice = random.Random(4)
    for _ in range(4):
        move = dice.choice(steady.screen.game.legal_moves())
        for handheld in (steady, shaky):
            handheld.screen.commit(move)
            handheld.screen.act()  # played and stored, and nothing of it shown
        shaky.restart()
        shaky.tap("confirm")
        while not is_playing(shaky):
            shaky.app.step()
        for handheld in (steady, shaky):
            wait_for_a_choice(handheld)
        assert shaky.screen.match.pack() == steady.screen.match.pack()


def test_continue_shows_the_last_move_once_more_and_plays_it_only_once(game_id):
    def watched(handheld):
        screen, shown = handheld.screen, []
        script = screen.script
        screen.script = lambda events: (shown.append(events), script(events))[1]
        return shown

    handheld, dice = new_game(game_id, [PERSON, PERSON, EASY], pace=2), random.Random(4)
    shown = watched(handheld)
    for _ in range(5):
        play(handheld, dice.choice(handheld.screen.game.legal_moves()))
        last, position, files = shown[-1], handheld.screen.match.pack(), dict(handheld.flash.files)
        handheld.restart()
        start(handheld, game_id)
        shown = watched(handheld)
        wait_for_a_choice(handheld)
        assert (shown, handheld.screen.match.pack()) == ([last], position)
        assert handheld.flash.files == files


def test_a_press_in_an_animation_hurries_it_and_plays_no_move(game_id):
    lengths = []
    for presses in range(3):
        handheld = new_game(game_id)
        *aim, last = presses_for(handheld, handheld.screen.game.legal_moves()[0])
        handheld.press(*aim)
        began = handheld.clock.now
        for action in [last] + ["confirm"] * presses:
            handheld.tap(action)
        while not handheld.screen.is_choosing():
            handheld.app.step()
        lengths.append(handheld.clock.now - began)
        assert len(handheld.screen.match.moves) == 1
    assert lengths[0] > 1.2 * lengths[1] and lengths[1] >= 800 and lengths[2] >= 800  # the secret


def test_pause_explains_shows_every_rule_and_returns_to_the_same_picture(game_id):
    handheld = new_game(game_id)
    screen, before = handheld.screen, handheld.image()
    rules = [lesson for lesson in screen.lessons if screen.applies(lesson)]
    handheld.press("back")
    cards = set()
    for _ in rules:
        pick(handheld, RULES)
        cards.add(handheld.image().crop((0, 0, 240, 72)).tobytes())
    assert len(cards) == len(rules) > 5
    pick(handheld, RESUME)
    assert handheld.image() == before


def until_a_tip(handheld):
    dice = random.Random(1)
    while not handheld.screen.tutor.is_waiting:
        handheld.press(*presses_for(handheld, dice.choice(handheld.screen.game.legal_moves())))


def test_a_tip_waits_for_a_press_and_tips_that_were_ended_stay_ended(game_id):
    handheld = new_game(game_id, untaught=ALL_LESSONS)
    until_a_tip(handheld)
    handheld.run(3000)
    assert handheld.screen.tutor.is_waiting
    handheld.press("back")
    pick(handheld, TIPS)
    assert handheld.screen.is_choosing() and not handheld.screen.tutor.card
    handheld.restart()
    handheld.press("confirm")
    assert handheld.screen.is_choosing() and not handheld.screen.session.untaught


def test_after_leaving_a_game_the_title_offers_that_one(game_id):
    saves = {}
    for each in GAMES:
        saves |= save_of(Match(each, [PERSON, PERSON], 1, {}))
    handheld = switched_on(files=saves)
    pick(handheld, game_id)
    handheld.press("back", "previous", "confirm", "confirm")
    assert handheld.screen_name == f"{game_id}.play"


def test_the_pause_menu_brings_tips_back(game_id):
    handheld = new_game(game_id)
    handheld.press("back")
    pick(handheld, TIPS)
    until_a_tip(handheld)
    assert handheld.screen.tutor.card


@pytest.mark.parametrize("language", first_then_soak(1, reversed(program().assets.languages)))
@pytest.mark.every_frame
def test_no_line_of_text_leaves_the_screen(game_id, language):
    """The build fits each text to its place. This checks where the screens put it."""
    number = list(program().assets.languages).index(language)
    handheld = new_game(game_id, [PERSON, EASY], untaught=ALL_LESSONS, pace=2)
    handheld.app.settings.language = number
    handheld.app.apply_settings()
    for character in handheld.screen.cast:
        character.name = b"Wilhelmi"
    text = handheld.runtime.load("firmware.graphics.text")
    written, measured = set(), text._line

    def checked(letters, at, length, x, y, colour, big):
        if colour < 0:  # only measured
            return measured(letters, at, length, x, y, colour, big)
        shown = bytes(letters[at : at + length])
        if shown not in written:
            assert y + 2 >= 0 and y + (16 << big) <= 242, shown
            assert 0 <= x <= 240 - (text.width_of(shown) << big), shown
        written.add(shown)

    text._line = checked
    canvas = handheld.runtime.load("firmware.graphics.canvas")
    canvas.blit = handheld.app.display.send = lambda *_: None  # only the letters matter
    play_to_the_end(handheld, random.Random(5))
    while handheld.screen_name != "setup.again":
        handheld.press("confirm")
    assert len(written) > 20


def test_the_millisecond_counter_may_wrap_in_play(game_id):
    pictures = []
    for now in (50_000, 2**30 - 1500):
        handheld = new_game(game_id, [PERSON, EXPERT])
        handheld.clock.now = now
        handheld.app.show()
        for _ in range(2):
            play(handheld, handheld.screen.game.legal_moves()[0], hurry=False)
        pictures.append((handheld.image(), (handheld.clock.now - now) % 2**30))
    assert pictures[0] == pictures[1]
    assert pictures[0][1] > 1500
