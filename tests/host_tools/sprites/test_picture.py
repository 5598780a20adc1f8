"""The same picture gives the same pixels however it was saved, and a bad file is refused."""

import io
import random
import struct
import zlib

import numpy as np
import png
import pytest
from PIL import Image

from host_tools.errors import UserError
from host_tools.sprites.picture import read_picture

# Black comes twice: once clear, as entry 0, and once opaque.
PALETTE = np.array(
    [(0, 0, 0, 0), (0, 0, 0, 255), (221, 34, 51, 255), (255, 238, 68, 255)], np.uint8
)
INDICES = np.random.default_rng(1).integers(0, 4, (9, 11))
PICTURE = PALETTE[INDICES]
CLEAR = INDICES == 0


def save_png(path, samples, **options):
    height, width = samples.shape[:2]
    with path.open("wb") as file:
        png.Writer(width, height, **options).write(file, samples.reshape(height, -1).tolist())
    return path


def from_chunks(path, width, height, rows, colour_type=0, extra=()):
    header = struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0, 0)
    with path.open("wb") as file:
        png.write_chunks(
            file, [(b"IHDR", header), *extra, (b"IDAT", zlib.compress(rows)), (b"IEND", b"")]
        )
    return path


def encoded(kind):
    file = io.BytesIO()
    Image.fromarray(PICTURE).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize("interlace", [False, True])
class TestEveryKindOfPng:
    @pytest.mark.parametrize("depth", [2, 4, 8])
    def test_indexed_with_entry_0_clear(self, tmp_path, interlace, depth):
        options = {"palette": PALETTE.tolist(), "bitdepth": depth, "interlace": interlace}
        path = save_png(tmp_path / "a.PNG", INDICES, **options)
        assert np.array_equal(read_picture(path), PICTURE)

    @pytest.mark.parametrize("depth", [8, 16])
    @pytest.mark.parametrize("keyed", [False, True])
    def test_colour(self, tmp_path, interlace, depth, keyed):
        samples = PICTURE.astype(int) * ((2**depth - 1) // 255)
        samples[CLEAR, :3] = (0, 0, 1)  # at 16 bits, only the lower byte tells this from black
        options = {"transparent": (0, 0, 1)} if keyed else {"alpha": True}
        options |= {"greyscale": False, "bitdepth": depth, "interlace": interlace}
        path = save_png(tmp_path / "a.png", samples[..., : 3 if keyed else 4], **options)
        assert np.array_equal(read_picture(path), PICTURE)

    @pytest.mark.parametrize("depth", [1, 2, 4, 8, 16])
    @pytest.mark.parametrize("key", [None, "black", "second", "white"])
    def test_grey(self, tmp_path, interlace, depth, key):
        white = 2**depth - 1
        samples = INDICES * white // 3
        level = {None: None, "black": 0, "second": white // 3, "white": white}[key]
        options = {"greyscale": True, "bitdepth": depth, "interlace": interlace}
        path = save_png(tmp_path / "a.png", samples, transparent=level, **options)
        expected = np.dstack([samples * 255 // white] * 3 + [np.full_like(samples, 255)])
        expected[samples == level] = 0
        assert np.array_equal(read_picture(path), expected)

    @pytest.mark.parametrize("depth", [8, 16])
    def test_alpha_under_half_is_clear(self, tmp_path, interlace, depth):
        white, half = 2**depth - 1, 2 ** (depth - 1)
        samples = np.array([[(white, half - 1), (white, half)]])
        options = {"greyscale": True, "alpha": True, "bitdepth": depth, "interlace": interlace}
        path = save_png(tmp_path / "a.png", samples, **options)
        assert read_picture(path).tolist() == [[[0] * 4, [255] * 4]]


@pytest.mark.parametrize("kind", ["PNG", "BMP", "GIF", "TIFF"])
def test_the_content_decides_the_format_and_alpha_survives(tmp_path, kind):
    (tmp_path / "a.PNG").write_bytes(encoded(kind))
    assert np.array_equal(read_picture(tmp_path / "a.PNG"), PICTURE)


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "spare byte zero"])
def test_a_bmp_without_alpha_is_opaque(tmp_path, mode):
    image = Image.fromarray(CLEAR.astype(np.uint8) * 255).convert("RGBA")
    expected = np.array(image)
    image.putalpha(0)
    if mode != "spare byte zero":
        image = image.convert("RGB").convert(mode)
    image.save(tmp_path / "a.BMP")
    assert np.array_equal(read_picture(tmp_path / "a.BMP"), expected)


@pytest.mark.parametrize("size", [(4097, 1), (1, 4097), (10_000, 10_000), (2**31 - 1, 2**31 - 1)])
def test_a_huge_picture_is_refused_from_its_header(tmp_path, size):
    with pytest.raises(UserError, match=r"a\.png.*limit of 4096×4096"):
        read_picture(from_chunks(tmp_path / "a.png", *size, rows=b""))


def test_the_limit_itself_is_allowed(tmp_path):
    path = from_chunks(tmp_path / "a.png", 4096, 1, bytes(4097))
    assert read_picture(path).shape == (1, 4096, 4)


def test_missing_rows_are_not_made_up(tmp_path):
    with pytest.raises(UserError, match="rows are missing"):
        read_picture(from_chunks(tmp_path / "a.png", 4, 4, bytes(5 * 3)))


def test_a_colour_beyond_the_palette_is_not_made_up(tmp_path):
    path = from_chunks(tmp_path / "a.png", 1, 1, b"\0\1", 3, [(b"PLTE", b"abc")])
    with pytest.raises(UserError, match="palette lacks"):
        read_picture(path)


@pytest.mark.parametrize("kind", ["PNG", "BMP", "GIF"])
def test_a_file_cut_short_is_refused(tmp_path, kind):
    data = encoded(kind)
    for length in range(0, len(data) - 4, 5):
        (tmp_path / "cut").write_bytes(data[:length])
        with pytest.raises(UserError, match=r"cut: .*broken"):
            read_picture(tmp_path / "cut")


def test_any_flipped_byte_of_a_png_is_noticed(tmp_path):
    for place in range(len(encoded("PNG"))):
        data = bytearray(encoded("PNG"))
        data[place] ^= 0x10
        (tmp_path / "a.png").write_bytes(data)
        with pytest.raises(UserError):
            read_picture(tmp_path / "a.png")


@pytest.mark.parametrize("kind", ["BMP", "GIF"])
def test_damage_gives_a_picture_or_a_refusal(tmp_path, kind):
    chance = random.Random(5)
    outcomes = set()
    for _ in range(200):
        data = bytearray(encoded(kind))
        data[chance.randrange(60)] = chance.randrange(256)
        (tmp_path / "a").write_bytes(data)
        try:
            outcomes.add(read_picture(tmp_path / "a").shape[2])
        except UserError:
            outcomes.add("refused")
    assert outcomes == {4, "refused"}
