"""Reads a picture file into the same pixels, however it was saved."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import numpy as np
import png
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from host_tools.errors import UserError
from host_tools.sprites import formats
from host_tools.textfiles import read_bytes

Pixels = formats.Pixels
"""As this module gives them, a pixel is either opaque or (0, 0, 0, 0)."""

MAX_SIDE = 4096
MAX_FILE_BYTES = 160 * 1024 * 1024  # holds the largest picture at 64 bits a pixel, uncompressed
FORMATS = ("PNG", "BMP", "GIF", "JPEG", "WEBP", "TIFF")
ANIMATED = ("PNG", "GIF", "WEBP")
HALF_ALPHA = 128
NEARLY_WHITE = 0xF7  # from here on, a channel is the display's brightest


def read_picture(path: Path) -> Pixels:
    """The stored colours of the file's first frame. Gamma and colour profiles are ignored."""
    return read_frames(path, 1)[0]


def read_frames(path: Path, most: int) -> list[Pixels]:
    """The first frames of an animation, each as it shows. Any other picture has one."""
    data = read_bytes(path, MAX_FILE_BYTES)
    with _decoding(path):
        return [_opaque_or_clear(frame) for frame in _decode(path, data, most)]


def read_photo(path: Path, side: int, kept: tuple[int, ...] = ()) -> Pixels:
    """The picture as the camera was held, scaled down if it is longer than `side`.

    One whose shape is `kept` stays as large as it is.
    """
    data = read_bytes(path, MAX_FILE_BYTES)
    with _decoding(path):
        if data.startswith(b"\xff\xd8"):  # a camera's JPEG is often over the limit for sprites
            photo: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
        else:
            photo = Image.fromarray(read_picture(path))
            if b"eXIf" in data or b"EXIF" in data:  # as PNG and WebP name it
                exif = Image.open(io.BytesIO(data), formats=FORMATS).getexif()
                photo.info["exif"] = exif.tobytes()
        if photo.size[::-1] != kept[:2]:
            photo.thumbnail((side, side), Image.Resampling.BOX)
        return _opaque_or_clear(formats.decode(ImageOps.exif_transpose(photo)))


@contextmanager
def _decoding(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes that we refuse
            yield
    except Image.DecompressionBombError:
        raise _too_large(path, "the picture is") from None
    except UnidentifiedImageError:
        raise UserError(
            f"{path}: not a picture, or a broken one. Export it again as PNG or JPEG."
        ) from None
    except UserError:
        raise
    except Exception as error:  # on damaged data, the decoders raise errors of many kinds
        raise UserError(f"{path}: the picture is broken ({error}). Export it again.") from None


def _opaque_or_clear(pixels: Pixels) -> Pixels:
    opaque = pixels[..., 3] >= HALF_ALPHA
    pixels[..., 3] = 255
    pixels *= opaque[..., None]
    return pixels


def as_png(pixels: Pixels) -> bytes:
    """A PNG file with alpha."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)  # higher ones take much longer
    return file.getvalue()


def has_white_ground(pixels: Pixels) -> bool:
    """Whether it looks like a sprite whose clear background an export has filled with white."""
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    if (rim.min(axis=1) >= NEARLY_WHITE).mean() <= 0.5 or not pixels[..., 3].all():
        return False
    return bool(np.ptp(pixels[..., :3], axis=2).any())  # grey on white is a scan or a text


def _decode(path: Path, data: bytes, most: int) -> list[Pixels]:
    if (bmp := formats.MaskedBmp(data)).applies:
        _check_size(path, bmp.size)
        return [bmp.decode()]
    if data.startswith(png.signature):
        data = formats.bare_png(data)
    image = Image.open(io.BytesIO(data), formats=FORMATS)
    _check_size(path, image.size)
    if image.format == "BMP":
        return [formats.decode_bmp(image, data)]
    if image.format not in ANIMATED or not getattr(image, "is_animated", False):
        return [formats.decode_png(image, data) if image.format == "PNG" else formats.decode(image)]
    frames: list[Pixels] = []
    first = image.info.get("default_image", 0)  # a PNG may have a still for old viewers
    for _ in islice(ImageSequence.Iterator(image), first, first + most):
        if frames and (image.height, image.width) != frames[0].shape[:2]:
            raise ValueError("its frames differ in size")
        if (len(frames) + 1) * image.width * image.height > MAX_SIDE**2:
            raise _too_large(path, "its frames together are")
        frames.append(formats.decode(image))
    return frames


def _check_size(path: Path, size: tuple[int, int]) -> None:
    if max(size) > MAX_SIDE:
        raise _too_large(path, f"{size[0]}×{size[1]} pixels is")


def _too_large(path: Path, subject: str) -> UserError:
    return UserError(f"{path}: {subject} over the limit of {MAX_SIDE}×{MAX_SIDE}. Scale it down.")
