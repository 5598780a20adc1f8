"""The whole firmware on real MicroPython, under rough use."""

import json

import pytest

from host_tools.build.program import program
from shared_rules.registry import GAMES
from tests.firmware import desktop

pytestmark = pytest.mark.micropython


def soak(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


@pytest.mark.parametrize(
    ("board", "seed", "events"),
    [
        ("waveshare_13", 1, 6_000),
        ("pico_explorer", 2, 6_000),
        soak("waveshare_13", 3, 250_000),
        soak("picoboy_color", 4, 250_000),
        soak("pico_display_2", 5, 250_000),
        soak("pico_explorer", 6, 250_000),
    ],
)
def test_random_buttons_raise_nothing_and_every_screen_has_a_way_out(
    micropython, tmp_path, board, seed, events
):
    desktop.install(tmp_path, board)
    scope = ",".join(GAMES), len(program().assets.languages)
    result = json.loads(desktop.run(micropython, tmp_path, "monkey.py", seed, events, *scope))
    print(result["visits"])
    assert all(result["visits"][f"{game}.play"] > events // 50 for game in GAMES)
    assert len(result["languages"]) > 1
    often = {name for name, count in result["visits"].items() if count > 30} - {"menus.title"}
    assert often <= set(result["escaped"])


@pytest.mark.parametrize("moves", [3, soak(80)])
@pytest.mark.parametrize("game", GAMES)
def test_a_cut_in_any_flash_write_leaves_this_turn_or_the_last(micropython, tmp_path, game, moves):
    desktop.install(tmp_path, "waveshare_13", compiled=True)
    output = desktop.run(micropython, tmp_path, "power_cuts.py", game, moves)
    result = json.loads(output.splitlines()[-1])  # files left open by a cut complain before it
    print(result)
    assert result["cuts"] >= 5 * result["saves"] > 0
    assert 0 < result["kept_old"] < result["cuts"]
