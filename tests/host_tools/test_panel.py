import dataclasses

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_tools import boards
from host_tools.boards import controllers
from host_tools.panel import Panel

RED, BLUE, CYAN, WHITE = (255, 0, 0), (0, 0, 255), (0, 255, 255), (255, 255, 255)


def send(panel, command, *data):
    panel.command(command)
    panel.data(bytes(data))


def window(panel, x, y, width, height):
    send(panel, controllers.CASET, *divmod(x, 256), *divmod(x + width - 1, 256))
    send(panel, controllers.RASET, *divmod(y, 256), *divmod(y + height - 1, 256))


def started(board=None, colmod=5, **glass):
    board = dataclasses.replace(boards.load(board or "picosystem"), **glass)
    panel = Panel(board)
    send(panel, controllers.COLMOD, colmod)
    for command in (controllers.INVON, controllers.SLPOUT, controllers.DISPON):
        send(panel, command)
    return panel, board


@pytest.mark.parametrize(
    ("colmod", "data"),
    [(3, [0xF0, 0x00, 0x0F]), (5, [0xF8, 0, 0, 0x1F]), (6, [0xFC, 0, 0, 0, 0, 0xFC])],
)
def test_each_colour_mode(colmod, data):
    panel, _ = started(colmod=colmod)
    send(panel, controllers.RAMWR, *data)
    assert [panel.image().getpixel((x, 0)) for x in (0, 1)] == [RED, BLUE]
    assert panel.pixels_written == 2


@pytest.mark.parametrize(
    ("glass", "seen"),
    [({"bgr": True}, BLUE), ({"invert": False}, CYAN), ({"swap_bytes": True}, (0, 28, 198))],
)
def test_a_driver_that_ignores_the_glass_shows_wrong_colours(glass, seen):
    panel, _ = started(**glass)
    send(panel, controllers.RAMWR, 0xF8, 0)
    assert panel.image().getpixel((0, 0)) == seen


@pytest.mark.parametrize("name", boards.names())
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_derived_settings_fill_the_glass_the_right_way_up(name, rotation):
    panel, board = started(name, rotation=rotation, invert=True)
    config = board.device_config()
    picture = np.random.default_rng(1).integers(0, 2, (config["height"], config["width"]))
    send(panel, controllers.MADCTL, config["madctl"])
    window(panel, config["x_offset"], config["y_offset"], config["width"], config["height"])
    panel.command(controllers.RAMWR)
    panel.data((picture * 0xFFFF).astype(">u2").tobytes())
    assert np.array_equal(np.asarray(panel.image())[..., 0], picture * 255)


@pytest.mark.parametrize("madctl", [0x00, 0xC0])
@pytest.mark.parametrize(("offset", "first"), [(None, 20), (0, 0), (33, 33)])
def test_the_glass_begins_at_its_offset(madctl, offset, first):
    panel, _ = started(madctl=madctl, height=280, y_offset=offset)
    send(panel, controllers.MADCTL, madctl)
    window(panel, 0, first, 240, 280)
    send(panel, controllers.RAMWR, *[255] * (2 * 240 * 280))
    assert panel.image().getcolors() == [(240 * 280, WHITE)]


def test_an_ili9341_takes_12_bit_pixels_for_something_else():
    panel, _ = started(colmod=3, controller="ili9341")
    send(panel, controllers.RAMWR, 0xF0, 0x00, 0x0F)
    assert panel.pixels_written == 1


def test_without_its_offset_a_turned_picture_is_shifted_by_80():
    panel, _ = started(rotation=180)
    send(panel, controllers.MADCTL, 0xC0)
    window(panel, 0, 0, 240, 240)
    send(panel, controllers.RAMWR, *[255] * (2 * 240 * 240))
    white_rows = (np.asarray(panel.image()) == 255).all(axis=(1, 2))
    assert list(white_rows) == [True] * 160 + [False] * 80


@pytest.mark.parametrize("command", [controllers.SLPIN, controllers.DISPOFF, controllers.SWRESET])
def test_it_goes_dark_and_keeps_its_picture(command):
    panel, _ = started()
    send(panel, controllers.RAMWR, 255, 255)
    send(panel, command)
    assert not panel.awake
    assert panel.image().getbbox() is None
    for waking in (controllers.INVON, controllers.SLPOUT, controllers.DISPON):
        send(panel, waking)
    assert panel.image().getpixel((0, 0)) == WHITE


def test_the_cursor_wraps_and_the_first_change_is_found():
    panel, _ = started()
    window(panel, 5, 5, 2, 1)
    send(panel, controllers.RAMWR, 0, 0, 255, 255, 0xF8, 0)
    assert [panel.image().getpixel((x, 5)) for x in (5, 6)] == [RED, WHITE]
    send(panel, controllers.RAMWR, 0xF8, 0, 255, 255)
    assert panel.first_change is None
    send(panel, controllers.RAMWR, 0xF8, 0, 0, 0)
    assert panel.first_change == 6


@given(st.lists(st.binary(max_size=20), max_size=6), st.sampled_from([3, 5, 6]))
def test_data_may_come_in_any_pieces(pieces, colmod):
    whole, split = (started(colmod=colmod)[0] for _ in range(2))
    for panel in (whole, split):
        window(panel, 237, 3, 5, 2)  # partly outside the RAM
        panel.command(controllers.RAMWR)
    whole.data(b"".join(pieces))
    for piece in pieces:
        split.data(piece)
        split.image()
    assert split.image() == whole.image()
    assert split.pixels_written == whole.pixels_written
