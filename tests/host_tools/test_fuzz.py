"""Mangled board files, machine files and records: a refusal by name, or something that works."""

import copy
import json
import random
import re
import sys
import tomllib
from contextlib import contextmanager

import pytest

from host_tools import boards, machine, paths, records, selfplay
from host_tools.errors import UserError
from host_tools.simulator import Handheld
from shared_rules import registry
from shared_rules.game import RANDOM
from shared_rules.match import Match
from tests.host_tools.documents import as_toml
from tests.shared_rules.setups import turns

WORDS = [
    *(
        "0",
        "-1",
        "1.5",
        "nan",
        "1e999",
        "true",
        "null",
        "1979-05-27",
        "0x" + "f" * 4000,
        "9" * 5000,
    ),
    *('""', '"ß 1"', '"\\ud800"', '"\\u0000"', f'"{"x" * 9000}"', "[]", "[[]]", "{}", "[" * 2000),
    *("\0", "\u00a0", "\ufeff", "\r", "\n", '"', "'''", "\\", "=", ",", "]", "}", "a." * 9000),
]
VALUES = [-1, 0, 1, 2, 3, 4, 29, 255, 256, 2**40, 0.5, True, "", "lid", [], {}, [[]], [0, 0]]
LONGEST_LINE = 500
MOST_CALLS = 1_000_000  # of Python functions, to read one file


def mangle_text(text, dice):
    """Swaps, drops, repeats or replaces a few words, and may then damage a byte or the end."""
    words = re.findall(r'"[^"\n]*"|\w+|\s+|.', re.sub("#.*", "", text))
    for _ in range(dice.randint(1, 2)):
        new = dice.choice(["", dice.choice(words), dice.choice(WORDS), dice.choice(WORDS)])
        at = dice.randrange(len(words))
        words[at] = dice.choice([new, new, words[at] + new, words[at].upper()])
    data = bytearray("".join(words).encode(dice.choice(["utf-8", "utf-8-sig", "utf-16"])))
    if dice.random() < 0.1:
        data[dice.randrange(len(data))] = dice.randrange(256)
    return bytes(data[: dice.randrange(len(data))] if dice.random() < 0.1 else data)


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


def mangle_values(document, dice):
    """Keeps the syntax sound, so that the checks behind the parser are reached."""
    document = copy.deepcopy(document)
    for _ in range(dice.randint(1, 2)):
        spots = list(places(document))
        holder, key = dice.choice(spots)
        alike = [h[k] for h, k in spots if type(h[k]) is type(holder[key])]
        holder[key] = copy.deepcopy(dice.choice(dice.choice([alike, VALUES])))
        if dice.random() < 0.15:
            del holder[key]
    return document


def mangle_toml(text, dice):
    if dice.random() < 0.5:
        return mangle_text(text, dice)
    return as_toml(mangle_values(tomllib.loads(text), dice)).encode()


def mangle_json(text, dice):
    if dice.random() < 0.3:
        return mangle_text(text, dice)
    return json.dumps(mangle_values(json.loads(text), dice)).encode()


def sample_records():
    """Of each game: a whole one, and positions from all through it to start from."""
    for game_id in registry.GAMES:
        whole = selfplay.play_out(Match(game_id, [RANDOM] * 3, 5, {}))
        yield json.dumps(whole.record() | {"moves": list(whole.moves[:8]), "winners": []})
        lines = list(records.replay(records.parse(json.dumps(whole.record()), "sample")))
        for line in lines[:: len(lines) // 12]:
            yield json.dumps(whole.record() | {"moves": [], "start": line["position"]})


def boot(board, dice):
    assert json.loads(json.dumps(board.device_config())) == board.device_config()
    handheld = Handheld(board).power_on()
    handheld.settle()
    assert handheld.screen_name == "menus.title"
    assert len(handheld.image().getcolors()) in range(4, 18)


def play_to_the_end(game, dice):
    for _ in turns(game):
        game.apply(dice.choice(game.legal_moves()))
    assert game.winners() or game.options["solo"] == 3  # together, all may lose


def play_machine(tables, dice):
    options = {"machine": tables, "inlays": "shuffled", "target": 20}
    game = Match("gumgum", [RANDOM] * 2, dice.randrange(1000), options).game
    play_to_the_end(game, dice)
    registry.notation("gumgum").check(game)


def play_on(record, dice):
    json.dumps(list(records.replay(record)))
    play_to_the_end(records.begin(record).game, dice)


@contextmanager
def limited_work(seed):
    """Counts calls, which unlike seconds do not depend on the computer or its load."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1
        assert calls <= MOST_CALLS, seed

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)


def texts(files):
    return lambda: [file.read_text(encoding="utf-8") for file in sorted(files)]


KINDS = {
    "board": (texts(list(paths.BOARDS.glob("*.toml"))), mangle_toml, boards.load, boot),
    "machine": (texts(machine.SHIPPED.values()), mangle_toml, machine.compile_file, play_machine),
    "record": (sample_records, mangle_json, records.load, play_on),
}


@pytest.mark.parametrize("count", [60, pytest.param(10_000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("kind", KINDS)
def test_a_mangled_file_is_refused_by_name_or_works(tmp_path, kind, count):
    make_samples, mangle, read, use = KINDS[kind]
    samples, path, accepted = list(make_samples()), tmp_path / "mangled.txt", 0
    for seed in range(count):
        dice = random.Random(seed)
        path.write_bytes(mangle(dice.choice(samples), dice))  # stays there if the test fails
        try:
            with limited_work(seed):
                result = read(path)
        except UserError as error:
            result = None
            assert str(error).startswith(f"{path}: "), seed
            lines = str(error).replace(str(tmp_path), "").splitlines()
            assert max(map(len, lines)) < LONGEST_LINE, seed
        if result:
            use(result, dice)
            accepted += 1
    print(f"{kind}: {accepted:,} of {count:,} mangled files worked, and the others were refused")
    assert count // 25 < accepted < count // 2
