"""marathon.py FOLDER GAMES: whole games through the menu, of each kind in turn.

Prints the live heap and the largest free block at the title, after each.
"""

import gc
import sys

from rig import Handheld


def largest_block():
    low, high = 0, gc.mem_free()
    while high - low > 32:
        middle = (low + high) // 2
        try:
            bytearray(middle)
            low = middle
        except MemoryError:
            high = middle
    return low


def play(game):
    handheld.pick(0)  # Play
    handheld.press(*["next"] * (game % 2) + ["confirm"])
    handheld.pick(1)  # New game
    handheld.pick(-1)  # Start
    for _ in range(100_000):
        if handheld.name != "menus.again":
            handheld.tap("confirm")
    handheld.pick(2)  # Main menu


handheld = Handheld()
seats = {"0": 3, "1": 3, "2": 3, "3": 3, "track": 8, "target": 20}
settings = sys.modules["firmware.app"].load("saves.settings")
settings.store(handheld.app, {"attic.setup": seats, "gumgum.setup": seats})
del settings
for game in range(int(sys.argv[2])):
    play(game)
    gc.collect()
    print(gc.mem_alloc(), largest_block())
