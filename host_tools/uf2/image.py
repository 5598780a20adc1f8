"""Learns a MicroPython image's version, and where its file system lies, from its binary info."""

import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from host_tools.errors import UserError
from host_tools.textfiles import read_bytes
from host_tools.uf2.blocks import FLASH_END, FLASH_START, SECTOR, decode
from host_tools.uf2.picos import Chip, Pico, matching

SIZE_LIMIT = 32 * 1024 * 1024  # the UF2 of the largest flash that an RP2040 can address

# The Pico SDK's binary info: a header soon after the boot stage points to a list of entries.
_HEADER = re.compile(rb"\xf2\xeb\x88\x71(.{12})\x90\xa3\x1a\xe7", re.DOTALL)
_MOST_ENTRIES = 4096
_SDK_STRING = 0x5052_0006  # an entry's first word: its tag and its type
_MICROPYTHON_BLOCK_DEVICE = 0x504D_0007
_VERSION_ID = 0x11A9BC3A


class Image(NamedTuple):
    sectors: dict[int, bytes]
    version: tuple[int, int]
    filesystem_start: int
    filesystem_size: int
    chip: Chip

    @property
    def pico(self) -> Pico:
        """The Pico that it was made for, or the one that its board is most like."""
        has_radio = b"CYW43" in b"".join(self.sectors.values())  # the radio's driver names it
        return matching(self.chip, has_radio)


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def read(path: Path) -> Image:
    """An image that the games can be added to. UserError for any other file."""
    try:
        image = parse(read_bytes(path, SIZE_LIMIT))
        if image.version < image.chip.oldest:
            raise ValueError(
                f"it is MicroPython {dotted(image.version)}, which is too old: "
                f"an {image.chip.name} needs {dotted(image.chip.oldest)} or later"
            )
        if max(image.sectors) >= image.filesystem_start:
            raise ValueError("it already holds data where its file system lies")
    except ValueError as error:
        raise UserError(
            f"{path} cannot be used: {error}. Take the plain MicroPython UF2 for your board "
            "from https://micropython.org/download/."
        ) from None
    return image


def parse(uf2: bytes) -> Image:
    """Any MicroPython UF2 for either chip. ValueError says why it is not one."""
    sectors, chip = decode(uf2)
    version = storage = None
    for kind, first, second, third in _entries(sectors):
        if kind == _SDK_STRING and first == _VERSION_ID:
            version = re.match(rb"v?(\d+)\.(\d+)", _bytes(sectors, second, 16))
        # A ROM file system is a block device too, under another name.
        elif kind == _MICROPYTHON_BLOCK_DEVICE and _bytes(sectors, first, 12) == b"MicroPython\0":
            storage = second, third
    if storage is None:
        raise ValueError("it does not say where a MicroPython file system lies")
    start, size = storage
    if start % SECTOR or size % SECTOR or not FLASH_START < start < start + size <= FLASH_END:
        raise ValueError("its file system does not lie in whole sectors of the flash")
    if version is None:
        raise ValueError("it does not say which version of MicroPython it is")
    return Image(sectors, (int(version[1]), int(version[2])), start, size, chip)


def _entries(sectors: dict[int, bytes]) -> Iterator[tuple[int, ...]]:
    """The first four words of each."""
    if header := _HEADER.search(_bytes(sectors, FLASH_START, 1024)):
        first, end, _ = struct.unpack("<3I", header[1])
        for pointer in range(first, end, 4)[:_MOST_ENTRIES]:
            address = int.from_bytes(_bytes(sectors, pointer, 4), "little")
            yield struct.unpack("<4I", _bytes(sectors, address, 16))


def _bytes(sectors: dict[int, bytes], address: int, size: int) -> bytes:
    """Up to a sector of the image; zeros where it has nothing."""
    offset = address % SECTOR
    near = (sectors.get(address - offset + step, bytes(SECTOR)) for step in (0, SECTOR))
    return b"".join(near)[offset : offset + size]
