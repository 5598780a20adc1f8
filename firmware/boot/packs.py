"""Lets MicroPython import from packs: one file for each folder of modules.

On littlefs each file takes whole blocks of 4 KB, and an import searches every folder on its way
four times. The build makes this module the board's `firmware/__init__.mpy`, so importing anything
of `firmware` mounts the packs first.

`firmware.menus.pack` holds the size of its index (2 bytes), the index, and its .mpy files. The
index has "/title.mpy=001234" for each, with the file's distance from the end of the index.
Each pack has an __init__.mpy, if only an empty one.

Names are handled as bytes: for each new string, MicroPython searches every name that it knows.
"""

import gc
import os
import sys

import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOLDER = b"/pocketgames/"
SUFFIX = b".pack"
MOUNT = "/_"  # short, since MicroPython keeps every module's path for good
FIRMWARE = b"~"  # likewise
SIZE_BYTES = 2
DIGITS = 6
COLLECT_AFTER = 48 * 1024  # bytes allocated
KINDS = {  # by whether a path is a package's, and whether it could be a module's
    (True, False): (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0),
    (False, True): (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0),
}


class Packs:
    """As much of a file system as `import` asks for."""

    def __init__(self) -> None:
        names = [name for name in os.listdir(FOLDER) if name.endswith(SUFFIX)]
        self._names = b"/" + b"/".join(names)

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        """`import` takes any exception from here for "not found", even that of a Ctrl-C.

        MicroPython raises that one only at a branch or while it reads the flash. So this does
        neither, and leaves it to `open` to say that a module is missing.
        """
        is_package = b"/" + _pack_of(path.encode()) in self._names
        return KINDS[is_package, path.endswith(".mpy") & (path.rfind("/") > 0)]

    def open(self, path: str, mode: str) -> "Any":
        """The pack itself, at the module's first byte: MicroPython stops reading at its last."""
        folder, _, module = path.encode().rpartition(b"/")
        name = _pack_of(folder)
        if b"/" + name in self._names:
            pack = open(FOLDER + name, "rb")
            index = pack.read(int.from_bytes(pack.read(SIZE_BYTES), "little"))
            key = b"/" + module + b"="
            if key in index:
                at = index.find(key) + len(key)
                pack.seek(SIZE_BYTES + len(index) + int(index[at : at + DIGITS]))
                return pack
            pack.close()
        raise ImportError("%s lacks %s" % (name.decode(), module.decode()))


def _pack_of(folder: bytes) -> bytes:
    return folder[1:].replace(FIRMWARE, b"firmware").replace(b"/", b".") + SUFFIX


# Left to collect only when the heap is full, loading strews code all over it, between its own
# garbage, and no gap of a few KB stays free.
gc.threshold(COLLECT_AFTER)
vfs.mount(Packs(), MOUNT)
sys.path[:] = [MOUNT, ".frozen"]  # so no file on the board can hide a built-in module
__path__ = MOUNT + "/" + FIRMWARE.decode()
