"""Draws every sprite on one picture, labelled with its cost in bytes."""

import numpy as np
from PIL import Image, ImageOps

from host_tools.sprites.art import CLEAR, Art
from host_tools.sprites.colours import Colour
from host_tools.sprites.font import LINE_HEIGHT, Font
from host_tools.sprites.picture import Pixels

WIDTH = 640
GAP = 4
MARGIN = 12
SCALE = 2
PAPER = (0x44, 0x44, 0x55, 0xFF)
HEADING = (0xFF, 0xEE, 0x44, 0xFF)
LABEL = (0xFF, 0xFF, 0xFF, 0xFF)
SWATCH = (24, 12)
STRIP_SHAPE = 4  # frames this many times wider than high are strips of one large picture


def contact_sheet(art: Art) -> Pixels:
    """Each folder's palette and sheets, with every frame on its scene's backdrop; then the font."""
    parts = []
    for folder, palette in art.palettes.items():
        parts.append(_text(art.font, summary(art, folder), HEADING))
        parts.append(_flow([Image.new("RGBA", SWATCH, colour) for colour in palette], 0))
        blocks = [_block(art, name) for name in _sheets_in(art, folder)]
        parts.append(_flow(blocks, MARGIN))
    parts.append(_text(art.font, font_summary(art.font), HEADING))
    parts.append(_flow([_text(art.font, character, LABEL) for character in art.font], GAP))
    page = _on_paper(_stack(parts, MARGIN), PAPER)
    return np.asarray(page).repeat(SCALE, axis=0).repeat(SCALE, axis=1)


def enlarged(frames: list[Pixels], backdrop: Colour) -> Pixels:
    """The frames side by side, each large and as it is."""
    images = [Image.fromarray(frame) for frame in frames]
    body = _flow([_stack([ImageOps.scale(one, 4, 0), one], GAP) for one in images], MARGIN)
    return np.asarray(_on_paper(body, backdrop))


def _on_paper(body: Image.Image, paper: tuple[int, ...], margin: int = MARGIN) -> Image.Image:
    page = Image.new("RGBA", (body.width + 2 * margin, body.height + 2 * margin), paper)
    page.alpha_composite(body, (margin, margin))
    return page


def summary(art: Art, folder: str) -> str:
    sheets = [art.sheets[name] for name in _sheets_in(art, folder)]
    frames = [frame for sheet in sheets for frame in sheet.frames]
    cost = sum(map(len, frames))
    return f"{folder}: {_count(sheets, 'sheet')}, {_count(frames, 'frame')}, {cost:,} bytes"


def font_summary(font: Font) -> str:
    cost = sum(map(len, font.values())) * LINE_HEIGHT // 8
    return f"font: {_count(list(font), 'character')}, {cost:,} bytes"


def _count(things: list, noun: str) -> str:
    return f"{len(things)} {noun}{'' if len(things) == 1 else 's'}"


def _sheets_in(art: Art, folder: str) -> list[str]:
    return [name for name in art.sheets if name.partition(".")[0] == folder]


def _block(art: Art, name: str) -> Image.Image:
    sheet = art.sheets[name]
    folder, _, short_name = name.partition(".")
    images = (Image.fromarray(art.pixels(name, frame)) for frame in range(len(sheet.frames)))
    tiles = [_on_paper(image, art.palettes[folder][CLEAR], 0) for image in images]
    cost = sum(map(len, sheet.frames))
    label = f"{short_name} {sheet.width}×{sheet.height}, {cost:,} B"
    strips = sheet.width >= STRIP_SHAPE * sheet.height
    frames = _stack(tiles, 0) if strips else _flow(tiles, GAP)
    return _stack([_text(art.font, label, LABEL), frames], GAP // 2)


def _text(font: Font, text: str, colour: tuple[int, ...]) -> Image.Image:
    columns = [column for character in text for column in (*font.get(character, font[" "]), 0)]
    lit = np.array(columns) >> np.arange(LINE_HEIGHT)[:, None] & 1
    return Image.fromarray((lit[..., None] * colour).astype(np.uint8))


def _stack(images: list[Image.Image], gap: int) -> Image.Image:
    return _flow(images, gap, width=0)


def _flow(images: list[Image.Image], gap: int, width: int = WIDTH) -> Image.Image:
    """The images in reading order, with a new row wherever the next would pass `width`."""
    places: list[tuple[int, int]] = []
    x = y = right = bottom = 0
    for image in images:
        if places and x + image.width > width:
            x, y = 0, bottom + gap
        places.append((x, y))
        right, bottom = max(right, x + image.width), max(bottom, y + image.height)
        x += image.width + gap
    result = Image.new("RGBA", (right, bottom))
    for image, place in zip(images, places, strict=True):
        result.paste(image, place)
    return result
