"""PngSuite, when it lies beside the checkout, against pypng's own decoder."""

import numpy as np
import png
import pytest
from PIL import Image

from host_tools import paths
from host_tools.cli import main
from host_tools.sprites.picture import read_picture

SUITE = paths.SOURCE.parent / "shared" / "pngsuite"

pytestmark = pytest.mark.skipif(
    not SUITE.is_dir(), reason=f"PNGSUITE SKIPPED. Put its 161 valid pictures in {SUITE}"
)


def reference(path):
    """Plain RGBA from the stored samples, without Pillow."""
    width, height, rows, info = png.Reader(bytes=path.read_bytes()).read()
    samples = np.array([list(row) for row in rows]).reshape(height, width, -1)
    if info["planes"] == 1 and not info["greyscale"]:
        rgba = np.array([(*entry, 255)[:4] for entry in info["palette"]])[samples[..., 0]]
    else:
        depth = info["bitdepth"]
        scaled = samples >> 8 if depth == 16 else samples * 255 // (2**depth - 1)
        rgba = np.full((height, width, 4), 255)
        rgba[..., :3] = scaled[..., : 1 if info["greyscale"] else 3]
        if info["alpha"]:
            rgba[..., 3] = scaled[..., -1]
        if "transparent" in info:
            rgba[(samples == info["transparent"]).all(axis=2)] = 0
    rgba[..., 3] = np.where(rgba[..., 3] < 128, 0, 255)
    return rgba * (rgba[..., 3:] > 0)


def preview(name, tmp_path):
    assert main(["sprites", "preview", str(SUITE / name), "-o", str(tmp_path / "out.png")]) == 0
    with Image.open(tmp_path / "out.png") as image:
        return np.array(image).astype(int)


def opaque_colours(pixels):
    return {tuple(pixel) for pixel in pixels[pixels[..., 3] > 0].tolist()}


def test_all_161_convert(tmp_path, capsys):
    files = sorted(SUITE.glob("*.png"))
    assert len(files) == 161
    for path in files:
        expected = reference(path)
        assert np.array_equal(read_picture(path), expected), path.name
        shown = preview(path.name, tmp_path)
        assert np.array_equal(shown[..., 3], expected[..., 3]), path.name
        assert len(opaque_colours(shown)) <= 15, path.name
        few = len(opaque_colours(expected)) <= 15
        assert ("warning" not in capsys.readouterr().err) == few, path.name
        error = np.abs(shown - expected)
        assert error.max() <= 8 if few else error.mean() < 20, path.name


def test_16_bit_grey_is_a_ramp(tmp_path):
    levels = {colour[0] for colour in opaque_colours(preview("basn0g16.png", tmp_path))}
    assert len(levels) == 15
    assert min(levels) <= 17
    assert max(levels) >= 238


@pytest.mark.parametrize(("name", "clear"), [("tbbn0g04.png", 464), ("tbwn0g16.png", 453)])
def test_grey_colour_keys(tmp_path, name, clear):
    assert (preview(name, tmp_path)[..., 3] == 0).sum() == clear
