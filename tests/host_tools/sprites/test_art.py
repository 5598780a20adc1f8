"""Sheets, palettes, the font and their manifests: what loads, and how faults are named."""

import random
import re

import numpy as np
import pytest
from PIL import Image

from host_tools.errors import UserError
from host_tools.sprites import Sheet, load
from host_tools.sprites.picture import read_picture
from host_tools.textfiles import TOML_LIMIT

TOP, TOYS = "manifest.toml", "toys/manifest.toml"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def paint(path, place, colour):
    with Image.open(path) as image:
        image.putpixel(place, colour)
        image.save(path)


def refusal(root):
    with pytest.raises(UserError) as caught:
        load(root)
    return str(caught.value)


def test_frames_run_across_then_down_with_the_left_pixel_high(root):
    assert load(root).sheets == {"toys.ball": Sheet(2, 2, [b"\x12\x03", b"\x33\x01", b"\x22\x10"])}


def with_keys(root, keys):
    """Give the sheet these keys in place of its `frames`, in a manifest of format 2."""
    edit(root / TOYS, "format = 1", "format = 2")
    edit(root / TOYS, "frames = 3", keys)


@pytest.mark.parametrize("count", ["", "frames = 3, "])
def test_frames_may_have_names_which_also_count_them(root, count):
    plain = load(root).sheets["toys.ball"]
    with_keys(root, count + 'names = ["Round", "flat", "gone"]')
    assert plain.names == ()
    assert load(root).sheets["toys.ball"] == Sheet(2, 2, plain.frames, ("round", "flat", "gone"))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('frames = 3, names = ["a", "b"]', "3 frames and 2 names"),
        ('names = ["a", "b"]', "not 2. Resize it, or correct 'names'"),
        ('names = ["a", "b", "c", "d", "e"]', "not 5"),
        ('names = ["a", "b", "A"]', "'a' is listed twice"),
        ('names = ["a", "b", "c.d"]', "'c.d' cannot be a name"),
        ('names = "abc"', "Make it a list of strings"),
    ],
)
def test_names_must_fit_the_frames(root, keys, message):
    with_keys(root, keys)
    assert message in refusal(root)


def test_a_key_of_format_2_is_refused_in_format_1_with_the_cure(root):
    edit(root / TOYS, "frames = 3", 'names = ["a", "b", "c"]')
    assert "'names' needs format = 2" in refusal(root)


def test_a_frame_turns_back_into_its_pixels(root):
    source = read_picture(root / "toys/ball.png")
    assert np.array_equal(load(root).pixels("toys.ball", 1), source[:2, 2:])


def test_without_a_frame_size_the_picture_is_one_frame(root):
    edit(root / TOYS, ", frame = [2, 2], frames = 3", "")
    assert load(root).sheets["toys.ball"] == Sheet(4, 4, [bytes.fromhex("1233030122001000")])


def test_colours_are_matched_at_12_bits(root):
    before = load(root)
    paint(root / "toys/ball.png", (2, 0), (0xDD + 8, 0x22 - 8, 0x33, 200))
    assert load(root) == before
    paint(root / "toys/ball.png", (2, 0), (0xDD + 9, 0x22, 0x33, 255))
    assert "#e62233" in refusal(root)


def test_a_picture_flattened_onto_the_backdrop_is_still_clear(root):
    before = load(root)
    flat = Image.new("RGBA", (4, 4), "#222244")
    flat.alpha_composite(Image.fromarray(read_picture(root / "toys/ball.png")))
    flat.convert("RGB").save(root / "toys/ball.png", "BMP")
    assert load(root) == before


def test_black_stays_opaque_on_a_black_backdrop(root):
    before = load(root)
    edit(root / TOYS, "[sheets]", '[palette]\nbackdrop = "#000000"\n[sheets]')
    after = load(root)
    assert after.palettes["toys"] == [(0, 0, 0), *before.palettes["toys"][1:]]
    assert after.sheets == before.sheets


def test_a_stray_colour_is_reported_with_its_place_and_the_nearest(root):
    paint(root / "toys/ball.png", (3, 1), (255, 0, 0, 255))
    paint(root / "toys/ball.png", (0, 2), (255, 0, 0, 255))
    assert refusal(root) == (
        f"{root / 'toys/ball.png'}: #ff0000 at x=3, y=1 (frame 1) and 1 more like it: "
        "not in the palette. The nearest is red, #dd2233."
    )


def test_many_stray_colours_are_summed_up(root):
    for n in range(8):
        paint(root / "toys/ball.png", (n % 4, n // 4), (0, 255, n * 17, 255))
    lines = refusal(root).splitlines()
    assert len(lines) == 6
    assert "3 more colours" in lines[-1]


def test_every_faulty_sheet_is_named_at_once(root):
    edit(root / TOYS, "[sheets]", '[sheets]\nbat = { file = "bat.png" }')
    (root / "toys/bat.png").write_bytes(b"")
    paint(root / "toys/ball.png", (3, 2), (0, 0, 0, 255))
    first, second = refusal(root).splitlines()
    assert "bat.png: not a picture" in first
    assert "ball.png: something is drawn at x=3, y=2" in second


@pytest.mark.parametrize(
    ("size", "frame", "cause"),
    [
        ((5, 4), "[2, 2]", "no whole number of 2×2 frames"),
        ((4, 5), "[2, 2]", "no whole number of 2×2 frames"),
        ((4, 2), "[2, 2]", "holds 2 frames of 2×2, not 3"),
        ((8, 8), "[2, 2]", "holds 16 frames of 2×2, not 3"),
        ((9, 2), "[3, 2]", "Make their width even"),
        ((192, 65), "[64, 65]", "2080 bytes; the limit is 2048"),
    ],
)
def test_a_sheet_of_the_wrong_size(root, size, frame, cause):
    Image.new("RGBA", size).save(root / "toys/ball.png")
    edit(root / TOYS, "[2, 2]", frame)
    message = refusal(root)
    assert f"ball.png: is {size[0]}×{size[1]}" in message
    assert cause in message
    assert "sheet 'ball'" in message


def test_glyphs_are_trimmed_columns_with_bit_0_on_top(root):
    assert load(root).font == {" ": [0, 0, 0], "ä": [0x8001, 0, 2]}


@pytest.mark.parametrize(
    ("colour", "cause"), [("black", "'ä' at x=4, y=0 is blank"), ("white", "is not blank")]
)
def test_a_font_without_letters_is_refused(root, colour, cause):
    Image.new("RGB", (8, 16), colour).save(root / "font.png")
    assert cause in refusal(root)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_from_windows(root, encoding):
    before = load(root)
    edit(root / TOYS, '"ball.png"', r"'.\ball.png'")
    for path in root / TOP, root / TOYS:
        path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert load(root) == before


def test_letter_case_and_decomposed_umlauts_do_not_matter(root):
    before = load(root)
    for path in root / TOP, root / TOYS:
        text = path.read_text(encoding="utf-8").upper().replace("Ä", "a\u0308")
        path.write_text(text, encoding="utf-8")
    (root / "toys/ball.png").rename(root / "toys/Ball.pNg")
    assert load(root) == before


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (TOP, "format = 1", "format = 3\nsounds = 1", "format 3 is newer"),
        (TOP, "format = 1", "", "'format' is missing"),
        (TOP, '["toys"]', '"toys"', "'folders' is 'toys'. Make it a list"),
        (TOP, '["toys"]', '["toys", "Toys"]', "'toys' is listed twice"),
        (TOP, '["toys"]', '["toy"]', "no 'toy' in .* Did you mean 'toys'"),
        (TOP, '["toys"]', '["../toys"]', "cannot be a name"),
        (TOP, 'red = "#dd2233"', "", "has 15 colours"),
        (TOP, '"#dd2233"', '"#d23"', "'red' is '#d23'. Make it a colour"),
        (TOP, '" ä"', '"ää"', "'ä' is listed twice"),
        (TOP, "cell_width = 4", "cell_width = 0", "'cell_width' is 0. .* 1 to 16"),
        (TOP, "cell_width = 4", "cell_width = 5", "font.png: is 8×16.*need 10×16"),
        (TOYS, "frames", "framse", "unknown key 'framse'. Did you mean 'frame"),
        (TOYS, "frames = 3", "frames = true", "'frames' is True. .* whole number"),
        (TOYS, "[2, 2]", "[2]", r"Make it \[width, height\]"),
        (TOYS, "[2, 2]", "[2, -2]", r"-2\]. .* from 1 to"),
        (TOYS, '"ball.png"', '"bal.png"', "Did you mean 'ball.png'"),
        (TOYS, '"ball.png"', '"../font.png"', r"there is no '\.\.'"),
        (TOYS, '"ball.png"', "7", "Make it a name in quotes"),
        (TOYS, "ball =", '"big ball" =', "cannot be a name"),
        (TOYS, "[sheets]", '[sheets]\n"ball " = { file = "ball.png" }', "listed twice"),
        (TOYS, "[sheets]", '[palette]\nrad = "#ff0000"\n[sheets]', "Did you mean 'red'"),
        pytest.param(TOYS, "[sheets]", "#" * TOML_LIMIT, "limit of 64 KiB", id="too large"),
    ],
)
def test_a_faulty_manifest_is_refused_by_cause(root, file, old, new, cause):
    edit(root / file, old, new)
    message = refusal(root)
    assert message.startswith(str(root))
    assert re.search(cause, message)


@pytest.mark.parametrize("rounds", [150, pytest.param(10_000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("file", [TOP, TOYS])
def test_a_mangled_manifest_loads_or_is_refused(root, file, rounds):
    chance = random.Random(3)
    tokens = re.findall(r'"[^"]*"|\w+|\W', (root / file).read_text(encoding="utf-8"))
    values = [place for place, token in enumerate(tokens) if token.strip(" =,\n")]
    odd = ['""', '"."', '"\\u0000"', "[]", "[[]]", "{}", "0", "4", "1e9", "nan", "9" * 30, "true"]
    outcomes = set()
    for _ in range(rounds):
        mangled = list(tokens)
        for place in chance.sample(values, chance.randint(1, 2)):
            mangled[place] = chance.choice(chance.choice([odd, tokens, [tokens[place].upper()]]))
        (root / file).write_text("".join(mangled), encoding="utf-8")
        try:
            sheets = load(root).sheets.values()
        except UserError:
            outcomes.add("refused")
        else:
            outcomes.add("loaded")
            assert all(len(f) * 2 == s.width * s.height for s in sheets for f in s.frames)
    assert outcomes == {"loaded", "refused"}
