"""The drawing kernels against a plain twin that sets one pixel at a time."""

import json
import zlib

import numpy as np
import pytest

from host_tools import boards, paths, sprites, uf2
from host_tools.build import build, words
from host_tools.build.program import program
from host_tools.simulator import Handheld
from tests.firmware import desktop
from tests.firmware.desktop import scribble

SHEETS = ("attic.junk", "attic.pit", "attic.crumb", "common.pointer", "common.cup")
ENTRIES = ("attic.goal", "menus.language", "ui.oops")
PINK = 11


def recipe(count):
    number = program().assets.number
    return 5, count, [number("sprite", s) for s in SHEETS], [number("words", e) for e in ENTRIES]


def kernels():
    load = Handheld().runtime.load
    return load("firmware.graphics.canvas"), load("firmware.graphics.text")


def nibbles(data, stride):
    pairs = np.frombuffer(bytes(data), np.uint8).reshape(-1, stride)
    return np.stack((pairs >> 4, pairs & 15), axis=2).reshape(len(pairs), -1)


class Twin:
    def __init__(self):
        art = sprites.load()
        _, _, sprite_numbers, word_numbers = recipe(0)
        self.font = art.font
        self.sheets = {n: art.sheets[name] for n, name in zip(sprite_numbers, SHEETS, strict=True)}
        said = words.load(paths.SOURCE / "firmware", art.font)
        entries = dict(zip(said.places, said.shown(said.languages[0]), strict=True))
        self.lines = {n: entries[name] for n, name in zip(word_numbers, ENTRIES, strict=True)}
        self.pixels = np.zeros((240, 240), np.uint8)

    def fill(self, x, y, width, height, colour):
        self.pixels[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = colour

    def tinted(self, sprite, x, y, tint, scale=1):
        sheet = self.sheets[sprite]
        for (row, column), colour in np.ndenumerate(nibbles(sheet.frames[0], sheet.width // 2)):
            if colour:
                colour = tint if colour == PINK else colour
                self.fill((x & ~1) + column * scale, y + row * scale, scale, scale, colour)

    def zoomed(self, sprite, x, y, doublings):
        self.tinted(sprite, x, y, PINK, 1 << doublings)

    def write(self, entry, x, y, colour, _, big):
        scale = 1 + big
        for number, line in enumerate(self.lines[entry]):
            columns = [bits for letter in line for bits in [*self.font[letter], 0]]
            for column, bits in enumerate(columns):
                for row in range(16):
                    if bits >> row & 1:
                        self.fill(
                            x + column * scale,
                            y + (16 * number + row) * scale,
                            scale,
                            scale,
                            colour,
                        )


def inside(x, y, width, height):
    mask = np.zeros((240, 240), bool)
    if width > 0 and height > 0 and x + width > 0:
        mask[max(y, 0) : max(y + height, 0), max(x, 0) & ~1 : (x + width + 1) & ~1] = True
    return mask


def test_kernels_paint_what_their_twin_does_and_nothing_outside_the_band():
    canvas, text = kernels()
    twin = Twin()
    painted = 0
    for rectangle, window, calls in scribble.scribbles(*recipe(120)):
        if not inside(*rectangle).any():
            assert not list(scribble.bands(canvas, text, rectangle, window, calls))
            continue
        twin.pixels[:] = 0
        for name, arguments in calls:
            getattr(twin, name)(*arguments)
        expected = np.where(inside(*window), twin.pixels, 0)
        covered = np.zeros((240, 240), bool)
        canvas.band[:] = b"\x55" * len(canvas.band)
        for left, top, right, bottom, stride in scribble.bands(
            canvas, text, rectangle, window, calls
        ):
            band = nibbles(canvas.band, stride)
            assert (band[: bottom - top, : right - left] == expected[top:bottom, left:right]).all()
            band[: bottom - top, : right - left] = 5
            assert (band == 5).all()
            covered[top:bottom, left:right] = True
            painted += expected[top:bottom, left:right].any()
            canvas.band[:] = b"\x55" * len(canvas.band)
        assert (covered == inside(*rectangle)).all()
    assert painted > 20


def test_any_number_of_damages_is_all_drawn():
    canvas, _ = kernels()
    random = np.random.default_rng(1)
    for count in range(1, 40):
        wanted, drawn = np.zeros((2, 240, 240), bool)
        for _ in range(count):
            rectangle = [
                int(n) for n in (*random.integers(-10, 240, 2), *random.integers(0, 30, 2))
            ]
            canvas.damage(*rectangle)
            wanted |= inside(*rectangle)
        while canvas.next_band():
            left, top, right, bottom = canvas.place[:4]
            drawn[top:bottom, left:right] = True
        assert (drawn >= wanted).all()


def script(count):
    return (desktop.HERE / "scribble.py").read_text() + (
        "from binascii import crc32\nfrom firmware.graphics import canvas, text\n"
        f"print(checksums(canvas, text, crc32, *{recipe(count)}))\n"
    )


@pytest.mark.micropython
def test_viper_paints_the_same_as_plain_python(micropython, tmp_path):
    desktop.install(tmp_path, boards.DEFAULT)
    (tmp_path / "run.py").write_text("import sys\nsys.path.append('.')\nimport rig\n" + script(300))
    found = json.loads(desktop.run(micropython, tmp_path, tmp_path / "run.py"))
    assert found == scribble.checksums(*kernels(), zlib.crc32, *recipe(300))


@pytest.mark.chip
def test_the_chips_kernels_paint_the_same_as_plain_python():
    from host_tools.emulator import Chip

    board = boards.load()
    files = {name: data for name, data in build(board).items() if name != "main.py"}
    chip = Chip(board, uf2.make(files), usb=True)
    chip.run(300)
    found = chip.execute("import sys\nsys.path.append('/pocketgames')\n" + script(120), 60_000)
    assert json.loads(found) == scribble.checksums(*kernels(), zlib.crc32, *recipe(120))
