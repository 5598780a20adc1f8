"""Packs the font, palettes, sprites and words into the file that firmware/graphics reads."""

import struct
from dataclasses import dataclass
from pathlib import Path

from host_tools import paths, sprites
from host_tools.build import words
from host_tools.build.fold import Markers
from host_tools.build.tunes import compile_tune
from host_tools.errors import UserError, suggest

FORMAT = 1
LARGEST = 2560  # the handheld's limit for one asset
HAS_BLANKS = 255  # in place of a line's width, which the handheld then measures
_ASCII = [chr(code) for code in range(32, 127)]


@dataclass(frozen=True)
class Assets:
    pack: bytes
    numbers: dict[str, dict[str, int]]  # for "sprite", "palette" and "words": each name's asset
    alphabet: str  # the font's characters, in the order of their codes from 32 on
    languages: dict[str, str]  # each one's name by its code, in the pack's order

    def number(self, kind: str, name: str) -> int:
        known = self.numbers[kind]
        if name not in known:
            raise UserError(f"no {kind} named '{name}'. {suggest(name, known)}")
        return known[name]

    def markers(self) -> Markers:
        return {
            "sprite": lambda name: self.number("sprite", name),
            "palette": lambda name: self.number("palette", name),
            "words": lambda name: self.number("words", name),
            "tune": compile_tune,
            "alphabet": lambda: self.alphabet,
            "languages": lambda: tuple(self.languages.items()),
        }


def compile_assets(pictures: Path = paths.SPRITES) -> Assets:
    art = sprites.load(pictures)
    missing = [character for character in _ASCII if character not in art.font]
    if missing:
        raise UserError(f"{pictures}: the font lacks {' '.join(missing)}. Draw all of ASCII.")
    alphabet = _ASCII + sorted(set(art.font) - set(_ASCII))
    blobs = [_font(alphabet, art.font)]
    numbers: dict[str, dict[str, int]] = {"sprite": {}, "palette": {}, "words": {}}
    for folder, colours in art.palettes.items():
        numbers["palette"][folder] = len(blobs)
        blobs.append(bytes(level for colour in colours for level in colour))
    for name, sheet in art.sheets.items():
        numbers["sprite"][name] = len(blobs)
        for index, frame_name in enumerate(sheet.names):
            numbers["sprite"][f"{name}.{frame_name}"] = len(blobs) + index
        blobs += [bytes((sheet.width // 2, sheet.height)) + frame for frame in sheet.frames]
    texts = words.load(paths.SOURCE / "firmware", art.font)
    numbers["words"] = {name: len(blobs) + index for index, name in enumerate(texts.english)}
    count = len(blobs) + len(texts.english)
    for language in texts.languages:
        blobs += [_entry(lines, alphabet, art.font) for lines in texts.shown(language)]
    languages = {language.code: language.name for language in texts.languages}
    return Assets(pack(blobs, count, len(texts.english)), numbers, "".join(alphabet), languages)


def pack(blobs: list[bytes], count: int, word_count: int) -> bytes:
    """`count` assets, of which the last `word_count` are repeated for each further language."""
    blobs = [blob + bytes(-len(blob) % 4) for blob in blobs]
    head = struct.pack("<4sHHH", b"PGAS", FORMAT, count, word_count)
    start = len(head) + 8 * len(blobs)
    for blob in blobs:
        if len(blob) > LARGEST:
            raise UserError(f"The font or a sprite is over {LARGEST} bytes. Make it smaller.")
        total = sum(struct.unpack(f"<{len(blob) // 2}H", blob))
        head += struct.pack("<IHH", start, len(blob), total & 0xFFFF)
        start += len(blob)
    return head + b"".join(blobs)


def _font(alphabet: list[str], font: words.Font) -> bytes:
    starts = [len(alphabet) + 1]
    for character in alphabet:
        starts.append(starts[-1] + len(font[character]))
    halfwords = starts + [column for character in alphabet for column in font[character]]
    return struct.pack(f"<{len(halfwords)}H", *halfwords)


def _entry(lines: list[str], alphabet: list[str], font: words.Font) -> bytes:
    data = bytes([len(lines)])
    for line in lines:
        blanks = words.BLANK_WIDTHS.keys() & line
        codes = [ord(one) if one in blanks else ord(" ") + alphabet.index(one) for one in line]
        data += bytes([HAS_BLANKS if blanks else words.width_of(line, font), len(line), *codes])
    return data
