import json
import random
import subprocess
import sys

import pytest

from host_tools.paths import SOURCE
from shared_rules import registry
from shared_rules.game import EASY, EXPERT, NORMAL, PERSON, RANDOM, ROBOT1, ROBOT8
from shared_rules.match import Match
from shared_rules.packing import PACK_FORMAT, unpack
from tests.shared_rules.setups import choice, ladder_sample, sample, turns

every_game = pytest.mark.parametrize("game_id", registry.GAMES)


@every_game
def test_switching_off_after_every_move_gives_the_same_game(game_id):
    for seats, seed, options in [*sample(game_id, 2), *ladder_sample(game_id, 4)]:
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


@every_game
def test_a_further_option_is_stored_only_when_it_is_set(game_id):
    further = set(registry.offer(game_id).STORED_IF_SET)
    plain = Match(game_id, [PERSON, PERSON], 0, {})
    assert not further & set(plain.record()["options"])
    assert not any(name.encode() in plain.pack() for name in further)
    if "help" in further:
        helped = unpack(Match(game_id, [PERSON] * 2, 0, {"help": "small", "helped": 1}).pack())
        assert further & set(helped.record()["options"]) == {"help", "helped"}
        assert [helped.game.is_helped(seat) for seat in (0, 1)] == [False, True]
        with pytest.raises(ValueError, match="empty seat"):
            Match(game_id, [PERSON] * 2, 0, {"help": "small", "helped": 2})


def test_a_game_without_an_options_file_keeps_its_options_in_its_rules(monkeypatch):
    example = SOURCE / "tests" / "example_game" / "shared_rules"
    monkeypatch.setattr("shared_rules.__path__", [str(SOURCE / "shared_rules"), str(example)])
    monkeypatch.setattr(registry, "GAMES", ("sticks",))
    match = unpack(Match("sticks", [PERSON, EASY], 0, {"pile": 11}).pack())
    assert registry.options("sticks") == match.game.OPTIONS != ()
    assert match.record()["options"] == {"first": 0, "pile": 11}
    assert registry.largest_head_start("sticks", {}) == match.game.is_helped(0) == 0
    assert match.computers[1].is_sure() == match.computers[1].was_wrong == 0


def test_a_game_with_three_levels_gets_the_nearest_for_each_rung(monkeypatch):
    monkeypatch.setattr(registry.player_class("attic"), "HAS_LADDER", False)
    matches = [Match("attic", [level, PERSON], 0, {}) for level in range(ROBOT1, ROBOT8 + 1)]
    levels = [unpack(match.pack()).computers[0].level for match in matches]
    assert levels == [EASY] * 3 + [NORMAL] * 3 + [EXPERT] * 2
    assert matches[0].seats == [ROBOT1, PERSON]


@every_game
def test_a_match_that_hands_over_its_moves_does_not_grow(game_id):
    whole, lean = (Match(game_id, [EASY, RANDOM], 3, {}) for _ in range(2))
    size, stored = len(lean.pack()), b""
    for _ in turns(whole.game):
        assert lean.play(choice(lean)) == whole.play(choice(whole))
        stored += lean.hand_over_moves()
        assert (len(lean.pack()), lean.moves_played()) == (size, whole.moves_played())
    assert stored == whole.moves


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
    options_start = data.index(registry.options(game_id)[0][0].encode()) - 2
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
