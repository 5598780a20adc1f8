# mypy: ignore-errors
"""`micropython` in the browser. Viper's casts allocate here, so the heap is never locked."""

from array import array

from micropython import const  # noqa: F401
from uctypes import ARRAY, UINT8, UINT16, UINT32, addressof, struct

_ENDLESS = 1 << 20  # like viper's, these pointers check no bound
_BYTES = {"items": (ARRAY, UINT8 | _ENDLESS)}
_HALFWORDS = {"items": (ARRAY, UINT16 | _ENDLESS)}
_WORDS = {"items": (ARRAY, UINT32 | _ENDLESS)}


def heap_lock() -> None:
    """Does nothing."""


def heap_unlock() -> int:
    return 0


def alloc_emergency_exception_buf(size: int) -> None:
    """An unlocked heap always has room for a traceback."""


def ptr8(buffer: object) -> object:
    return buffer if type(buffer) is bytearray else struct(addressof(buffer), _BYTES).items


def ptr16(buffer: object) -> object:
    return struct(addressof(buffer), _HALFWORDS).items


def ptr32(buffer: object) -> object:
    return struct(addressof(buffer), _WORDS).items


# For the loops that viper.py has translated.
_address = addressof


def _addresses(buffers: list[object]) -> int:
    """Of an array of their addresses. The runtime collects nothing until it returns to the page."""
    return addressof(array("I", list(map(addressof, buffers))))
