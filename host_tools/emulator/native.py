"""Compiles thumb.c once, where there is a C compiler, and binds it to an rp2040py chip."""

import ctypes
import functools
import hashlib
import os
import platform
import shlex
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from host_tools.paths import cache_dir

# Bits of `State.status`, below the four condition flags.
MASKED = 1
EVENT = 2
PENDING = 4
HANDED_BACK = 8

WATCH_SLOTS = 0x10000

_CACHE_SETS = 1024
_SOURCE = Path(__file__).with_name("thumb.c")


class State(ctypes.Structure):
    """The twin of `State` in thumb.c."""

    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("registers", "rom", "flash", "ram")),
        ("timer_ns", ctypes.c_uint64),
        *((name, ctypes.c_uint32) for name in ("status", "steady_address", "steady_value")),
        ("divider_and_spinlocks", ctypes.c_uint32 * 6),
        ("cached_size", ctypes.c_uint32),
        ("lines", ctypes.c_uint32 * 2 * _CACHE_SETS),
        ("watched", ctypes.c_uint8 * WATCH_SLOTS),
    )


def bind(mcu: Any) -> State:
    """A state that shares the registers and memories of `mcu`, which must outlive it."""
    memories = (memoryview(mcu.core.registers), mcu.bootrom, mcu.flash, mcu.sram)
    return State(*(ctypes.addressof(ctypes.c_char.from_buffer(memory)) for memory in memories))


@functools.cache
def load() -> Callable[[int, int], int] | None:
    """thumb.c's `run`, or None if it cannot be built here. CC names the compiler."""
    from rp2040py.rp2040 import RP2040

    if ".native." not in RP2040.__module__:  # its pure-Python core has no buffers to share
        return None
    key = hashlib.sha256(_SOURCE.read_bytes() + platform.platform().encode()).hexdigest()
    library = cache_dir() / f"thumb-{key[:16]}.so"
    try:
        if not library.exists():
            _compile(library)
        run = ctypes.PyDLL(str(library)).run  # calls are short: not worth giving up the GIL
    except (OSError, subprocess.CalledProcessError):
        return None
    run.argtypes = (ctypes.c_void_p, ctypes.c_uint32)
    run.restype = ctypes.c_uint32
    return run


def _compile(library: Path) -> None:
    library.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=library.parent) as folder:
        draft = os.path.join(folder, library.name)
        compiler = shlex.split(os.environ.get("CC") or "cc")
        command = [*compiler, "-O2", "-shared", "-fPIC", "-o", draft, str(_SOURCE)]
        subprocess.run(command, check=True, capture_output=True)
        os.replace(draft, library)
