"""Whole games as text, stored here so that any change of behaviour shows as a diff."""

import json
import re
from pathlib import Path

from shared_rules import registry
from shared_rules.match import Match
from tests.shared_rules.setups import LEVELS, choice, setups, turns

FOLDER = Path(__file__).parent
HEADING = r"^# seats (.*), seed (.*), options (.*)$"


def tables(game_id):
    """Each (seats, seed, options) that the stored file's headings name, so a new heading adds one.

    A game with no file yet gets its first, its middle and its last set-up.
    """
    path = FOLDER / f"{game_id}.txt"
    if path.exists():
        headings = re.findall(HEADING, path.read_text(encoding="utf-8"), re.MULTILINE)
        return [tuple(map(json.loads, heading)) for heading in headings]
    every = setups(game_id)
    chosen = (every[0], every[len(every) // 2], every[-1])
    return [(LEVELS[-players:], seed, options) for seed, (players, options) in enumerate(chosen)]


def playthroughs(game_id):
    notation = registry.notation(game_id)
    lines = []
    for seats, seed, options in tables(game_id):
        match = Match(game_id, seats, seed, options)
        lines.append(f"# seats {match.seats}, seed {seed}, options {json.dumps(options)}")
        lines.append(json.dumps(notation.position(match.game)))
        for _ in turns(match.game):
            move = choice(match)
            events = [notation.describe(event).values() for event in match.play(move)]
            lines.append(f"{move}: " + "; ".join(" ".join(map(str, event)) for event in events))
        lines += [json.dumps(notation.position(match.game)), f"save {match.pack().hex()}"]
    return "\n".join(lines) + "\n"
