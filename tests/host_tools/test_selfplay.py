import json
from types import SimpleNamespace

import pytest

from host_tools import machine, records
from host_tools.cli import main
from host_tools.selfplay import Tally
from shared_rules import registry
from shared_rules.gumgum import machines
from tests.shared_rules.gumgum.endless import ENDLESS


@pytest.fixture
def selfplay(capsys):
    return lambda words: (main(["selfplay", *words.split()]), *capsys.readouterr())


def printed(result):
    status, out, _ = result
    assert status == 0
    return [json.loads(line) for line in out.splitlines()]


def tally_of(winners):
    tally = Tally(2)
    for seats in winners:
        tally.add(
            SimpleNamespace(
                seats=[0, 0], moves_played=int, game=SimpleNamespace(winners=seats.copy)
            )
        )
    return tally


@pytest.mark.parametrize("game_id", registry.GAMES)
def test_each_printed_record_replays_to_its_winners(selfplay, game_id):
    games = printed(selfplay(f"{game_id} --seats random,random,random --games 3 --seed 5 --json"))
    assert [record["seed"] for record in games] == [5, 6, 7]
    for record in games:
        *_, last = records.replay(records.parse(json.dumps(record), "printed"))
        assert last["position"]["winners"] == record["winners"] != []


def test_one_game_of_a_run_can_be_played_again_by_its_seed(selfplay):
    games = printed(selfplay("attic --seats easy,expert --games 3 --json"))
    assert printed(selfplay("attic --seats easy,expert --seed 2 --json")) == games[2:]
    assert games[0]["moves"] != games[1]["moves"]


def test_seats_take_turns_to_start_only_when_asked(selfplay):
    for flag, starters in (("", [0, 0, 0, 0]), ("--alternate", [0, 1, 2, 0])):
        games = printed(selfplay(f"attic --seats easy,easy,easy --games 4 --json {flag}"))
        assert [record["options"]["first"] for record in games] == starters


def test_options_and_names_may_be_in_any_letter_case(selfplay):
    [record] = printed(selfplay("ATTIC --seats Expert --set Track=8 --set solo=1 --json"))
    assert (record["players"], record["options"]["track"]) == (1, 8)


def test_the_summary_counts_the_wins_of_the_records(selfplay):
    words = "attic --seats easy,random --games 20"
    wins = sum(record["winners"] == [0] for record in printed(selfplay(words + " --json")))
    _, out, err = selfplay(words)
    *counts, margin = out.splitlines()[2].split()
    assert counts == ["0", "easy", str(wins), f"{wins / 20:.1%}"]
    assert margin.startswith("+/-")
    assert err == ""


def test_a_long_run_shows_progress_apart_from_its_records(selfplay, monkeypatch):
    monkeypatch.setattr("host_tools.commands.selfplay.PROGRESS_DELAY", 0)
    result = selfplay("attic --seats random,random --games 3 --json")
    assert len(printed(result)) == 3
    assert "/3" in result[2]


@pytest.mark.parametrize("game_id", registry.GAMES)
def test_a_game_with_help_between_robots_of_the_ladder_replays(selfplay, game_id):
    words = f"{game_id} --seats robot1,robot8 --set help=large --set helped=1 --json"
    [record] = printed(selfplay(words))
    *_, last = records.replay(records.parse(json.dumps(record), "printed"))
    assert (record["options"]["help"], last["position"]["winners"]) == ("large", record["winners"])


@pytest.mark.parametrize("name", machines.NAMES)
def test_a_shipped_machine_is_named_and_its_record_holds_the_tables(selfplay, name):
    [record] = printed(selfplay(f"gumgum --seats easy,easy --set machine={name.title()} --json"))
    assert record["options"]["machine"] == machines.load(name).hex()


def test_a_file_with_a_shipped_machines_name_is_still_read(selfplay, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "starter").write_bytes(machine.PRINTED_FILE.read_bytes())
    [record] = printed(selfplay("gumgum --seats easy,easy --set machine=starter --json"))
    assert record["options"]["machine"] == machines.load("classic").hex()


def test_a_solo_game_gives_its_mean_score(selfplay):
    words = "gumgum --seats robot8 --set solo=1 --games 2"
    ends = [
        [*records.replay(records.parse(json.dumps(record), ""))][-1]
        for record in printed(selfplay(words + " --json"))
    ]
    mean = sum(end["position"]["scores"][0] for end in ends) / 2
    assert f"mean score {mean:.1f}" in selfplay(words)[1]


def test_a_solo_score_of_nothing_is_given_too(selfplay):
    assert "mean score 0.0" in selfplay("attic --seats random --set solo=2 --seed 6")[1]


def test_a_game_that_will_not_end_is_given_up(selfplay, monkeypatch):
    monkeypatch.setattr(machines, "load", lambda name: ENDLESS)
    status, out, err = selfplay("gumgum --seats random,random --seed 91")
    assert (status, out) == (2, "")
    assert "seed 91 has not ended after 20,000 moves" in err


def test_help_for_each_seat_is_typed_with_commas_and_recorded_as_lists(selfplay):
    words = "attic --seats easy,easy,easy --set head_starts=12,10,0 --set marks=1,0,0 --json"
    (record,) = printed(selfplay(words))
    assert record["options"].items() >= {"head_starts": [12, 10, 0], "marks": [1, 0, 0]}.items()
    *_, last = records.replay(records.parse(json.dumps(record), "it"))
    assert last["position"]["winners"] == record["winners"]


def test_a_shared_win_is_split():
    assert tally_of([[0], [0, 1]]).rate(0) == 0.75


def test_the_margin_is_three_points_for_1000_even_games_and_never_nothing():
    assert tally_of([[0], [1]] * 500).margin(0) == pytest.approx(0.031, abs=0.0005)
    assert tally_of([[0]] * 10).margin(0) > 0.15


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("chess --seats easy,easy", "Choose from: attic, gumgum"),
        ("attic --seats easy,exprt", "Did you mean 'expert'?"),
        ("attic --seats easy", "solo=1"),
        ("attic --seats easy,easy,easy,easy,easy", "4 or fewer"),
        ("attic --seats easy,easy --games 0", "--games"),
        ("attic --seats easy,easy --seed -1", "seed"),
        ("attic --seats easy,easy --set track", "KEY=VALUE"),
        ("attic --seats easy,easy --set track=long", "8 to 32"),
        ("attic --seats easy,easy --set track=8 --set TRACK=9", "twice"),
        ("attic --seats easy,easy --set spinner=gauge", "no option 'spinner'"),
        ("gumgum --seats easy,easy --set helped=2", "empty seat"),
        ("gumgum --seats easy,easy --set head_starts=3", "needs 2 numbers"),
        ("gumgum --seats easy,easy --set head_starts=3,x", "0 to 20"),
        ("attic --seats easy,easy --set head_starts=25,0", "24 at most"),
        ("attic --seats easy,missing.py", "missing.py"),
        ("gumgum --seats easy,robot9", "robot8"),
        ("gumgum --seats easy,easy --set machine=startr", "starter"),
        ("attic --seats easy,easy --set first=1 --alternate", "Leave one out"),
    ],
)
def test_a_mistake_is_named(selfplay, words, cause):
    status, out, err = selfplay("--json " + words)
    assert (status, out) == (2, "")
    assert cause in err
