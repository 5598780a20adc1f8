"""power_cuts.py FOLDER GAME MOVES: cuts the power in every flash write of that many moves.

However few MOVES are, the next move that files a batch is cut too.
"""

import json
import struct
import sys

from cuts import continued, cut_everywhere, whole
from rig import Dice, Handheld

OLD_MOVES = 50
BATCH = 24
TIPS = 0b1011

game_id, moves = sys.argv[2], int(sys.argv[3])
dice = Dice(7)


def saved():
    session = continued(game_id, print)
    assert session, "no game to continue"
    return session


def play(session, move):
    session.file_moves()  # as a play screen does before each turn
    session.play(move)
    assert session.is_stored


def about_to_move(_):
    session = saved()
    return lambda: play(session, move)


def store_in_format_1():
    from firmware.saves import storage
    from shared_rules.match import Match

    match = Match(game_id, [0, 3, 0, 2], 1, {"track": 32} if game_id == "attic" else {})
    for _ in range(OLD_MOVES):
        match.play(dice.choice(match.game.legal_moves()))
    assert storage.store(game_id + ".sav", (struct.pack("<I", TIPS) + match.pack(),), 1)


Handheld()
store_in_format_1()
total = {"cuts": 0, "kept_old": 0, "erases": 0, "saves": 0, "batches": 0}
while total["saves"] < moves or not total["batches"]:
    session = saved()
    if session.match.game.to_move() < 0:
        break
    move = dice.choice(session.match.game.legal_moves())
    is_batch = len(session.unfiled) > BATCH
    if total["saves"] >= moves and not is_batch:
        play(session, move)
        continue
    played = bytes(session.moves()) + bytes((move,))
    counts = cut_everywhere(about_to_move, lambda _: {"game": whole(saved())})
    Handheld()
    assert bytes(saved().moves()) == played and saved().untaught == TIPS
    is_filed = is_batch and saved().filed > session.filed
    for name, count in dict(counts, saves=1, batches=is_filed).items():
        total[name] += count
print(json.dumps(total))
