"""The Thumb assembly on the chip against its plain Python twins in the simulator."""

import dataclasses

import pytest

from host_tools import boards, uf2
from host_tools.build import build
from host_tools.simulator import Handheld

emulator = pytest.importorskip("host_tools.emulator", reason="TIER 3 SKIPPED: needs rp2040py")
pytestmark = pytest.mark.chip

# Runs in both. Every blit has its own buffers, with room around the rectangle for any stray write.
CASES = """
from array import array
from binascii import crc32
state = 1
def below(limit):
    global state
    state = state * 1103 % 65537
    return state % limit
def noise(size):
    return bytearray(below(256) for _ in range(size))

def blits(thumb):
    pixels = noise(2048)
    masks = array("H", [0] * 256)
    for pair in range(256):
        for nibble in (0xF0, 0x0F):
            if not pair & nibble:
                masks[pair] |= nibble
            elif pair & nibble == 0xBB & nibble:
                masks[pair] |= nibble << 8
    band, sums = noise(4096), []
    for case in range(200):
        count, rows = (1, 1) if case < 5 else (1 + below(32), 1 + below(20))
        job = [200 + below(200), below(400), count, rows, count + below(40), 40 * (1 + below(3))]
        thumb.blit(band, pixels, masks, array("I", job + [below(16) * 0x11]))
        sums.append(crc32(band))
    return sums + [crc32(pixels)]

def pumps(display):
    display.set_palette(bytes(noise(48)))
    display.start()
    band = noise(4800)
    for y in range(0, 240, 40):
        display.send(band, 120, 0, y, 240, 40)
    for case in range(60):
        width, height = (2, 1 + case) if case < 3 else (2 + 2 * below(120), 1 + below(30))
        stride = width // 2 + below(30)
        display.send(band, stride, below(241 - width), below(241 - height), width, height)
"""

ON_CHIP = """
import sys
sys.path.insert(0, "/pocketgames")
from firmware.boot import start
from firmware.drivers import thumb
pumps(start.drivers()[0])
with open("sums", "w") as file:
    file.write(repr(blits(thumb)))
"""


@pytest.mark.parametrize("bits", [12, 16])
def test_blit_and_pump_equal_their_twins(bits):
    board = dataclasses.replace(boards.load(), colour_bits=bits)
    chip = emulator.Chip(board, uf2.make(build(board) | {"main.py": (CASES + ON_CHIP).encode()}))
    chip.settle()

    handheld, cases = Handheld(board), {}
    exec(CASES, cases)
    cases["pumps"](handheld.runtime.load("firmware.boot.start").drivers()[0])
    sums = cases["blits"](handheld.runtime.load("firmware.drivers.thumb"))

    assert chip.files()["sums"].decode() == repr(sums)
    assert len(set(sums)) > 190
    assert chip.panel.image() == handheld.image()
    assert len(chip.panel.image().getcolors()) == 16
    assert not chip.faults
