"""power_cuts.py FOLDER GAME MOVES: cuts the power in every flash write of every save.

Each write is torn after none, a quarter, a half, three quarters and all of its bytes.
"""

import json
import sys

from rig import BLOCK, BLOCKS, Dice, Handheld, PowerCut, flash

game_id = sys.argv[2]
dice = Dice(7)


def continued():
    handheld = Handheld()
    assert handheld.app.screen.rows[0][2] == game_id, "no game to continue"
    handheld.tap("confirm")
    while not handheld.name.endswith(".play"):
        assert handheld.name == "menus.launch", handheld.name
        handheld.app.step()
    return handheld


def play(screen, move):
    screen.commit(move)
    screen.act()


handheld = Handheld()
handheld.app.open("menus.launch", game_id, [0, 3, 0, 2], {})
handheld.tap("back")
handheld.app._change_screen()
handheld.app.step()
cuts = kept_old = erases = saves = 0
for _ in range(int(sys.argv[3])):
    screen = continued().app.screen
    move = dice.choice(screen.game.legal_moves())
    old = screen.match.pack()
    flash.file.seek(0)
    image = flash.file.read(BLOCK * BLOCKS)
    flash.writes_left, before = 10_000, flash.erases
    play(screen, move)
    if screen.game.to_move() < 0:
        break
    writes, new = 10_000 - flash.writes_left, screen.match.pack()
    erases, saves = erases + flash.erases - before, saves + 1
    for cut in range(5 * writes + 1):  # the last is no cut, and leaves the move made
        flash.file.seek(0)
        flash.file.write(image)
        screen = continued().app.screen
        flash.writes_left, flash.torn = cut // 5 + 1, cut % 5
        try:
            play(screen, move)
        except PowerCut:
            cuts += 1
        found = continued().app.screen.match.pack()
        assert found in (old, new), "neither the last turn nor the one before"
        kept_old += found == old
    assert found == new
print(json.dumps({"cuts": cuts, "kept_old": kept_old, "saves": saves, "erases": erases}))
