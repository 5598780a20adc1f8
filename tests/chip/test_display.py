"""The shipped driver on every board, judged by what the panel shows."""

import dataclasses

import numpy as np
import pytest

from host_tools import boards, uf2
from host_tools.build import build
from tests.chip.side_by_side import SideBySide
from tests.firmware.conftest import picture  # noqa: F401
from tests.sweeps import first_then_soak

emulator = pytest.importorskip("host_tools.emulator", reason="TIER 3 SKIPPED: needs rp2040py")
pytestmark = pytest.mark.chip

FILL = b"""
import sys, time
sys.path.insert(0, "/pocketgames")
from firmware.boot import start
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


# The makers' SPI mode and backlight frequency, and their LEDs with the level that darkens them.
MAKERS = {
    "waveshare_13": (0, 1000, {}),
    "waveshare_2": (0, 1000, {}),
    "picosystem": (0, 1907, dict.fromkeys((13, 14, 15), False)),
    "pico_display_2": (0, 1907, dict.fromkeys((6, 7, 8), True)),
    "pico_display_28": (0, 1907, dict.fromkeys((26, 27, 28), True)),
    "pico_explorer": (0, None, {}),
    "picoboy_color": (0, 1000, dict.fromkeys((12, 13, 14), False)),
    "breadboard_ili9341": (0, None, {}),
    "breadboard_st7789": (3, 1000, {}),
}


@pytest.mark.parametrize("name", boards.names())
def test_each_board_shows_the_simulators_title_in_its_makers_way(name):
    board = boards.load(name)
    chip = emulator.Chip(board, uf2.make(build(board)))
    both = SideBySide(chip)
    assert chip.backlight == pytest.approx(both.simulator.brightness, abs=0.001)
    title = both.simulator.image()
    both.press("next")
    assert both.simulator.image() != title
    assert bool(chip.tones) == (board.speaker is not None)
    if name in MAKERS:
        mode, hertz, leds = MAKERS[name]
        assert (chip.spi_mode, chip.backlight_hz) == (mode, pytest.approx(hertz, abs=1))
        pins = {pin: chip.mcu.gpio[pin] for pin in leds}
        assert {n: pin.output_value for n, pin in pins.items() if pin.output_enable} == leds


@pytest.mark.parametrize("name", ["waveshare_13", "pico_explorer", "breadboard_st7789"])
def test_a_panel_that_is_awake_at_a_deploy_is_given_its_time_after_the_reset(name):
    board = boards.load(name)  # these have a reset pin, none, and one but no CS
    chip = emulator.Chip(board, uf2.make(build(board) | {"main.py": FILL}), usb=True)
    chip.run_until(lambda: chip.panel.awake)
    chip.interrupt()
    chip.write(b"import machine; machine.reset()\r")
    chip.run_until(lambda: chip.resets and not chip.panel.awake)
    chip.run_until(lambda: chip.panel.awake)
    assert chip.panel.image().getcolors() == [(240 * 240, (255, 0, 0))]
    assert not chip.faults


@pytest.mark.parametrize(
    ("name", "wiring"),
    [
        ("breadboard_st7789", {"spi": 0, "sck": 2, "mosi": 3, "rotation": 180}),
        ("breadboard_ili9341", {"cs": None, "spi_mode": 3, "rotation": 90}),
        ("picoboy_color", {"reset": None, "rotation": 270, "vsync": 5}),
    ],
)
def test_other_wirings_show_the_simulators_title(name, wiring):
    board = changed(name, **wiring)
    SideBySide(emulator.Chip(board, uf2.make(build(board))))


def test_back_held_at_power_on_slows_the_display_down_and_the_test_screen_keeps_that():
    board = changed(boards.DEFAULT, spi_mode=3)  # as a file of format 1 has it
    chip = emulator.Chip(board, uf2.make(build(board)))
    chip.hold("back")
    chip.run_until(lambda: chip.backlight, step_ms=20)
    chip.release("back")
    assert (chip.panel.colour_bits, chip.spi_mode) == (16, 0)
    assert chip.spi_hz <= 10e6
    chip.press("confirm", 100)
    chip.press("confirm", 100)
    chip.settle()
    chip.power_cycle()
    SideBySide(chip, chip.files())
    assert chip.spi_hz <= 10e6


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
        *(("waveshare_13", rotation) for rotation in (90, 180, 270)),
        ("picosystem", 180),
        ("pico_display_2", 90),
    ],
)
def test_a_turned_panel_shows_the_whole_border_of_the_test_screen(name, rotation):
    board = changed(name, rotation=rotation)
    chip = emulator.Chip(board, uf2.make(build(board)))
    chip.hold("confirm")
    chip.run_until(lambda: chip.backlight, step_ms=20)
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


RECTANGLES = b"""
import sys, time
sys.path.insert(0, "/pocketgames")
from firmware.boot import start
display = start.drivers()[0]
display.set_palette(bytes(48))
display.start()
band = bytearray(6720)
for number in range(120):
    time.sleep_us(9000 + number * 1237 %% 5000)
    x, y, width, height = %r[number %% 3]
    display.send(band, width // 2, x, y, width, height)
"""
SHAPES = ((100, 30, 40, 40), (0, 150, 240, 50), (180, 20, 60, 200))


def torn_rectangles(board):
    """How many of those were shown by some refresh of the panel while only partly written."""
    from host_tools.emulator.chip import REFRESH_MS

    main = RECTANGLES % (SHAPES,)
    chip = emulator.Chip(board, uf2.make(build(board) | {"main.py": main}))
    chip.run_until(lambda: len(chip.bursts) == 120, step_ms=100)
    chip.run(20)
    config = board.device_config()
    madctl, rows = config["madctl"], np.arange(320)[:, None].repeat(240, axis=1)
    lines = rows[::-1] if bool(madctl & 0x80) != bool(madctl & 0x10) else rows
    lines = (lines.T if madctl & 0x20 else lines)[config["y_offset"] :, config["x_offset"] :]
    torn = 0
    for number, burst in list(enumerate(chip.bursts))[6:]:  # once it has heard two pulses
        x, y, width, height = SHAPES[number % 3]
        written = np.linspace(burst.first_ms, burst.last_ms, burst.pixels).reshape(height, width)
        refreshed = (24 + lines[y : y + height, x : x + width]) / 344 * REFRESH_MS
        torn += len(np.unique((written - refreshed) // REFRESH_MS)) > 1
    return torn


@pytest.mark.parametrize(
    "glass", first_then_soak(1, [{}, {"rotation": 180}, {"madctl": 0x70}]), ids=str
)
def test_with_vsync_no_rectangle_is_seen_half_written(glass):
    assert torn_rectangles(changed("picosystem", **glass)) == 0


def test_without_vsync_some_are():
    assert torn_rectangles(changed("picosystem", vsync=None)) > 5


@pytest.mark.parametrize("times", [3, pytest.param(20, marks=pytest.mark.soak)])
def test_soft_resets_leave_nothing_behind(times):
    from host_tools.bench.heap import HeapMeter
    from host_tools.bench.inspector import Inspector

    board = boards.load("picosystem")
    chip = emulator.Chip(board, uf2.make(build(board)), usb=True)
    chip.settle(50)
    title = chip.panel.image()
    heaps, claims = [], []
    for number in range(times):
        chip.soft_reset()
        chip.run(100)
        chip.settle(50)
        assert chip.panel.image() == title
        if number in (0, times - 1):
            heaps.append(HeapMeter(Inspector(chip)).live())
        claims.append(chip.execute("import rp2; d = rp2.DMA(); print(d.channel); d.close()"))
    assert claims == ["0\n"] * times
    assert abs(heaps[1] - heaps[0]) < 1000  # a second frame buffer would be nine times that
    chip.run(100)
    slept = chip.asleep_ms
    chip.run(1000)
    assert chip.asleep_ms - slept > 999  # no timer is left to wake it
    assert not chip.faults


@pytest.mark.parametrize("name", ["waveshare_13", "pico_display_2"])
def test_without_its_font_a_board_still_asks_for_a_deploy(name, picture):  # noqa: F811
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
