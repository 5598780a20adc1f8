"""Sprites, words, palettes and the font. They are read where they lie in the flash.

A pack is a header and then assets in any order, each led by its number and its size (2 bytes each)
and padded to an even one; all is little-endian. Fillers keep every asset within one block of the
file system. There are several packs, so that a changed sprite replaces only one small file. The
highest numbers are the words, once for each language.
"""

import struct
from array import array
from binascii import crc32

import micropython

FORMAT = 4
# "PGAS", the CRC-32 of all that follows it, the format, the number of assets in one language, and
# how many of those are words. The last two are 0 in every pack but the last.
HEADER = "<4sIHHH"
HEADER_SIZE = 14
AFTER_CHECKSUM = 8
LABEL_SIZE = 4
FONT = 0

FIRST_PACK = "/pocketgames/assets.bin"
FURTHER_PACK = "/pocketgames/assets-%d.bin"


class Damaged(ValueError):
    pass


def _open_packs() -> "tuple[memoryview | bytearray, array[int], int, int]":
    """The flash, the start and end of each run of assets in it, and their numbers as in HEADER."""
    from firmware.drivers.flash import memory, runs  # needed once, so boot/start.py forgets it

    edges = array("I")
    packs = count = words = 0
    while not words:
        pieces = runs(FURTHER_PACK % packs if packs else FIRST_PACK)
        count, words = _checked(memory, pieces)
        for start, end in pieces:
            edges.append(start + HEADER_SIZE if start == pieces[0][0] else start)
            edges.append(end)
        packs += 1
    return memory, edges, count, words


def _checked(memory: "memoryview | bytearray", pieces: list[tuple[int, int]]) -> tuple[int, int]:
    if pieces and pieces[0][1] - pieces[0][0] >= HEADER_SIZE:
        first = pieces[0][0]
        magic, expected, version, count, words = struct.unpack_from(HEADER, memory, first)
        checksum = 0
        for start, end in pieces:
            checksum = crc32(memory[start + AFTER_CHECKSUM * (start == first) : end], checksum)
        if (magic, checksum, version) == (b"PGAS", expected, FORMAT):
            return count, words
    raise Damaged("the assets are damaged: deploy again")


cache, _edges, _count, _words = _open_packs()  # `cache` is all the flash of the file system
where = array("I", bytes(4 * _count))  # each asset's place in it
first_words = _count - _words
_language = -1


def set_language(language: int) -> None:
    global _language
    if language != _language:
        _language = language
        _find(len(_edges), first_words, _words, language)


@micropython.viper
def _find(edge_count: int, first_word: int, words: int, language: int) -> None:
    """Fill `where`, with the words of that language."""
    edges = ptr32(_edges)
    labels = ptr16(cache)
    places = ptr32(where)
    for edge in range(0, edge_count, 2):
        at = edges[edge]
        while at < edges[edge + 1]:
            asset = labels[at >> 1]
            at += LABEL_SIZE
            word = asset - first_word - language * words
            if asset < first_word:
                places[asset] = at
            elif word >= 0 and word < words:
                places[first_word + word] = at
            at += labels[(at >> 1) - 1]


set_language(0)


def view(asset: int) -> memoryview:
    at = where[asset]
    return memoryview(cache)[at : at + (cache[at - 2] | cache[at - 1] << 8)]


def read(asset: int) -> bytearray:
    """A copy of the asset."""
    return bytearray(view(asset))
