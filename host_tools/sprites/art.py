"""Loads all the art, and refuses a sheet that does not fit its manifest or its palette."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host_tools import paths
from host_tools.errors import UserError, warn
from host_tools.sprites.colours import CODES, PALETTE_SIZE, Colour, hex_name, nearest, to_codes
from host_tools.sprites.font import Font, read_font
from host_tools.sprites.grid import Grid, cut
from host_tools.sprites.manifest import Palette, SheetEntry, read_manifest
from host_tools.sprites.picture import MAX_SIDE, Pixels, has_white_ground, read_frames

CLEAR, INK, WHITE, SLATE = 0, 1, 2, 4  # their places in every palette
OFF_PALETTE = PALETTE_SIZE
COLOURS_REPORTED = 5

Indices = NDArray[np.uint8]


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
        pairs = np.frombuffer(sheet.frames[frame], np.uint8)
        indices = np.stack([pairs >> 4, pairs & 15], axis=1).reshape(sheet.height, -1)
        return to_pixels(indices, self.palettes[name.partition(".")[0]])


def to_pixels(indices: Indices, palette: list[Colour]) -> Pixels:
    return np.array([(0, 0, 0, 0), *((*colour, 255) for colour in palette[1:])], np.uint8)[indices]


def load(root: Path = paths.SPRITES) -> Art:
    """Everything that the manifest in `root` names. One UserError lists every faulty sheet."""
    manifest = read_manifest(root)
    sheets, faults = {}, []
    for name, entry in manifest.sheets.items():
        try:
            sheets[name] = _read_sheet(entry)
        except UserError as fault:
            faults.append(str(fault))
    if faults:
        raise UserError("\n".join(faults))
    palettes = {folder: list(palette.values()) for folder, palette in manifest.palettes.items()}
    return Art(sheets, palettes, read_font(manifest.font))


def _read_sheet(entry: SheetEntry) -> Sheet:
    pictures = read_frames(entry.path, MAX_SIDE if entry.animated else 2)
    if len(pictures) > 1 and not entry.animated:
        del pictures[1:]
        warn(
            f"{entry.path}: only its first frame is used. For all, set format = 2 ({entry.where})."
        )
    grid = cut(entry, pictures)
    if not entry.opaque and all(map(has_white_ground, grid.cells[: grid.count])):
        warn(
            f"{entry.path}: nothing is clear, and its rim is white. If the export filled the "
            f"background, export it with transparency. If not, add opaque = true ({entry.where})."
        )
    indices = _to_indices(grid.cells, entry.palette)
    if indices.max() == OFF_PALETTE:
        raise UserError(_off_palette(entry, grid, indices))
    spare = indices[grid.count :]
    if spare.any():
        first = grid.count * indices[0].size + int((spare != CLEAR).argmax())
        raise UserError(
            f"{entry.path}: something is drawn at {grid.place(first)}, after the last of its "
            f"{grid.count} frames. Erase it, or add it to '{entry.counted_by}' ({entry.where})."
        )
    packed = indices[: grid.count, :, 0::2] << 4 | indices[: grid.count, :, 1::2]
    _, height, width = indices.shape
    return Sheet(width, height, [frame.tobytes() for frame in packed], entry.names)


def _to_indices(pixels: Pixels, palette: Palette) -> Indices:
    index_of = np.full(CODES, OFF_PALETTE, np.uint8)
    codes = to_codes(list(palette.values()))
    # Where two entries are alike the earlier wins, but any opaque entry wins over the backdrop.
    for index in (CLEAR, *range(PALETTE_SIZE - 1, CLEAR, -1)):
        index_of[codes[index]] = index
    return index_of[to_codes(pixels)] * (pixels[..., 3] > 0)


def _off_palette(entry: SheetEntry, grid: Grid, indices: Indices) -> str:
    """A line for each of the first few stray colours, with the place of its first pixel."""
    path, palette = entry.path, entry.palette
    places = np.flatnonzero(indices == OFF_PALETTE)
    strays = to_codes(grid.cells).ravel()[places]
    _, firsts, counts = np.unique(strays, return_index=True, return_counts=True)
    lines = []
    for stray in np.argsort(firsts)[:COLOURS_REPORTED]:
        first = int(places[firsts[stray]])
        frame = first // indices[0].size
        colour = grid.cells.reshape(-1, 4)[first, :3].astype(int)
        name = list(palette)[nearest(colour, list(palette.values()))]
        others = f" and {counts[stray] - 1} more like it" if counts[stray] > 1 else ""
        lines.append(
            f"{path}: {hex_name(colour)} at {grid.place(first)} (frame {frame}){others}: "
            f"not in the palette. The nearest is {name}, {hex_name(palette[name])}."
        )
    if len(firsts) > COLOURS_REPORTED:
        lines.append(
            f"{path}: {len(firsts) - COLOURS_REPORTED} more colours are not in the palette. "
            "Turn off smoothing, and export it again. Or let pocketgames fit it to the palette: "
            f"pocketgames sprites import PICTURE --as {entry.name}"
        )
    return "\n".join(lines)
