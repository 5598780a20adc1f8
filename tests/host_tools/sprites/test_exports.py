"""Pictures and sheets as editors and converters really export them."""

import io
import struct
import zlib

import numpy as np
import png
import pytest
from PIL import Image

from host_tools import paths
from host_tools.cli import main
from host_tools.errors import UserError
from host_tools.sprites import load
from host_tools.sprites.picture import read_frames, read_picture
from tests.host_tools.sprites.test_art import TOYS, edit, paint, refusal, with_keys
from tests.host_tools.sprites.test_picture import INDICES, PALETTE, PICTURE

INPUTS = paths.SOURCE / "tests" / "inputs"

CUP_CRC = 0x3EA10988  # of the pixels of the first release's sprites/common/cup.png
TWO_MEGABYTES = zlib.compress(bytes(2 * 2**20))
OPTIONAL_CHUNKS = [
    (b"iCCP", b"name\0\0not compressed"),
    (b"iCCP", b"name\0\0" + TWO_MEGABYTES),
    (b"zTXt", b"Comment\0\0" + TWO_MEGABYTES),
    (b"iTXt", b"Comment\0\1\0\0\0" + TWO_MEGABYTES),
    *(
        (kind, body)
        for kind in (b"bKGD", b"sBIT", b"gAMA", b"cHRM", b"sRGB", b"pHYs", b"tIME", b"eXIf")
        for body in (b"", b"\xff" * 3)
    ),
    (b"acTL", b"\0"),
    (b"fcTL", bytes(26)),
    (b"prVt", b"?"),
]


def chunk(kind, body, damage=0):
    return (
        struct.pack(">I", len(body)) + kind + body + (zlib.crc32(kind + body) ^ damage).to_bytes(4)
    )


def chunks_of(indexed):
    file = io.BytesIO()
    if indexed:
        png.Writer(11, 9, palette=PALETTE.tolist()).write(file, INDICES.tolist())
    else:
        Image.fromarray(PICTURE).save(file, "PNG")
    return [chunk(*found) for found in png.Reader(bytes=file.getvalue()).chunks()]


def read(tmp_path, data):
    (tmp_path / "picture").write_bytes(data)
    return read_picture(tmp_path / "picture")


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize("damage", [0, 1], ids=["checksum right", "checksum wrong"])
def test_no_optional_chunk_can_spoil_good_pixels(tmp_path, indexed, damage):
    chunks = chunks_of(indexed)
    unfit = [] if indexed else [(b"tRNS", bytes(6)), (b"PLTE", b"x")]
    for kind, body in OPTIONAL_CHUNKS + unfit:
        for place in (1, -1):
            spoilt = [*chunks[:place], chunk(kind, body, damage), *chunks[place:]]
            data = png.signature + b"".join(spoilt) + b"junk after the end"
            assert np.array_equal(read(tmp_path, data), PICTURE), (kind, place)


def test_transparency_counts_though_it_is_late_or_too_long(tmp_path):
    header, palette, _, pixels, end = chunks_of(indexed=True)
    late = chunk(b"tRNS", b"\0" + b"\xff" * 255)
    data = b"".join([png.signature, header, palette, pixels, late, end])
    assert np.array_equal(read(tmp_path, data), PICTURE)


def test_an_unknown_chunk_that_claims_to_matter_is_refused(tmp_path):
    header, *rest = chunks_of(indexed=False)
    with pytest.raises(UserError, match="'CgBI' is damaged or unknown"):
        read(tmp_path, b"".join([png.signature, header, chunk(b"CgBI", bytes(4)), *rest]))


def masked_bmp(pixels, masks, top_down=False, header_size=124):
    bits = 16 if max(masks) < 2**16 else 32
    values = sum(
        np.rint(pixels[..., channel] / 255 * (mask // (mask & -mask))).astype(int) * (mask & -mask)
        for channel, mask in enumerate(masks)
    ).astype(f"<u{bits // 8}")
    rows = b"".join(row.tobytes() + bytes(-row.nbytes % 4) for row in values[:: top_down or -1])
    height, width = pixels.shape[:2]
    packing = 6 if header_size == 40 else 3
    header = struct.pack(
        "<IiiHHI20x4I",
        header_size,
        width,
        -height if top_down else height,
        1,
        bits,
        packing,
        *masks,
    ).ljust(header_size, b"\0")
    return struct.pack("<2s8xI", b"BM", 14 + len(header)) + header + rows


@pytest.mark.parametrize(("top_down", "header_size"), [(False, 124), (True, 56), (False, 40)])
@pytest.mark.parametrize(
    ("masks", "error"),
    [
        ((0x0F00, 0x00F0, 0x000F, 0xF000), 0),
        ((0xF000, 0x0F00, 0x00F0, 0x000F), 0),
        ((0x7C00, 0x03E0, 0x001F, 0x8000), 5),
        ((0xFF00, 0xFF0000, 0xFF000000, 0xFF), 0),
        ((0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000), 1),
    ],
    ids=["ARGB4444", "RGBA4444", "ARGB1555", "BGRA8888", "A2RGB10"],
)
def test_a_bmp_may_lay_its_channels_anywhere(tmp_path, masks, error, top_down, header_size):
    pixels = read(tmp_path, masked_bmp(PICTURE, masks, top_down, header_size))
    assert abs(pixels.astype(int) - PICTURE).max() <= error


def test_a_masked_bmp_that_is_cut_short_or_huge_is_refused(tmp_path):
    data = masked_bmp(PICTURE, (0x0F00, 0x00F0, 0x000F, 0xF000))
    with pytest.raises(UserError, match="broken"):
        read(tmp_path, data[:-4])
    with pytest.raises(UserError, match="limit of 4096"):
        read(tmp_path, data[:18] + struct.pack("<i", 5000) + data[22:])


@pytest.mark.parametrize(
    "name", ["iccp_bad_crc.png", "bkgd_of_grey.png", "sbit_without_alpha.png", "argb4444.bmp"]
)
def test_the_field_files_give_the_first_releases_cup(name):
    assert zlib.crc32(read_picture(INPUTS / name).tobytes()) == CUP_CRC


def test_the_field_file_with_a_white_background_gets_a_warning(tmp_path, capsys):
    output = str(tmp_path / "out.png")
    assert main(["sprites", "preview", str(INPUTS / "white_background.gif"), "-o", output]) == 0
    assert "its rim is white" in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["GIF", "PNG", "BMP"])
def test_a_background_filled_with_white_gets_a_warning_unless_it_is_meant(root, kind, capsys):
    sheet = Image.new("RGB", (8, 4), "white")
    for place in (1, 1), (6, 2):
        sheet.putpixel(place, (221, 34, 51))
    sheet.save(root / "toys/ball.png", kind)
    with_keys(root, "opaque = false")
    edit(root / TOYS, "[2, 2]", "[4, 4]")
    art = load(root)
    assert "ball.png: nothing is clear, and its rim is white" in capsys.readouterr().err
    edit(root / TOYS, "false", "true")
    assert load(root) == art
    assert not capsys.readouterr().err


def test_the_shipped_art_gets_no_warning(capsys):
    load()
    assert not capsys.readouterr().err


def spread_out(root, margin, spacing, after):
    """Export the 2×2 cells again, with magenta guide lines round and between them."""
    ball = read_picture(root / "toys/ball.png")
    size = [margin[i] + 4 + spacing[i] + after[i] for i in (1, 0)]
    sheet = np.full((*size, 4), (255, 0, 255, 255), np.uint8)
    for row, column in np.ndindex(2, 2):
        x, y = margin[0] + column * (2 + spacing[0]), margin[1] + row * (2 + spacing[1])
        sheet[y : y + 2, x : x + 2] = ball[2 * row :, 2 * column :][:2, :2]
    Image.fromarray(sheet).save(root / "toys/ball.png")


@pytest.mark.parametrize(
    ("margin", "spacing", "after", "keys"),
    [
        ((1, 1), (2, 2), (1, 1), "margin = 1, spacing = 2"),
        ((0, 0), (1, 1), (0, 0), "spacing = 1"),
        ((0, 0), (1, 1), (1, 1), "spacing = 1"),
        ((3, 3), (0, 0), (3, 3), "margin = 3"),
        ((1, 1), (2, 2), (0, 0), "margin = 1, spacing = 2"),
        ((3, 1), (0, 5), (3, 6), "margin = [3, 1], spacing = [0, 5]"),
    ],
)
def test_margins_and_spacing_are_left_out(root, margin, spacing, after, keys):
    before = load(root)
    spread_out(root, margin, spacing, after)
    assert refusal(root)
    with_keys(root, "frames = 3, " + keys)
    assert load(root) == before


def test_a_fault_is_placed_in_the_sheet_as_it_was_drawn(root):
    spread_out(root, (1, 1), (3, 3), (1, 1))
    with_keys(root, "frames = 3, margin = 1, spacing = 3")
    paint(root / "toys/ball.png", (7, 6), (0, 0, 0, 255))
    assert "drawn at x=7, y=6, after the last of its 3" in refusal(root)
    paint(root / "toys/ball.png", (2, 7), (0, 255, 0, 255))
    assert "#00ff00 at x=2, y=7 (frame 2)" in refusal(root)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("margin = -1", "0 to 4096"),
        ("spacing = [1, 2, 3]", "'spacing' is [1, 2, 3]. Make it"),
        ("margin = 9", "no whole number of 2×2 frames"),
        ("spacing = 3", "no whole number of 2×2 frames"),
        ('opaque = "yes"', "true or false"),
    ],
)
def test_gaps_that_cannot_be_are_refused(root, keys, message):
    with_keys(root, keys)
    assert message in refusal(root)


def animate(path, frames, disposal):
    """A GIF as Pillow optimises it: a later frame holds only what has changed."""
    first, *later = (Image.fromarray(frame) for frame in frames)
    first.save(path, "GIF", save_all=True, append_images=later, disposal=disposal)


def test_an_animated_gif_is_a_sheet_from_format_2_on(root, capsys):
    art = load(root)
    animate(root / "toys/ball.png", [art.pixels("toys.ball", i) for i in range(3)], disposal=2)
    edit(root / TOYS, ", frame = [2, 2], frames = 3", "")
    assert load(root).sheets["toys.ball"].frames == art.sheets["toys.ball"].frames[:1]
    assert "only its first frame is used. For all, set format = 2" in capsys.readouterr().err
    edit(root / TOYS, "format = 1", "format = 2")
    assert load(root) == art


def test_each_frame_of_a_gif_is_what_shows_and_not_what_is_stored(tmp_path):
    frames = [PICTURE.copy() for _ in range(3)]
    frames[1][4, 4:6] = frames[2][4, 4:8] = 255
    animate(tmp_path / "a.gif", frames, disposal=1)
    assert np.array_equal(read_frames(tmp_path / "a.gif", 9), frames)


def test_an_animation_is_held_to_the_limit_of_one_picture(tmp_path, monkeypatch):
    monkeypatch.setattr("host_tools.sprites.picture.MAX_SIDE", 16)
    animate(tmp_path / "a.gif", [np.roll(PICTURE, i, axis=0) for i in range(3)], disposal=2)
    assert len(read_frames(tmp_path / "a.gif", 2)) == 2
    with pytest.raises(UserError, match="frames together are over the limit"):
        read_frames(tmp_path / "a.gif", 3)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("PNG", {}),
        ("PNG", {"disposal": 1, "blend": 1}),
        ("PNG", {"default_image": True}),
        ("WEBP", {"lossless": True}),
    ],
)
def test_an_animation_saved_as_png_or_webp_gives_all_its_frames(tmp_path, kind, options):
    frames = [np.roll(PICTURE, step, axis=0) for step in range(3)]
    first, *later = map(Image.fromarray, frames)
    first.save(tmp_path / "a", kind, save_all=True, append_images=later, **options)
    assert np.array_equal(read_frames(tmp_path / "a", 9), frames["default_image" in options :])
