import pygame
import pytest
from PIL import Image

from host_tools import boards, cli
from host_tools.simulator import Handheld, controls
from tests.firmware import table
from tests.host_tools.simulator.desk import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.mark.parametrize("board", ["waveshare_13", "pico_display_2"])
def test_keys_work_and_the_window_shows_whole_pixels(tmp_path, board):
    desk = Desk(tmp_path, board)
    title = desk.picture()
    desk.keys(pygame.K_KP_ENTER, pygame.K_DOWN, pygame.K_a)
    twin = table.switched_on(controls.with_speaker(boards.load(board)))
    twin.press("confirm", controls.nearest(twin.board)["down"], "confirm")
    assert desk.handheld.screen_name == twin.screen_name != "menus.title"
    image = desk.handheld.image()
    expected = image.resize((2 * image.width, 2 * image.height), Image.Resampling.NEAREST)
    assert title != desk.picture() == expected
