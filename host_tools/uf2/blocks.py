"""The UF2 container, to and from whole flash sectors."""

import struct

from host_tools.uf2.picos import CHIPS, RP2040, RP2350, Chip

FLASH_START = 0x1000_0000
FLASH_END = 0x1100_0000
SECTOR = 4096
PAGE = 256
ERASED = b"\xff"

_ABSOLUTE = 0xE48BFF57  # families of the RP2350, beside the one for its Arm cores
_RISC_V = 0xE48BFF5A

# Two magic words, flags, address, size, block number, total, family, payload, magic word.
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_NOT_FOR_FLASH = 0x0001
_HAS_FAMILY = 0x2000
_HAS_TAGS = 0x8000
_IGNORE_TAG = struct.pack("<I", 0x9957E304)


def _block(flags: int, address: int, number: int, total: int, family: int, payload: bytes) -> bytes:
    return _BLOCK.pack(*_MAGIC[:2], flags, address, PAGE, number, total, family, payload, _MAGIC[2])


# Without this first block, as picotool writes it, an RP2350 whose flash has a partition table
# refuses the file (erratum RP2350-E10).
_E10_ADDRESS = FLASH_END - PAGE
_E10_BLOCK = _block(
    _HAS_FAMILY | _HAS_TAGS, _E10_ADDRESS, 0, 2, _ABSOLUTE, b"\xef" * PAGE + _IGNORE_TAG
)


def decode(data: bytes) -> tuple[dict[int, bytes], Chip]:
    """The sectors that it touches, by address, and its chip. ValueError says what is wrong."""
    if data[:8] != struct.pack("<2I", *_MAGIC[:2]):
        raise ValueError("it is not a UF2 file")
    if len(data) % _BLOCK.size:
        raise ValueError("it is cut short")
    sectors: dict[int, bytearray] = {}
    families = set()
    arrived = promised = 0
    for index, block in enumerate(_BLOCK.iter_unpack(data)):
        first, second, flags, address, size, _, total, family, payload, last = block
        if (first, second, last) != _MAGIC:
            raise ValueError(f"its block {index} is damaged")
        if (family, address) == (_ABSOLUTE, _E10_ADDRESS):
            continue
        families.add(family if flags & _HAS_FAMILY else 0)
        arrived, promised = arrived + 1, max(promised, total)
        if flags & _NOT_FOR_FLASH:
            continue
        if size != PAGE or address % PAGE or not FLASH_START <= address < FLASH_END:
            raise ValueError(f"its block {index} is not a page of flash")
        offset = address % SECTOR
        sector = sectors.setdefault(address - offset, bytearray(ERASED * SECTOR))
        sector[offset : offset + PAGE] = payload[:PAGE]
    if not arrived or arrived < promised:
        raise ValueError("it is cut short")
    for chip in CHIPS:
        if families == {chip.family}:
            return {address: bytes(sector) for address, sector in sectors.items()}, chip
    if _RISC_V in families:
        raise ValueError("it is the RISC-V build for the RP2350, and the games need the Arm build")
    raise ValueError("it is for another chip than the RP2040 or the RP2350, or for two chips")


def encode(sectors: dict[int, bytes], chip: Chip = RP2040) -> bytes:
    """A UF2 that writes these whole sectors.

    The boot ROM decides when to erase from a block's number and not from its address (erratum
    RP2040-E14), so every sector takes exactly 16 blocks, and all are numbered in one run.
    """
    pages = [
        (address + offset, sector[offset : offset + PAGE])
        for address, sector in sorted(sectors.items())
        for offset in range(0, SECTOR, PAGE)
    ]
    return (_E10_BLOCK if chip == RP2350 else b"") + b"".join(
        _block(_HAS_FAMILY, address, number, len(pages), chip.family, page)
        for number, (address, page) in enumerate(pages)
    )
