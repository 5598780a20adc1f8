"""Reads each firmware folder's words.toml and each language's file, and fits every text.

docs/languages.md has both formats.
"""

import re
import unicodedata
from collections import ChainMap
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from babel import Locale, localedata

from host_tools.build.lines import BLANKS, Lines, Place, lacking, wrap
from host_tools.errors import UserError, suggest
from host_tools.sprites.font import Font
from host_tools.table import Table
from host_tools.textfiles import check_format, read_toml

ENGLISH, GERMAN = "en", "de"
LANGUAGE_FORMAT = 2
LIMIT = 512 * 1024  # of a language file, which may keep the English in its comments
PAGE_WORDS = "host_tools/web/page/words.toml"
MOVED = {  # how the names of a release's texts began, and how they do now; applied in this order
    "device.leave": "ui.leave_test",
    "device.": "ui.",
    "ui.cautious_": "ui.safe_",
    "ui.no_guide": "ui.no_tips",
}
FRAME_FOLDERS = ("ui", "menus")
SCREEN_WIDTH = 240
LANGUAGE_NAME = Place(96, 1)
USUAL_KEYS = "abcdefghijklmnopqrstuvwxyzäöüßéèêëïîçôà-"
MOST_KEYS = 48
COUNTS = range(200)  # any larger number takes the plural form of 100 and its last two digits
OTHER = "other"  # the plural form that every language has

Written = str | dict[str, str]  # a text as in a file: one for all numbers, or its plural forms


@dataclass
class Language:
    code: str
    name: str
    keys: str = USUAL_KEYS  # the small letters of its name keyboard
    texts: dict[str, dict[str, Lines]] = field(default_factory=dict)  # by "folder.key" and form
    page: dict[str, str] = field(default_factory=dict)  # the web page's own words, by key
    faults: list[str] = field(default_factory=list)  # texts that cannot be shown, and why
    lacking: dict[str, str] = field(default_factory=dict)  # letters, and where each is first used
    unknown: list[str] = field(default_factory=list)  # names that no words.toml has

    @cached_property
    def locale(self) -> Locale:
        """What CLDR knows of the language. One that it does not know has no plurals."""
        tags = (self.code.replace("-", "_"), self.code.partition("-")[0], "root")
        return Locale.parse(next(filter(localedata.exists, tags)))

    @cached_property
    def plurals(self) -> list[str]:
        """The form that each of COUNTS takes."""
        return [self.locale.plural_form(count) for count in COUNTS]

    def examples(self) -> dict[str, str]:
        """Each plural form, with the first few numbers that take it."""
        return {
            form: ", ".join([str(count) for count in COUNTS if self.plurals[count] == form][:3])
            for form in self.plurals
        }

    def capitals(self) -> str:
        """One for each key. ß has none, and Turkish keeps the dot of its i."""
        keys = self.keys.replace("i", "İ") if "ı" in self.keys else self.keys
        return "".join(key.upper() if len(key.upper()) == 1 else key for key in keys)

    def all_faults(self) -> list[str]:
        letters = ", ".join(f"{one!r} (U+{ord(one):04X})" for one in sorted(self.lacking))
        advice = f"the font has no {letters}. Draw them as docs/sprites.md says, or do without."
        return self.faults + [f"{first} and on: {advice}" for first in self.lacking.values()][:1]


@dataclass(frozen=True)
class Words:
    places: dict[str, Place]  # of each of the handheld's texts, by "folder.key"
    languages: list[Language]  # English and German first, since stored settings count on that
    written: dict[str, Written]  # each English text as in its file, the page's too

    def shown(self, language: Language, count: int = 0) -> list[Lines]:
        """Each text in its form for that number. What the language lacks is English."""
        shown = []
        for name in self.places:
            source = language if name in language.texts else self.languages[0]
            forms = source.texts[name]
            shown.append(forms.get(source.plurals[count]) or forms[OTHER])
        return shown

    def missing(self, language: Language) -> list[str]:
        """Names of the texts that fall back to English. In a series, "key 1" follows "key"."""
        present = {*language.texts, *(f"page.{key}" for key in language.page)}
        return [name for name in self.written if name not in present]

    def page_texts(self) -> dict[str, dict[str, str]]:
        return {one.code: self.languages[0].page | one.page for one in self.languages}


def is_code(code: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})?", code))


def load(firmware: Path, font: Font) -> Words:
    """Everything, or a UserError that lists each text of each language that cannot be shown."""
    words = survey(firmware, font)
    if faults := [fault for language in words.languages for fault in language.all_faults()]:
        raise UserError("\n".join(faults))
    return words


def survey(firmware: Path, font: Font) -> Words:
    """Like `load`, but a faulty text is only noted in its language."""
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
                for number, texts in enumerate(_repeated(value, series, where)):
                    name = f"{first} {number}" if number else first
                    words.places[name], words.written[name] = places[place], texts[0]
                    for language, text in zip((english, german), texts, strict=False):
                        _add(words, language, name, text, font, where)
    for path in firmware.parent.glob(PAGE_WORDS):
        english.page = Table(read_toml(path), str(path), ["page"]).values["page"]
        words.written.update({f"page.{key}": text for key, text in english.page.items()})
    for path in sorted(firmware.glob("languages/[!.]*.[tT][oO][mM][lL]")):
        _read_language(path, words, font)
    return words


def _take_places(path: Path, tables: dict[str, Any]) -> dict[str, Place]:
    places = {}
    for name, size in tables.pop("places", {}).items():
        table = Table(size, f"{path}: place '{name}'", keys := ("width", "lines"))
        width, lines = (table.typed(key, int, "a whole number, without quotes") for key in keys)
        places[name] = Place(min(width, SCREEN_WIDTH), lines)
    return places


def _take_series(path: Path, tables: dict[str, Any]) -> dict[str, list[list[str]]]:
    series = {}
    for name, pairs in tables.pop("series", {}).items():
        if not pairs or not isinstance(pairs, list):
            raise UserError(f"{path}: series '{name}' must be a list of pairs.")
        series["{" + name + "}"] = [_pair(pair, f"{path}: '{name}'") for pair in pairs]
    return series


def _in_reach(path: Path, by_file: dict[Path, dict[str, Any]]) -> dict[str, Any]:
    """A folder's own names come first, then those of the frame, then any other folder's."""
    frame = [other for other in by_file if other.parent.name in FRAME_FOLDERS]
    found = ChainMap(*(by_file[other] for other in [path, *frame, *by_file]))
    return {name: found[name] for name in found if name not in BLANKS or name in by_file[path]}


def _pair(value: object, where: str) -> list[str]:
    match value:
        case str(english):
            return [english]
        case [str(english), str(german)]:
            return [english, german]
    raise UserError(f'{where} must be a text in quotes, or a list: ["English", "German"].')


def _repeated(value: object, series: dict[str, list[list[str]]], where: str) -> list[list[Any]]:
    """The English and perhaps the German: once, or for each pair of the series that they name."""
    if isinstance(value, dict):
        return [[value]]
    texts = _pair(value, where)
    named = sorted(blank for blank in series if blank in " ".join(texts))
    if len(named) > 1:
        raise UserError(f"{where} uses {' and '.join(named)}. Use one series only.")
    return [
        [text.replace(blank, filling) for text, filling in zip(texts, pair, strict=False)]
        for blank in named
        for pair in series[blank]
    ] or [texts]


def _read_language(path: Path, words: Words, font: Font) -> None:
    code, tables = path.stem.lower().replace("_", "-"), {"format": 1} | read_toml(path, LIMIT)
    if not is_code(code) or code == ENGLISH:
        raise UserError(f"{path}: name it by its language's code, such as it.toml or pt-br.toml.")
    check_format(tables, str(path), LANGUAGE_FORMAT)
    is_old = tables.pop("format") == 1
    if code not in (language.code for language in words.languages):
        words.languages.append(Language(code, code))
    language = next(language for language in words.languages if language.code == code)
    name = tables.pop("name", None)
    if not isinstance(name, str) or not name.strip():
        raise UserError(f'{path}: begin with the name that it has for itself: name = "Italiano".')
    language.name = (_fit(language, name, LANGUAGE_NAME, font, f"{path}: 'name'") or [name])[0]
    _set_keys(language, tables.pop("keyboard", ""), font, f"{path}: 'keyboard'")
    for folder, table in tables.items():
        if not isinstance(table, dict):
            raise UserError(f"{path}: put '{folder}' under its folder's heading, such as [ui].")
        for key, text in table.items():
            full, where = f"{folder}.{key}", f"{path}: '{folder}.{key}'"
            for former, present in MOVED.items():
                if full not in words.written and full.startswith(former):
                    full = full.replace(former, present, 1)
            forms = text.values() if isinstance(text, dict) else [text]
            if full not in words.written:
                language.unknown.append(f"{folder}.{key}")
            elif full in language.texts or not "".join(map(str, forms)).strip():
                continue  # a words.toml's own German wins, and an empty text is not translated yet
            elif full in words.places:
                before = len(language.faults)
                _add(words, language, full, text, font, where)
                if is_old and folder == "gumgum" and language.faults[before:]:
                    del language.faults[before:]  # GumGum's places were larger then
                    language.texts.pop(full, None)
            elif isinstance(text, str):
                language.page[key] = text
            else:
                language.faults.append(f"{where} must be a text in quotes.")


def _set_keys(language: Language, typed: object, font: Font, where: str) -> None:
    if not isinstance(typed, str):
        raise UserError(f'{where} must be its letters in quotes, such as "abcdeéf".')
    keys = "".join(unicodedata.normalize("NFC", typed).replace("İ", "i").lower().split())
    if keys:
        language.keys = "".join(dict.fromkeys(keys))
        for letter in set(language.keys + language.capitals()) - font.keys():
            language.lacking.setdefault(letter, where)
    if len(language.keys) > MOST_KEYS:
        language.faults.append(f"{where} has {len(language.keys)} keys. Keep {MOST_KEYS} at most.")


def _add(words: Words, language: Language, name: str, text: Any, font: Font, where: str) -> None:
    forms = text if isinstance(text, dict) else {OTHER: text}
    # The code fills only the blanks that the English has. A translation may do without one.
    unfilled = [blank for blank in BLANKS if blank not in str(words.written[name])]
    if not all(isinstance(form, str) for form in forms.values()):
        language.faults.append(f"{where} must be a text in quotes.")
    elif added := [blank for blank in unfilled if blank in str(text)]:
        language.faults.append(f"{where} has {added[0]}, and the English has not. Take it out.")
    elif isinstance(text, dict) and "{n}" in unfilled:
        language.faults.append(f"{where} has plural forms, and the English has no {{n}}. Keep one.")
    elif isinstance(text, dict) and not _has_each_form(language, text):
        needed = ", ".join(f"{form} (for {some})" for form, some in language.examples().items())
        language.faults.append(f"{where} needs a text for each of these forms: {needed}.")
    else:
        place = words.places[name]
        fitted = {form: _fit(language, one, place, font, where) for form, one in forms.items()}
        language.texts[name] = fitted


def _has_each_form(language: Language, forms: dict[str, str]) -> bool:
    """CLDR has further ones, for fractions and millions. They are allowed, and never shown."""
    given = {form for form, text in forms.items() if text.strip()}
    return set(language.plurals) <= given <= {OTHER, *language.locale.plural_form.tags}


def _fit(language: Language, text: str, place: Place, font: Font, where: str) -> Lines:
    """The text's lines. If it cannot be shown there are none, and the language notes why."""
    if letters := lacking(text, font):
        language.lacking |= dict.fromkeys(letters - language.lacking.keys(), where)
        return []
    try:
        return wrap(text, place, font, where)
    except UserError as error:
        language.faults.append(str(error))
        return []
