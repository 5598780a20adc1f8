"""The rules on the RP2040 itself, whose integers are narrower than any desktop's."""

import json

import pytest

from host_tools import boards, selfplay, uf2
from host_tools.emulator import Chip
from host_tools.paths import SOURCE
from shared_rules import registry
from shared_rules.game import EASY, EXPERT, NORMAL, RANDOM
from shared_rules.match import Match

SEATS = [EXPERT, NORMAL, EASY, RANDOM]
SEED = 2**32 - 1  # a long integer there

SCRIPT = """
import json, micropython
from shared_rules.match import Match
from shared_rules.packing import unpack
def think_locked(steps):
    move = -1
    micropython.heap_lock()
    while move < 0:
        move = next(steps)
    micropython.heap_unlock()
    return move
match = Match(%r, %r, %r, {})
while match.game.to_move() >= 0:
    match.play(think_locked(match.think()))
    if len(match.moves) == 10:
        match = unpack(match.pack())
print(json.dumps([match.record(), match.pack().hex()]))
"""


@pytest.mark.chip
@pytest.mark.parametrize("game_id", registry.GAMES)
def test_the_chip_plays_the_same_game_and_thinks_without_allocating(game_id):
    sources = (SOURCE / "shared_rules").rglob("*.py")
    files = {path.relative_to(SOURCE).as_posix(): path.read_bytes() for path in sources}
    chip = Chip(boards.load(), uf2.make(files), usb=True)
    printed = chip.execute(SCRIPT % (game_id, SEATS, SEED), 60_000)
    match = selfplay.play_out(Match(game_id, SEATS, SEED, {}))
    assert json.loads(printed) == [match.record(), match.pack().hex()]
