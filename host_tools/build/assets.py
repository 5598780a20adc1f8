"""Packs the font, palettes, sprites and words into the files that firmware/graphics reads."""

import struct
import zlib
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from host_tools import paths, sprites
from host_tools.build import texts, words
from host_tools.build.fold import Markers
from host_tools.build.tunes import compile_tune
from host_tools.errors import UserError, suggest

FORMAT = 3
LARGEST = 2560  # for one asset. Larger ones would leave much of a block to its filler.
PACK_BLOCKS = 16  # of littlefs, which a Pico W must have free for a changed sprite
_BLOCK_SIZE, _LINK_SIZE = 4096, 4
_FILLER = 0x8000
_CHECKED, _COUNTS, _LABEL = struct.Struct("<4sI"), struct.Struct("<HHH"), struct.Struct("<H")
_ASCII = [chr(code) for code in range(32, 127)]


@dataclass(frozen=True)
class Assets:
    pack: bytes  # all in one, which the handheld also takes as its assets.bin
    files: dict[str, bytes]  # the same in several packs, by their names on the board
    numbers: dict[str, dict[str, int]]  # for "sprite", "palette" and "words": each name's number
    languages: dict[str, str]  # each one's name by its code, in the pack's order
    page_texts: dict[str, dict[str, str]]  # the web page's own words, which no pack holds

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
    sheet_starts = []
    for name, sheet in art.sheets.items():
        sheet_starts.append(len(blobs))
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
    whole = pack(blobs + entries, len(blobs) + word_count, word_count)
    parts = _divide(blobs, sheet_starts)
    last = parts.pop() if _blocks(parts[-1] + entries) <= PACK_BLOCKS else []
    packs = [pack(part, len(part), 0) for part in parts]
    files = name_packs([*packs, pack(last + entries, len(last) + word_count, word_count)])
    languages = {language.code: language.name for language in said.languages}
    return Assets(whole, files, numbers, languages, said.page_texts())


def _divide(blobs: list[bytes], sheet_starts: list[int]) -> list[list[bytes]]:
    """Into packs, between sheets where it can, so that a sprite's new size seldom moves others."""
    parts: list[list[bytes]] = [[]]
    for start, end in pairwise([0, *sheet_starts, len(blobs)]):
        sheet = blobs[start:end]
        is_small = _blocks(sheet) <= PACK_BLOCKS // 2
        for piece in [sheet] if is_small else [[blob] for blob in sheet]:
            if _blocks(parts[-1] + piece) > PACK_BLOCKS:
                parts.append([])
            parts[-1] += piece
    return parts


def _blocks(blobs: list[bytes]) -> int:
    return len(_in_blocks(blobs))


def name_packs(packs: list[bytes]) -> dict[str, bytes]:
    return {f"assets-{n}.bin" if n else "assets.bin": data for n, data in enumerate(packs)}


def pack(blobs: list[bytes], count: int, word_count: int) -> bytes:
    """`count` assets, of which the last `word_count` are repeated for each further language."""
    rest = _COUNTS.pack(FORMAT, count, word_count) + b"".join(_in_blocks(blobs))
    return _CHECKED.pack(b"PGAS", zlib.crc32(rest)) + rest


def _in_blocks(blobs: list[bytes]) -> list[bytes]:
    """What follows a pack's header in each of its blocks, filled up so that no asset is split."""
    blocks: list[bytes] = []
    block, room = b"", _BLOCK_SIZE - _CHECKED.size - _COUNTS.size
    for blob in blobs:
        if len(blob) > LARGEST:
            raise UserError(f"A sprite or a group of texts is over {LARGEST} bytes. Shorten it.")
        padded = blob + bytes(len(blob) % 2)
        if len(block) + _LABEL.size + len(padded) > room:
            blocks.append(_filled(block, room))
            links = (len(blocks) & -len(blocks)).bit_length()  # see firmware/drivers/flash.py
            block, room = b"", _BLOCK_SIZE - _LINK_SIZE * links
        block += _LABEL.pack(len(padded)) + padded
    return [*blocks, _filled(block, room)]


def _filled(block: bytes, room: int) -> bytes:
    size = room - len(block) - _LABEL.size
    return block if size < 0 else block + _LABEL.pack(_FILLER + size) + bytes(size)
