"""Decodes PNG and BMP files as they are meant, where Pillow alone would refuse or misread them."""

import io
import struct
import zlib
from collections.abc import Iterator

import numpy as np
import png
from numpy.typing import NDArray
from PIL import Image, ImageFile

Pixels = NDArray[np.uint8]
"""Rows of (red, green, blue, alpha)."""

_INDEXED = 3
_KEY_SIZES = {0: 2, 2: 6}  # of the colour key, for a PNG's grey and RGB colour types
_BITFIELDS, _ALPHA_BITFIELDS = 3, 6  # a BMP's kinds of compression that give masks
_BMP_HEADER = struct.Struct("<2s8xIIiixxHI20x4I")


def decode(image: Image.Image) -> Pixels:
    if image.mode.startswith("I;16"):  # Pillow would clip these levels to 255, not scale them
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif image.mode in ("I", "F"):
        raise ValueError("its samples are signed or wider than 16 bits")
    return np.array(image.convert("RGBA"))


def bare_png(data: bytes) -> bytes:
    """The file with only the chunks that say what its pixels are, so that no other can spoil it."""
    bodies: dict[bytes, list[bytes]] = {b"IHDR": [], b"PLTE": [], b"tRNS": []}
    chunks, frames = list(_chunks(data)), []
    is_animated = any(kind == b"fdAT" for kind, _, _ in chunks)
    of_frames = (b"IDAT", b"acTL", b"fcTL", b"fdAT") if is_animated else (b"IDAT",)
    for kind, body, intact in chunks:
        indexed = any(header[9:10] == bytes([_INDEXED]) for header in bodies[b"IHDR"])
        optional = kind not in of_frames and kind[:1].islower()
        optional |= kind == b"PLTE" and not indexed
        if not optional and not (intact and kind in (*bodies, *of_frames, b"IEND")):
            raise ValueError(f"its chunk {kind.decode('ascii', 'replace')!r} is damaged or unknown")
        if kind in of_frames:
            frames.append((kind, body))
        elif kind in bodies and (kind == b"tRNS" or not optional):
            bodies[kind].append(body)
    if not bodies[b"IHDR"] or not frames:
        raise ValueError("it has no pixels")
    colour_type = bodies[b"IHDR"][0][9]
    if colour_type == _INDEXED:
        colours = len(b"".join(bodies[b"PLTE"][:1])) // 3
        bodies[b"tRNS"] = [alphas[:colours] for alphas in bodies[b"tRNS"] if alphas]
    else:
        bodies[b"tRNS"] = [k for k in bodies[b"tRNS"] if len(k) == _KEY_SIZES.get(colour_type)]
    file, header = io.BytesIO(), [(kind, found[0]) for kind, found in bodies.items() if found]
    png.write_chunks(file, [*header, *frames, (b"IEND",)])
    return file.getvalue()


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes, bool]]:
    """Each chunk's kind and body, and whether its checksum is right."""
    start, kind = len(png.signature), b""
    while kind != b"IEND":
        end = start + 8 + int.from_bytes(data[start : start + 4])
        if end + 4 > len(data):
            raise ValueError("it is cut short")
        kind, body = data[start + 4 : start + 8], data[start + 8 : end]
        yield kind, body, zlib.crc32(body, zlib.crc32(kind)) == int.from_bytes(data[end : end + 4])
        start = end + 4


class MaskedBmp:
    """A BMP whose masks say where each channel's bits lie. Pillow knows only a few such layouts."""

    def __init__(self, data: bytes) -> None:
        header = data[: _BMP_HEADER.size].ljust(_BMP_HEADER.size, b"\0")
        magic, offset, size, width, height, bits, packing, *masks = _BMP_HEADER.unpack(header)
        if size < 56 and packing != _ALPHA_BITFIELDS:  # only later headers have a fourth mask
            masks[3] = 0
        self.applies = (
            (magic, bits) in ((b"BM", 16), (b"BM", 32))
            and size >= 40
            and packing in (_BITFIELDS, _ALPHA_BITFIELDS)
            and min(width, abs(height), *masks[:3]) > 0
        )
        self.size: tuple[int, int] = width, abs(height)
        self._bottom_up: bool = height > 0
        self._data, self._offset, self._depth, self._masks = data, offset, bits // 8, masks

    def decode(self) -> Pixels:
        width, height = self.size
        across = (width * self._depth + 3) // 4 * 4 // self._depth  # rows are padded to 4 bytes
        values = np.frombuffer(self._data, f"<u{self._depth}", across * height, self._offset)
        values = values.reshape(height, across)[:: -1 if self._bottom_up else 1, :width]
        pixels = np.full((height, width, 4), 255, np.uint8)
        for channel, mask in enumerate(self._masks):
            if mask:
                pixels[..., channel] = (values & np.uint64(mask)) * 255 // mask
        if self._masks[3].bit_count() == 1 and not pixels[..., 3].any():  # a spare bit, not alpha
            pixels[..., 3] = 255
        return pixels


def decode_bmp(image: ImageFile.ImageFile, data: bytes) -> Pixels:
    """Many editors put alpha in the spare byte of a plain 32-bit BMP. Others leave it all zero."""
    _, _, offset, layout = image.tile[0]
    if isinstance(layout, tuple) and layout[0] == "BGRX" and not image.info["compression"]:
        with_alpha = Image.frombytes("RGBA", image.size, data[offset:], "raw", "BGRA", *layout[1:])
        if with_alpha.getchannel("A").getbbox():
            return decode(with_alpha)
    return decode(image)


def decode_png(image: Image.Image, data: bytes) -> Pixels:
    """Pillow decodes, as it is fast; pypng supplies what Pillow drops or does not check."""
    header = png.Reader(bytes=data)
    header.preamble()
    _check_png_data(header, data)
    if header.colormap and np.asarray(image).max() >= len(header.palette()):
        raise ValueError("a pixel names a colour that its palette lacks")
    if header.transparent is None:
        return decode(image)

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
    pixels = decode(image)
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
