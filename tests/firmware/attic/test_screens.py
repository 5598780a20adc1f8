"""Choosing a slide, watching a turn, the race, the recap and the end."""

import itertools
import random

import pytest

from host_tools.build.program import program
from shared_rules.attic.rules import in_reach
from shared_rules.game import PERSON, ROBOT1
from tests.firmware.attic.positions import film, frames, position
from tests.firmware.table import continued, new_game, play, play_to_the_end, presses_for, redrawn

FLOOR = (30, 22, 210, 202)


def centre(cell):
    return 48 + cell % 5 * 36, 40 + cell // 5 * 36


def centre_of(actor):
    return actor.left + actor.width // 2, actor.top + actor.height // 2


@pytest.mark.parametrize("board", ["waveshare_13", "pico_explorer"])
@pytest.mark.parametrize("gap", [0, 7, 24])
def test_each_of_the_eight_slides_can_be_picked_and_looks_different_first(board, gap):
    handheld = continued(position(gap=gap), board)
    previews = set()
    for move in in_reach(gap):
        handheld.screen.floor.aim(-1, 0)
        handheld.press(*presses_for(handheld, move)[:-1])
        assert handheld.screen.floor.cursor == move
        handheld.screen.scene.stand_still()
        previews.add(redrawn(handheld).tobytes())
    assert len(previews) == 8
    assert not handheld.screen.match.moves


def test_the_stick_stops_at_the_wall_and_jumps_the_gap():
    handheld = continued(position(gap=9))
    cursors = []
    for action in ("right", "up", "up", "down", "left", "right", "down"):
        handheld.press(action)
        cursors.append(handheld.screen.floor.cursor)
    assert cursors == [-1, 4, 4, 14, 8, 8, 14]


def test_four_buttons_go_clockwise_round_the_gap_among_outlined_tiles(picture):
    handheld = continued(position(), "pico_explorer")
    picture("attic_four_buttons", handheld.image())
    cursors = []
    for action in ["next"] * 9 + ["previous"]:
        handheld.press(action)
        cursors.append(handheld.screen.floor.cursor)
        assert handheld.image() == redrawn(handheld)
    assert cursors == [7, 2, 13, 14, 17, 22, 11, 10, 7, 10]


@pytest.mark.parametrize("board", ["waveshare_13", "pico_explorer"])
def test_confirm_alone_flashes_the_choices_and_never_picks_or_plays(board):
    handheld = continued(position(gap=8), board)

    def flashing():
        image = handheld.image()
        assert image == redrawn(handheld)
        corners = {cell: (centre(cell)[0] - 16, centre(cell)[1] - 16) for cell in range(25)}
        return [cell for cell in corners if image.getpixel(corners[cell]) == (255, 255, 255)]

    handheld.press(*["confirm"] * 5)
    seen = set()
    for _ in range(12):
        seen.add(tuple(flashing()))
        handheld.run(100)
    assert seen == {tuple(in_reach(8)), ()} and not flashing()
    assert not handheld.screen.match.moves and handheld.screen.floor.cursor == -1
    handheld.press("confirm", "next")
    assert set(flashing()) <= {3}


@pytest.mark.parametrize("move", [4, 20])
def test_a5_a13_no_frame_depends_on_a_covered_mouth(move):
    fed = {cell: [cell % 3, 2] for cell in range(1, 25) if cell != move}
    secret, bare = (continued(position(gap=0, snacks=snacks)) for snacks in (fed, {}))
    assert film(secret, move) == film(bare, move)
    for handheld in (secret, bare):
        handheld.press("next", "back")
    assert secret.image() == bare.image()


def test_a5_the_monsters_under_the_block_are_never_drawn(monkeypatch):
    handheld = continued(position(gap=0))
    canvas, drawn = handheld.runtime.load("firmware.graphics.canvas"), set()
    for name in ("draw", "tinted", "stretched"):
        paint = getattr(canvas, name)
        monkeypatch.setattr(canvas, name, lambda s, *a, paint=paint: (drawn.add(s), paint(s, *a)))
    first = program().assets.number("sprite", "attic.monster")
    play(handheld, 4, hurry=False)
    assert {cell for cell in range(25) if first + cell in drawn} == {0, 4}


def test_the_figure_walks_window_by_window_and_pit_takes_the_bone(picture):
    handheld = continued(position(track=8, snacks={13: [1, 3]}, steps=[5]))
    scene, seen, lit = handheld.screen.scene, [], []
    for _ in frames(handheld, 13):
        state = (scene.roster.steps_left(0), bool(scene.roster.bones[0]))
        seen += [state] * (state not in seen)
        lit = max(lit, [field for field in range(8) if scene.track.lit[field]], key=len)
        if scene.pit.width >= 70 and not scene.flyer.picture and not scene.roster.bones[0]:
            pit = handheld.image()
    assert seen == [(10, True), (9, True), (8, True), (8, False), (7, False), (6, False)]
    assert lit == [0, 1, 6, 7] and not any(scene.track.lit)
    assert scene.track.fields[0] == 1
    picture("attic_pit", pit)


def test_a_turn_with_a_bone_lost_and_a_player_out_leaves_no_litter():
    match = position([PERSON] * 3, gap=1, track=8, snacks={0: [5, 4]}, steps=[6, 7, 6])
    handheld = continued(match)
    for frame, _ in enumerate(frames(handheld, 0)):
        if frame % 7 == 0:
            assert handheld.image() == redrawn(handheld), frame
    assert list(handheld.screen.scene.roster.gone) == [1, 0, 0]


def test_figures_that_share_a_field_keep_their_size_and_stay_apart_on_every_track():
    handheld = continued(position([PERSON] * 4))
    screen = handheld.screen
    for length in range(8, 33):
        track = type(screen.scene.track)(position([PERSON] * 4, track=length).game, screen.cast)
        assert len(set(zip(track.xs, track.ys, strict=True))) == length
        for field, seat in itertools.product(range(length), range(4)):
            track.place(seat, field)
            places = list(zip(track.figure_xs, track.figure_ys, strict=True))[: seat + 1]
            for (x, y), (other_x, other_y) in itertools.combinations(places, 2):
                assert abs(x - other_x) >= 14 or abs(y - other_y) >= 18
            assert all(8 <= x <= 232 and 32 <= y <= 214 for x, y in places)


def test_four_figures_on_a_field_and_twenty_snacks_in_a_mouth(picture):
    handheld = continued(position([PERSON] * 4, track=32, snacks={13: [5, 6, 4, 5]}, steps=[5] * 4))
    picture("attic_twenty_snacks", film(handheld, 13)[45])


def test_a_robots_turn_shows_no_invitation_and_takes_under_six_seconds():
    handheld = continued(position([PERSON, ROBOT1], snacks={c: [0, 3] for c in range(25)}))
    screen, times = handheld.screen, []
    for _ in frames(handheld, 13):
        if screen.seat == 1:
            times.append(handheld.clock.now)
            assert not screen.has_banner
            assert not screen.floor.colour or screen.floor.cursor >= 0
    assert 2000 < times[-1] - times[0] < 6000


def test_the_recap_shows_each_missed_monster_in_its_place_and_changes_nothing():
    handheld = continued(position([PERSON] * 3, snacks={3: [2]}))
    for move in (13, 3, 0):
        play(handheld, move)
    screen, shown, fields = handheld.screen, [], set()
    saved = screen.match.pack()
    handheld.press("back")
    handheld.tap("confirm")
    while not handheld.screen_name.endswith(".play"):
        handheld.app.step()
    for _ in frames(handheld):
        monster = screen.scene.other
        state = (screen.scene.roster.active, centre_of(monster), monster.count)
        shown += [state] * (monster.picture and monster.width == 72 and state not in shown)
        fields.add(screen.scene.track.fields[1])
        assert not monster.picture or screen.shown_seat == screen.scene.roster.active
    top_row = FLOOR[1] + 36  # there a monster grows downwards
    assert shown == [(1, (centre(3)[0], top_row), 3), (2, (centre(0)[0], top_row), 1)]
    assert {0, 2} <= fields and screen.scene.track.fields[1] == screen.scene.roster.steps[1] == 2
    assert screen.match.pack() == saved and screen.is_choosing() and not screen.can_recap()
    assert screen.scene.roster.active == 0 and not any(screen.scene.track.lit)


def test_marks_show_on_the_helped_persons_turn_alone(picture):
    snacks = {1: [1], 3: [2, 1], 17: [4, 4], 20: [3, 3]}
    handheld = continued(position(snacks=snacks, help="marks"))
    handheld.press("up")
    notes = handheld.screen.floor.notes
    assert {cell: note for cell, note in enumerate(notes) if note} == {1: 1, 3: 3, 17: 8, 20: 6}
    picture("attic_marks", handheld.image())
    handheld.press("confirm")
    assert handheld.screen.seat == 1 and not any(notes)


def test_a_helped_robots_marks_are_shown_to_nobody():
    handheld = continued(position([PERSON, ROBOT1], snacks={1: [1]}, help="marks", helped=1))
    assert not any(any(handheld.screen.floor.notes) for _ in frames(handheld, 13))


def test_a_waiting_board_moves_a_little_while_the_handheld_rests():
    handheld = continued(position())
    pictures = set()
    for _ in range(20):
        handheld.run(200)
        assert not handheld.app.activity and handheld.image() == redrawn(handheld)
        pictures.add(handheld.image().tobytes())
    assert len(pictures) >= 4


def test_the_junk_lies_the_same_after_a_restart():
    handheld = new_game("attic", [PERSON] * 3, options={})
    dice = random.Random(1)
    for _ in range(27):  # more than the position's own file holds
        play(handheld, dice.choice(handheld.screen.game.legal_moves()))
    before = handheld.screen.floor
    handheld.restart()
    handheld.settle()
    handheld.press("confirm")
    after = handheld.screen.floor
    assert after is not before and after.junk == before.junk


def test_a12_from_the_choice_to_the_reveal(picture):
    handheld = new_game("attic", [PERSON] * 4, options={"track": 8})
    dice = random.Random(8)
    for _ in range(22):
        play(handheld, dice.choice(handheld.screen.game.legal_moves()))
    handheld.press("next")
    picture("attic_choice_en", handheld.image())
    game = handheld.screen.game
    play_to_the_end(handheld, dice)
    for _ in range(5):
        if handheld.screen_name != "attic.reveal":
            handheld.press("confirm")
    handheld.press("next")
    assert [len(mouth) for mouth in handheld.screen.mouths] == [game.mouth(c) for c in range(25)]
    picture("attic_reveal_en", handheld.image())

    entry = handheld.runtime.load("firmware.attic.entry").ENTRY
    standings = entry.standings(game)
    assert sorted(range(4), key=standings.__getitem__, reverse=True) == game.ranking()
    assert entry.memory(game, 1) == 100 * game.emptiest_chosen[1] // game.turns_taken[1]
