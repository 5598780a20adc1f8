"""Viper code is valid Python, so here it simply runs. The heap's lock is tested on MicroPython."""

from typing import Any


def viper(function: Any) -> Any:
    return function


def heap_lock() -> None:
    """CPython cannot refuse to allocate."""


def heap_unlock() -> int:
    """How many locks remain."""
    return 0


def alloc_emergency_exception_buf(size: int) -> None:
    """CPython always has room for a traceback."""


# Viper's casts, which are built-in names inside a viper function.
def ptr8(buffer: Any) -> Any:
    return buffer if isinstance(buffer, bytes | bytearray) else memoryview(buffer).cast("B")


def ptr16(buffer: Any) -> memoryview:
    return memoryview(buffer).cast("B").cast("H")


def ptr32(buffer: Any) -> memoryview:
    return memoryview(buffer).cast("B").cast("I")
