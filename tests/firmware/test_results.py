"""The end of a game: the ranking, the books, the album, and what follows."""

import copy
import json
from binascii import crc32

import pytest

from host_tools.simulator import Handheld
from shared_rules.game import PERSON, ROBOT1, ROBOT2, ROBOT3, ROBOT8
from shared_rules.gumgum import layout as at
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware.family import (
    AGAIN,
    HOME,
    LEARN,
    NEW,
    NEXT_ROBOT,
    NO_ONE,
    PEOPLE,
    SOLO,
    TOGETHER,
    at_random,
    at_the_title,
    emptiest,
    finish,
    fullest,
    in_menu_of,
    leaf_on,
    open_game,
    people_of,
    play_unseen,
    press_and_skip,
    read_people,
    start,
    table_of,
)
from tests.firmware.table import continued, go_to, keys, pick, redrawn, save_of, settings_of

SAVE = "saves/attic.sav"
RECORD = "saves/attic.json"
FROG = [PERSON, 3]
FIRST_GAME, FIRST_WIN, FULL_TABLE, TEN_GAMES, TWO_GAMES = range(5)
IN_A_ROW, BIG_BURP, BONE_KEPT, SHARP_MEMORY, EARLY_STAGE, LATE_STAGE = range(5, 11)
TALL_STACK, FULL_STACK, RICH_TURN, LONG_RIDE, CLEAR_WIN, SOLO_POINTS = range(11, 17)
BEATING = {ROBOT1 + rung: 17 + rung for rung in range(8)}


def begun(*players, game_id="attic", files=None, **options):
    handheld = in_menu_of(game_id, table_of(game_id, *players, **options) | (files or {}))
    pick(handheld, NEW)
    start(handheld)
    return handheld


def results(handheld, person, game_id="attic"):
    return read_people(handheld)[person]["games"].get(game_id, {})


def achieved(handheld, person):
    """In the album, or waiting to be handed over."""
    stored = read_people(handheld)[person]
    return set(stored["monsters"] + stored["waiting"])


def at_the_party(handheld, *choosers):
    """Finish the game, and stop when the result is stored and the lights come on."""
    go_to(handheld, play_unseen(handheld, *choosers))
    while not getattr(handheld.screen, "is_stored", False):
        handheld.app.step()
        if not handheld.app.activity:  # the title, or a tip on the last move
            handheld.tap("confirm")
    return handheld.screen.party


def sure_footed(game):
    """In the stages: to a hungry monster, and with an eye on the way to the next."""

    def cost(move):
        after = copy.deepcopy(game)
        after.apply(move)
        return game.mouth(move), min(map(after.mouth, after.legal_moves()), default=0)

    return min(game.legal_moves(), key=cost)


def said(handheld, words):
    return handheld.runtime.load("firmware.ui.narrator").spoken(words)


def played_out(match, choose):
    while match.game.legal_moves():
        match.play(choose(match.game))
    return match


@pytest.mark.every_frame
def test_a_win_belongs_to_the_person_whatever_their_seat(picture):
    handheld = begun([ROBOT3, NO_ONE], FROG)
    outcome = finish(handheld, at_random(1), emptiest)
    picture("ranking", redrawn(handheld))
    assert outcome.places == [2, 1]
    stored = results(handheld, 3)
    assert stored.pop("skill") > 1000
    assert stored == {"played": 1, "wins": 1, "memory": 100, "beaten": [ROBOT3], "bests": {}}
    assert not any(results(handheld, person).get("played") for person in range(3))
    handheld.tap("confirm")
    handheld.run(500)
    for box in ((0, 0, 240, 34), (0, 154, 240, 224)):  # no name and no joke beside a shut parcel
        assert len(handheld.image().crop(box).getcolors()) == 1
    handheld.settle()
    picture("earned", handheld.image())
    shown = leaf_on(handheld)
    assert shown == read_people(handheld)[3]["monsters"] == [FIRST_GAME, BEATING[ROBOT3]]
    assert {FIRST_WIN, BONE_KEPT} <= achieved(handheld, 3)
    assert start(handheld, NEXT_ROBOT).seats == [ROBOT3 + 1, PERSON]
    assert handheld.app.session.seats[1].id == 3


def test_a_robots_win_is_nobodys():
    handheld = begun([ROBOT1, NO_ONE], FROG)
    finish(handheld, emptiest, fullest)
    assert [results(handheld, person).get("wins", 0) for person in range(4)] == [0] * 4
    assert results(handheld, 3)["beaten"] == []
    assert leaf_on(handheld) == [FIRST_GAME]
    assert achieved(handheld, 3) == {FIRST_GAME, BIG_BURP}
    assert NEXT_ROBOT not in keys(handheld)


def test_a_helped_win_counts_but_climbs_no_ladder():
    handheld = begun(FROG, [ROBOT8, NO_ONE], helped=0, help="large")
    finish(handheld, emptiest, fullest)
    assert leaf_on(handheld) == [FIRST_GAME]
    assert NEXT_ROBOT not in keys(handheld)
    assert (results(handheld, 3)["wins"], results(handheld, 3)["beaten"]) == (1, [])


def test_the_tutorials_robot_and_the_next_are_offered_at_the_same_length():
    handheld = at_the_title()
    open_game(handheld, "attic")
    pick(handheld, LEARN)
    start(handheld, 0)
    assert finish(handheld, emptiest, fullest).winners == [0]
    assert leaf_on(handheld) == [FIRST_GAME, BEATING[ROBOT1]]
    match = start(handheld, AGAIN)
    assert (match.seats, match.game.track, any(match.game.steps)) == ([PERSON, ROBOT1], 8, False)
    finish(handheld, emptiest, fullest)
    leaf_on(handheld)
    match = start(handheld, NEXT_ROBOT)
    assert (match.seats, match.game.track) == ([PERSON, ROBOT2], 8)


def test_at_a_full_table_only_the_robots_behind_are_beaten():
    veteran = {"games": {"gumgum": {"played": 9, "wins": 1}}}
    players = [PERSON, 0], [ROBOT8, NO_ONE], [PERSON, 1], [ROBOT2, NO_ONE]
    handheld = begun(*players, files=people_of(veteran, veteran), track=32)
    outcome = finish(handheld, emptiest, emptiest, fullest, fullest)
    for person, seat in ((0, 0), (1, 2)):
        behind = [players[n][0] for n in (3, 1) if outcome.places[n] > outcome.places[seat]]
        monsters = achieved(handheld, person)
        assert results(handheld, person)["beaten"] == behind
        assert {FULL_TABLE, TEN_GAMES} <= monsters
        assert (TWO_GAMES in monsters) == (outcome.places[seat] == 1)
    assert sorted(outcome.places) == [1, 2, 3, 4]
    assert ROBOT2 in results(handheld, 0)["beaten"]


def test_a_monster_is_new_only_once_and_leafing_back_counts_nothing_again():
    handheld = begun([PERSON, 0], [PERSON, 1])
    finish(handheld, emptiest, fullest)
    assert leaf_on(handheld)
    files = dict(handheld.flash.files)
    while handheld.screen_name != "results.winner":
        handheld.press("back")
    assert leaf_on(handheld) == []
    assert handheld.flash.files == files
    assert start(handheld, AGAIN).game.to_move() == 1
    finish(handheld, emptiest, fullest)
    assert FIRST_GAME not in leaf_on(handheld)
    assert results(handheld, 0)["wins"] == 2


@pytest.mark.parametrize("monster", [7, -1])
def test_play_again_keeps_a_chosen_first_monster_and_draws_the_other_anew(monster):
    handheld = begun([PERSON, 0], [PERSON, 1], monster=monster, track=8)
    firsts = set()
    for seed in range(1, 4):
        finish(handheld, fullest)
        leaf_on(handheld)
        handheld.seed = seed
        firsts.add(start(handheld, AGAIN).game.options["monster"])
    assert firsts == {7} if monster == 7 else len(firsts) > 1


def test_the_tutorial_counts_even_if_it_goes_just_as_before():
    handheld = at_the_title()
    for _ in range(2):
        open_game(handheld, "attic")
        pick(handheld, LEARN)
        start(handheld, 0)
        finish(handheld, emptiest)
        leaf_on(handheld)
        pick(handheld, HOME)
    assert results(handheld, 0)["played"] == 2


@pytest.mark.every_frame
def test_a_solo_best_is_the_persons_own_and_no_win(picture):
    handheld = in_menu_of("attic", people_of({"games": {"attic": {"bests": {"1": 400}}}}, {}))
    pick(handheld, SOLO)
    start(handheld, 0)
    best = finish(handheld, emptiest).solo_score
    assert {EARLY_STAGE, LATE_STAGE} <= achieved(handheld, 0)
    leaf_on(handheld)
    start(handheld, AGAIN)
    outcome = finish(handheld, fullest)
    picture("solo_result", redrawn(handheld))
    assert outcome.solo_score < outcome.solo_best == best
    assert results(handheld, 0)["bests"] == {"1": 400, "2": best}
    assert (results(handheld, 0)["wins"], results(handheld, 1)) == (0, {})


def test_an_old_solo_save_ends_with_the_old_kind_of_best():
    match = played_out(Match("attic", [PERSON], 1, {"solo": 1}), at_random(1))
    handheld = continued(match, **{"attic.best": 2})
    assert results(handheld, 0)["bests"] == {"1": len(match.moves)}


def test_a_cut_at_any_write_counts_the_game_once_and_still_shows_what_it_earned():
    handheld = begun([PERSON, 0], [PERSON, 1])
    play_unseen(handheld, emptiest, fullest)
    moments = [dict(handheld.flash.files)]
    handheld.flash.on_change = lambda: moments.append(dict(handheld.flash.files))
    handheld.press("confirm")
    earned = leaf_on(handheld)
    assert len(moments) > 4
    for files in moments:
        again = at_the_title(files)
        if SAVE in files:
            press_and_skip(again)
            assert leaf_on(again) == earned
        assert again.flash.files[PEOPLE] == handheld.flash.files[PEOPLE]
        assert "saves/attic.json" in again.flash.files
        assert SAVE not in again.flash.files


def test_a_game_that_the_first_release_had_counted_is_not_counted_again():
    match = played_out(Match("attic", [PERSON, PERSON], 1, {}), at_random(1))
    tally = {"attic.wins": [1, 1, 0, 0], "attic.counted": crc32(match.moves, match.seed)}
    handheld = at_the_title(save_of(match) | settings_of(**tally))
    handheld.press("confirm")
    family = handheld.runtime.load("firmware.saves.people").read(print)
    assert [person.results("attic").wins for person in family.people] == [1, 1, 0, 0]
    assert SAVE not in handheld.flash.files


def test_with_a_full_flash_nothing_is_deleted_until_the_result_is_stored():
    handheld = begun([PERSON, 0], [PERSON, 1])
    play_unseen(handheld, emptiest, fullest)
    files = dict(handheld.flash.files)
    handheld.flash.is_full = True
    handheld.press("confirm", "confirm")
    assert handheld.screen_name == "menus.notice"
    assert leaf_on(handheld) == []
    pick(handheld, AGAIN)
    assert handheld.screen_name == "menus.question"
    assert handheld.flash.files == files
    handheld.flash.is_full = False
    handheld.restart()
    handheld.press("confirm")
    assert results(handheld, 0)["wins"] == 1
    assert SAVE not in handheld.flash.files


def test_a_game_of_12000_moves_ends():
    match = Match("gumgum", [PERSON, PERSON], 1, {})
    while len(match.moves) < 12_000:
        match.play(min(match.game.legal_moves()))
        match.game.board.scores[:] = bytes(4)  # as if nobody ever took a lid
    played_out(match, at_random(1))
    handheld = continued(match)
    assert handheld.screen_name == "results.winner"
    assert json.loads(handheld.flash.files["saves/gumgum.json"])["moves"] == list(match.moves)
    assert results(handheld, 0, "gumgum")["played"] == 1
    assert "saves/gumgum.sav" not in handheld.flash.files


def test_a_stream_of_presses_skips_neither_party_nor_ranking_and_starts_no_game():
    handheld = begun([PERSON, 0], [PERSON, 1], track=8)
    at_the_party(handheld, fullest)
    winner, hinted = handheld.screen, handheld.runtime.load("firmware.ui.widgets").hinted
    for shows_left in (2, 1):
        for _ in range(8):
            handheld.tap("confirm")
            assert (handheld.screen, len(winner.shows), hinted[1]) == (winner, shows_left, 0)
        handheld.run(1200)
        assert said(handheld, hinted[1]) == "Next"
        handheld.tap("confirm")
    assert handheld.screen_name == "album.earned"
    for _ in range(80):
        handheld.tap("confirm")
        handheld.run(50)
    assert handheld.screen_name == "setup.again"


def test_the_result_is_stored_a_file_at_a_time_while_the_winner_cheers():
    handheld = begun([PERSON, 0], [PERSON, 1], track=8)
    go_to(handheld, play_unseen(handheld, fullest))
    handheld.tap("confirm")
    before, changes, pictures = dict(handheld.flash.files), [], set()
    while not getattr(handheld.screen, "is_stored", False):
        handheld.app.step()
        now = dict(handheld.flash.files)
        changed = [name for name in (PEOPLE, RECORD, SAVE) if now.get(name) != before.get(name)]
        if changed:
            changes.append(changed)
            pictures.add(handheld.image().tobytes())
        before = now
    assert changes == [[PEOPLE], [RECORD], [SAVE]]
    assert len(pictures) > 1


@pytest.mark.parametrize(
    ("game_id", "title"),
    [
        ("attic", "The bravest monster feeder of all time!"),
        ("gumgum", "The professors’ new assistant!"),
    ],
)
@pytest.mark.every_frame
def test_the_winner_gets_the_crown_and_the_books_title(game_id, title, picture):
    handheld = begun([PERSON, 0], [PERSON, 1], game_id=game_id)
    party = at_the_party(handheld, at_random(2))
    handheld.run(1700)
    assert (said(handheld, party.words), party.has_crown) == (title, True)
    picture(f"party_{game_id}", redrawn(handheld))


@pytest.mark.every_frame
def test_a_robot_that_has_won_comforts_the_loser(picture):
    handheld = begun([ROBOT3, NO_ONE], FROG)
    party = at_the_party(handheld, emptiest, fullest)
    handheld.run(1700)
    assert said(handheld, party.words).startswith("Well played!")
    assert not party.has_crown
    picture("party_comfort", redrawn(handheld))


@pytest.mark.parametrize(("choose", "heading"), [(sure_footed, "Hooray!"), (fullest, "Good try!")])
def test_together_is_won_or_lost_as_one_with_no_ranking(choose, heading):
    handheld = in_menu_of("attic")
    pick(handheld, TOGETHER)
    start(handheld)
    party = at_the_party(handheld, choose)
    assert (said(handheld, party.heading), handheld.screen.shows) == (heading, [party])
    assert party.has_crown == (choose is sure_footed)
    assert [results(handheld, person)["wins"] for person in (0, 1)] == [0, 0]
    assert achieved(handheld, 0) >= {FIRST_GAME} <= achieved(handheld, 1)


@pytest.mark.every_frame
def test_a_first_solo_game_on_0_has_no_crown_and_all_20_stages_have_an_ending(picture):
    handheld = in_menu_of("attic")
    pick(handheld, SOLO)
    start(handheld, 0)
    party = at_the_party(handheld, fullest)
    assert (handheld.screen.outcome.solo_score, party.has_crown, party.ending) == (0, False, 0)
    assert said(handheld, party.heading) == "Good try!"
    leaf_on(handheld)
    start(handheld, AGAIN)
    party = at_the_party(handheld, sure_footed)
    assert party.has_crown
    assert said(handheld, party.words).startswith("The very last stage!")
    handheld.run(1700)
    picture("party_ending", redrawn(handheld))


@pytest.mark.every_frame
def test_a_guest_is_marked_and_gets_no_result(picture):
    handheld = begun([PERSON, 0], [PERSON, 1], [PERSON, 2], [ROBOT1, NO_ONE], track=8)
    handheld.flash.files.update(people_of({}, {"id": 5}, {"id": 6}))
    outcome = finish(handheld, fullest, emptiest, fullest, fullest)
    assert (outcome.winners, {seat for seat, _ in outcome.earned}) == ([1], {0})
    written = handheld.runtime.load("firmware.ui.narrator").Narrator(handheld.app).news()
    assert written.count("Guest") == 2
    picture("ranking_guests", redrawn(handheld))


def tallied(game_id, seats, seed, options):
    """A game between robots, its events by turn, and its `achievements` with their tally."""
    achievements = Handheld().runtime.load(f"firmware.{game_id}.achievements")
    match, tally, turns = Match(game_id, seats, seed, options), bytearray(32), []
    while (seat := match.game.to_move()) >= 0:
        events = match.play(list(match.think())[-1])
        achievements.note(tally, match.game, events)
        turns.append((seat, events))
    return match.game, turns, achievements, tally


def test_the_attics_achievements_follow_from_what_happened():
    seen = set()
    for seed in range(12):
        seats = [ROBOT1, ROBOT8] if seed % 2 else [ROBOT8, ROBOT2, ROBOT1]
        game, turns, achievements, tally = tallied("attic", seats, seed, {})
        for seat in range(game.players):
            found = [events[1][2] for mover, events in turns if mover == seat]
            expected = {
                IN_A_ROW: "0" * 12 in "".join(map(str, found)),
                BIG_BURP: max(found) >= 4,
                BONE_KEPT: [seat] == game.winners() and sum(found) < game.track - 1,
                SHARP_MEMORY: game.emptiest_chosen[seat] >= 0.9 * len(found) >= 9,
            }
            assert set(achievements.done_by(game, tally, seat)) == {
                n for n in expected if expected[n]
            }
            seen |= expected.items()
    assert len(seen) == 8


def test_gumgums_achievements_follow_from_what_happened():
    unseen = set(range(TALL_STACK, SOLO_POINTS + 1))
    for seed in range(100):
        options = {"machine": "starter", "target": 20, "solo": int(seed % 3 == 0)}
        seats = [ROBOT8] if options["solo"] else [ROBOT8, ROBOT1]
        game, turns, achievements, tally = tallied("gumgum", seats, seed, options)
        scores = [game.score(seat) for seat in range(game.players)]
        for seat in range(game.players):
            events = [event for _, some in turns for event in some]
            stacks = [0] + [e[2] for e in events if e[:2] == (at.SCORED, seat)]
            rides, stations = [0], 0
            for kind, who, *_ in events:
                stations += kind == at.ARRIVED
                if kind == at.TURN_ENDED:
                    rides.append(stations * (who == seat))
                    stations = 0
            expected = {
                TALL_STACK: max(stacks) >= 4,
                FULL_STACK: max(stacks) == 6,
                LONG_RIDE: max(rides) >= 4,
                CLEAR_WIN: len(scores) == 2 and scores[seat] - scores[1 - seat] >= 10,
                SOLO_POINTS: len(scores) == 1 and scores[0] >= 30,
            }
            done = set(achievements.done_by(game, tally, seat))
            assert done - {RICH_TURN} == {n for n in expected if expected[n]}
            unseen -= done
        if not unseen:
            break
    assert not unseen


def test_a_rich_turn_counts_stacked_gums_only():
    achievements = Handheld().runtime.load("firmware.gumgum.achievements")
    game = Match("gumgum", [PERSON] * 2, 1, {}).game
    three = [(at.TOOK, 0, at.RED, 0), (at.HANDED, 0, at.PINK, 1), (at.DELIVERED, at.GREEN, 1, 0)]
    spare = [(at.TOOK, 2, at.LID, 0), (at.HANDED, 0, at.RED, 0), (at.DELIVERED, at.RED, 0, 0)]
    for more, is_rich in ((spare, False), ([(at.TOOK, 3, at.YELLOW, 0)], True)):
        tally = bytearray(32)
        achievements.note(tally, game, [*three, *more, (at.TURN_ENDED, 1, 0, 0)])
        assert (RICH_TURN in achievements.done_by(game, tally, 1)) == is_rich
        assert RICH_TURN not in achievements.done_by(game, tally, 0)


@pytest.mark.parametrize("game_id", GAMES)
def test_highlights_outlast_a_power_cut(game_id):
    handheld = begun([PERSON, 0], [PERSON, 1], game_id=game_id)
    finish(handheld, at_random(2))
    assert len(handheld.screen.shows[0].highlights) >= 2


def test_those_who_share_a_win_share_the_first_place_and_each_gets_it():
    handheld = begun([PERSON, 0], [PERSON, 1], [PERSON, 2])
    start(handheld, play_unseen(handheld, emptiest, fullest, at_random(1)))
    handheld.app.session.match.game.winners = lambda: [0, 1]
    handheld.settle()
    assert handheld.screen.outcome.places == [1, 1, 3]
    assert [results(handheld, person)["wins"] for person in range(3)] == [1, 1, 0]


@pytest.mark.parametrize("game_id", GAMES)
def test_the_person_who_came_last_has_a_highlight(game_id):
    for seed in range(3):
        handheld = begun([PERSON, 0], [PERSON, 1], [ROBOT1, NO_ONE], game_id=game_id)
        outcome = finish(handheld, at_random(seed))
        last = max((0, 1), key=lambda seat: outcome.places[seat])
        assert last in [seat for _, seat, _ in handheld.screen.shows[0].highlights]
