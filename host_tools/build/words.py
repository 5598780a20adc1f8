"""Reads each firmware folder's words.toml and each language's file, and fits every text.

In a words.toml, `[places]` gives a place's width in pixels and its number of lines. A table named
after a place holds English texts by name. A line end in one is kept. `{who}` and `{n}` are blanks
for a player's name and a number, which the handheld fills in.

A text may also be a list of the English and the German. `[series]` gives lists of such pairs, and
a text that has `{name}` in it is then repeated for each pair of that series.

firmware/languages/CODE.toml has the language's `name`, and a table of texts for each folder. What
it lacks is shown in English.
"""

import re
import unicodedata
from collections import ChainMap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from host_tools.errors import UserError, suggest
from host_tools.textfiles import check_keys, read_toml

ENGLISH, GERMAN = "en", "de"
LANGUAGE_FORMAT = 2
PAGE_WORDS = "host_tools/web/page/words.toml"
# Where the texts of format 1 are now.
MOVED = {"device.leave": "ui.leave_test", "device.": "ui."}
FRAME_FOLDERS = ("ui", "menus")
SCREEN_WIDTH = 240
WHO, NUMBER = "\x01", "\x02"  # the blanks, as firmware/graphics/text.py meets them
BLANKS = {"{who}": WHO, "{n}": NUMBER}
BLANK_WIDTHS = {WHO: 64, NUMBER: 15}  # the widest name, and two digits
MOST_LETTERS = 80  # in a line, so that the handheld's buffer holds it with its blanks filled

Font = dict[str, list[int]]
Lines = list[str]


@dataclass(frozen=True)
class Place:
    width: int
    lines: int


LANGUAGE_NAME = Place(96, 1)


@dataclass
class Language:
    code: str
    name: str
    texts: dict[str, Lines] = field(default_factory=dict)  # by "folder.key"
    page: dict[str, str] = field(default_factory=dict)  # the web page's own words, by key
    faults: list[str] = field(default_factory=list)  # texts that cannot be shown, and why
    unknown: list[str] = field(default_factory=list)  # names that no words.toml has


@dataclass(frozen=True)
class Words:
    places: dict[str, Place]  # of each text, by "folder.key"
    languages: list[Language]  # English and German first, since stored settings count on that
    written: dict[str, str]  # each English text, before it was broken into lines

    @property
    def english(self) -> dict[str, Lines]:
        return self.languages[0].texts

    def shown(self, language: Language) -> list[Lines]:
        return [language.texts.get(name, lines) for name, lines in self.english.items()]

    def missing(self, language: Language) -> list[str]:
        """Names of the texts that fall back to English. In a series, "key 1" follows "key"."""
        on_page = [f"page.{key}" for key in self.languages[0].page if key not in language.page]
        return [name for name in self.english if name not in language.texts] + on_page

    def page_texts(self) -> dict[str, dict[str, str]]:
        return {one.code: self.languages[0].page | one.page for one in self.languages}


def width_of(line: str, font: Font) -> int:
    return max(0, sum((BLANK_WIDTHS.get(one) or len(font[one])) + 1 for one in line) - 1)


def is_code(code: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})?", code))


def load(firmware: Path, font: Font) -> Words:
    """Everything, or a UserError that lists each text of each language that cannot be shown."""
    words = survey(firmware, font)
    faults = [fault for language in words.languages for fault in language.faults]
    if faults:
        raise UserError("\n".join(faults))
    return words


def survey(firmware: Path, font: Font) -> Words:
    """Like `load`, but a faulty text is only noted in its language's `faults`."""
    files = {path: read_toml(path) for path in sorted(firmware.glob("*/words.toml"))}
    for path, tables in files.items():
        for name, table in tables.items():
            if not isinstance(table, dict):
                raise UserError(f"{path}: '{name}' must be a table. Put it under a [heading].")
    all_places = {path: _take_places(path, tables) for path, tables in files.items()}
    all_series = {path: _take_series(path, tables) for path, tables in files.items()}
    english, german = Language(ENGLISH, "English"), Language(GERMAN, "Deutsch")
    words = Words({}, [english, german], {})
    for path, tables in files.items():
        places, series = _in_reach(path, all_places), _in_reach(path, all_series)
        for place, table in tables.items():
            if place not in places:
                raise UserError(f"{path}: unknown place '{place}'. {suggest(place, places)}")
            for key, value in table.items():
                first, where = f"{path.parent.name}.{key}", f"{path}: '{key}'"
                if first in words.places:
                    raise UserError(f"{where} is in two places. Rename one.")
                for number, texts in enumerate(_repeated(_texts(value, where), series, where)):
                    name = f"{first} {number}" if number else first
                    words.places[name], words.written[name] = places[place], texts[0]
                    for language, text in zip((english, german), texts, strict=False):
                        _add(words, language, name, text, font, where)
    for path in firmware.parent.glob(PAGE_WORDS):
        english.page = read_toml(path)["page"]
        words.written.update({f"page.{key}": text for key, text in english.page.items()})
    for path in sorted(firmware.glob("languages/*.toml")):
        _read_language(path, words, font)
    return words


def _take_places(path: Path, tables: dict[str, Any]) -> dict[str, Place]:
    places = {}
    for name, size in tables.pop("places", {}).items():
        check_keys(size, f"{path}: place '{name}'", ("width", "lines"))
        if any(type(number) is not int for number in size.values()):
            raise UserError(f"{path}: place '{name}' needs whole numbers, without quotes.")
        places[name] = Place(min(size["width"], SCREEN_WIDTH), size["lines"])
    return places


def _take_series(path: Path, tables: dict[str, Any]) -> dict[str, list[list[str]]]:
    series = {}
    for name, pairs in tables.pop("series", {}).items():
        if not pairs or not isinstance(pairs, list):
            raise UserError(f"{path}: series '{name}' must be a list of pairs.")
        series["{" + name + "}"] = [_texts(pair, f"{path}: '{name}'") for pair in pairs]
    return series


def _in_reach(path: Path, by_file: dict[Path, dict[str, Any]]) -> dict[str, Any]:
    """A folder's own names come first, then those of the frame, then any other folder's."""
    frame = [other for other in by_file if other.parent.name in FRAME_FOLDERS]
    found = ChainMap(*(by_file[other] for other in [path, *frame, *by_file]))
    return {name: found[name] for name in found if name not in BLANKS or name in by_file[path]}


def _texts(value: object, where: str) -> list[str]:
    match value:
        case str(english):
            return [english]
        case [str(english), str(german)]:
            return [english, german]
    raise UserError(f'{where} must be a text in quotes, or a list: ["English", "German"].')


def _repeated(texts: list[str], series: dict[str, list[list[str]]], where: str) -> list[list[str]]:
    named = set(re.findall(r"\{.*?\}", " ".join(texts))) & series.keys()
    if not named:
        return [texts]
    if len(named) > 1:
        raise UserError(f"{where} uses {' and '.join(sorted(named))}. Use one series only.")
    (blank,) = named
    return [
        [text.replace(blank, filling) for text, filling in zip(texts, pair, strict=False)]
        for pair in series[blank]
    ]


def _read_language(path: Path, words: Words, font: Font) -> None:
    code, tables = path.stem.lower(), read_toml(path)
    if not is_code(code) or code == ENGLISH:
        raise UserError(f"{path}: name it by its language's code, such as it.toml or pt-br.toml.")
    if tables.pop("format", LANGUAGE_FORMAT) not in (1, LANGUAGE_FORMAT):
        raise UserError(
            f"{path}: write format = {LANGUAGE_FORMAT}, without quotes, or update pocketgames."
        )
    name = tables.pop("name", None)
    if not isinstance(name, str) or not name.strip():
        raise UserError(f'{path}: begin with the name that it has for itself: name = "Italiano".')
    if code not in (language.code for language in words.languages):
        words.languages.append(Language(code, name))
    language = next(language for language in words.languages if language.code == code)
    language.name = wrap(name, LANGUAGE_NAME, font, f"{path}: 'name'")[0]
    for folder, table in tables.items():
        if not isinstance(table, dict):
            raise UserError(f"{path}: put '{folder}' under its folder's heading, such as [ui].")
        for key, text in table.items():
            full, where = f"{folder}.{key}", f"{path}: '{folder}.{key}'"
            for former, present in MOVED.items():
                if full not in words.written and full.startswith(former):
                    full = full.replace(former, present, 1)
            if full not in words.written:
                language.unknown.append(full)
            elif not isinstance(text, str):
                language.faults.append(f"{where} must be a text in quotes.")
            elif text.strip() and full not in words.places:
                language.page[key] = text
            elif text.strip() and full not in language.texts:  # a words.toml's own German wins
                _add(words, language, full, text, font, where)


def _add(words: Words, language: Language, name: str, text: str, font: Font, where: str) -> None:
    try:
        lines = wrap(text, words.places[name], font, where)
    except UserError as error:
        language.faults.append(str(error))
        return
    # The code fills only the blanks that the English has. A translation may do without one.
    for blank, code in BLANKS.items():
        if code in "".join(lines) and code not in "".join(words.english.get(name, lines)):
            language.faults.append(f"{where} has {blank}, and the English has not. Take it out.")
    language.texts[name] = lines


def wrap(text: str, place: Place, font: Font, where: str) -> Lines:
    letters = _letters(text, font, where)
    lines = []
    for paragraph in letters.split("\n"):
        line, *rest = (word.replace("\xa0", " ") for word in paragraph.split(" "))
        for word in rest:
            if width_of(f"{line} {word}", font) <= place.width:
                line = f"{line} {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    widest = max(width_of(line, font) for line in lines)
    if widest > place.width or len(lines) > place.lines or max(map(len, lines)) > MOST_LETTERS:
        raise UserError(
            f"{where}: {text!r} takes {len(lines)} lines of up to {widest} pixels, and its place "
            f"has {place.lines} of {place.width}. Shorten it."
        )
    return lines


def _letters(text: str, font: Font, where: str) -> str:
    """The text in the font's own characters, with a no-break space where a line must not end."""
    letters = unicodedata.normalize("NFC", text)  # a Mac may type ü as u and a mark
    letters = re.sub("[\u202f\u2009]", "\xa0", letters)
    letters = re.sub(" (?=[!?:;»])|(?<=«) ", "\xa0", letters)  # French sets these apart
    for character in re.sub(r"[\n\xa0]|\{.*?\}", "", letters):
        if character not in font:
            raise UserError(f"{where}: the font has no {character!r}. Draw it or do without.")
    for blank in re.findall(r"\{.*?\}", letters):
        if blank not in BLANKS:
            raise UserError(f"{where} may use {' and '.join(BLANKS)}, and no other braces.")
        letters = letters.replace(blank, BLANKS[blank])
    return letters
