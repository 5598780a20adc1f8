"""power_cuts.py FOLDER GAME MOVES: cuts the power in every flash write of every save.

Each write is torn after none, a quarter, a half, three quarters and all of its bytes. The game
begins as a long save of format 1, so the first move is its migration.
"""

import json
import struct
import sys

from rig import BLOCK, BLOCKS, Dice, Handheld, PowerCut, flash

OLD_MOVES = 50

game_id = sys.argv[2]
dice = Dice(7)


def continued():
    Handheld()
    sitting = sys.modules["firmware.app"].load("saves.resuming").resume(game_id)
    assert sitting, "no game to continue"
    return sitting


def play(sitting, move):
    sitting.play(move, lambda event: True)
    assert sitting.store()
    sitting.tidy()


def store_in_format_1():
    from firmware.saves import storage
    from shared_rules.match import Match

    match = Match(game_id, [0, 3, 0, 2], 1, {"track": 32} if game_id == "attic" else {})
    for _ in range(OLD_MOVES):
        match.play(dice.choice(match.game.legal_moves()))
    assert storage.store(game_id + ".sav", struct.pack("<I", 0) + match.pack())


Handheld()
store_in_format_1()
cuts = kept_old = erases = saves = 0
for _ in range(int(sys.argv[3])):
    sitting = continued()
    if sitting.match.game.to_move() < 0:
        break
    move = dice.choice(sitting.match.game.legal_moves())
    old = sitting.match.pack()
    flash.file.seek(0)
    image = flash.file.read(BLOCK * BLOCKS)
    flash.writes_left, before = 10_000, flash.erases
    play(sitting, move)
    writes, new = 10_000 - flash.writes_left, sitting.match.pack()
    erases, saves = erases + flash.erases - before, saves + 1
    for cut in range(5 * writes + 1):  # the last is no cut, and leaves the move made
        flash.file.seek(0)
        flash.file.write(image)
        sitting = continued()
        flash.writes_left, flash.torn = cut // 5 + 1, cut % 5
        try:
            play(sitting, move)
        except PowerCut:
            cuts += 1
        found = continued().match.pack()
        assert found in (old, new), "neither the last turn nor the one before"
        kept_old += found == old
    assert found == new
print(json.dumps({"cuts": cuts, "kept_old": kept_old, "saves": saves, "erases": erases}))
