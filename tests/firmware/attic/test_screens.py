"""Choosing a slide, watching a turn, the race, the recap and the end."""

import itertools
import random

import pytest

from shared_rules.attic.options import IN_STAGES, TOGETHER
from shared_rules.attic.rules import in_reach
from shared_rules.game import PERSON, ROBOT1, ROBOT8
from tests.firmware import family
from tests.firmware.attic.positions import (
    film,
    frames,
    number_of,
    position,
    props,
    seated,
    showing,
    trail_of,
)
from tests.firmware.table import (
    go_to,
    is_playing,
    play,
    play_to_the_end,
    redrawn,
    wait_for_a_choice,
)

BOARDS = ["waveshare_13", "pico_explorer"]
CARDS = (0, 0, 240, 20)
RED, BLUE = (0xDD, 0x22, 0x33), (0x33, 0x77, 0xEE)
HEART, SMILEY = "00367f7f3e1c08", "0022000041221c"
CHEER, WAVE = 1, 6  # poses
FEELINGS = ("unsure", "sure", "caught", "glad", "scared", "sad")


def box_of(cell):
    x, y = 30 + cell % 5 * 36, 24 + cell // 5 * 36
    return x, y, x + 36, y + 36


def overlap(one, other):
    return all(max(one[at], other[at]) < min(one[at + 2], other[at + 2]) for at in (0, 1))


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("gap", [0, 7, 24])
@pytest.mark.every_frame
def test_each_of_the_eight_slides_can_be_picked_and_looks_different_first(board, gap):
    handheld = seated(position(gap=gap), board)
    previews = set()
    for move in in_reach(gap):
        go_to(handheld, bytes([move]))
        x, y, width, height = handheld.screen.spots[handheld.screen.cursor].box
        assert (x, y, x + width, y + height) == box_of(move)
        assert showing(handheld, "attic.question", 1) == {move: 0}
        assert handheld.image() == redrawn(handheld)
        previews.add(handheld.image().crop((30, 24, 210, 204)).tobytes())
    assert len(previews) == 8 and not handheld.screen.game.turns


def cursors_after(handheld, actions):
    return [handheld.press(action) or handheld.screen.floor.cursor for action in actions]


def test_the_stick_stops_at_the_wall_and_jumps_the_gap():
    actions = ("right", "up", "up", "down", "left", "right", "down")
    assert cursors_after(seated(position(gap=9)), actions) == [-1, 4, 4, 14, 8, 8, 14]


def test_four_buttons_go_clockwise_round_the_gap_among_outlined_tiles(picture):
    handheld = seated(position(seed=4), "pico_explorer", rooms=2)
    picture("attic_four_buttons", handheld.image())
    cursors = cursors_after(handheld, ["next"] * 9 + ["previous"])
    assert cursors == [7, 2, 13, 14, 17, 22, 11, 10, 7, 10]


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.every_frame
def test_confirm_alone_flashes_the_choices_and_never_picks_or_plays(board):
    handheld = seated(position(gap=8), board)
    handheld.press(*["confirm"] * 5)
    seen = set()
    for _ in range(16):
        assert handheld.image() == redrawn(handheld)
        seen.add(tuple(sorted(showing(handheld, "attic.frame.flash", 1))))
        handheld.run(100)
    assert seen == {tuple(in_reach(8)), ()} and not showing(handheld, "attic.frame.flash", 1)
    assert not handheld.screen.game.turns and handheld.screen.floor.cursor == -1
    handheld.press("confirm", "next")
    assert not showing(handheld, "attic.frame.flash", 1) and handheld.screen.floor.cursor == 3


@pytest.mark.parametrize("gap", [0, 4, 12, 20, 24])
@pytest.mark.every_frame
def test_nothing_covers_the_scores_the_figures_the_choices_or_the_open_mouth(gap):
    """Not the banner, a crowd on the track, or the advice after a press of confirm."""
    match = position([PERSON] * 4, gap=gap, snacks={gap: [2, 1]}, steps=[8, 8, 8, 3])
    handheld = seated(match)
    handheld.press("confirm")
    handheld.run(250)
    screen, shown = handheld.screen, handheld.image()
    assert screen.has_banner
    screen.has_banner = False
    assert redrawn(handheld).crop((0, 0, 240, 224)) == shown.crop((0, 0, 240, 224))
    x, y, _, _ = box_of(gap)
    needed = [box_of(cell) for cell in in_reach(gap)] + [(x + 6, y + 16, x + 30, y + 32)]
    for prop, (box, sprite) in props(handheld).items():
        if prop >= screen.room.track._plates:
            assert not overlap(box, CARDS)
        if prop > screen.floor._tiles + 24 and not 0 <= sprite - number_of("attic.arrow") < 4:
            assert not any(overlap(box, one) for one in needed)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_number_and_the_bone_of_every_card_lie_apart(players):
    handheld = seated(position([PERSON] * players, track=32))
    bones = [x for x, _, _ in showing(handheld, "attic.bone", 1, by_cell=False)]
    cards = [x for x, _, _ in showing(handheld, "attic.card", 2, by_cell=False)]
    assert len(cards) == players and cards[0] >= 40 and cards[-1] <= 220
    assert all(after - before == 60 for before, after in itertools.pairwise(cards))
    image = handheld.image()
    for bone in bones:  # a column of bare card parts the two
        assert len(image.crop((bone - 9, 2, bone - 8, 13)).getcolors()) == 1


@pytest.mark.parametrize("move", [4, 20])
def test_a5_a13_no_frame_depends_on_a_covered_mouth_or_monster(move):
    fed = {cell: [cell % 3, 2] for cell in range(1, 25) if cell != move}
    secret, bare = (seated(position(gap=0, snacks=snacks)) for snacks in (fed, {}))
    for cell in fed:
        secret.screen.floor.monsters[cell] = number_of("attic.cross")
    assert film(secret, move) == film(bare, move)
    for handheld in (secret, bare):
        handheld.press("next", "back")
    assert secret.image() == bare.image()


def test_a2_the_seed_lays_the_monsters_and_the_first_is_the_one_that_the_set_up_shows():
    layout = seated(position()).runtime.load("firmware.attic.layout")
    first = number_of("attic.monster")
    layouts = [layout.monsters_of(position(gap=seed % 5, seed=seed)) for seed in range(20)]
    assert len(set(map(tuple, layouts))) == 20
    for seed, monsters in enumerate(layouts):
        assert sorted(monsters) == list(range(first, first + 25))
        assert monsters[seed % 5] == first + seed % 5


@pytest.mark.parametrize("earned", [0, 1, 2])
def test_a_game_is_in_one_of_the_rooms_that_anyone_at_the_table_has_earned(earned):
    handheld = seated(position(), rooms=earned)
    session, layout = handheld.app.session, handheld.runtime.load("firmware.attic.layout")
    room = layout.room_of(session)
    assert sorted(showing(handheld, "attic.junk", 72).values()) == [
        *range(24 * room, 24 * room + 24)
    ]
    rooms = set()
    for session.match.seed in range(20):
        rooms.add(layout.room_of(session))
    assert rooms == set(range(earned + 1))


def test_a7_each_person_feeds_their_own_drawing(picture):
    match = position([PERSON] * 3, snacks={13: [1, 2, 1]}, seed=1)
    handheld = seated(match, rooms=1, drawings=[HEART, SMILEY])
    monster = handheld.screen.room.monster
    for _ in frames(handheld, 13):
        if (monster.count, monster.width, monster.jaw, monster.face) == (5, 72, 48, 0):
            image = handheld.image()
            places = [(monster.snack_x(n, 5) - 6, monster.snack_y(n, 5) - 7) for n in range(5)]
    picture("attic_own_snacks", image)
    for snack, drawing, colour in ((0, SMILEY, BLUE), (3, HEART, RED), (4, HEART, RED)):
        left, top = places[snack]
        rows = [
            sum((image.getpixel((left + 2 * x, top + 2 * y)) == colour) << x for x in range(7))
            for y in range(7)
        ]
        assert bytes(rows).hex() == drawing
        assert (image.getpixel((left, top)) == (255, 255, 255)) == (drawing == SMILEY)


def test_the_figure_walks_window_by_window_and_pit_takes_the_bone(picture):
    handheld = seated(position(track=8, snacks={13: [1, 3]}, steps=[5]))
    room, seen, lit = handheld.screen.room, [], 0
    for _ in frames(handheld, 13):
        state = (room.cards.to_go[0], bool(room.cards.bones[0]))
        seen += [state] * (state not in seen)
        lit = max(lit, len(showing(handheld, "attic.window.lit", 1, by_cell=False)))
        box, mood = props(handheld)[room.pit]
        if box[2] - box[0] == 84 and mood == number_of("attic.kennel.chewing"):
            pit = handheld.image()
    assert seen == [(10, True), (9, True), (8, True), (8, False), (7, False), (6, False)]
    assert lit == 2 and not showing(handheld, "attic.window.lit", 1) and room.track.fields[0] == 1
    picture("attic_pit", pit)


@pytest.mark.every_frame
def test_a_turn_with_a_bone_lost_and_a_player_out_leaves_no_litter():
    match = position([PERSON] * 3, gap=1, track=8, snacks={0: [5, 4]}, steps=[6, 7, 6])
    handheld = seated(match)
    for frame, _ in enumerate(frames(handheld, 0)):
        if frame % 7 == 0:
            handheld.app.present()  # what a move has damaged waits for the next frame
            assert handheld.image() == redrawn(handheld), frame
    assert list(handheld.screen.room.cards.to_go) == [0, 8, 9]
    assert len(showing(handheld, "attic.cross", 1)) == 1


def test_every_track_leads_one_way_round_and_figures_on_a_field_stay_apart():
    screen = seated(position([PERSON] * 4)).screen
    for length in range(8, 33):
        game = position([PERSON] * 4, track=length).game
        track = type(screen.room.track)(type(screen.room.scene)(), game, screen.cast)
        track.add_figures()
        fields = list(zip(track.xs, track.ys, strict=True))
        ways = [(x - x0, y - y0) for (x0, y0), (x, y) in itertools.pairwise(fields)]
        signs = [((x > 0) - (x < 0), (y > 0) - (y < 0)) for x, y in ways]
        assert [way for way, _ in itertools.groupby(signs)] == [(0, 1), (-1, 0), (0, -1)]
        assert len(fields) == length and min(abs(x + y) for x, y in ways) >= 14
        for field, seat in itertools.product(range(length), range(4)):
            track.hop(0, seat, field)
            places = list(zip(track.figure_xs, track.figure_ys, strict=True))[: seat + 1]
            for (x, y), (other_x, other_y) in itertools.combinations(places, 2):
                assert abs(x - other_x) >= 12 or abs(y - other_y) >= 18
            assert all(8 <= x <= 232 and 32 <= y <= 214 for x, y in places)


def test_four_figures_on_a_field_and_twenty_snacks_in_a_mouth(picture):
    handheld = seated(position([PERSON] * 4, track=32, snacks={13: [5, 6, 4, 5]}, steps=[5] * 4))
    picture("attic_twenty_snacks", film(handheld, 13)[150])


@pytest.mark.parametrize("level", [ROBOT1, ROBOT8])
def test_a_robot_shows_how_sure_it_is_and_is_caught_out_within_six_seconds(level):
    handheld = seated(position([PERSON, level], snacks={c: [0, 3] for c in range(25) if c != 13}))
    screen, times, felt, looked_at = handheld.screen, [], [], set()
    robot = screen.match.computers[1]
    for _ in frames(handheld, 13):
        if screen.seat == 1:
            times.append(handheld.clock.now)
            assert not screen.has_banner and not showing(handheld, "attic.arrow", 4)
            felt += [FEELINGS[n] for n in showing(handheld, "attic.feeling", 6).values()]
            looked_at |= set(showing(handheld, "attic.question", 1))
    shock = "caught" if robot.was_wrong else "scared"
    thought = "sure" if robot.is_sure() else "unsure"
    assert list(dict.fromkeys(felt)) == [thought, shock, "sad"]
    assert len(looked_at) == (1 if robot.is_sure() else 3)
    assert 2000 < times[-1] - times[0] < 6000


def test_a_monster_begs_or_burps_and_then_gulps():
    for snacks, expected in (
        ([], ["beg", "pant", "gulp", "lick"]),
        ([1], ["burp", "gulp", "lick"]),
    ):
        handheld = seated(position(snacks={13: snacks}))
        monster, faces = handheld.screen.room.monster, []
        names = {number_of("attic.face." + name): name for name in ("beg", "pant", "gulp", "lick")}
        for _ in frames(handheld, 13):
            faces.append(names.get(monster.face, "burp" if monster.jaw > 56 else ""))
        assert [face for face in dict.fromkeys(faces) if face] == expected


def test_the_recap_shows_each_missed_monster_in_its_place_and_changes_nothing():
    handheld = seated(position([PERSON] * 3, snacks={3: [2]}))
    for move in (13, 3, 0):
        play(handheld, move)
    screen, shown, fields = handheld.screen, [], set()
    room, saved = screen.room, screen.match.pack()
    screen.tell(screen.recap_story())
    for _ in frames(handheld):
        if room.monster.width == 72:
            shown.append((room.cards.active, room.monster.cell, room.monster.count))
            assert screen.shown_seat == room.cards.active
            assert overlap(props(handheld)[room.monster.prop][0], box_of(room.monster.cell))
        fields.add(room.track.fields[1])
    assert list(dict.fromkeys(shown)) == [(1, 3, 3), (2, 0, 1)]
    assert fields == {0, 1, 2} and room.track.fields[1] == 2
    assert screen.match.pack() == saved and screen.is_choosing() and not screen.can_recap()
    assert room.cards.active == 0 and room.floor.monster.width == 36


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (3, {}),
        (2, {"head_starts": [3, 0], "track": 9}),
        (2, {"help": "large"}),
        (1, {"solo": IN_STAGES}),
        (2, {"solo": TOGETHER}),
    ],
)
def test_continue_shows_the_last_move_again_and_ends_on_the_same_picture(players, options):
    handheld = seated(position([PERSON] * players, **options), rooms=2)
    turns = 27 if players == 3 else 4  # 27 are more than the position's own file holds
    for turn in range(turns):
        game = handheld.screen.game
        play(handheld, (max if turn == 2 else min)(game.legal_moves(), key=game.mouth))
        if turn < turns - 3 or (players == 3 and turn < turns - 1):
            continue
        before = sorted(props(handheld).values())
        handheld.restart()
        handheld.settle()
        handheld.tap("confirm")
        while not hasattr(handheld.screen, "room"):
            handheld.app.step()
        monster = handheld.screen.room.monster
        shown = {(monster.cell, monster.count) for _ in frames(handheld) if monster.width == 72}
        wait_for_a_choice(handheld)
        assert {cell for cell, _ in shown} == {game.gap} and len(shown) == 2
        assert sorted(props(handheld).values()) == before


@pytest.mark.every_frame
def test_a_waiting_board_moves_a_little_while_the_handheld_rests():
    handheld = seated(position())
    pictures = set()
    for _ in range(20):
        handheld.run(200)
        assert not handheld.app.activity and handheld.image() == redrawn(handheld)
        pictures.add(handheld.image().tobytes())
    assert len(pictures) >= 4


@pytest.mark.every_frame
def test_a12_from_the_choice_to_the_reveal(picture):
    handheld = seated(position([PERSON] * 4, track=8, seed=1))
    dice = random.Random(8)
    for _ in range(22):
        play(handheld, dice.choice(handheld.screen.game.legal_moves()))
    handheld.press("next")
    picture("attic_choice_en", handheld.image())
    game, monsters = handheld.screen.game, handheld.screen.floor.monsters
    play_to_the_end(handheld, dice)
    for _ in range(8):
        if handheld.screen_name != "attic.reveal":
            handheld.run(1000)
            handheld.press("confirm")
    handheld.press("next", "down", "right")
    shown = [(monster.picture, monster.count) for monster in handheld.screen.monsters]
    assert shown == [(monsters[cell], game.mouth(cell)) for cell in range(25)]
    assert handheld.image() == redrawn(handheld)
    picture("attic_reveal_en", handheld.image())

    standings = handheld.runtime.load("firmware.attic.entry").ENTRY.standings(game)
    assert sorted(range(4), key=standings.__getitem__, reverse=True) == game.ranking()


def test_the_junk_comes_off_as_it_lay_although_the_save_has_gone():
    handheld, dice = seated(position([PERSON] * 2, track=8, seed=1)), random.Random(8)
    session = handheld.app.session
    while session.match.game.legal_moves():
        session.play(dice.choice(session.match.game.legal_moves()))
        session.file_moves()
    assert session.filed
    handheld.restart()
    family.start(handheld, "attic")
    junk = handheld.screen.floor.junk
    while handheld.screen_name != "attic.reveal":
        handheld.screen.beat = family.LAST_BEAT
        handheld.app.press(1)
        handheld.app.step()
    pictures = [one for page in handheld.screen.front.pages for one in page[5::7]]  # see ui/scene
    assert pictures[:25] == junk


def test_a_robot_greets_and_a_child_gets_a_present_once_before_the_first_move():
    handheld = seated(position([PERSON, ROBOT1], head_starts=[4, 0]))
    figures = [character.figure for character in handheld.screen.cast]

    def opening():
        handheld.restart()
        handheld.settle()
        handheld.tap("confirm")
        seen = set()
        while not is_playing(handheld):
            handheld.app.step()
        while not handheld.screen.is_choosing():
            handheld.app.step()
            seen |= {sprite for box, sprite in props(handheld).values() if box[3] - box[1] == 80}
            seen |= {"gift" for _ in showing(handheld, "attic.gift", 1)}
            if handheld.screen.tutor.is_waiting:
                handheld.tap("confirm")
        return seen

    assert opening() >= {"gift", figures[0] + CHEER, figures[1] + WAVE}
    play(handheld, 13)
    assert not opening() & {figures[0] + CHEER, figures[1] + WAVE}


def test_every_third_hungry_monster_in_a_row_brings_stars():
    handheld = seated(position())
    stars = [
        sum(len(showing(handheld, "attic.pop", 1)) for _ in frames(handheld, move)) > 0
        for move in (13, 14, 9, 8, 7)
    ]
    assert stars == [False] * 4 + [True]


@pytest.mark.parametrize("is_won", [False, True])
def test_together_all_flee_or_the_cup_comes(is_won):
    match = position([PERSON] * 2, solo=TOGETHER, steps=[30, 30])
    game = match.game
    while is_won and game.score() < 26:
        match.play(trail_of(game)[0])
    handheld = seated(match)
    move = trail_of(game)[0] if is_won else max(game.legal_moves(), key=game.mouth)
    room = handheld.screen.room
    cups = [showing(handheld, "common.cup", 1) for _ in frames(handheld, move)]
    assert any(cups) == is_won and handheld.screen_name == "results.winner"
    assert list(room.track.fields) == [14 if is_won else 255] * 2
