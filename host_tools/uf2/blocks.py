"""The UF2 container, to and from whole flash sectors."""

import struct

FLASH_START = 0x1000_0000
FLASH_END = 0x1100_0000
SECTOR = 4096
PAGE = 256
ERASED = b"\xff"

RP2040 = 0xE48BFF56
_RP2350 = (0xE48BFF57, 0xE48BFF59, 0xE48BFF5A, 0xE48BFF5B)

# Two magic words, flags, address, size, block number, total, family, payload, magic word.
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_NOT_FOR_FLASH = 0x0001
_HAS_FAMILY = 0x2000


def decode(data: bytes) -> dict[int, bytes]:
    """Each sector that the file touches, by address. ValueError says what is wrong with it."""
    if data[:8] != struct.pack("<2I", *_MAGIC[:2]):
        raise ValueError("it is not a UF2 file")
    if len(data) % _BLOCK.size:
        raise ValueError("it is cut short")
    sectors: dict[int, bytearray] = {}
    for index, block in enumerate(_BLOCK.iter_unpack(data)):
        first, second, flags, address, size, _, total, family, payload, last = block
        if (first, second, last) != _MAGIC:
            raise ValueError(f"its block {index} is damaged")
        if family in _RP2350:
            raise ValueError("it is for an RP2350 (Pico 2), and the games need an RP2040")
        if family != RP2040 or not flags & _HAS_FAMILY:
            raise ValueError("it is for another chip than the RP2040")
        if total * _BLOCK.size > len(data):
            raise ValueError("it is cut short")
        if flags & _NOT_FOR_FLASH:
            continue
        if size != PAGE or address % PAGE or not FLASH_START <= address < FLASH_END:
            raise ValueError(f"its block {index} is not a page of flash")
        offset = address % SECTOR
        sector = sectors.setdefault(address - offset, bytearray(ERASED * SECTOR))
        sector[offset : offset + PAGE] = payload[:PAGE]
    return {address: bytes(sector) for address, sector in sectors.items()}


def encode(sectors: dict[int, bytes]) -> bytes:
    """A UF2 that writes these whole sectors.

    The boot ROM decides when to erase from a block's number and not from its address (erratum
    RP2040-E14), so every sector takes exactly 16 blocks, and all are numbered in one run.
    """
    pages = [
        (address + offset, sector[offset : offset + PAGE])
        for address, sector in sorted(sectors.items())
        for offset in range(0, SECTOR, PAGE)
    ]
    return b"".join(
        _BLOCK.pack(
            *_MAGIC[:2], _HAS_FAMILY, address, PAGE, number, len(pages), RP2040, page, _MAGIC[2]
        )
        for number, (address, page) in enumerate(pages)
    )
