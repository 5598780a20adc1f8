"""Records, through `pocketgames replay`."""

import codecs
import contextlib
import json
import os
import random
import shutil
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_tools import machine, paths, records, selfplay
from host_tools.cli import main
from host_tools.errors import UserError
from shared_rules import registry
from shared_rules.game import RANDOM
from shared_rules.gumgum import notation
from shared_rules.match import Match
from shared_rules.packing import unpack
from tests.shared_rules.gumgum.endless import ENDLESS
from tests.shared_rules.setups import turns

RECORD = {
    "format": 1,
    "game": "attic",
    "players": 2,
    "seed": 7,
    "options": {"track": 16},
    "moves": [13, 3],
}
MACHINE = paths.SOURCE / "host_tools" / "machine" / "printed.toml"
UNFED = [[0, 0]] * 25

every_game = pytest.mark.parametrize("game_id", registry.GAMES)


@pytest.fixture
def replay(tmp_path, capsys):
    """Run the command on a record, or on a file's bytes: status, output and errors."""

    def run(content, *flags):
        path = tmp_path / "record.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main(["replay", str(path), *flags]), *capsys.readouterr()

    return run


def finished(game_id):
    return selfplay.play_out(Match(game_id, [RANDOM] * 3, 11, {}))


def opening(game_id):
    """A record with every key, which starts from its own opening position."""
    match = Match(game_id, [RANDOM] * 2, 3, {})
    start = registry.notation(game_id).position(match.game)
    match.play(match.game.legal_moves()[0])
    return match.record() | {"start": start, "winners": []}


def test_json_gives_the_first_position_and_then_a_line_for_each_move(replay):
    status, out, err = replay(RECORD, "--json")
    first, second, third = map(json.loads, out.splitlines())
    assert (status, err) == (0, "")
    assert first == {
        "position": {"to_move": 0, "winners": [], "gap": 12, "snacks": UNFED, "steps": [0, 0]}
    }
    assert second["move"] == 13
    assert second["events"] == [
        {"event": "slide", "seat": 0, "from": 12, "to": 13},
        {"event": "reveal", "cell": 13, "snacks": 0},
        {"event": "feed", "seat": 0, "cell": 13},
    ]
    assert (third["position"]["gap"], third["position"]["snacks"][3]) == (3, [0, 1])


@every_game
def test_a_finished_match_replays_to_the_same_end(replay, game_id):
    match = finished(game_id)
    lines = replay(match.record(), "--json")[1].splitlines()
    assert len(lines) == len(match.moves) + 1
    assert json.loads(lines[-1])["position"] == registry.notation(game_id).position(match.game)
    assert f"Won by seat {match.game.winners()[0]}" in replay(match.record())[1].splitlines()[-1]


def test_a_record_may_start_from_a_position(replay):
    start = {"to_move": 1, "gap": 0, "snacks": [[0, 0], [2, 1], *UNFED[2:]], "steps": [4, 28]}
    out = replay(RECORD | {"start": start, "moves": [1]}, "--json")[1]
    first, last = (json.loads(line)["position"] for line in out.splitlines())
    assert first == start | {"winners": []}
    assert (last["to_move"], last["winners"], last["steps"]) == (None, [0], [4, 31])


def test_a_final_position_can_be_a_start(replay):
    end = registry.notation("attic").position(finished("attic").game)
    out = replay(RECORD | {"players": 3, "start": end, "moves": []}, "--json")[1]
    assert json.loads(out) == {"position": end}


def test_an_illegal_move_is_refused_with_its_index_and_the_legal_ones(replay):
    status, out, err = replay(RECORD | {"moves": [13, 0]}, "--json")
    assert (status, out) == (2, "")
    assert "index 1, 0, is illegal" in err
    assert "[3, 8, 10, 11, 12, 14, 18, 23]" in err


@every_game
def test_a_move_after_the_end_is_refused(replay, game_id):
    record = finished(game_id).record()
    status, _, err = replay(record | {"moves": [*record["moves"], 0]})
    assert status == 2
    assert f"index {len(record['moves'])}," in err
    assert "the game is over" in err


def test_winners_that_the_moves_do_not_give_draw_a_warning(replay):
    status, _, err = replay(RECORD | {"winners": [1]})
    assert status == 0
    assert "winners are [1], but its moves give []" in err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer"),
        ({"game": "atic"}, "Did you mean 'attic'?"),
        ({"sead": 1}, "Did you mean 'seed'?"),
        ({"players": 1}, "solo=1"),
        ({"players": 10**9}, "'players'"),
        ({"seed": -1}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"options": {"trak": 8}}, "Did you mean 'track'?"),
        ({"options": {"track": 7}}, "8 to 32"),
        ({"options": {"solo": True}}, "'solo' cannot be True"),
        ({"options": {"first": 2}}, "empty seat"),
        ({"moves": "13"}, "'moves' is '13'. Make it a list"),
        ({"moves": [13.0]}, "index 0"),
        ({"start": []}, "'start' is []. Make it an object"),
        ({"start": {"gaps": 1}}, "'gaps' is unknown"),
        ({"start": {"gap": 25}}, "'gap'"),
        ({"start": {"steps": [1]}}, "'steps'"),
        ({"start": {"steps": [31, 31]}}, "every player out"),
        ({"start": {"steps": [31, 0], "to_move": 1}}, "the game is over"),
        ({"start": {"to_move": 2}}, "'to_move'"),
        ({"start": {"winners": [0]}}, "'winners'"),
        ({"start": {"snacks": [[60, 60], *UNFED[1:]]}}, "cell 0"),
    ],
)
def test_a_mistake_is_named(replay, change, cause):
    status, out, err = replay(RECORD | change)
    assert (status, out) == (2, "")
    assert "record.json" in err
    assert cause in err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"[]", "one JSON object"),
        (b'{"format": 1,\n}', "not valid JSON"),
        (b'{"format": 1}', "'game' is missing"),
        (b'{"seed": 1, "Seed": 2}', "given twice"),
        (b"{}\n{}\n", "a second record starts on line 2"),
        (b"\x89PNG", "not UTF-8"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(b"9" * 5000, "too many digits", id="long"),
        pytest.param(b" " * (records.SIZE_LIMIT + 1), "limit of 256 KiB", id="large"),
    ],
)
def test_a_file_that_is_no_record_is_refused(replay, content, cause):
    status, _, err = replay(content)
    assert status == 2
    assert cause in err


@pytest.mark.parametrize("key", [*records.REQUIRED_KEYS, *records.OPTIONAL_KEYS])
def test_brackets_of_any_depth_end_in_a_message(replay, key):
    for depth in (9, 400, *range(800, 1000, 13)):
        deep = "[" * depth + "]" * depth
        for value in (deep, f'{{"track": {deep}}}', f'{{"steps": {deep}}}'):
            text = json.dumps(RECORD | {key: "?"}).replace('"?"', value)
            assert replay(text.encode())[2].startswith("pocketgames: ")


@every_game
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.upper().replace("NULL", "null").encode(),
    ],
    ids=["bom", "utf-16", "crlf", "upper-case"],
)
def test_however_it_was_saved_a_record_replays_the_same(replay, game_id, saved):
    record = opening(game_id)
    expected = replay(record, "--json")
    assert expected[0] == 0
    assert replay(saved(json.dumps(record, indent=1)), "--json") == expected


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 300) | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)


@every_game
@settings(max_examples=200)
@given(st.data())
def test_a_fuzzed_record_is_refused_or_replays(game_id, data):
    record = opening(game_id)
    holder = data.draw(st.sampled_from([record, record["options"], *[record["start"]] * 3]))
    key = data.draw(st.sampled_from(list(holder)))
    while holder[key] and isinstance(holder[key], list | dict) and data.draw(st.booleans()):
        holder = holder[key]
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = data.draw(st.sampled_from(keys))
    holder[key] = data.draw(JUNK)
    try:
        parsed = records.parse(json.dumps(record), "fuzzed")
    except UserError as error:
        assert str(error).startswith("fuzzed: ")
    else:
        assert len(list(records.replay(parsed))) == len(parsed["moves"]) + 1


def test_tables_go_from_a_file_into_the_record_and_the_save(replay, tmp_path, capsys):
    words = ["gumgum", "--seats", "random,random", "--set", f"machine={MACHINE}", "--json"]
    assert main(["selfplay", *words]) == 0
    record = json.loads(capsys.readouterr().out)
    tables = machine.compile_file(MACHINE)
    assert record["options"]["machine"] == tables.hex()
    match = records.begin(records.parse(json.dumps(record), "printed"))
    assert unpack(match.pack()).game.options["machine"] == tables

    inline = replay(record, "--json")
    assert inline[0] == 0
    shutil.copy(MACHINE, tmp_path / "Mine.toml")
    record["options"]["machine"] = "Mine.toml"  # beside the record, wherever the command is run
    assert replay(record, "--json") == inline


@pytest.mark.parametrize("count", [150, pytest.param(5000, marks=pytest.mark.soak)])
def test_damaged_tables_are_refused_or_play_to_an_end(count):
    chooser = random.Random(0)
    sound = machine.compile_file(MACHINE)
    refused = 0
    for _ in range(count):
        tables = bytearray(sound)
        tables[chooser.randrange(len(tables))] = chooser.randrange(chooser.choice((10, 256)))
        record = RECORD | {"game": "gumgum", "options": {"machine": tables.hex()}, "moves": []}
        try:
            game = records.begin(records.parse(json.dumps(record), "fuzzed")).game
        except UserError:
            refused += 1
            continue
        for _ in turns(game):
            game.apply(chooser.choice(game.legal_moves()))
    assert 0 < refused < count


def test_the_last_game_is_read_from_the_board(monkeypatch, replay, capsys):
    board = {("saves/attic.json", "COM7"): json.dumps(RECORD).encode()}
    monkeypatch.setattr("host_tools.deploy.read_file", lambda *asked: board.get(asked))
    expected = replay(RECORD)[1]
    assert main(["replay", "Board:Attic", "--port", "COM7"]) == 0
    assert capsys.readouterr().out == expected
    assert main(["replay", "board:gumgum", "--port", "COM7"]) == 2
    assert "no record of gumgum" in capsys.readouterr().err


def test_a_gif_that_would_go_nowhere_is_refused(replay, tmp_path):
    assert "folder that exists" in replay(RECORD, "--gif", str(tmp_path / "no" / "a.gif"))[2]


@pytest.mark.parametrize("output", ["record.json", "mine.toml", "~/mine.toml", "~/record.json"])
def test_a_gif_never_replaces_the_record_or_its_machine(replay, tmp_path, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    shutil.copy(MACHINE, "mine.toml")
    record = {**RECORD, "game": "gumgum", "options": {"machine": "mine.toml"}, "moves": []}
    status, _, err = replay(record, "--gif", output)
    assert (status, "would replace the original" in err) == (2, True)
    assert (tmp_path / "mine.toml").read_bytes() == MACHINE.read_bytes()
    assert json.loads((tmp_path / "record.json").read_text()) == record


@pytest.mark.parametrize("event", notation.EVENTS.values())
def test_the_manual_lists_each_of_gumgums_events_with_its_keys(event):
    name, *keys = event.split()
    row = " ".join([f"| `{name}` |", *(f"`{key}`," for key in keys)]).rstrip(",") + " |"
    assert row in (paths.SOURCE / "docs" / "records.md").read_text(encoding="utf-8")


def dawdling(moves):
    match = Match("gumgum", [RANDOM] * 2, 1, {"machine": ENDLESS})
    while len(match.moves) < moves:
        match.play(match.game.legal_moves()[0])
    return match.record()


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_the_memory_of_a_replay_does_not_grow_with_the_game(tmp_path, flags):
    def peak(moves):
        path = tmp_path / "record.json"
        path.write_text(json.dumps(dawdling(moves)))
        with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
            tracemalloc.start()
            try:
                assert main(["replay", str(path), *flags]) == 0
                return tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    peak(1)  # the imports
    assert peak(600) - peak(60) < 540 * 100  # a move's position alone takes 3,000 bytes
