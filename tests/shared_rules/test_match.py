import json
import random
import subprocess
import sys

import pytest

from shared_rules import registry
from shared_rules.game import EXPERT, PERSON, RANDOM
from shared_rules.match import PACK_FORMAT, Match
from shared_rules.unpacking import unpack
from tests.shared_rules.setups import choice, sample, turns

every_game = pytest.mark.parametrize("game_id", registry.GAMES)


@every_game
def test_switching_off_after_every_move_gives_the_same_game(game_id):
    for seats, seed, options in sample(game_id, 4):
        unbroken = Match(game_id, seats, seed, options)
        saved = unbroken.pack()
        for _ in turns(unbroken.game):
            resumed = unpack(saved)
            assert resumed.play(choice(resumed)) == unbroken.play(choice(unbroken))
            saved = resumed.pack()
            assert saved == unbroken.pack()
        assert unpack(saved).record() == unbroken.record()


@every_game
def test_seats_and_a_long_seed_survive_packing(game_id):
    copy = unpack(Match(game_id, [PERSON, RANDOM, PERSON], 2**80 + 1, {"first": 2}).pack())
    assert (copy.game_id, copy.seats, copy.seed) == (game_id, [PERSON, RANDOM, PERSON], 2**80 + 1)
    assert copy.game.options["first"] == 2


@every_game
def test_an_illegal_move_is_not_recorded(game_id):
    match = Match(game_id, [PERSON, RANDOM], 0, {})
    before = match.pack()
    with pytest.raises(ValueError):
        match.play(255)
    assert match.pack() == before


def test_the_record_is_plain_json():
    match = Match("attic", [PERSON, PERSON], 7, {"track": 8})
    match.play(13)
    match.play(3)
    assert json.loads(json.dumps(match.record())) == {
        "format": 1,
        "game": "attic",
        "players": 2,
        "seed": 7,
        "options": {"track": 8, "first": 0, "monster": 12, "solo": 0},
        "moves": [13, 3],
    }


@pytest.mark.parametrize(
    ("game_id", "seats"), [("chess", [0, 0]), ("attic", []), ("attic", [0] * 5), ("attic", [0, 13])]
)
def test_a_bad_game_or_seat_is_refused(game_id, seats):
    with pytest.raises(ValueError):
        Match(game_id, seats, 0, {})


@every_game
def test_people_and_random_seats_load_only_the_rules_of_their_game(game_id):
    script = (
        "import sys; from shared_rules.match import Match;"
        f"Match({game_id!r}, [{PERSON}, {RANDOM}], 0, {{}}); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    kinds = ("rules", "players", "notation")
    of_games = {f"shared_rules.{game}.{kind}" for game in registry.GAMES for kind in kinds}
    assert loaded & of_games == {f"shared_rules.{game_id}.rules"}


@every_game
def test_a_newer_format_or_a_missing_end_is_refused(game_id):
    match = Match(game_id, [PERSON, RANDOM], 0, {})
    data = match.pack()
    with pytest.raises(ValueError):
        unpack(bytes([PACK_FORMAT + 1]) + data[1:])
    options_start = data.index(match.game.OPTIONS[0][0].encode()) - 2
    for length in [*range(options_start), len(data) - 1]:
        with pytest.raises(ValueError):
            unpack(data[:length])


def damaged(data, chooser):
    data = bytearray(data)
    for _ in range(chooser.choice((1, 1, 2, 5))):
        at = chooser.randrange(len(data))
        data[at : at + 1] = chooser.choice(
            [chooser.randbytes(1), chooser.randbytes(1), bytes([data[at] ^ 1]), b"\0", b"\xff", b""]
        )
    return bytes(data)


@every_game
@pytest.mark.parametrize("rounds", [300, pytest.param(20_000, marks=pytest.mark.soak)])
def test_a_damaged_pack_is_refused_or_plays_to_an_end(game_id, rounds):
    match = Match(game_id, [RANDOM, EXPERT, PERSON], 5, {})
    chooser = random.Random(rounds)
    packs = []
    for _ in turns(match.game):
        packs.append(match.pack())
        match.play(chooser.choice(match.game.legal_moves()))

    refused = 0
    for _ in range(rounds):
        try:
            match = unpack(damaged(chooser.choice(packs), chooser))
        except ValueError:
            refused += 1
            continue
        for number in turns(match.game):
            # Computers take only the first few moves, which is where a damaged memory would show.
            thinks = number < 10 and match.seats[match.game.to_move()] != PERSON
            match.play(choice(match) if thinks else chooser.choice(match.game.legal_moves()))
        assert unpack(match.pack()).game.winners() != []
    assert 0 < refused < rounds
