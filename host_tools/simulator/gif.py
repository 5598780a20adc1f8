"""Writes an animated GIF frame by frame. Pillow's own `save` holds every frame until the end."""

import itertools
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

LONGEST_FRAME_MS = 0xFFFF * 10  # a GIF counts hundredths of a second, in two bytes
TRAILER = b";"


def write(file: BinaryIO, frames: Iterable[Image.Image], frame_ms: int, last_ms: int) -> None:
    """`frames` are RGB pictures of one size and few colours. Only what changes is stored."""
    before = None
    for picture, ms in _stills(frames, frame_ms, last_ms):
        if before is None:
            file.writelines(GifImagePlugin.getheader(_indexed(picture), info={"loop": 0})[0])
        box = (before and ImageChops.difference(picture, before).getbbox()) or (0, 0, *picture.size)
        change = _indexed(picture.crop(box))
        file.writelines(
            GifImagePlugin.getdata(change, box[:2], duration=ms, include_color_table=True)
        )
        before = picture
    file.write(TRAILER)


def _stills(
    frames: Iterable[Image.Image], frame_ms: int, last_ms: int
) -> Iterator[tuple[Image.Image, int]]:
    """Each picture that differs from the one before, and for how long it stays."""
    runs = itertools.groupby(frames, Image.Image.tobytes)
    stills = ((next(run), (1 + sum(1 for _ in run)) * frame_ms) for _, run in runs)
    picture, ms = next(stills)
    for following in stills:
        yield picture, min(ms, LONGEST_FRAME_MS)
        picture, ms = following
    yield picture, last_ms


def _indexed(picture: Image.Image) -> Image.Image:
    """Exact, as long as the picture has no more colours than a GIF."""
    colours = picture.getcolors(256)
    return picture.quantize(len(colours) if colours else 256, dither=Image.Dither.NONE)
