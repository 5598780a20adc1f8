"""A position of over 512 bytes makes littlefs erase a sector at every move. See docs/formats.md."""

import random
from itertools import combinations_with_replacement

import pytest

from host_tools.simulator import Handheld
from shared_rules.game import EASY, EXPERT, MAX_PLAYERS, NORMAL, PERSON, ROBOT1, ROBOT2, ROBOT8
from shared_rules.match import Match
from tests.firmware.table import continued
from tests.shared_rules.setups import choice

INLINE_SIZE = 512
MOST_UNFILED = 48  # with more, `store` files them first
TALLY_USED = {"attic": 12, "gumgum": 14}  # for four seats
RUNGS = range(ROBOT1, ROBOT8 + 1)
OLD_LEVELS = (EASY, NORMAL, EXPERT)  # only in a game that the first release began
MARKS = {"marks": [1, 1, 1, 1]}


def largest(handheld, game_id, seats, options):
    """The position with all that can grow at its limit: the recap, the tally and the moves."""
    match = Match(game_id, list(seats), 1, options)
    session = handheld.store(match)
    if PERSON in seats:
        session.missed.note(len(seats) - 1, [(1, 1, 1, 1)] * 100, match.seats)
    session.tally[: TALLY_USED[game_id]] = b"\1" * TALLY_USED[game_id]
    session.unfiled += bytes(MOST_UNFILED)
    assert session.store() and len(session.unfiled) == MOST_UNFILED
    return len(handheld.flash.files.pop(f"saves/now/{game_id}.sav"))


def is_offered(seats):
    """The set-up seats each robot once."""
    robots = [level for level in seats if level != PERSON]
    return len(set(robots)) == len(robots) and all(level in RUNGS for level in robots)


@pytest.mark.parametrize(
    ("game_id", "options", "limits"),
    [
        ("attic", {}, (480, 480, 480)),
        ("attic", MARKS, (480, 480, 480)),
        ("gumgum", {}, (483, 531, 555)),
        ("gumgum", MARKS, (519, 567, 591)),
    ],
    ids=["attic", "attic with marks", "gumgum", "gumgum with marks"],
)
def test_no_mix_of_seats_has_a_larger_position_than_is_documented(game_id, options, limits):
    """Four seats need most. The limits are the set-up's, the first release's, and any table's."""
    handheld = Handheld()
    mixes = combinations_with_replacement((PERSON, *OLD_LEVELS, *RUNGS), MAX_PLAYERS)
    sizes = {seats: largest(handheld, game_id, seats, options) for seats in mixes}
    offered = {seats: size for seats, size in sizes.items() if is_offered(seats)}
    old = {seats: size for seats, size in sizes.items() if max(seats) < ROBOT1}
    found = [max(some.values()) for some in (offered, old, sizes)]
    print(found, sum(size > INLINE_SIZE for size in sizes.values()), "of", len(sizes), "are over")
    assert all(size <= limit for size, limit in zip(found, limits, strict=True)), found
    for seats, size in offered.items():
        is_known = options and seats.count(PERSON) == 1 and ROBOT2 in seats
        assert size <= INLINE_SIZE or is_known, seats


def played(game_id, seats, seed, options):
    """The size of the position after each move, stored and filed as the play screen does."""
    handheld = continued(Match(game_id, list(seats), seed, options))
    screen, dice = handheld.screen, random.Random(seed)
    session, game = screen.session, screen.game
    sizes, last = [], None
    while (seat := game.to_move()) >= 0:
        if seat != last or seats[seat] == PERSON:
            session.file_moves()
        last = seat
        move = dice.choice(game.legal_moves()) if seats[seat] == PERSON else choice(session.match)
        session.play(move, screen.is_notable)
        assert session.is_stored
        sizes.append(len(handheld.flash.files.get(f"saves/now/{game_id}.sav", b"")))
    assert len(bytes(session.tally).rstrip(b"\0")) <= TALLY_USED[game_id]
    return sizes


@pytest.mark.parametrize("seeds", [2, pytest.param(100, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game_id", TALLY_USED)
def test_in_play_the_set_ups_largest_table_stays_small_enough_to_erase_nothing(game_id, seeds):
    seats = (PERSON, ROBOT2, ROBOT8, ROBOT1)
    size = max(max(played(game_id, seats, seed, MARKS)) for seed in range(seeds))
    print(size)
    assert INLINE_SIZE // 2 < size <= INLINE_SIZE
