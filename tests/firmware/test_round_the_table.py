"""Passing the handheld round: who is called, what they may see again, and which presses count."""

import random

import pytest

from shared_rules.game import EASY, PERSON
from shared_rules.registry import GAMES
from tests.firmware.table import (
    ALL_LESSONS,
    new_game,
    pick,
    play,
    presses_for,
    wait_for_a_choice,
)

pytestmark = pytest.mark.parametrize("game_id", GAMES)

RECAP = 4  # the pause menu's row
TAP_MS = 76  # what `Handheld.tap` takes, with its frame
TIMINGS = [(100, 0), (500, 0), (230, 1), (500, 1), (100, 2), (370, 2), (500, 2)]


def moves(handheld):
    return handheld.screen.match.moves_played()


def stream(handheld, actions, gap_ms):
    for action in actions:
        handheld.tap(action)
        handheld.run(gap_ms - TAP_MS - 15)  # a run ends up to a frame late


def stream_until_a_choice(handheld, actions, gap_ms, dice):
    """And on for three seconds more. Returns how many moves had been made when it was offered."""
    screen = handheld.screen
    while not screen.is_choosing():
        stream(handheld, [dice.choice(actions)], gap_ms)
    offered = moves(handheld)
    stream(handheld, dice.choices(actions, k=3000 // gap_ms), gap_ms)
    return offered


def choose_anything(handheld, dice):
    """Up to the press that makes the choice."""
    handheld.settle()
    *aim, last = presses_for(handheld, dice.choice(handheld.screen.game.legal_moves()))
    handheld.press(*aim)
    handheld.tap(last)


def play_a_turn(handheld, dice):
    seat = handheld.screen.seat
    while handheld.screen.seat == seat:
        play(handheld, dice.choice(handheld.screen.game.legal_moves()))


@pytest.mark.parametrize(("gap_ms", "pace"), TIMINGS)
def test_tapping_on_to_hurry_never_makes_the_next_choice(game_id, gap_ms, pace):
    handheld, dice = new_game(game_id, pace=pace), random.Random(gap_ms)
    screen, asked = handheld.screen, []
    choose = screen.choose
    screen.choose = lambda action: (asked.append(action), choose(action))
    seats = set()
    while len(seats) < 2:
        seats.add(screen.seat)
        choose_anything(handheld, dice)
        asked.clear()
        stream_until_a_choice(handheld, ["confirm"], gap_ms, dice)
        assert asked == []


@pytest.mark.parametrize(("gap_ms", "pace"), TIMINGS)
def test_no_stream_of_any_buttons_reaches_another_persons_turn(game_id, gap_ms, pace):
    handheld, dice = new_game(game_id, [PERSON, EASY, PERSON], pace=pace), random.Random(pace)
    screen, asked = handheld.screen, []
    choose = screen.choose
    screen.choose = lambda action: (asked.append(screen.seat), choose(action))
    handheld.settle()
    while screen.seat != 2:
        stream(handheld, [dice.choice(["confirm", "next", "previous"])], gap_ms)
        while handheld.screen is not screen:  # a view of the game's own
            stream(handheld, ["back"], gap_ms)
    stream_until_a_choice(handheld, ["confirm", "next", "left"], gap_ms, dice)
    assert set(asked) == {0}
    assert screen.has_banner
    handheld.run(700)
    handheld.tap("next")  # after a pause, their first press already serves
    assert (asked[-1], screen.has_banner) == (2, False)


@pytest.mark.parametrize(("gap_ms", "pace"), TIMINGS)
def test_a_double_tap_closes_one_tip_and_does_nothing_else(game_id, gap_ms, pace):
    handheld = new_game(game_id, untaught=ALL_LESSONS, pace=pace)
    screen, dice, asked = handheld.screen, random.Random(1), []
    choose = screen.choose
    screen.choose = lambda action: (asked.append(action), choose(action))
    tips = 0
    while tips < 2:
        handheld.settle()
        if not screen.guide.is_waiting:
            choose_anything(handheld, dice)
            continue
        tips += 1
        asked.clear()
        put_away, closed = screen.guide.put_away, []
        screen.guide.put_away = lambda p=put_away, c=closed: (c.append(1), p())
        stream(handheld, ["confirm"] * 4, gap_ms)
        screen.guide.put_away = put_away
        assert (len(closed), asked) == (1, [])


def test_a_lone_press_that_comes_just_after_the_picture_stops_is_no_choice(game_id):
    handheld = new_game(game_id, [PERSON, EASY], pace=0)
    screen = handheld.screen
    while screen.seat == 0:
        choose_anything(handheld, random.Random(1))
        handheld.run(700)
        while screen.seat == 0 and not screen.is_choosing():
            handheld.app.step()
    while not screen.is_choosing():
        handheld.app.step()
    asked = []
    screen.choose = asked.append
    handheld.run(100)
    handheld.tap("confirm")
    assert asked == []
    handheld.settle()
    handheld.tap("confirm")
    assert len(asked) == 1


def test_the_same_button_pauses_at_a_choice_a_tip_and_a_robots_turn(game_id):
    for board in ("waveshare_13", "pico_display_2"):
        handheld = new_game(game_id, [PERSON, EASY], untaught=ALL_LESSONS, board=board)
        screen, dice, paused = handheld.screen, random.Random(1), set()
        while len(paused) < 3:
            now = "tip" if screen.guide.is_waiting else "choice" if screen.is_choosing() else ""
            now = now or ("robot" if screen.seat else "")
            if now and now not in paused:
                paused.add(now)
                handheld.press("back")
                assert handheld.screen_name == "menus.pause"
                handheld.tap("back")
            elif screen.guide.is_waiting:
                handheld.settle()
                handheld.tap("confirm")
            elif screen.is_choosing():
                choose_anything(handheld, dice)
            else:
                handheld.app.step()


def pause_rows(handheld):
    handheld.press("back")
    rows = [row[2] for row in handheld.screen.rows]
    handheld.press("back")
    return rows


def test_a_person_sees_again_what_they_missed_once_even_across_a_power_cut(game_id):
    handheld, dice = new_game(game_id, [PERSON, PERSON, EASY]), random.Random(2)
    assert RECAP not in pause_rows(handheld)
    play_a_turn(handheld, dice)
    play_a_turn(handheld, dice)
    banner = (0, handheld.screen.banner_top, 240, handheld.screen.banner_top + 22)
    called = handheld.image().crop(banner)
    handheld.restart()
    handheld.press("confirm")
    screen, told = handheld.screen, []
    assert (screen.has_banner, handheld.image().crop(banner)) == (True, called)

    recap = screen.recap
    screen.recap = lambda missed: (told.extend(missed), recap(missed))[1]
    before = screen.match.pack()
    handheld.press("back")
    start = handheld.clock.now
    pick(handheld, RECAP)
    assert {mover for mover, _ in told} == {1, 2}
    assert 1000 < handheld.clock.now - start < 15_000
    assert screen.is_choosing() and screen.match.pack() == before

    assert RECAP not in pause_rows(handheld)
    handheld.restart()
    handheld.press("confirm")
    assert RECAP not in pause_rows(handheld)


def test_what_was_missed_is_gone_once_the_person_has_moved(game_id):
    handheld, dice = new_game(game_id), random.Random(2)
    play_a_turn(handheld, dice)
    missed = handheld.screen.sitting.missed
    assert missed.is_owed(1) and not missed.is_owed(0)
    choose_anything(handheld, dice)
    wait_for_a_choice(handheld)
    assert not missed.is_owed(1)
