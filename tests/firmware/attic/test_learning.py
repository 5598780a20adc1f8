"""The guided turns and the solo games."""

import pytest

from shared_rules.attic.rules import in_reach
from shared_rules.game import PERSON
from tests.firmware.attic.positions import frames
from tests.firmware.table import new_game, play, presses_for, redrawn, settings_of, switched_on


def learner(board="waveshare_13"):
    handheld = switched_on(board, settings_of())
    tutorial = handheld.runtime.load("firmware.attic.entry").ENTRY.tutorial
    handheld.app.open(
        "setup.launch", "attic", tutorial.seats, tutorial.options, True, b"", tutorial
    )
    handheld.press("next")
    return handheld


@pytest.mark.parametrize("board", ["waveshare_13", "pico_explorer"])
def test_three_guided_turns_show_every_rule_and_then_the_game_goes_on(board, picture):
    handheld = learner(board)
    screen, cards, goals = handheld.screen, [], []
    while screen.guide.is_waiting or screen.tutor.goal >= 0:
        if screen.guide.is_waiting:
            cards.append(screen.guide.card[0])
            if len(cards) == 2 and board == "waveshare_13":
                picture("attic_sliding_tip", handheld.image())
            if len(cards) == 5 and board == "waveshare_13":
                picture("attic_guide", handheld.image())
            handheld.press("confirm")
        else:
            goals.append(screen.tutor.goal)
            if len(goals) == 3 and board == "waveshare_13":
                picture("attic_hand", handheld.image())
            handheld.press(*presses_for(handheld, screen.tutor.goal))
    assert sorted(cards) == sorted(screen.card(lesson)[0] for lesson in screen.lesson_numbers())
    assert goals == list(screen.match.moves[::2]) and len(goals) == 3
    assert screen.game.steps[0] == 0 and not screen.game.has_bone(1)
    assert screen.is_choosing() and not any(screen.floor.notes)
    play(handheld, screen.game.legal_moves()[-1])
    assert screen.game.turns == 8


def test_the_lent_marks_fly_off_one_by_one_after_the_last_guided_turn():
    handheld = learner("pico_explorer")
    screen, seen = handheld.screen, []
    while screen.guide.is_waiting or screen.game.turns < 4:
        is_tip = screen.guide.is_waiting
        handheld.press(*(["confirm"] if is_tip else presses_for(handheld, screen.tutor.goal)))
    for frame, _ in enumerate(frames(handheld, screen.tutor.goal)):
        marks = sum(map(bool, screen.floor.notes))
        if screen.seat == 0 and screen.floor.gap == 11 and screen.scene.monster.width == 36:
            seen += [(marks, bool(screen.scene.flyer.picture))]
        if frame % 20 == 0:
            handheld.app.present()  # what a move has damaged waits for the next frame
            assert handheld.image() == redrawn(handheld)
    assert all(seen.count((left, True)) > 20 for left in (2, 1, 0)) and seen[-1][0] == 0


def test_a_guided_turn_refuses_another_slide_even_after_a_restart():
    handheld = learner()
    handheld.press("confirm", "confirm", "left", "confirm")
    assert not handheld.screen.game.turns
    handheld.press("right", "confirm", "confirm", "confirm")
    handheld.restart()
    handheld.settle()
    handheld.press("confirm")
    while handheld.screen.guide.is_waiting:
        handheld.press("confirm")
    handheld.press("left", "confirm")
    assert (handheld.screen.game.turns, handheld.screen.tutor.goal) == (2, 3)


def test_the_lasting_game_of_old_saves_states_its_goal_and_counts_the_turns():
    handheld = new_game("attic", [PERSON], options={"solo": 1})
    assert handheld.screen.guide.is_waiting
    handheld.press("confirm")
    play(handheld, 13)
    play(handheld, 12)
    assert handheld.screen.scene.roster.score == 2


def peeking(handheld):
    return [cell for cell, note in enumerate(handheld.screen.floor.notes) if note]


def test_a_stage_shows_its_hungry_monsters_until_confirm_and_no_slide_before(picture):
    handheld = new_game("attic", [PERSON], options={"solo": 2})
    game, roster = handheld.screen.game, handheld.screen.scene.roster
    handheld.press("confirm", "right")
    hungry = game.peeking()
    assert peeking(handheld) == hungry and handheld.screen.floor.cursor == -1
    handheld.press("confirm")
    assert peeking(handheld) == [] and not game.turns

    first, second = sorted(hungry, key=lambda cell: cell not in in_reach(game.gap))
    play(handheld, first)
    assert (roster.hearts, roster.hearts_won, roster.score, peeking(handheld)) == (2, 1, 1, [])
    play(handheld, second)
    assert (roster.hearts, roster.hearts_won, roster.score) == (3, 0, 2)
    assert peeking(handheld) == game.peeking() != []
    picture("attic_stage", handheld.image())
