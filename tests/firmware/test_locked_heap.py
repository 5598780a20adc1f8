"""The simulator lets a frame allocate, and the chip does not. Real MicroPython tells."""

import pytest

from shared_rules.registry import GAMES
from tests.firmware import desktop


@pytest.mark.micropython
@pytest.mark.parametrize("game_id", GAMES)
def test_no_frame_of_a_game_allocates(micropython, tmp_path, game_id):
    desktop.install(tmp_path, "waveshare_13")
    desktop.run(micropython, tmp_path, "locked.py", game_id)
