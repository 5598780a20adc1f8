"""The shipped driver on every board, judged by what the panel shows."""

import dataclasses

import numpy as np
import pytest

from host_tools import boards, uf2
from host_tools.build import build
from host_tools.simulator import Handheld
from tests.firmware.conftest import picture  # noqa: F401

emulator = pytest.importorskip("host_tools.emulator", reason="TIER 3 SKIPPED: needs rp2040py")
pytestmark = pytest.mark.chip

FILL = b"""
import sys, time
sys.path.insert(0, "/pocketgames")
from firmware import start
from firmware.graphics import canvas
display, buttons, _ = start.drivers()
display.set_palette(b"\\xff\\0\\0\\0\\xff\\0\\0\\0\\xff" + bytes(39))
for colour in range(3):
    canvas.damage()
    while canvas.next_band():
        canvas.fill(0, 0, 240, 240, colour)
        canvas.send_band(display)
    display.start()
    while not buttons.take():
        time.sleep_ms(5)
"""


def changed(name, **settings):
    return dataclasses.replace(boards.load(name), **settings)


@pytest.mark.parametrize("name", boards.names())
def test_each_board_boots_to_the_simulators_title_and_answers(name):
    board = boards.load(name)
    chip, handheld = emulator.Chip(board, uf2.make(build(board))), Handheld(board).power_on()
    chip.settle()
    assert chip.panel.awake
    assert chip.panel.image() == handheld.image()
    assert chip.backlight == pytest.approx(handheld.brightness, abs=0.001)
    title = handheld.image()
    for action in ("next", "previous", "confirm"):
        chip.press(action)
        chip.settle(50)
        handheld.press(action)
        assert chip.panel.image() == handheld.image()
    assert handheld.image() != title
    assert bool(chip.tones) == (board.speaker is not None)
    assert not chip.faults


@pytest.mark.parametrize(
    "glass",
    [
        {},
        {"bgr": True, "invert": False},
        {"colour_bits": 16},
        {"colour_bits": 16, "swap_bytes": True, "bgr": True},
    ],
    ids=str,
)
def test_pure_colours_come_out_as_themselves(glass):
    board = changed(boards.DEFAULT, **glass)
    chip = emulator.Chip(board, uf2.make(build(board) | {"main.py": FILL}))
    for colour in ((255, 0, 0), (0, 255, 0), (0, 0, 255)):
        chip.settle()
        assert chip.panel.image().getcolors() == [(240 * 240, colour)]
        chip.press("confirm")
    assert not chip.faults


@pytest.mark.parametrize(
    ("name", "rotation"),
    [
        *(
            (name, rotation)
            for name in ("waveshare_13", "picosystem")
            for rotation in (90, 180, 270)
        ),
        *(("pico_display_2", rotation) for rotation in (0, 90, 180, 270)),
    ],
)
def test_a_turned_panel_shows_the_whole_border_of_the_test_screen(name, rotation):
    board = changed(name, rotation=rotation)
    chip = emulator.Chip(board, uf2.make(build(board)))
    chip.hold("confirm")
    chip.settle(50)
    seen = np.array(chip.panel.image())
    top, left = ((side - 240) // 2 for side in seen.shape[:2])
    inside = seen[top : top + 240, left : left + 240]
    white = (inside == 255).all(axis=2)
    for sides in (white, white.T):
        assert sides[[0, -1]].all()
        assert not sides[[1, -2], 1:-1].all(axis=1).any()
    red, blue = inside[20, 30].astype(int), inside[20, 150].astype(int)
    assert red[0] > 2 * red[2] and blue[2] > 2 * blue[0]  # the bars: neither turned nor mirrored
    inside[:] = 0
    assert not seen.any()  # the margins
    assert not chip.faults


def test_soft_resets_leave_nothing_behind():
    from host_tools.bench.heap import HeapMeter
    from host_tools.bench.inspector import Inspector

    board = boards.load("picosystem")
    chip = emulator.Chip(board, uf2.make(build(board)), usb=True)
    chip.settle(50)
    title = chip.panel.image()
    heaps, claims = [], []
    for number in range(20):
        chip.soft_reset()
        chip.run(100)
        chip.settle(50)
        assert chip.panel.image() == title
        if number in (0, 19):
            heaps.append(HeapMeter(Inspector(chip)).live())
        claims.append(chip.execute("import rp2; d = rp2.DMA(); print(d.channel); d.close()"))
    assert claims == ["0\n"] * 20
    assert abs(heaps[1] - heaps[0]) < 1000  # a second frame buffer would be nine times that
    chip.run(100)
    slept = chip.asleep_ms
    chip.run(1000)
    assert chip.asleep_ms - slept > 999  # no timer is left to wake it
    assert not chip.faults


@pytest.mark.parametrize("name", boards.names())
def test_without_its_font_each_board_still_asks_for_a_deploy(name, picture):  # noqa: F811
    board = boards.load(name)
    files = build(board)
    del files["pocketgames/assets.bin"]
    chip = emulator.Chip(board, uf2.make(files))
    chip.run(1500)
    assert chip.backlight and chip.panel.awake
    shown = chip.panel.image()
    margin = (shown.width - 240) // 2
    picture("incomplete_no_font", shown.crop((margin, 0, margin + 240, 240)))
    assert not chip.faults
