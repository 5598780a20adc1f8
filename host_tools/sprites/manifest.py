"""Reads and checks the manifests: one for all the art, and one in each folder of sheets."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from host_tools.errors import UserError, suggest
from host_tools.sprites.colours import PALETTE_SIZE, Colour, from_codes, to_codes
from host_tools.sprites.picture import MAX_SIDE
from host_tools.table import Table
from host_tools.textfiles import check_format, read_toml

FORMAT = 2
# The optional keys of a sheet, each with the first format that has it.
SHEET_KEYS = {"frame": 1, "frames": 1, "names": 2, "margin": 2, "spacing": 2, "opaque": 2}
MANIFEST = "manifest.toml"
GLYPH_WIDTHS = range(1, 17)
SIDES = range(1, MAX_SIDE + 1)
_A_TABLE = "a table, with one name = value on each line"

Palette = dict[str, Colour]


@dataclass(frozen=True)
class SheetEntry:
    name: str  # "attic.junk"
    where: str  # the manifest and the entry, for messages
    path: Path
    palette: Palette  # its folder's
    frame: tuple[int, int] | None  # None: the whole picture
    frames: int | None  # None: every cell
    names: tuple[str, ...]  # one for each frame, or none
    margin: tuple[int, int]  # across and down, round all the frames
    spacing: tuple[int, int]  # likewise, between two of them
    opaque: bool  # whether a white ground is meant
    animated: bool  # whether an animation's later frames count; format 1 takes only the first

    @property
    def counted_by(self) -> str:
        """The key that says how many frames there are."""
        return "names" if self.names and not self.frames else "frames"


@dataclass(frozen=True)
class FontEntry:
    path: Path
    cell_width: int
    space_width: int
    rows: list[str]


@dataclass(frozen=True)
class Manifest:
    palette: Palette
    palettes: dict[str, Palette]  # by folder
    sheets: dict[str, SheetEntry]  # by name
    font: FontEntry


def read_manifest(root: Path) -> Manifest:
    top = _read(_find(root, MANIFEST, str(root)), ("folders", "palette", "font"))
    shared = _palette(top)
    if len(shared) != PALETTE_SIZE:
        raise UserError(
            f"{top.where}: [palette] has {len(shared)} colours. Give it {PALETTE_SIZE}."
        )
    palettes, sheets = {}, {}
    for folder in _names(_strings(top, "folders"), f"{top.where}: 'folders'"):
        path = _find(root, f"{folder}/{MANIFEST}", f"{top.where}: 'folders'")
        file = _read(path, ("sheets",), ("palette",))
        palette = palettes[folder] = shared | _palette(file, shared)
        listed = file.typed("sheets", dict, _A_TABLE)
        for key, values in zip(_names(listed, f"{path}: [sheets]"), listed.values(), strict=True):
            name = f"{folder}.{key}"
            table = Table(values, f"{path}: sheet '{key}'", ["file"], SHEET_KEYS)
            sheets[name] = _sheet(name, table, path.parent, palette, file.values["format"])
    return Manifest(shared, palettes, sheets, _font(root, top))


def _read(path: Path, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> Table:
    values = read_toml(path)
    check_format(values, str(path), FORMAT)  # first, since a newer one may have unknown keys
    return Table(values, str(path), ("format", *required), optional)


def _sheet(name: str, table: Table, folder: Path, palette: Palette, version: int) -> SheetEntry:
    where = table.where
    for key, needed in SHEET_KEYS.items():
        if key in table.values and version < needed:
            raise UserError(f"{where}: '{key}' needs format = {needed}. Set that at the top.")
    frame = table.values.get("frame")
    if frame is not None and not _is_pair(frame, SIDES):
        table.refuse("frame", f"[width, height], such as [16, 20], each from 1 to {MAX_SIDE}")
    return SheetEntry(
        name=name,
        where=where,
        path=_file(folder, table),
        palette=palette,
        frame=frame and tuple(frame),
        frames=table.number("frames", SIDES),
        names=_names(_strings(table, "names"), f"{where}: 'names'"),
        margin=_gap(table, "margin"),
        spacing=_gap(table, "spacing"),
        opaque=table.flag("opaque"),
        animated=version >= 2,
    )


def _gap(table: Table, key: str) -> tuple[int, int]:
    value = table.values.get(key, 0)
    pair = value if isinstance(value, list) else [value, value]
    if not _is_pair(pair, range(MAX_SIDE + 1)):
        table.refuse(key, f"a whole number from 0 to {MAX_SIDE}, or two: [across, down]")
    return pair[0], pair[1]


def _is_pair(value: Any, allowed: range) -> bool:
    is_two = isinstance(value, list) and len(value) == 2
    return is_two and all(type(number) is int and number in allowed for number in value)


def _font(root: Path, top: Table) -> FontEntry:
    widths = ("cell_width", "space_width")
    table = Table(top.values["font"], f"{top.where}: [font]", ("file", *widths, "rows"))
    # Some editors store an umlaut as a letter and its dots, which would count as two cells.
    rows = [unicodedata.normalize("NFC", row) for row in _strings(table, "rows")]
    _refuse_repeats("".join(rows), f"{table.where}: 'rows'")
    cell_width, space_width = (table.number(key, GLYPH_WIDTHS) for key in widths)
    return FontEntry(_file(root, table), cell_width, space_width, rows)


def _palette(file: Table, known: Palette | None = None) -> Palette:
    """Its colours may have any names, unless some are `known`."""
    values = file.typed("palette", dict, _A_TABLE)
    table, palette = Table(values, f"{file.where}: [palette]", (), known or values), {}
    for name in values:
        text = table.text(name, r"\s*#[0-9a-fA-F]{6}\s*", 'a colour such as "#ff8822"')
        palette[name] = tuple(from_codes(to_codes([*bytes.fromhex(text.strip()[1:])])).tolist())
    return palette


def _file(folder: Path, table: Table) -> Path:
    return _find(folder, table.typed("file", str, 'a name in quotes, such as "a.png"'), table.where)


def _find(folder: Path, relative: str, where: str) -> Path:
    """The file below `folder`, in any letter case, so that every file system behaves alike."""
    path = folder
    for part in re.split(r"[/\\]", relative.strip()):
        if part == ".":
            continue
        present = sorted(child.name for child in path.iterdir()) if path.is_dir() else []
        matches = [name for name in present if _fold(name) == _fold(part)]
        if not matches:
            hint = suggest(part, present) if present else "Check the path."
            raise UserError(f"{where}: there is no '{part}' in {path}. {hint}")
        if len(matches) > 1:
            raise UserError(
                f"{where}: {' and '.join(matches)} in {path} differ only in case. Remove one."
            )
        path /= matches[0]
    return path


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _strings(table: Table, key: str) -> list[str]:
    wanted = 'a list of strings, none empty, such as ["a", "b"]'
    texts = table.typed(key, list, wanted)
    if key in table.values and not (texts and all(isinstance(one, str) and one for one in texts)):
        table.refuse(key, wanted)
    return texts


def _names(texts: Iterable[str], where: str) -> tuple[str, ...]:
    names = tuple(text.strip().lower() for text in texts)
    for name in names:
        if not re.fullmatch("[a-z0-9_]+", name):
            raise UserError(f"{where}: '{name}' cannot be a name. Use only a to z, digits and _.")
    _refuse_repeats(names, where)
    return names


def _refuse_repeats(names: Iterable[str], where: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise UserError(f"{where}: '{name}' is listed twice. Remove one.")
