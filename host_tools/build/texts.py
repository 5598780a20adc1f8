"""Packs the font and each language's texts as firmware/graphics/text.py describes them."""

import struct
from itertools import accumulate

from host_tools.build.lines import BLANK_WIDTHS, Lines, width_of
from host_tools.build.words import COUNTS, Language, Words
from host_tools.sprites.font import Font

PAGE = 64  # characters in a page of the font
LAST_PAGE = 0xFFFF
GROUPS = 64  # of texts
FIRST_TEXT = 4096
HAS_BLANKS = 255  # in place of a line's width, which the handheld then measures
HAS_FORMS = 0  # in place of the number of lines
KEYBOARD = ("keyboard.small", "keyboard.capitals")


def font_assets(font: Font) -> list[bytes]:
    pages = sorted({ord(character) // PAGE for character in font})
    assets = [_halfwords([*pages, LAST_PAGE])]
    for page in pages:
        glyphs = [font.get(chr(page * PAGE + place), []) for place in range(PAGE)]
        starts = accumulate(map(len, glyphs), initial=PAGE + 1)
        assets.append(_halfwords([*starts, *(column for glyph in glyphs for column in glyph)]))
    return assets


def numbers(words: Words) -> dict[str, int]:
    return {name: number for number, name in enumerate([*words.places, *KEYBOARD], FIRST_TEXT)}


def language_assets(words: Words, language: Language, font: Font) -> list[bytes]:
    # A text that is not translated follows the English rule, so the handheld's forms are the pairs.
    pairs = list(zip(language.plurals, words.languages[0].plurals, strict=True))
    forms = list(dict.fromkeys(pairs))
    shown = [words.shown(language, pairs.index(form)) for form in forms]
    entries = [_entry(text, font) for text in zip(*shown, strict=True)]
    for letters in (language.keys.encode(), language.capitals().encode()):
        entries.append(bytes([1, HAS_BLANKS, len(letters)]) + letters)
    groups = [_group(entries[first::GROUPS]) for first in range(GROUPS)]
    return [*groups, bytes(forms.index(pairs[count]) for count in COUNTS)]


def _group(entries: list[bytes]) -> bytes:
    starts = list(accumulate(map(len, entries), initial=2 * len(entries)))
    return _halfwords(starts[:-1]) + b"".join(entries)


def _entry(forms: tuple[Lines, ...], font: Font) -> bytes:
    packed = [bytes([len(lines)]) + b"".join(_line(one, font) for one in lines) for lines in forms]
    if len(set(packed)) == 1:
        return packed[0]
    size = max(map(len, packed))
    return struct.pack("<BH", HAS_FORMS, size) + b"".join(one.ljust(size) for one in packed)


def _line(line: str, font: Font) -> bytes:
    width = HAS_BLANKS if BLANK_WIDTHS.keys() & line else width_of(line, font)
    return bytes([width, len(line.encode())]) + line.encode()


def _halfwords(values: list[int]) -> bytes:
    return struct.pack(f"<{len(values)}H", *values)
