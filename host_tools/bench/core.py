"""The heap that a game's rules and four robots take on the chip, code included."""

import json

from host_tools import uf2
from host_tools.bench import scenarios
from host_tools.boards import Board
from host_tools.emulator import Chip
from shared_rules.game import MAX_PLAYERS, ROBOT8

_MOVES = 40

# In place of main.py. As on the handheld, what is imported only to make the match is forgotten.
_PROGRAM = """
import gc, json, sys
sys.path.insert(0, "/pocketgames")
import firmware
from shared_rules import registry
gc.collect()
before = gc.mem_alloc()
from shared_rules.match import Match
registry.player_class({game_id!r})
registry.game_class({game_id!r})
in_play = list(sys.modules)
match = Match({game_id!r}, {seats!r}, 1, {options!r})
for name in sorted(sys.modules, reverse=True):
    if name not in in_play:
        del sys.modules[name]
        package, _, module = name.rpartition(".")
        delattr(sys.modules[package], module)
del in_play
most = 0
for _ in range({moves}):
    for move in match.think():
        pass
    events = match.play(move)
    gc.collect()
    most = max(most, gc.mem_alloc() - before)
with open("/result", "w") as file:
    json.dump(most, file)
"""


def heap_bytes(board: Board, files: dict[str, bytes], game_id: str) -> int:
    program = _PROGRAM.format(
        game_id=game_id,
        seats=[ROBOT8] * MAX_PLAYERS,
        options=scenarios.varied(game_id),
        moves=_MOVES,
    )
    chip = Chip(board, uf2.make(files | {"main.py": program.encode()}))
    chip.run_until(lambda: bool(chip.files().get("result")), 60_000, step_ms=500)
    return int(json.loads(chip.files()["result"]))
