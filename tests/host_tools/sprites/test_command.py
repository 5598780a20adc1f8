"""`pocketgames sprites`, as a user calls it."""

import numpy as np
import pytest
from PIL import ExifTags, Image

from host_tools.cli import main
from host_tools.sprites import contact_sheet, load, vision


def preview(tmp_path, pixels, *options):
    Image.fromarray(np.array(pixels, np.uint8)).save(tmp_path / "in.png")
    out = tmp_path / "new" / "out.png"
    assert main(["sprites", "preview", str(tmp_path / "in.png"), "-o", str(out), *options]) == 0
    with Image.open(out) as image:
        assert image.mode == "RGBA"
        return np.array(image)


def test_15_colours_are_kept_to_12_bits(tmp_path, capsys):
    row = [(17 * n + 8, 255 - 17 * n, 9, 255) for n in range(15)]
    shown = preview(tmp_path, [[*row, (1, 2, 3, 127)]])
    assert shown.tolist() == [[*([17 * n, 255 - 17 * n, 17, 255] for n in range(15)), [0] * 4]]
    assert not capsys.readouterr().err


def test_16_colours_are_reduced_with_a_warning(tmp_path, capsys):
    row = [(17 * n, 0, 0, 255) for n in range(16)]
    shown = preview(tmp_path, [row])
    assert len(np.unique(shown[0], axis=0)) == 15
    assert np.abs(shown[0] - np.array(row)).max() == 17
    assert "16 opaque colours" in capsys.readouterr().err


def test_a_wholly_clear_picture(tmp_path):
    assert preview(tmp_path, [[(9, 9, 9, 0)]]).tolist() == [[[0, 0, 0, 0]]]


@pytest.mark.parametrize("kind", vision.KINDS)
def test_preview_with_colour_blindness(tmp_path, kind):
    pixels = np.array([[(68, 187, 119, 255), (0, 0, 0, 0)]], np.uint8)
    shown = preview(tmp_path, pixels, "--vision", kind.title())
    assert np.array_equal(shown, vision.simulate(pixels, kind))
    assert shown[0, 0].tolist() != pixels[0, 0].tolist()
    assert shown[0, :, 3].tolist() == [255, 0]


def test_preview_shows_a_photo_as_its_camera_was_held(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (32, 16), "red").save(tmp_path / "a.jpg", exif=exif)
    assert main(["sprites", "preview", str(tmp_path / "a.jpg"), "-o", str(tmp_path / "b.png")]) == 0
    with Image.open(tmp_path / "b.png") as shown:
        assert shown.size == (16, 32)


def test_preview_never_replaces_its_source(root, capsys):
    path = root / "font.png"
    before = path.read_bytes()
    assert main(["sprites", "preview", str(path), "-o", str(path)]) == 2
    assert "would replace the original" in capsys.readouterr().err
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["manifest.toml", "absent.png", "toys"])
def test_preview_of_something_else_writes_nothing(root, capsys, name):
    assert main(["sprites", "preview", str(root / name), "-o", str(root / "out.png")]) == 2
    assert name in capsys.readouterr().err
    assert not (root / "out.png").exists()


def test_costs(root):
    art = load(root)
    assert contact_sheet.summary(art, "toys") == "toys: 1 sheet, 3 frames, 6 bytes"
    assert contact_sheet.font_summary(art.font) == "font: 2 characters, 12 bytes"


def test_the_contact_sheet_shows_every_sheet(tmp_path):
    assert main(["sprites", "sheet", "-o", str(tmp_path / "sheet.png")]) == 0
    with Image.open(tmp_path / "sheet.png") as image:
        page = np.array(image)[:: contact_sheet.SCALE, :: contact_sheet.SCALE].tobytes()
    art, at = load(), 0
    for name, sheet in art.sheets.items():
        pixels = art.pixels(name, len(sheet.frames) - 1)
        pixels[pixels[..., 3] == 0] = (*art.palettes[name.partition(".")[0]][0], 255)
        for row in map(np.ndarray.tobytes, pixels[::4]):
            near = page.find(row, at, at + len(page) // 50)  # a search of all of it is slow
            at = near if near >= 0 else page.find(row)
            assert at >= 0, name


def test_build_writes_the_pack(tmp_path, capsys, monkeypatch):
    from host_tools.build.assets import compile_assets

    monkeypatch.chdir(tmp_path)
    assert main(["sprites", "build"]) == 0
    pack = (tmp_path / "build" / "assets.bin").read_bytes()
    assert pack == compile_assets().pack
    assert f"{len(pack):,} bytes" in capsys.readouterr().out
