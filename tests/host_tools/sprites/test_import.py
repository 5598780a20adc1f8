"""`pocketgames sprites import` and `palette`, on a copy of the shipped art."""

import shutil

import numpy as np
import pytest
from PIL import GimpPaletteFile, Image, ImageDraw, ImageOps

from host_tools import paths, sprites
from host_tools.cli import main
from host_tools.sprites.manifest import read_manifest
from host_tools.sprites.picture import read_photo, read_picture
from tests.host_tools.sprites.photos import drawing, photo
from tests.sweeps import first_then_soak

WOOD, LAMP = (140, 95, 55), (1, 0.88, 0.68)
ORIENTATION = 0x0112


@pytest.fixture
def art(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "SPRITES", shutil.copytree(paths.SPRITES, tmp_path / "sprites"))
    monkeypatch.chdir(tmp_path)
    return paths.SPRITES


def bring(image, target, *options, name="drawing.png"):
    image.save(name, compress_level=1)
    return main(["sprites", "import", name, "--as", target, *options])


def colours_of(art, sheet, frame):
    """The frame as the build reads it, with each pixel's colour by name."""
    found = sprites.load(art).sheets[sheet]
    pairs = np.frombuffer(found.frames[frame], np.uint8)
    names = np.array(list(read_manifest(art).palette))
    return names[np.stack([pairs >> 4, pairs & 15], axis=1).reshape(found.height, -1)]


def files_in(art):
    return {path: path.read_bytes() for path in art.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("drawn", "taken"),
    first_then_soak(
        2,
        [
            ({"skin": "red", "crayon": True}, {"shadow": True, "lamp": LAMP}),
            ({"skin": "blue", "crayon": True}, {"ruled": "lines", "tilt": 6, "table": WOOD}),
            ({"skin": "white", "outline": "pencil"}, {"ruled": "squares", "shadow": True}),
            ({"skin": "purple", "tall": True}, {"table": (40, 40, 45), "tilt": -8, "shadow": True}),
            (
                {"skin": "yellow", "outline": "pencil", "crayon": True},
                {"table": (150,) * 3, "tilt": 4},
            ),
        ],
    ),
)
def test_a_photo_becomes_a_monster_with_its_colour_its_eyes_and_an_empty_mouth(art, drawn, taken):
    assert bring(photo(drawing(**drawn), **taken), "attic.monster:3", name="drawing.jpg") == 0
    monster = colours_of(art, "attic.monster", 3)
    assert (monster[16:32, 6:30] == "ink").all()
    assert (monster[16:34, [3, 32]] == drawn["skin"]).all()
    assert (monster[[0, 35]][:, [0, 35]] == "backdrop").all()
    for eye in (monster[7:13, 10:18], monster[7:13, 18:26]):
        assert {"white", "ink"} <= set(eye.ravel())


def test_the_albums_body_takes_the_new_colour_and_no_other_body_changes(art):
    before = sprites.load(art).sheets["common.body"].frames
    assert bring(Image.new("RGB", (50, 40), "purple"), "attic.monster:3", "--keep-background") == 0
    after = sprites.load(art).sheets["common.body"].frames
    assert [n for n in range(len(before)) if before[n] != after[n]] == [6, 7]
    assert (colours_of(art, "common.body", 6) == "purple").sum() > 100


def test_a_clear_picture_leaves_a_clear_frame_as_it_is(art):
    file = read_manifest(art).sheets["attic.junk"].path
    Image.new("RGBA", Image.open(file).size).save(file)
    assert bring(Image.new("RGBA", (50, 40)), "attic.junk:0") == 0
    assert not read_picture(file).any()


def test_a_ghost_whose_outline_is_open_keeps_its_eyes(art):
    page = Image.new("RGB", (600, 800), "white")
    pen = ImageDraw.Draw(page)
    pen.line([(150, 600), (150, 300), (300, 200), (450, 300), (450, 600)], "purple", 7)
    for x in (250, 350):
        pen.circle((x, 340), 22, "black")
    assert bring(page, "attic.monster:3", name="drawing.jpg") == 0
    eyes = colours_of(art, "attic.monster", 3)[8:13, 10:26]
    assert set(eyes.ravel()) == {"white", "ink"}


def test_only_that_frame_changes_and_every_former_sheet_is_kept(art, capsys):
    sheet = art / "attic/monster.png"
    versions = [sheet.read_bytes()]
    shipped = sprites.load(art)
    before = shipped.sheets["attic.monster"].frames
    for colour in ("red", "blue"):
        assert (
            bring(Image.new("RGBA", (50, 40), colour), "attic.monster:3", "--keep-background") == 0
        )
        versions.append(sheet.read_bytes())
    after = sprites.load(art).sheets["attic.monster"].frames
    assert [n for n in range(25) if before[n] != after[n]] == [3]
    assert [(art / f"former/{n}/attic/monster.png").read_bytes() for n in (1, 2)] == versions[:2]
    shutil.copytree(art / "former/1", art, dirs_exist_ok=True)
    assert sprites.load(art) == shipped
    assert str(art / "former/2") in capsys.readouterr().out


def test_a_dry_run_shows_what_an_import_would_give(art):
    before, image = files_in(art), Image.new("RGB", (50, 40), "red")
    assert bring(image, "common.cup", "--keep-background", "--dry-run", "-o", "tried.png") == 0
    assert files_in(art) == before
    assert bring(image, "common.cup", "--keep-background") == 0
    assert np.array_equal(
        *(read_picture(art.parent / n) for n in ("tried.png", "build/import.png"))
    )
    assert set(colours_of(art, "common.cup", 0).ravel()) == {"red", "backdrop"}


@pytest.mark.parametrize("kind", ["jpg", "png", "webp", "tiff"])
@pytest.mark.parametrize("turn", [3, 6, 8])
def test_a_photo_is_turned_as_its_camera_was_held(tmp_path, kind, turn):
    stored, exif = Image.new("RGB", (32, 16), "white"), Image.Exif()
    stored.paste("black", (0, 0, 16, 8))
    exif[ORIENTATION] = turn
    stored.save(tmp_path / f"a.{kind}", exif=exif)
    stored.info["exif"] = exif.tobytes()
    upright = np.array(ImageOps.exif_transpose(stored))[..., 0] > 128
    assert np.array_equal(read_photo(tmp_path / f"a.{kind}", 400)[..., 0] > 128, upright)


def test_a_cameras_photo_may_be_larger_than_any_sheet(tmp_path):
    Image.new("L", (8000, 600), 200).save(tmp_path / "a.jpg")
    assert read_photo(tmp_path / "a.jpg", 400).shape == (30, 400, 4)


def test_a_sheet_repainted_in_near_colours_is_brought_back_to_the_palette(art):
    before = sprites.load(art)
    pixels = read_picture(art / "attic/monster.png")
    pixels[..., :3] = pixels[..., :3] * 0.95
    pixels[20, 20] = 255  # in a mouth
    assert bring(Image.fromarray(pixels), "attic.monster") == 0
    assert sprites.load(art) == before


def test_a_drawing_on_junk_still_hides_the_monster(art):
    hidden = colours_of(art, "attic.junk", 0) != "backdrop"
    assert bring(photo(drawing()), "attic.junk:0") == 0
    junk = colours_of(art, "attic.junk", 0)
    assert (junk != "backdrop")[hidden].all() and (junk == "green").mean() > 0.2


@pytest.mark.parametrize("size", [(1, 1), (2, 900), (900, 3), (36, 36), (30, 50)])
@pytest.mark.parametrize("target", ["attic.monster:0", "attic.heart:empty"])
def test_any_picture_gives_art_that_builds_or_a_refusal(art, size, target):
    noise = np.random.default_rng(1).integers(0, 256, (*size, 3), np.uint8)
    assert bring(Image.fromarray(noise), target) in (0, 2)
    assert (colours_of(art, "attic.monster", 0)[16:32, 6:30] == "ink").all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["attic.monstr:3"], "attic.monster"),
        (["attic.monster:25"], "0 to 24"),
        (["attic.monster"], "--as attic.monster:0"),
        (["attic.monster:3"], "no drawing shows"),
        (["attic.monster:3", "--mouth", "120"], "5 to 95"),
        (["attic.monster:3", "-o", "drawing.png"], "replace the original"),
    ],
)
def test_a_mistake_changes_nothing(art, capsys, arguments, message):
    before = files_in(art)
    assert bring(photo(1, shadow=True).reduce(2), *arguments) == 2
    assert message in capsys.readouterr().err
    assert files_in(art) == before


def test_the_build_takes_a_preview_in_a_folders_palette_and_names_the_cure_for_another(art):
    noise = np.random.default_rng(1).integers(0, 256, (16, 16, 3), np.uint8)
    Image.fromarray(noise).save(art / "common/cup.png")
    with pytest.raises(Exception, match=r"sprites import PICTURE --as common\.cup"):
        sprites.load(art)
    cup = str(art / "common/cup.png")
    assert main(["sprites", "preview", cup, "-o", "out.png", "--folder", "common"]) == 0
    shutil.copy("out.png", cup)
    assert len(set(colours_of(art, "common.cup", 0).ravel())) > 8


def test_the_palette_is_written_for_paint_programs(art):
    for name in ("a.gpl", "a.png"):
        assert main(["sprites", "palette", "-o", name, "--folder", "gumgum"]) == 0
    expected = bytes(np.array(sprites.load(art).palettes["gumgum"], np.uint8))
    with open("a.gpl", "rb") as file:
        assert GimpPaletteFile.GimpPaletteFile(file).getpalette()[0][:48] == expected
    assert bytes(read_picture(art.parent / "a.png")[..., :3].copy()) == expected
    assert main(["sprites", "palette", "-o", "a.aco"]) == 2
