"""The whole firmware on real MicroPython, under rough use."""

import json

import pytest

from shared_rules.registry import GAMES
from tests.firmware import desktop

pytestmark = pytest.mark.micropython


def soak(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


@pytest.mark.parametrize(
    ("board", "seed", "events"),
    [
        ("waveshare_13", 1, 15_000),
        ("pico_explorer", 2, 15_000),
        soak("waveshare_13", 3, 250_000),
        soak("picosystem", 4, 250_000),
        soak("pico_display_2", 5, 250_000),
        soak("pico_explorer", 6, 250_000),
    ],
)
def test_random_buttons_raise_nothing_and_every_screen_has_a_way_out(
    micropython, tmp_path, board, seed, events
):
    desktop.install(tmp_path, board)
    result = json.loads(desktop.run(micropython, tmp_path, "monkey.py", seed, events))
    print(result["visits"])
    assert all(result["visits"][f"{game}.play"] > events // 50 for game in GAMES)
    often = {name for name, count in result["visits"].items() if count > 30} - {"menus.title"}
    assert often <= set(result["escaped"])


@pytest.mark.parametrize("games", [10, soak(200)])
def test_games_in_a_row_neither_leak_nor_fragment_the_picos_heap(micropython, tmp_path, games):
    desktop.install(tmp_path, "waveshare_13")
    output = desktop.run(micropython, tmp_path, "marathon.py", games, heap=desktop.PICO_HEAP)
    used, largest = zip(*(map(int, line.split()) for line in output.splitlines()), strict=True)
    assert len(used) == games
    # The first game of each kind leaves its names behind, which MicroPython never frees.
    used, largest = used[len(GAMES) :], largest[len(GAMES) :]
    print(f"live {min(used)} to {max(used)} B, largest block {min(largest)} to {max(largest)} B")
    half = len(used) // 2
    assert min(used[half:]) <= min(used[:half]) + 256
    assert max(largest[half:]) >= max(largest[:half]) - 256


@pytest.mark.parametrize("moves", [4, soak(60)])
@pytest.mark.parametrize("game", GAMES)
def test_a_cut_in_any_flash_write_leaves_this_turn_or_the_last(micropython, tmp_path, game, moves):
    desktop.install(tmp_path, "waveshare_13")
    output = desktop.run(micropython, tmp_path, "power_cuts.py", game, moves)
    result = json.loads(output.splitlines()[-1])  # files left open by a cut complain before it
    print(result)
    assert result["cuts"] >= 10 * result["saves"] > 0
    assert 0 < result["kept_old"] < result["cuts"]
