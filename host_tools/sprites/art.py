"""Loads all the art, and refuses a sheet that does not fit its manifest or its palette."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host_tools import paths
from host_tools.errors import UserError
from host_tools.sprites.colours import CODES, PALETTE_SIZE, Colour, hex_name, to_codes
from host_tools.sprites.font import Font, read_font
from host_tools.sprites.manifest import Palette, SheetEntry, read_manifest
from host_tools.sprites.picture import Pixels, read_picture

MAX_FRAME_BYTES = 2048
CLEAR = 0
OFF_PALETTE = PALETTE_SIZE
COLOURS_REPORTED = 5


@dataclass(frozen=True)
class Sheet:
    """Frames of one size: 4 bits a pixel, row by row, the left pixel in the high nibble."""

    width: int
    height: int
    frames: list[bytes]
    names: tuple[str, ...] = ()  # one for each frame, if the manifest names them


@dataclass(frozen=True)
class Art:
    sheets: dict[str, Sheet]  # by "folder.name"
    palettes: dict[str, list[Colour]]  # by folder
    font: Font

    def pixels(self, name: str, frame: int = 0) -> Pixels:
        """One frame of a sheet, in its own folder's palette."""
        sheet = self.sheets[name]
        colours = np.array([(*c, 255) for c in self.palettes[name.partition(".")[0]]], np.uint8)
        colours[CLEAR] = 0
        pairs = np.frombuffer(sheet.frames[frame], np.uint8)
        return colours[np.stack([pairs >> 4, pairs & 15], axis=1).reshape(sheet.height, -1)]


def load(root: Path = paths.SPRITES) -> Art:
    """Everything that the manifest in `root` names. One UserError lists every faulty sheet."""
    manifest = read_manifest(root)
    sheets = {}
    faults = []
    for folder in manifest.folders:
        for entry in folder.sheets:
            try:
                sheets[entry.name] = _read_sheet(entry, folder.palette)
            except UserError as fault:
                faults.append(str(fault))
    if faults:
        raise UserError("\n".join(faults))
    palettes = {folder.name: list(folder.palette.values()) for folder in manifest.folders}
    return Art(sheets, palettes, read_font(manifest.font))


def _read_sheet(entry: SheetEntry, palette: Palette) -> Sheet:
    pixels = read_picture(entry.path)
    width, height, count = _layout(entry, pixels.shape[1], pixels.shape[0])
    indices = _to_indices(pixels, palette)
    if indices.max() == OFF_PALETTE:
        raise UserError(_off_palette(entry.path, pixels, indices, palette, width, height))
    across = pixels.shape[1] // width
    cells = indices.reshape(-1, height, across, width).swapaxes(1, 2).reshape(-1, height, width)
    if cells[count:].any():
        cell, y, x = np.unravel_index((cells[count:] != CLEAR).argmax(), cells[count:].shape)
        row, column = divmod(count + int(cell), across)
        raise UserError(
            f"{entry.path}: something is drawn at x={column * width + x}, y={row * height + y}, "
            f"after the last of its {count} frames. "
            f"Erase it, or add it to '{_counted_by(entry)}' ({entry.where})."
        )
    packed = cells[:count, :, 0::2] << 4 | cells[:count, :, 1::2]
    return Sheet(width, height, [frame.tobytes() for frame in packed], entry.names)


def _counted_by(entry: SheetEntry) -> str:
    return "names" if entry.names and not entry.frames else "frames"


def _layout(entry: SheetEntry, sheet_width: int, sheet_height: int) -> tuple[int, int, int]:
    """The width, height and number of the frames."""
    width, height = entry.frame or (sheet_width, sheet_height)

    def refusal(problem: str) -> UserError:
        return UserError(
            f"{entry.path}: is {sheet_width}×{sheet_height}, {problem} ({entry.where})."
        )

    if width % 2:
        raise refusal(f"with frames {width} wide. Make their width even")
    if width * height // 2 > MAX_FRAME_BYTES:
        raise refusal(
            f"with frames of {width * height // 2} bytes; the limit is {MAX_FRAME_BYTES} (64×64). "
            "Scale it down, or cut it into strips with 'frame'"
        )
    if sheet_width % width or sheet_height % height:
        raise refusal(f"which is no whole number of {width}×{height} frames. Resize it")
    across, down = sheet_width // width, sheet_height // height
    count = entry.frames or len(entry.names) or across * down
    if entry.names and len(entry.names) != count:
        raise refusal(f"with {count} frames and {len(entry.names)} names. Name each frame once")
    if not across * (down - 1) < count <= across * down:
        raise refusal(
            f"which holds {across * down} frames of {width}×{height}, not {count}. "
            f"Resize it, or correct '{_counted_by(entry)}'"
        )
    return width, height, count


def _to_indices(pixels: Pixels, palette: Palette) -> NDArray[np.uint8]:
    index_of = np.full(CODES, OFF_PALETTE, np.uint8)
    codes = to_codes(list(palette.values()))
    # Where two entries are alike the earlier wins, but any opaque entry wins over the backdrop.
    for index in (CLEAR, *range(PALETTE_SIZE - 1, CLEAR, -1)):
        index_of[codes[index]] = index
    return index_of[to_codes(pixels)] * (pixels[..., 3] > 0)


def _off_palette(
    path: Path,
    pixels: Pixels,
    indices: NDArray[np.uint8],
    palette: Palette,
    width: int,
    height: int,
) -> str:
    """A line for each of the first few stray colours, with the place of its first pixel."""
    places = np.flatnonzero(indices == OFF_PALETTE)
    strays = to_codes(pixels).ravel()[places]
    _, firsts, counts = np.unique(strays, return_index=True, return_counts=True)
    opaque = list(palette.items())[1:]
    lines = []
    for stray in np.argsort(firsts)[:COLOURS_REPORTED]:
        y, x = divmod(int(places[firsts[stray]]), pixels.shape[1])
        frame = y // height * (pixels.shape[1] // width) + x // width
        colour = pixels[y, x, :3].astype(int)
        name, nearest = opaque[((colour - [c for _, c in opaque]) ** 2).sum(axis=1).argmin()]
        others = f" and {counts[stray] - 1} more like it" if counts[stray] > 1 else ""
        lines.append(
            f"{path}: {hex_name(colour)} at x={x}, y={y} (frame {frame}){others}: "
            f"not in the palette. The nearest is {name}, {hex_name(nearest)}."
        )
    if len(firsts) > COLOURS_REPORTED:
        lines.append(
            f"{path}: {len(firsts) - COLOURS_REPORTED} more colours are not in the palette. "
            "Turn off smoothing, and export it again."
        )
    return "\n".join(lines)
