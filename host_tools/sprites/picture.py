"""Reads a picture file into the same pixels, however it was saved."""

import io
import warnings
import zlib
from pathlib import Path

import numpy as np
import png
from numpy.typing import NDArray
from PIL import Image, ImageFile, UnidentifiedImageError

from host_tools.errors import UserError
from host_tools.textfiles import read_bytes

Pixels = NDArray[np.uint8]
"""Rows of (red, green, blue, alpha). A pixel is either opaque or (0, 0, 0, 0)."""

MAX_SIDE = 4096
MAX_FILE_BYTES = 160 * 1024 * 1024  # holds the largest picture at 64 bits a pixel, uncompressed
FORMATS = ("PNG", "BMP", "GIF", "JPEG", "WEBP", "TIFF")
HALF_ALPHA = 128


def read_picture(path: Path) -> Pixels:
    """The stored colours of the file's first frame. Gamma and colour profiles are ignored."""
    data = read_bytes(path, MAX_FILE_BYTES)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of sizes that are refused below
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            if max(image.size) > MAX_SIDE:
                raise _too_large(path, f"{image.width}×{image.height} pixels is")
            if image.format == "PNG":
                pixels = _decode_png(image, data)
            elif image.format == "BMP":
                pixels = _decode_bmp(image, data)
            else:
                pixels = _decode(image)
    except Image.DecompressionBombError:
        raise _too_large(path, "the picture is") from None
    except UnidentifiedImageError:
        raise UserError(
            f"{path}: not a picture, or a broken one. Export it again as PNG, BMP or GIF."
        ) from None
    except UserError:
        raise
    except Exception as error:  # on damaged data, the decoders raise errors of many kinds
        raise UserError(f"{path}: the picture is broken ({error}). Export it again.") from None
    opaque = pixels[..., 3] >= HALF_ALPHA
    pixels[..., 3] = 255
    pixels *= opaque[..., None]
    return pixels


def as_png(pixels: Pixels) -> bytes:
    """A PNG file with alpha."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


def _too_large(path: Path, subject: str) -> UserError:
    return UserError(f"{path}: {subject} over the limit of {MAX_SIDE}×{MAX_SIDE}. Scale it down.")


def _decode(image: Image.Image) -> Pixels:
    if image.mode.startswith("I;16"):  # Pillow would clip these levels to 255, not scale them
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif image.mode in ("I", "F"):
        raise ValueError("its samples are signed or wider than 16 bits")
    return np.array(image.convert("RGBA"))


def _decode_bmp(image: ImageFile.ImageFile, data: bytes) -> Pixels:
    """Many editors put alpha in the spare byte of a plain 32-bit BMP. Others leave it all zero."""
    _, _, offset, layout = image.tile[0]
    if isinstance(layout, tuple) and layout[0] == "BGRX" and not image.info["compression"]:
        with_alpha = Image.frombytes("RGBA", image.size, data[offset:], "raw", "BGRA", *layout[1:])
        if with_alpha.getchannel("A").getbbox():
            return _decode(with_alpha)
    return _decode(image)


def _decode_png(image: Image.Image, data: bytes) -> Pixels:
    """Pillow decodes, as it is fast; pypng supplies what Pillow drops or does not check."""
    header = png.Reader(bytes=data)
    header.preamble()
    _check_png_data(header, data)
    if header.colormap and np.asarray(image).max() >= len(header.palette()):
        raise ValueError("a pixel names a colour that its palette lacks")
    if header.transparent is None:
        return _decode(image)

    # A colour key is given at the file's own depth, so it has to be compared at that depth.
    if header.greyscale:
        samples = np.asarray(image if header.bitdepth == 16 else image.convert("L"))[..., None]
        samples = samples >> max(0, 8 - header.bitdepth)
    elif header.bitdepth == 16:  # Pillow keeps only the upper byte of these
        rows = png.Reader(bytes=data).read()[2]
        samples = np.array(list(rows), np.uint16).reshape(image.height, image.width, 3)
    else:
        samples = np.asarray(image)
    image.info.pop("transparency", None)
    pixels = _decode(image)
    pixels[(samples == header.transparent).all(axis=2)] = 0
    return pixels


def _check_png_data(header: png.Reader, data: bytes) -> None:
    """Pillow skips the checksums of pixel data, and fills in rows that are missing."""
    passes = png.adam7 if header.interlace else [(0, 0, 1, 1)]
    expected = 0
    for left, top, x_step, y_step in passes:
        bits = len(range(left, header.width, x_step)) * header.planes * header.bitdepth
        if bits:
            expected += len(range(top, header.height, y_step)) * (1 + (bits + 7) // 8)
    chunks = png.Reader(bytes=data).chunks()
    packed = b"".join(body for kind, body in chunks if kind == b"IDAT")
    if len(zlib.decompressobj().decompress(packed, expected)) < expected:
        raise ValueError("some of its rows are missing")
