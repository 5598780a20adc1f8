"""The guided turns, help for a child, the games in stages, and what counts as memory."""

import itertools
import random

import pytest

from host_tools.simulator import Handheld, film
from shared_rules.attic.options import IN_STAGES, LASTING, TOGETHER
from shared_rules.game import PERSON, ROBOT1, ROBOT8
from shared_rules.match import Match
from tests.firmware.attic.positions import frames, position, props, seated, showing, told, trail_of
from tests.firmware.table import learning, pick, play, redrawn

SHARP_MEMORY = 8  # a monster of the album


@pytest.mark.parametrize("board", ["waveshare_13", "pico_explorer"])
def test_the_guided_turns_show_every_rule_with_pit_and_then_the_game_goes_on(board, picture):
    handheld = learning("attic", board)
    screen, cards = handheld.screen, []
    while screen.tutor.is_waiting or screen.hand.action:
        if screen.tutor.is_waiting:
            cards.append(screen.tutor.card[0])
            if len(cards) == 2 and board == "waveshare_13":
                picture("attic_sliding_tip", handheld.image())
            handheld.press("confirm")
        else:
            if screen.game.turns == 4 and board == "waveshare_13":
                picture("attic_hand", handheld.image())
            pick(handheld, screen.hand.advice()[:1])
    owed = [words for lesson, words in screen.lessons.items() if screen.applies(lesson)]
    assert sorted(cards) == sorted(owed) and len(cards) == 6
    assert screen.game.turns == 10 and screen.is_choosing()
    assert screen.game.steps[0] == 0 and not screen.game.has_bone(1)
    assert not screen.game.is_helped(0)


def test_marks_wait_for_their_owners_first_steering_and_go_with_the_move(picture):
    snacks = {1: [1], 3: [2, 1], 17: [4, 4], 20: [3, 3]}
    handheld = seated(position(snacks=snacks, first=1, marks=[1, 0], head_starts=[10, 0]))
    handheld.press("up")
    handheld.run(300)
    assert told(handheld) == []
    play(handheld, 7)
    handheld.press("confirm", "confirm")
    handheld.run(300)
    assert handheld.screen.seat == 0 and told(handheld) == []
    handheld.press("up")
    handheld.run(300)
    marks = {cell: frame + 1 for cell, frame in showing(handheld, "attic.mark", 24).items()}
    assert marks == {1: 1, 3: 3, 17: 8, 20: 6}
    picture("attic_marks", handheld.image())
    handheld.press("confirm")
    assert handheld.screen.seat == 1 and not showing(handheld, "attic.mark", 24)


def test_a_helped_robots_marks_are_shown_to_nobody():
    handheld = seated(position([PERSON, ROBOT1], snacks={1: [1]}, help="marks", helped=1))
    assert not any(told(handheld) for _ in frames(handheld, 13))


def test_gifts_are_used_up_one_by_one_before_the_first_step(picture):
    handheld = seated(position(snacks={13: [1, 2]}, head_starts=[2, 0], track=9))
    room, seen = handheld.screen.room, []
    for _ in frames(handheld, 13):
        state = (room.cards.gifts[0], room.cards.to_go[0], room.track.fields[0])
        if state not in seen:
            seen.append(state)
            if state == (1, 16, 0):
                picture("attic_gift", handheld.image())
    assert seen == [(2, 17, 0), (1, 16, 0), (0, 15, 0), (0, 15, 1), (0, 14, 1)]


def test_the_lasting_game_of_old_saves_states_its_goal_and_counts_the_turns():
    handheld = seated(position([PERSON], solo=LASTING), tips=True)
    assert handheld.screen.tutor.is_waiting
    handheld.press("confirm")
    before = handheld.image().crop((120, 0, 180, 20))
    play(handheld, 13)
    assert handheld.image().crop((120, 0, 180, 20)) != before


@pytest.mark.parametrize(("seats", "solo"), [([PERSON], IN_STAGES), ([PERSON] * 3, TOGETHER)])
@pytest.mark.every_frame
def test_a_stage_shows_its_hungry_monsters_until_the_first_slide(seats, solo, picture):
    handheld = seated(position(seats, solo=solo))
    game = handheld.screen.game
    handheld.press(*["confirm"] * 5)
    assert told(handheld) == game.peeking() != [] and not game.turns
    handheld.press("right")
    assert told(handheld) == game.peeking() and handheld.screen.floor.cursor == 13
    hearts = []
    for cell in trail_of(game):
        play(handheld, cell)
        assert told(handheld) == game.peeking() and handheld.image() == redrawn(handheld)
        hearts.append([frame for *_, frame in showing(handheld, "attic.heart", 2, by_cell=False)])
    assert hearts == [[0, 1], [1, 1, 1]] and len(told(handheld)) == 3
    if solo == TOGETHER:
        picture("attic_together", handheld.image())


@pytest.mark.parametrize(("seats", "solo"), [([PERSON], IN_STAGES), ([PERSON] * 2, TOGETHER)])
def test_the_hungry_monsters_show_only_once_the_last_card_has_gone(seats, solo):
    handheld = seated(position(seats, solo=solo, seed=2), tips=True)
    assert handheld.screen.tutor.is_waiting
    while handheld.screen.tutor.is_waiting:
        assert not told(handheld)
        handheld.press("confirm")
    assert len(told(handheld)) == 2


def test_a_stage_ends_with_stars_for_the_whole_team_and_no_cup():
    handheld = seated(position([PERSON] * 3, solo=TOGETHER))
    first, last = trail_of(handheld.screen.game)
    play(handheld, first)
    crowds = set()
    for _ in frames(handheld, last):
        assert not showing(handheld, "common.cup", 1)
        if showing(handheld, "attic.pop", 1):
            crowds.add(sum(box[3] - box[1] == 40 for box, _ in props(handheld).values()))
    assert 3 in crowds


def test_the_goal_that_a_team_is_shown_is_the_score_that_wins():
    match = position([PERSON] * 2, solo=TOGETHER)
    while not match.game.is_over():
        for cell in trail_of(match.game):
            match.play(cell)
    assert Handheld().runtime.load("firmware.attic.entry").ENTRY.together_goal == match.game.score()


def test_gifts_come_on_top_of_the_number_that_everyone_has():
    room = seated(position(head_starts=[3, 0])).screen.room
    fields = [room.scene.pages[n // 32][n % 32 * 7 :][:7] for n in range(room.scene.count)]
    assert [one[5] for one in fields if one[4] == 7] == [29, 3, 29]  # the numbers: see ui/scene


def test_together_everyone_runs_and_a_robot_leaves_time_to_note_the_hungry():
    handheld = seated(position([PERSON, ROBOT8], solo=TOGETHER))
    game, room = handheld.screen.game, handheld.screen.room
    play(handheld, next(cell for cell in game.legal_moves() if game.mouth(cell)))
    assert list(room.track.fields) == [game.steps[0]] * 2 and game.steps[0] > 0
    assert list(room.cards.to_go) == [game.snacks_to_go(0)]

    handheld = seated(position([ROBOT8, PERSON], solo=TOGETHER), tips=True)
    handheld.press("confirm")
    handheld.tap("confirm")
    times = [handheld.clock.now for _ in frames(handheld) if len(told(handheld)) == 2]
    assert times[-1] - times[0] > 2500


def memory_of(entry, seats, seed, choose, **options):
    match = Match("attic", seats, seed, {"monster": seed % 25, **options})
    while not match.game.is_over():
        is_person = seats[match.game.to_move()] == PERSON
        match.play(choose(match.game) if is_person else next(m for m in match.think() if m >= 0))
    return entry.memory(match.game, 0)


def cycling(*steps):
    cycle = itertools.cycle(steps)
    return lambda game: next(game.gap + s for s in cycle if game.gap + s in game.legal_moves())


def emptiest(game):
    return min(game.legal_moves(), key=game.mouth)


@pytest.mark.parametrize(("rivals", "track"), [(1, 8), (1, 16), (3, 8)])
def test_only_unaided_memory_that_beats_chance_and_cycles_is_praised(rivals, track):
    entry = Handheld().runtime.load("firmware.attic.entry").ENTRY
    seats, dice = [PERSON] + [ROBOT1] * rivals, random.Random(1)
    mindless = [lambda game: dice.choice(game.legal_moves())]
    mindless += [cycling(-1, 1, -5, 5), cycling(-1, -5, 1, 5), cycling(1, 1, 1, 5, -1, -1, -1, -5)]
    for seed, choose in itertools.product(range(10), mindless):
        assert memory_of(entry, seats, seed, choose, track=track) is None
    assert memory_of(entry, seats, 1, emptiest, track=track) == 100
    assert memory_of(entry, seats, 1, emptiest, track=track, marks=[1] + [0] * rivals) is None


@pytest.mark.parametrize("has_marks", [0, 1])
def test_marks_earn_no_highlight_or_monster_for_memory(has_marks):
    its_own = Handheld().runtime.load("firmware.attic.achievements")
    match, tally = Match("attic", [PERSON, PERSON], 1, {"marks": [has_marks, 0]}), bytearray(32)
    game = match.game
    while not game.is_over():
        its_own.note(tally, game, match.play(emptiest(game)))
    _, memories = its_own.highlights(game, tally)[0]
    assert memories[0] == (0 if has_marks else 100)
    assert (SHARP_MEMORY in its_own.done_by(game, tally, 0)) != has_marks


def test_the_tip_on_gifts_does_not_stop_a_film():
    record = {"format": 1, "game": "attic", "players": 2, "seed": 4}
    record["options"] = {"head_starts": [2, 0]}
    short, long = (len(list(film.frames(record | {"moves": moves}))) for moves in ([], [13]))
    assert long > short + 15
