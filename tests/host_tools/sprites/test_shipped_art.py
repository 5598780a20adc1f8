"""The font is complete, and seats can be told apart with and without colour vision."""

import itertools

import numpy as np
import pytest

from host_tools.sprites import load, vision

SEAT_SHEETS = ["common.figure", "common.figure_small", "attic.snack", "attic.crumb"]
POSES = 7
INK = 1
MIN_COLOUR_DIFFERENCE = 20  # CIE76; about 2 is just noticeable
# The share of two overlaid shapes that only one covers. A 12-pixel disc and square give 0.17.
MIN_SHAPE_DIFFERENCE = 0.15

# Linear sRGB to CIE XYZ, with each row divided by its sum so that white is (1, 1, 1).
TO_XYZ = np.array([(0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505)])
TO_XYZ /= TO_XYZ.sum(axis=1, keepdims=True)


@pytest.fixture(scope="module")
def art():
    return load()


def lab(colour):
    xyz = TO_XYZ @ vision.LINEAR_LIGHT[colour]
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def seats(art, name, kind):
    """Each seat's commonest colour as seen, and its shape without the outline."""
    ink = art.palettes[name.partition(".")[0]][INK]
    for seat in range(4):
        pixels = art.pixels(name, seat * POSES if name == "common.figure" else seat)
        shape = (pixels[..., 3] > 0) & (pixels[..., :3] != ink).any(axis=2)
        seen = vision.simulate(pixels, kind) if kind else pixels
        colours, counts = np.unique(seen[shape, :3], axis=0, return_counts=True)
        yield lab(colours[counts.argmax()]), shape


@pytest.mark.parametrize("kind", [None, *vision.KINDS])
@pytest.mark.parametrize("name", SEAT_SHEETS)
def test_seats_differ_in_colour(art, name, kind):
    for (one, _), (other, _) in itertools.combinations(seats(art, name, kind), 2):
        assert np.linalg.norm(one - other) >= MIN_COLOUR_DIFFERENCE


@pytest.mark.parametrize("name", SEAT_SHEETS)
def test_seats_differ_in_shape(art, name):
    for (_, one), (_, other) in itertools.combinations(seats(art, name, None), 2):
        assert (one ^ other).sum() / (one | other).sum() >= MIN_SHAPE_DIFFERENCE


@pytest.mark.parametrize(
    ("kind", "confused"),
    [
        ("protanopia", [(255, 0, 0), (0, 105, 0)]),
        ("deuteranopia", [(255, 0, 0), (0, 175, 0)]),
        ("tritanopia", [(0, 130, 255), (0, 155, 140)]),
    ],
)
def test_the_simulation_merges_the_classic_pairs_and_keeps_greys(kind, confused):
    picture = np.array([[*confused, (0, 0, 0), (119, 119, 119), (255, 255, 255)]], np.uint8)
    before, after = picture[0], vision.simulate(picture, kind)[0]
    gap_before, gap_after = (np.linalg.norm(lab(row[0]) - lab(row[1])) for row in (before, after))
    assert gap_after < gap_before / 4
    assert np.array_equal(after[2:], before[2:])


def test_each_pose_of_a_figure_has_an_outline_and_a_face_of_its_own(art):
    for first in range(0, len(art.sheets["common.figure"].frames), POSES):
        poses = [art.pixels("common.figure", first + pose) for pose in range(POSES)]
        for one, other in itertools.combinations(poses, 2):
            assert (one[..., 3] != other[..., 3]).sum() >= 4, first // POSES
            assert (one != other).any(axis=2)[5:14, 3:13].sum() >= 8, first // POSES


def test_the_font_has_a_different_glyph_for_everything_we_write(art):
    assert set(art.font) >= {*map(chr, range(32, 127)), *"ÄÖÜäöüß×…–„“”’◀▶▲▼✓"}
    twins = "АВЕЁКМНОРСТХІЇаеёкорсухіїĐʼ‚"  # each looks like a Latin letter or a plainer mark
    glyphs = [tuple(glyph) for letter, glyph in art.font.items() if letter not in twins]
    assert len(set(glyphs)) == len(glyphs)


def test_a_changing_score_does_not_jitter(art):
    assert len({len(art.font[digit]) for digit in "0123456789"}) == 1
