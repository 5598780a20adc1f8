"""Sprites, words, palettes and the font. They stay in flash and pass through a small cache.

A pack is a header, an index and the assets, each padded to 4 bytes; all is little-endian. The
numbers run on from assets.bin through assets-1.bin and so on, so that a changed sprite replaces
only one of these files. The last pack ends with the words, once for each language.

The cache is a ring: a new asset overwrites the oldest ones.
"""

import struct
from array import array

import micropython

from firmware.thumb import LINES_SIZE, scratch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.names import Object

FORMAT = 1
HEADER_SIZE = 10  # "PGAS", format, number of assets in one language, number of those that are words
ENTRY_SIZE = 8  # where the asset starts (4 bytes), its size (2) and the sum of its halfwords (2)
FONT = 0

CACHE_SIZE = 10240
LARGEST = 2560
LABEL_SIZE = 4  # before each asset in the cache: its number, and the room that both take

FIRST_PACK = "/pocketgames/assets.bin"
FURTHER_PACK = "/pocketgames/assets-%d.bin"

cache = bytearray(CACHE_SIZE)
_packs: "list[Any]" = []  # they stay open, since opening allocates
_firsts: list[int] = []  # the number of each one's first asset


class Damaged(ValueError):
    pass


def _damaged() -> Damaged:
    return Damaged("the assets are damaged: deploy again")


def _open_packs() -> tuple[int, int]:
    """Returns the number of assets, and of the words among them."""
    total = words = 0
    while not words:
        pack = open(FURTHER_PACK % len(_packs) if _packs else FIRST_PACK, "rb")
        header = pack.read(HEADER_SIZE)
        if len(header) != HEADER_SIZE:
            raise _damaged()
        magic, version, count, words = struct.unpack("<4sHHH", header)
        if magic != b"PGAS" or version != FORMAT or words > count:
            raise _damaged()
        _packs.append(pack)
        _firsts.append(total)
        total += count
    return total, words


_count, _words = _open_packs()
_file = _packs[0]  # the pack that is being read
where = array("H", bytes(2 * _count))  # each asset's place in the cache, or 0
_language = 0
_free = 0  # where the next asset goes
_oldest = 0  # the first asset that survives from the last lap of the ring
_lap_end = 0


def set_language(language: int) -> None:
    global _language
    _language = language
    for asset in range(_count - _words, _count):
        where[asset] = 0


def load(asset: int) -> int:
    """The asset's place in `cache`, good until the next call. Allocates nothing."""
    global _free, _oldest, _lap_end
    if where[asset]:
        return where[asset]
    size = _seek(asset)
    room = LABEL_SIZE + size
    if _free + room > CACHE_SIZE:
        _evict(CACHE_SIZE)
        _lap_end = _free
        _free = _oldest = 0
    _evict(_free + room)
    at = _free + LABEL_SIZE
    _read(cache, at, size)
    cache[_free] = asset & 0xFF
    cache[_free + 1] = asset >> 8
    cache[_free + 2] = room & 0xFF
    cache[_free + 3] = room >> 8
    _free += room
    where[asset] = at
    return at


def read(asset: int) -> bytearray:
    """A copy of the asset to keep."""
    data = bytearray(_seek(asset))
    _read(data, 0, len(data))
    return data


def _evict(until: int) -> None:
    global _oldest
    while _oldest < until and _oldest < _lap_end:
        asset = cache[_oldest] | cache[_oldest + 1] << 8
        if where[asset] == _oldest + LABEL_SIZE:  # not so after a change of language
            where[asset] = 0
        _oldest += cache[_oldest + 2] | cache[_oldest + 3] << 8


def _seek(asset: int) -> int:
    """Go to the asset and return its size. Its index entry is left in `scratch`."""
    global _file
    pack = len(_packs) - 1
    if asset >= _count - _words:
        asset += _language * _words
    while asset < _firsts[pack]:
        pack -= 1
    _file = _packs[pack]
    _file.seek(HEADER_SIZE + (asset - _firsts[pack]) * ENTRY_SIZE)
    entry = scratch
    found = _file.readinto(entry, ENTRY_SIZE)
    size = entry[4] | entry[5] << 8
    if found != ENTRY_SIZE or entry[3] or size & 3 or not 0 < size <= LARGEST:
        raise _damaged()
    _file.seek(entry[0] | entry[1] << 8 | entry[2] << 16)
    return size


def _read(target: bytearray, at: int, size: int) -> None:
    # A file fills a buffer only from its start, and a slice would allocate: hence the copy.
    unaccounted = scratch[6] | scratch[7] << 8
    end = at + size
    while at < end:
        count = _file.readinto(scratch, LINES_SIZE if end - at > LINES_SIZE else end - at)
        if not count:
            raise _damaged()
        unaccounted -= _copy(target, at, count)
        at += count
    if unaccounted & 0xFFFF:
        raise _damaged()


@micropython.viper
def _copy(target: Object, at: int, count: int) -> int:
    """Copy from `scratch` by words, and add up their halves on the way."""
    source = ptr32(scratch)
    to = ptr32(target)
    total = 0
    index = count >> 2
    first = at >> 2
    while index:
        index -= 1
        value = source[index]
        to[first + index] = value
        total += value + (value >> 16)
    return total & 0xFFFF
