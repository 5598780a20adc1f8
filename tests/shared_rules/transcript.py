"""Writes down all that happens in seeded games. It runs on CPython and on MicroPython alike."""

import hashlib
import json
import sys

from shared_rules.game import NOBODY
from shared_rules.match import Match
from shared_rules.packing import unpack

RESUME_EVERY = 7  # moves


def transcript(game_id, seats, seed, options):
    match = Match(game_id, seats, seed, options)
    while match.game.to_move() != NOBODY:
        move = list(match.think())[-1]
        events = match.play(move)
        save = match.pack()
        yield json.dumps([seed, move, events, hashlib.sha256(save).digest().hex()])
        if len(match.moves) % RESUME_EVERY == 0:
            match = unpack(save)
    yield json.dumps([match.record(), match.game.winners(), match.pack().hex()])


if __name__ == "__main__":
    for setup in json.loads(sys.stdin.read()):
        for line in transcript(*setup):
            print(line)
