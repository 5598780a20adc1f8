"""power_cuts.py FOLDER GAME MOVES: cuts the power in every flash write of that many moves.

The game begins as a long save of format 1, so the first move is its migration. However few MOVES
are, the next move that files a batch is cut too.
"""

import json
import struct
import sys

from cuts import cut_everywhere, whole
from rig import Dice, Handheld, load

OLD_MOVES = 50
BATCH = 24
TIPS = 0b1011

game_id, moves = sys.argv[2], int(sys.argv[3])
dice = Dice(7)


def continued():
    sitting = load("saves.resuming").resume(game_id)
    assert sitting, "no game to continue"
    sitting.note_deeds = load(game_id + ".tally").note
    return sitting


def play(sitting, move):
    sitting.tidy()  # as a play screen does before each turn
    sitting.play(move, lambda event: True)
    assert sitting.store()


def about_to_move(_):
    sitting = continued()
    return lambda: play(sitting, move)


def store_in_format_1():
    from firmware.saves import storage
    from shared_rules.match import Match

    match = Match(game_id, [0, 3, 0, 2], 1, {"track": 32} if game_id == "attic" else {})
    for _ in range(OLD_MOVES):
        match.play(dice.choice(match.game.legal_moves()))
    assert storage.store(game_id + ".sav", struct.pack("<I", TIPS) + match.pack())


Handheld()
store_in_format_1()
total = {"cuts": 0, "kept_old": 0, "erases": 0, "saves": 0, "batches": 0}
while total["saves"] < moves or not total["batches"]:
    sitting = continued()
    if sitting.match.game.to_move() < 0:
        break
    move = dice.choice(sitting.match.game.legal_moves())
    is_batch = total["saves"] > 0 and len(sitting.unfiled) >= BATCH
    if total["saves"] >= moves and not is_batch:
        play(sitting, move)
        continue
    played = bytes(sitting.moves()) + bytes((move,))
    counts = cut_everywhere(about_to_move, lambda _: {"game": whole(continued())})
    Handheld()
    assert bytes(continued().moves()) == played and continued().untaught == TIPS
    is_filed = is_batch and continued().filed > sitting.filed
    for name, count in dict(counts, saves=1, batches=is_filed).items():
        total[name] += count
print(json.dumps(total))
