"""The simulator lets a frame allocate, and the chip does not. Real MicroPython tells."""

import json

import pytest

from host_tools.bench import scenarios
from shared_rules.registry import GAMES
from tests.firmware import desktop

pytestmark = pytest.mark.micropython


def screens_seen(micropython, folder, part):
    desktop.install_with_plan(folder, "waveshare_13")
    return set(json.loads(desktop.run(micropython, folder, "locked.py", part).splitlines()[-1]))


@pytest.mark.parametrize("game_id", GAMES)
def test_no_frame_of_a_game_allocates(micropython, tmp_path, game_id):
    seen = screens_seen(micropython, tmp_path, game_id)
    assert {f"{game_id}.play", "menus.pause", "results.winner", "album.earned"} <= seen


def test_no_frame_of_a_menu_allocates(micropython, tmp_path):
    assert screens_seen(micropython, tmp_path, "menus") >= set(scenarios.ways().values())
