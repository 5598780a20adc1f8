import random

import pytest

from shared_rules.attic.rules import in_reach
from shared_rules.game import PERSON
from shared_rules.match import Match
from tests.firmware.table import (
    ALL_LESSONS,
    continued,
    is_playing,
    new_game,
    play,
    play_to_the_end,
    presses_for,
)


def position(players=2, gap=12, track=16, snacks=(), steps=()):
    match = Match("attic", [PERSON] * players, 3, {"monster": gap, "track": track})
    for cell, counts in dict(snacks).items():
        match.game.snacks[4 * cell : 4 * cell + len(counts)] = bytes(counts)
    match.game.steps[: len(steps)] = bytes(steps)
    return match


def film(handheld, move):
    """Every frame of a turn."""
    frames = [handheld.image()]
    for action in presses_for(handheld, move):
        handheld.tap(action)
        frames.append(handheld.image())
    while handheld.app.activity and is_playing(handheld):
        handheld.app.step()
        frames.append(handheld.image())
    return frames


@pytest.mark.parametrize("board", ["waveshare_13", "pico_explorer"])
@pytest.mark.parametrize("gap", [0, 4, 7, 12, 20, 24])
def test_each_of_the_eight_slides_can_be_picked_and_looks_different_first(board, gap):
    handheld = continued(position(gap=gap), board)
    previews = set()
    for move in in_reach(gap):
        handheld.screen.begin_choice()
        handheld.press(*presses_for(handheld, move)[:-1])
        assert handheld.screen.floor.cursor == move
        previews.add(handheld.image().tobytes())
    assert len(previews) == 8
    assert not handheld.screen.match.moves


def test_the_stick_stops_at_the_wall_and_jumps_the_gap():
    handheld = continued(position(gap=9))
    cursors = []
    for action in ("right", "up", "up", "down", "left", "right", "down"):
        handheld.press(action)
        cursors.append(handheld.screen.floor.cursor)
    assert cursors == [-1, 4, 4, 14, 8, 8, 14]


def test_confirm_alone_never_plays_a_move():
    handheld = new_game("attic")
    handheld.press(*["confirm"] * 5)
    assert not handheld.screen.match.moves


@pytest.mark.parametrize("move", [4, 20])
def test_a5_a13_no_frame_depends_on_a_covered_mouth(move):
    fed = {cell: [cell % 3, 2] for cell in range(1, 25) if cell != move}
    secret, bare = (continued(position(gap=0, snacks=snacks)) for snacks in (fed, {}))
    assert film(secret, move) == film(bare, move)
    for handheld in (secret, bare):
        handheld.press("next", "back")
    assert secret.image() == bare.image()


def test_a5_the_monsters_under_the_block_are_never_drawn():
    handheld = continued(position(gap=0))
    canvas = handheld.runtime.load("firmware.graphics.canvas")
    first = handheld.screen.explain()[1]
    drawn, tinted = set(), canvas.tinted
    canvas.tinted = lambda sprite, *rest: (drawn.add(sprite), tinted(sprite, *rest))
    play(handheld, 4, hurry=False)
    assert {sprite - first for sprite in drawn if 0 <= sprite - first < 25} == {0, 4}


def test_the_figure_walks_field_by_field_and_pit_takes_the_bone(picture):
    handheld = continued(position(track=8, snacks={13: [1, 3]}, steps=[5]))
    track, seen = handheld.screen.track, []
    handheld.press("right")
    handheld.tap("confirm")
    while handheld.app.activity:
        handheld.app.step()
        state = (track.fields[0], bool(track.bones[0]))
        seen += [state] * (state not in seen)
        if handheld.screen.closeup.lowered == 180 and not handheld.screen.closeup.is_monster:
            pit = handheld.image()
    assert seen == [(5, True), (6, True), (7, True), (7, False), (0, False), (1, False)]
    picture("attic_pit", pit)


def test_four_figures_on_a_field_and_twenty_snacks_in_a_mouth(picture):
    match = position(4, track=32, snacks={13: [5, 6, 4, 5]}, steps=[20] * 4)
    frames = film(continued(match), 13)
    picture("attic_twenty_snacks", frames[60])
    picture("attic_twenty_one_crumbs", frames[-1])


def test_the_junk_lies_the_same_after_a_restart():
    handheld = new_game("attic", [PERSON] * 3, options={})
    for move in (14, 4, 0, 15, 17):
        play(handheld, move)
    before = handheld.image()
    handheld.restart()
    handheld.press("confirm")
    assert handheld.image() == before


def test_the_guide_teaches_every_rule_once(picture):
    handheld = new_game("attic", untaught=ALL_LESSONS)
    picture("attic_guide", handheld.image())
    screen, cards = handheld.screen, []
    while is_playing(handheld):
        if screen.is_choosing():
            handheld.press(*presses_for(handheld, 25 - screen.game.gap))
        else:
            cards.append(screen._card[0])
            handheld.press("confirm")
    assert sorted(cards) == sorted(screen.lessons[:-2:2])  # the last is the solo challenge's


def test_the_solo_challenge_states_its_goal_and_waits():
    handheld = new_game("attic", [PERSON], options={"solo": 1})
    handheld.run(10_000)
    assert handheld.screen._card[0] == handheld.screen.lessons[-2]
    handheld.press("confirm")
    assert handheld.screen.is_choosing()


@pytest.mark.parametrize(("language", "suffix"), [(0, "en"), (1, "de")])
def test_a12_from_the_choice_to_the_reveal(picture, language, suffix):
    handheld = new_game("attic", [PERSON] * 4, options={"track": 12}, language=language)
    dice = random.Random(8)
    for _ in range(22):
        play(handheld, dice.choice(handheld.screen.game.legal_moves()))
    handheld.press("next")
    picture(f"attic_choice_{suffix}", handheld.image())
    handheld.press("back")
    picture(f"attic_pause_{suffix}", handheld.image())
    handheld.press("back", "confirm")
    play_to_the_end(handheld, dice)
    game = handheld.screen.game
    picture(f"attic_winner_{suffix}", handheld.image())
    handheld.press("confirm", "next")
    assert [len(mouth) for mouth in handheld.screen.mouths] == [game.mouth(c) for c in range(25)]
    picture(f"attic_reveal_{suffix}", handheld.image())
    handheld.press("confirm")
    picture(f"attic_memory_{suffix}", handheld.image())
