"""Passing the handheld round: who is called, what they may see again, and which presses count."""

import random

import pytest

from shared_rules.game import EASY, PERSON
from shared_rules.registry import GAMES
from tests.firmware.family import at_random, finish
from tests.firmware.table import (
    ALL_LESSONS,
    SHORTEST,
    go_to,
    keys,
    new_game,
    pick,
    play,
    presses_for,
    wait_for_a_choice,
)

pytestmark = pytest.mark.parametrize("game_id", GAMES)

RECAP = 3  # the pause menu's row
TAP_MS = 76  # what `Handheld.tap` takes, with its frame


def moves(handheld):
    return handheld.screen.match.moves_played()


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


@pytest.mark.parametrize("gap_ms", [100, 450, 1000, 2500])
def test_confirm_alone_never_makes_a_move_at_any_rhythm(game_id, gap_ms):
    handheld, dice = new_game(game_id, untaught=ALL_LESSONS, pace=2), random.Random(gap_ms)
    screen = handheld.screen
    screen.draw = lambda: None
    for _ in range(8):
        while not screen.is_choosing():
            handheld.tap("confirm")
            handheld.run(gap_ms - TAP_MS)
        before = moves(handheld)
        for _ in range(3):
            handheld.tap("confirm")
            handheld.run(gap_ms - TAP_MS)
        assert (moves(handheld), screen.cursor, screen.is_choosing()) == (before, -1, True)
        choose_anything(handheld, dice)
        handheld.run(50)


@pytest.mark.parametrize("action", ["next", "previous", "stick"])
def test_steering_works_in_the_first_frame_of_a_choice_however_fast_the_tapping(game_id, action):
    handheld, dice = new_game(game_id, pace=2), random.Random(1)
    screen = handheld.screen
    for _ in range(6):
        choose_anything(handheld, dice)
        while not screen.is_choosing():
            handheld.tap("confirm")
        before = moves(handheld)
        by_stick = presses_for(handheld, screen.spots[0].key[0])[0]
        handheld.tap(by_stick if action == "stick" else action)
        assert screen.cursor >= 0 and not screen.has_banner
        handheld.tap("confirm")
        wait_for_a_choice(handheld)
        assert moves(handheld) > before


def test_confirm_with_nothing_picked_is_not_ignored_in_silence(game_id):
    pictures = []
    for presses in ([], ["confirm"]):
        handheld = new_game(game_id)
        handheld.clock.sleep_ms(0 if presses else 60)
        handheld.tap(*presses) if presses else handheld.app.step()
        handheld.run(100)
        pictures.append(handheld.image())
    assert pictures[0] != pictures[1]


@pytest.mark.every_frame
def test_a_tip_holds_for_a_moment_from_when_it_appears_and_then_takes_the_first_press(game_id):
    handheld, dice = new_game(game_id, untaught=ALL_LESSONS), random.Random(1)
    screen, hinted = handheld.screen, handheld.runtime.modules["firmware.ui.widgets"].hinted
    while screen.tutor.is_waiting:
        handheld.press("confirm")
    while not screen.tutor.card:
        choose_anything(handheld, dice) if screen.is_choosing() else handheld.app.step()
    appeared = handheld.clock.now
    handheld.run(150)
    while not screen.tutor.is_waiting:
        assert not hinted[1], "it offers a press that it will not take"
        handheld.clock.sleep_ms(30)
        handheld.hold("confirm")
        handheld.run(30)
        handheld.release("confirm")
    assert 400 <= handheld.clock.now - appeared < 1500
    handheld.app.step()
    assert hinted[1]
    handheld.tap("confirm")
    assert not screen.tutor.is_waiting


def test_marks_wait_until_the_next_person_steers(game_id):
    handheld = new_game(game_id, options=SHORTEST[game_id] | {"marks": [0, 1]})
    screen, shown = handheld.screen, []
    show_marks = screen.show_marks
    screen.show_marks = lambda: (shown.append(screen.seat), show_marks())
    play_a_turn(handheld, random.Random(1))
    handheld.press("confirm", "confirm")
    assert screen.seat == 1 and 1 not in shown
    handheld.tap("next")
    assert shown[-1] == 1


def test_confirm_alone_never_starts_another_game(game_id):
    handheld = new_game(game_id, [PERSON, EASY])
    finish(handheld, at_random(1))
    for gap_ms in [50] * 10 + [1000] * 15:
        handheld.tap("confirm")
        handheld.run(gap_ms)
    assert (handheld.screen_name, handheld.screen.cursor) == ("setup.again", -1)


def test_the_same_button_pauses_at_a_choice_a_tip_and_a_robots_turn(game_id):
    for board in ("waveshare_13", "pico_display_2"):
        handheld = new_game(game_id, [PERSON, EASY], untaught=ALL_LESSONS, board=board)
        screen, dice, paused = handheld.screen, random.Random(1), set()
        while len(paused) < 3:
            now = "tip" if screen.tutor.is_waiting else "choice" if screen.is_choosing() else ""
            now = now or ("robot" if screen.seat else "")
            if now and now not in paused:
                paused.add(now)
                handheld.press("back")
                assert handheld.screen_name == "menus.pause"
                handheld.tap("back")
            elif screen.tutor.is_waiting:
                handheld.settle()
                handheld.tap("confirm")
            elif screen.is_choosing():
                choose_anything(handheld, dice)
            else:
                handheld.app.step()


def pause_rows(handheld):
    handheld.press("back")
    rows = keys(handheld)
    handheld.press("back")
    return rows


def test_a_person_sees_again_what_they_missed_once_even_across_a_power_cut(game_id):
    handheld, dice = new_game(game_id, [PERSON, PERSON, EASY]), random.Random(2)
    assert RECAP not in pause_rows(handheld)
    play_a_turn(handheld, dice)
    play_a_turn(handheld, dice)
    handheld.restart()
    handheld.press("confirm")
    screen, told = handheld.screen, []
    assert screen.has_banner

    handheld.press("back")
    go_to(handheld, RECAP)
    handheld.tap("confirm")
    handheld.run(500)
    handheld.restart()  # in the middle of it
    handheld.press("confirm")
    screen = handheld.screen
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
    missed = handheld.screen.session.missed
    assert missed.is_owed(1) and not missed.is_owed(0)
    choose_anything(handheld, dice)
    wait_for_a_choice(handheld)
    assert not missed.is_owed(1)
