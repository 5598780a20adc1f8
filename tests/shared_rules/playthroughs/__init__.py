"""Whole games as text, stored here so that any change of behaviour shows as a diff."""

import json
from pathlib import Path

from shared_rules import registry
from shared_rules.match import Match
from tests.shared_rules.setups import LEVELS, choice, setups, turns

FOLDER = Path(__file__).parent


def playthroughs(game_id):
    """The first, the middle and the last set-up of the game, played out by computers."""
    notation = registry.notation(game_id)
    every = setups(game_id)
    lines = []
    for seed, (players, options) in enumerate((every[0], every[len(every) // 2], every[-1])):
        match = Match(game_id, LEVELS[-players:], seed, options)
        lines.append(f"# seats {match.seats}, seed {seed}, options {json.dumps(options)}")
        lines.append(json.dumps(notation.position(match.game)))
        for _ in turns(match.game):
            move = choice(match)
            events = [notation.describe(event).values() for event in match.play(move)]
            lines.append(f"{move}: " + "; ".join(" ".join(map(str, event)) for event in events))
        lines += [json.dumps(notation.position(match.game)), f"save {match.pack().hex()}"]
    return "\n".join(lines) + "\n"
