"""Reads and checks the manifests: one for all the art, and one in each folder of sheets."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from host_tools.errors import UserError, brief, suggest
from host_tools.sprites.colours import PALETTE_SIZE, Colour, from_codes, to_codes
from host_tools.sprites.picture import MAX_SIDE
from host_tools.textfiles import check_format, check_keys, read_toml

FORMAT = 2
# The optional keys of a sheet, each with the first format that has it.
SHEET_KEYS = {"frame": 1, "frames": 1, "names": 2, "margin": 2, "spacing": 2, "opaque": 2}
MANIFEST = "manifest.toml"
MAX_GLYPH_WIDTH = 16

Palette = dict[str, Colour]


@dataclass(frozen=True)
class SheetEntry:
    name: str  # "attic.junk"
    where: str  # the manifest and the entry, for messages
    path: Path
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
class Folder:
    name: str
    palette: Palette
    sheets: list[SheetEntry]


@dataclass(frozen=True)
class FontEntry:
    path: Path
    cell_width: int
    space_width: int
    rows: list[str]


@dataclass(frozen=True)
class Manifest:
    palette: Palette
    folders: list[Folder]
    font: FontEntry


def read_manifest(root: Path) -> Manifest:
    path = _find(root, MANIFEST, str(root))
    table = _read(path, required=("folders", "palette", "font"))
    palette = _palette(table["palette"], f"{path}: [palette]")
    if len(palette) != PALETTE_SIZE:
        raise UserError(f"{path}: [palette] has {len(palette)} colours. Give it {PALETTE_SIZE}.")
    where = f"{path}: folders"
    names = [_name(name, where) for name in _strings(table["folders"], where)]
    _refuse_repeats(names, where)
    folders = [_folder(root, name, palette, where) for name in names]
    return Manifest(palette, folders, _font(root, table["font"], f"{path}: [font]"))


def _read(path: Path, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> dict[str, Any]:
    table = read_toml(path)
    if "format" in table:  # first, since a newer format may well have keys that are unknown here
        check_format(table, str(path), FORMAT)
    check_keys(table, str(path), ("format", *required), optional)
    return table


def _folder(root: Path, name: str, shared: Palette, listed_at: str) -> Folder:
    path = _find(root, f"{name}/{MANIFEST}", listed_at)
    table = _read(path, required=("sheets",), optional=("palette",))
    where = f"{path}: [palette]"
    check_keys(table.get("palette", {}), where, (), shared)
    palette = shared | _palette(table.get("palette", {}), where)
    sheets = [
        _sheet(path, f"{name}.{_name(key, f'{path}: [sheets]')}", entry, table["format"])
        for key, entry in _table(table["sheets"], f"{path}: [sheets]").items()
    ]
    _refuse_repeats([sheet.name for sheet in sheets], f"{path}: [sheets]")
    return Folder(name, palette, sheets)


def _sheet(manifest: Path, name: str, entry: Any, version: int) -> SheetEntry:
    where = f"{manifest}: sheet '{name.partition('.')[2]}'"
    check_keys(entry, where, ("file",), SHEET_KEYS)
    for key, needed in SHEET_KEYS.items():
        if key in entry and version < needed:
            raise UserError(f"{where}: '{key}' needs format = {needed}. Set that at the top.")
    frame = frames = None
    if "frame" in entry:
        if not isinstance(entry["frame"], list) or len(entry["frame"]) != 2:
            raise UserError(f"{where}: 'frame' must be [width, height], such as [16, 20].")
        width, height = (_number(side, MAX_SIDE, f"{where}: 'frame'") for side in entry["frame"])
        frame = (width, height)
    if "frames" in entry:
        frames = _number(entry["frames"], MAX_SIDE, f"{where}: 'frames'")
    names = []
    if "names" in entry:
        names = [_name(text, where) for text in _strings(entry["names"], f"{where}: 'names'")]
        _refuse_repeats(names, f"{where}: 'names'")
    if not isinstance(entry.get("opaque", False), bool):
        raise UserError(f"{where}: 'opaque' must be true or false, without quotes.")
    return SheetEntry(
        name=name,
        where=where,
        path=_find(manifest.parent, entry["file"], where),
        frame=frame,
        frames=frames,
        names=tuple(names),
        margin=_gap(entry.get("margin", 0), f"{where}: 'margin'"),
        spacing=_gap(entry.get("spacing", 0), f"{where}: 'spacing'"),
        opaque=entry.get("opaque", False),
        animated=version >= 2,
    )


def _gap(value: Any, where: str) -> tuple[int, int]:
    """One number of pixels for both ways, or [across, down]."""
    across, down = value if isinstance(value, list) and len(value) == 2 else (value, value)
    return _number(across, MAX_SIDE, where, lowest=0), _number(down, MAX_SIDE, where, lowest=0)


def _font(root: Path, entry: Any, where: str) -> FontEntry:
    check_keys(entry, where, ("file", "cell_width", "space_width", "rows"))
    # Some editors store an umlaut as a letter and its dots, which would count as two cells.
    rows = [unicodedata.normalize("NFC", row) for row in _strings(entry["rows"], f"{where} rows")]
    _refuse_repeats(list("".join(rows)), f"{where} rows")
    return FontEntry(
        _find(root, entry["file"], where),
        _number(entry["cell_width"], MAX_GLYPH_WIDTH, f"{where} cell_width"),
        _number(entry["space_width"], MAX_GLYPH_WIDTH, f"{where} space_width"),
        rows,
    )


def _palette(table: Any, where: str) -> Palette:
    palette = {}
    for name, text in _table(table, where).items():
        if not isinstance(text, str) or not re.fullmatch("#[0-9a-fA-F]{6}", text.strip()):
            raise UserError(
                f'{where}: {name} = {brief(text)} is no colour. Write it like "#ff8822".'
            )
        red, green, blue = from_codes(to_codes(list(bytes.fromhex(text.strip()[1:])))).tolist()
        palette[name] = (red, green, blue)
    return palette


def _find(folder: Path, relative: Any, where: str) -> Path:
    """The file below `folder`, in any letter case, so that every file system behaves alike."""
    if not isinstance(relative, str):
        raise UserError(f"{where}: 'file' must be a name in quotes, such as \"junk.png\".")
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


def _table(value: Any, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UserError(f"{where}: must be a table, with one name = value on each line.")
    return value


def _strings(value: Any, where: str) -> list[str]:
    if not (isinstance(value, list) and value and all(isinstance(v, str) and v for v in value)):
        raise UserError(f'{where}: must be a list of strings, none empty, such as ["a", "b"].')
    return value


def _name(text: str, where: str) -> str:
    name = text.strip().lower()
    if not re.fullmatch("[a-z0-9_]+", name):
        raise UserError(f"{where}: '{text}' cannot be a name. Use only a to z, digits and _.")
    return name


def _number(value: Any, highest: int, where: str, lowest: int = 1) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise UserError(
            f"{where}: {brief(value)} will not do. Give a whole number, {lowest} to {highest}."
        )
    return value


def _refuse_repeats(names: list[str], where: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise UserError(f"{where}: '{name}' is listed twice. Remove one.")
        seen.add(name)
