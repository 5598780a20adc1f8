"""The heap that a game's rules and four robots take on the chip, code included."""

import json

from host_tools import uf2
from host_tools.bench import scenarios
from host_tools.boards import Board
from host_tools.emulator import Chip

_MOVES = 40

# In place of main.py. What only starts a game is dropped, as the handheld drops it.
_PROGRAM = """
import gc, json, sys
sys.path.insert(0, "/pocketgames")
from firmware import loading
gc.collect()
before = gc.mem_alloc()
from shared_rules.match import Match
match = Match({game_id!r}, {seats!r}, 1, {options!r})
loading.drop_what_only_sets_up()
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
        seats=scenarios.expert_match(game_id).seats,
        options=scenarios.preferred(game_id),
        moves=_MOVES,
    )
    chip = Chip(board, uf2.make(files | {"main.py": program.encode()}))
    chip.run_until(lambda: bool(chip.files().get("result")), 60_000, step_ms=500)
    return int(json.loads(chip.files()["result"]))
