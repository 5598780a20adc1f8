"""Reads each firmware folder's words.toml, and breaks every entry to fit its place.

`[places]` gives a place's width in pixels and its number of lines. A table named after a place
holds entries, each a list of the English and the German. A line end in one is kept.

`[series]` gives lists of such pairs. An entry that has `{name}` in it is repeated for each pair of
that series, so that the firmware can write `words("attic.bone") + seat`.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from host_tools.errors import UserError, suggest
from host_tools.textfiles import check_keys, read_toml

LANGUAGES = ("English", "German")

Font = dict[str, list[int]]


@dataclass(frozen=True)
class Place:
    width: int
    lines: int


def width_of(line: str, font: Font) -> int:
    return max(0, sum(len(font[character]) + 1 for character in line) - 1)


def load(firmware: Path, font: Font) -> dict[str, list[list[str]]]:
    """For each "folder.key", in the files' order: its lines in each language."""
    files = {path: read_toml(path) for path in sorted(firmware.glob("*/words.toml"))}
    places, series = {}, {}
    for path, tables in files.items():
        for name, table in tables.items():
            if not isinstance(table, dict):
                raise UserError(f"{path}: '{name}' must be a table. Put it under a [heading].")
        for name, pairs in tables.pop("series", {}).items():
            if not pairs or not isinstance(pairs, list):
                raise UserError(f"{path}: series '{name}' must be a list of pairs.")
            series["{" + name + "}"] = [_pair(pair, f"{path}: '{name}'") for pair in pairs]
        for name, size in tables.pop("places", {}).items():
            check_keys(size, f"{path}: place '{name}'", ("width", "lines"))
            if any(type(number) is not int for number in size.values()):
                raise UserError(f"{path}: place '{name}' needs whole numbers, without quotes.")
            if name in places:
                raise UserError(f"{path}: another folder has a place '{name}'. Rename this one.")
            places[name] = Place(**size)
    entries = {}
    for path, tables in files.items():
        for place, table in tables.items():
            if place not in places:
                raise UserError(f"{path}: unknown place '{place}'. {suggest(place, places)}")
            for key, texts in table.items():
                name, where = f"{path.parent.name}.{key}", f"{path}: '{key}'"
                if name in entries:
                    raise UserError(f"{where} is in two places. Rename one.")
                for number, pair in enumerate(_repeated(_pair(texts, where), series, where)):
                    lines = [wrap(text, places[place], font, where) for text in pair]
                    entries[f"{name} {number}" if number else name] = lines
    return entries


def _pair(texts: object, where: str) -> list[str]:
    match texts:
        case [str(english), str(german)]:
            return [english, german]
    raise UserError(f'{where} must be a list: ["English", "German"].')


def _repeated(texts: list[str], series: dict[str, list[list[str]]], where: str) -> list[list[str]]:
    blanks = set(re.findall(r"\{.*?\}", " ".join(texts)))
    if not blanks:
        return [texts]
    blank = min(blanks)
    if blanks != {blank} & series.keys():
        raise UserError(f"{where} may use one of {', '.join(series)}, and no other braces.")
    return [
        [text.replace(blank, filling) for text, filling in zip(texts, pair, strict=True)]
        for pair in series[blank]
    ]


def wrap(text: str, place: Place, font: Font, where: str) -> list[str]:
    for character in text.replace("\n", ""):
        if character not in font:
            raise UserError(f"{where}: the font has no '{character}'. Draw it or do without.")
    lines = []
    for paragraph in text.split("\n"):
        line, *rest = paragraph.split(" ")
        for word in rest:
            if width_of(f"{line} {word}", font) <= place.width:
                line = f"{line} {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    widest = max(width_of(line, font) for line in lines)
    if widest > place.width or len(lines) > place.lines:
        raise UserError(
            f"{where}: {text!r} takes {len(lines)} lines of up to {widest} pixels, and its place "
            f"has {place.lines} of {place.width}. Shorten it."
        )
    return lines
