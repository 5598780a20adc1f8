"""Packs the font, palettes, sprites and words into the files that firmware/graphics reads."""

import struct
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from host_tools import paths, sprites
from host_tools.build import texts, words
from host_tools.build.fold import Markers
from host_tools.build.tunes import compile_tune
from host_tools.errors import UserError, suggest
from host_tools.uf2.room import room_in

FORMAT = 4
LARGEST = 2560  # for one asset, which must lie within one block
PACK_BLOCKS = 8  # of littlefs, which a Pico W must have free for a changed sprite
_FILLER = 0xFFFF  # in place of a number
_CHECKED, _COUNTS, _LABEL = struct.Struct("<4sI"), struct.Struct("<HHH"), struct.Struct("<HH")
_ASCII = [chr(code) for code in range(32, 127)]


@dataclass(frozen=True)
class Assets:
    art: sprites.Art
    blobs: list[bytes]  # by number, and then the words again for each further language
    counts: tuple[int, int]  # how many numbers there are, and how many of those are words
    numbers: dict[str, dict[str, int]]  # for "sprite", "palette" and "words": each name's number
    languages: dict[str, str]  # each one's name by its code, in the pack's order
    page_texts: dict[str, dict[str, str]]  # the web page's own words, which no pack holds

    @cached_property
    def pack(self) -> bytes:
        """All in one, which the handheld also takes as its assets.bin."""
        return packs(self.blobs, *self.counts)[0]

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The same in several packs, by their names on the board."""
        return name_packs(packs(self.blobs, *self.counts, PACK_BLOCKS))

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
            "languages": lambda: tuple(self.languages.items()),
        }


def compile_assets(pictures: Path = paths.SPRITES) -> Assets:
    art = sprites.load(pictures)
    missing = [character for character in _ASCII if character not in art.font]
    if missing:
        raise UserError(f"{pictures}: the font lacks {' '.join(missing)}. Draw all of ASCII.")
    blobs = texts.font_assets(art.font)
    numbers: dict[str, dict[str, int]] = {"sprite": {}, "palette": {}, "words": {}}
    for folder, colours in art.palettes.items():
        numbers["palette"][folder] = len(blobs)
        blobs.append(bytes(level for colour in colours for level in colour))
    for name, sheet in art.sheets.items():
        numbers["sprite"][name] = len(blobs)
        for index, frame_name in enumerate(sheet.names):
            numbers["sprite"][f"{name}.{frame_name}"] = len(blobs) + index
        blobs += [bytes((sheet.width // 2, sheet.height)) + frame for frame in sheet.frames]
    said = words.load(paths.SOURCE / "firmware", art.font)
    numbers["words"] = texts.numbers(said)
    entries = [
        blob for one in said.languages for blob in texts.language_assets(said, one, art.font)
    ]
    word_count = len(entries) // len(said.languages)
    counts = len(blobs) + word_count, word_count
    languages = {language.code: language.name for language in said.languages}
    return Assets(art, blobs + entries, counts, numbers, languages, said.page_texts())


def name_packs(packs: list[bytes]) -> dict[str, bytes]:
    return {f"assets-{n}.bin" if n else "assets.bin": data for n, data in enumerate(packs)}


def packs(
    blobs: list[bytes], count: int, word_count: int, most_blocks: int = 1 << 16
) -> list[bytes]:
    """`count` assets, of which the last `word_count` are repeated for each further language.

    Each goes into the first block that has room for it, so that hardly any flash is left empty.
    """
    blocks: list[bytes] = []
    spare: list[int] = []  # what each block still has room for, beside a filler's label
    for number, blob in enumerate(blobs):
        if len(blob) > LARGEST:
            raise UserError(f"A sprite or a group of texts is over {LARGEST} bytes. Shorten it.")
        padded = blob + bytes(len(blob) % 2)
        labelled = _LABEL.pack(number, len(padded)) + padded
        size = len(labelled)
        at = next((at for at, room in enumerate(spare) if size <= room), len(blocks))
        if at == len(blocks):
            blocks.append(b"")
            spare.append(_room(at % most_blocks) - _LABEL.size)
        blocks[at] += labelled
        spare[at] -= size
    found = []
    for first in range(0, len(blocks), most_blocks):
        its = blocks[first : first + most_blocks]
        counts = (count, word_count) if first + most_blocks >= len(blocks) else (0, 0)
        rest = _COUNTS.pack(FORMAT, *counts) + b"".join(map(_filled, its, range(len(its))))
        found.append(_CHECKED.pack(b"PGAS", zlib.crc32(rest)) + rest)
    return found


def _room(block: int) -> int:
    """A pack's first block holds its header too."""
    return room_in(block) - (0 if block else _CHECKED.size + _COUNTS.size)


def _filled(content: bytes, block: int) -> bytes:
    size = _room(block) - len(content) - _LABEL.size
    return content + _LABEL.pack(_FILLER, size) + bytes(size)
