"""Tier 2: the same seeded games give the same events and saves on real MicroPython."""

import json

import pytest

from shared_rules import registry
from shared_rules.game import ROBOT1, ROBOT8
from tests.shared_rules import transcript
from tests.shared_rules.on_micropython import run
from tests.shared_rules.setups import ladder_sample, sample

SOAK_GAMES = -(-1000 // len(registry.GAMES))
HELP = {"head_starts": [12, 0], "marks": [1, 0]}
FURTHER = {
    "attic": [HELP, {"solo": 3}],
    "gumgum": [HELP | {"inlays": "mixed", "store2": 51, "slider": "printed"}],
}


@pytest.mark.micropython
@pytest.mark.parametrize("game_id", registry.GAMES)
@pytest.mark.parametrize("count", [8, pytest.param(SOAK_GAMES, marks=pytest.mark.soak)])
def test_micropython_plays_the_same_games_byte_for_byte(game_id, count, micropython):
    # The seeds run from small integers to very long ones.
    tables = [*sample(game_id, count // 2), *ladder_sample(game_id, count // 2)]
    tables += [([ROBOT1, ROBOT8], 0, options) for options in FURTHER.get(game_id, ())]
    games = [
        [game_id, seats, (9 * number) ** 13, options]
        for number, (seats, _, options) in enumerate(tables)
    ]
    theirs = run(micropython, transcript.__file__, stdin=json.dumps(games)).splitlines()
    ours = [line for game in games for line in transcript.transcript(*game)]
    assert len(ours) > 10 * count
    for their_line, our_line in zip(theirs, ours, strict=True):
        assert json.loads(their_line) == json.loads(our_line)
