import numpy as np
import pytest

from host_tools.build.program import program
from tests.firmware.table import switched_on


def drawn(handheld, paint):
    canvas = handheld.runtime.load("firmware.graphics.canvas")
    handheld.screen.draw = lambda: (canvas.fill(0, 0, 240, 240, 5), paint(canvas))
    canvas.damage()
    handheld.app.present()
    return np.array(handheld.image())


@pytest.mark.parametrize(("width", "height"), [(36, 36), (72, 72), (18, 20), (50, 83), (240, 36)])
def test_a_stretched_sprite_takes_each_pixel_from_its_place_in_the_original(width, height):
    handheld, monster = switched_on(), program().assets.number("sprite", "attic.monster")
    plain = drawn(handheld, lambda canvas: canvas.draw(monster, 0, 0))
    got = drawn(handheld, lambda canvas: canvas.stretched(monster, 0, 30, width, height))
    step = 36 * 256 // width
    columns = [(step // 2 + x * step) // 256 for x in range(width)]
    rows = [((y + 1) * 36 - 1) // height for y in range(height)]
    expected = np.broadcast_to(plain[100, 100], plain.shape).copy()
    expected[30 : 30 + height, :width] = plain[rows][:, columns]
    assert np.array_equal(got, expected)


@pytest.mark.parametrize(
    ("x", "y", "right", "bottom"), [(0, 0, 240, 240), (-10, 7, 92, 50), (6, 30, 8, 31)]
)
def test_tiles_repeat_from_their_corner_and_are_cut_off(x, y, right, bottom):
    handheld, pipe = switched_on(), program().assets.number("sprite", "gumgum.pipe_across.stripe")
    plain = drawn(handheld, lambda canvas: canvas.tinted(pipe, 0, 0, 9))
    got = drawn(
        handheld,
        lambda canvas: canvas.repeat(
            canvas.cache, canvas.where[pipe], x, y, right - x, bottom - y, 9
        ),
    )
    expected = np.broadcast_to(plain[100, 100], plain.shape).copy()
    rows, columns = np.arange(y, bottom), np.arange(max(x, 0), right)
    expected[y:bottom, max(x, 0) : right] = plain[(rows - y) % 8][:, (columns - x) % 32]
    assert np.array_equal(got, expected)
