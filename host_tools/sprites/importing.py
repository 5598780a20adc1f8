"""Puts any picture into a frame of a sheet, and keeps a copy of the sheet as it was."""

import itertools
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from host_tools import outputs
from host_tools.errors import UserError, suggest
from host_tools.sprites import drawing, filters, monster
from host_tools.sprites.art import CLEAR, WHITE, Indices, to_pixels
from host_tools.sprites.colours import Colour, nearest, to_codes
from host_tools.sprites.grid import cut
from host_tools.sprites.manifest import SheetEntry, read_manifest
from host_tools.sprites.picture import Pixels, as_png, has_white_ground, read_frames, read_photo

FORMER = "former"  # beside the folders of sheets. It has a numbered folder for each import.


@dataclass(frozen=True)
class Target:
    entry: SheetEntry
    palette: list[Colour]
    sheet: Pixels
    frames: dict[int, tuple[slice, slice]]  # where in the sheet each lies: one frame, or all


Change = tuple[Target, Pixels]  # with the whole new sheet


def find_target(root: Path, typed: str) -> Target:
    """From "folder.sheet", or "folder.sheet:frame" with a frame's number or name."""
    name, _, frame = typed.strip().lower().partition(":")
    sheets = read_manifest(root).sheets
    if name not in sheets:
        raise UserError(f"there is no sheet named '{name}'. {suggest(name, sheets)}")
    entry = sheets[name]
    pictures = read_frames(entry.path, 2)
    if len(pictures) > 1 or entry.path.suffix.lower() != ".png":
        raise UserError(f"{entry.path}: only a still PNG takes an import. Save the sheet as one.")
    grid = cut(entry, pictures)
    _, height, width, _ = grid.cells.shape
    boxes = [np.s_[y : y + height, x : x + width] for y in grid.tops for x in grid.lefts]
    known = {str(number): number for number in range(grid.count)}
    known |= {frame_name: number for number, frame_name in enumerate(entry.names)}
    if frame and frame not in known:
        names = ", ".join(entry.names) or f"0 to {grid.count - 1}"
        raise UserError(f"'{name}' has no frame '{frame}'. Name one of these: {names}.")
    frames = {number: boxes[number] for number in ([known[frame]] if frame else range(grid.count))}
    return Target(entry, list(entry.palette.values()), pictures[0], frames)


def convert(path: Path, target: Target, keep_background: bool, mouth: int | None) -> Pixels:
    """The whole sheet, with the picture in it."""
    photo, sheet = read_photo(path, drawing.SIDE, target.sheet.shape), target.sheet.copy()
    if len(target.frames) > 1 and photo.shape != sheet.shape:
        name = target.entry.name
        raise UserError(f"'{name}' has {len(target.frames)} frames. Name one: --as {name}:0.")
    for box in target.frames.values():
        former = _in_palette(sheet[box], target.palette)
        part = photo[box] if photo.shape == sheet.shape else photo
        if part.shape[:2] == former.shape:  # drawn for this frame, pixel by pixel
            picture = _in_palette(part, target.palette, keep_background)
        else:
            picture = _from_photo(part, target.palette, keep_background)
        if not picture.any():
            if not former.any():
                continue
            raise UserError(f"{path}: no drawing shows. Take the photo closer, in good light.")
        if target.entry.name == monster.SHEET:
            picture = monster.from_drawing(picture, mouth)
        elif picture.shape != former.shape:
            picture = drawing.fitted(picture, *former.shape[::-1])
        if (former != CLEAR).mean() > 0.97 and target.entry.name != monster.SHEET:
            ground = np.bincount(former.ravel()).argmax()  # a tile must hide what lies under it
            picture[(picture == CLEAR) & (former != CLEAR)] = ground
        sheet[box] = to_pixels(picture, target.palette)
    return sheet


def matching_bodies(root: Path, faces: Target, sheet: Pixels) -> list[Change]:
    """The album's bodies for the new faces in `sheet`, if it is the monsters' sheet."""
    if faces.entry.name != monster.SHEET:
        return []
    bodies = find_target(root, monster.BODIES)
    changed = bodies.sheet.copy()
    for number, box in faces.frames.items():
        former, face = (_in_palette(one[box], faces.palette) for one in (faces.sheet, sheet))
        for place in (bodies.frames[2 * number], bodies.frames[2 * number + 1]):
            body = monster.matching(_in_palette(changed[place], bodies.palette), former, face)
            changed[place] = to_pixels(body, bodies.palette)
    return [(bodies, changed)]


def _in_palette(pixels: Pixels, palette: list[Colour], keep_background: bool = True) -> Indices:
    is_backdrop = to_codes(pixels) == to_codes(palette[CLEAR])
    picture = nearest(pixels, palette) * ((pixels[..., 3] > 0) & ~is_backdrop)
    if has_white_ground(pixels) and not keep_background:
        picture *= filters.filled(picture != WHITE)
    return picture


def _from_photo(photo: Pixels, palette: list[Colour], keep_background: bool) -> Indices:
    if photo[..., 3].all() and not keep_background:
        scale = max(1, drawing.SIDE // max(photo.shape))
        found = drawing.cut_out(photo.repeat(scale, axis=0).repeat(scale, axis=1), palette)
        if found is not None:
            return found
    return _in_palette(photo, palette, keep_background)


def replace(root: Path, changes: list[Change]) -> Path:
    """Returns the folder in which the former sheets are kept."""
    folders = (root / FORMER / str(number) for number in itertools.count(1))
    kept = next(folder for folder in folders if not folder.exists())
    for target, sheet in changes:
        path = target.entry.path
        outputs.create(kept / path.relative_to(root), path.read_bytes())
        with outputs.writing(path):
            path.write_bytes(as_png(sheet))
    return kept
