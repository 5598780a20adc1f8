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
import io
import os
import sys

import vfs

FOLDER = b"/pocketgames/"
SUFFIX = b".pack"
MOUNT = "/_"  # short, since MicroPython keeps every module's path for good
FIRMWARE = b"~"  # likewise
SIZE_BYTES = 2
DIGITS = 6
BUFFER_SIZE_REQUEST = 11  # what `import` asks a file before it reads
BUFFER_SIZE = 120
A_GAME_NEEDS = 164_000  # bytes of heap, beyond what is in use by now
SOONEST_COLLECTION = 12_000  # bytes allocated
# What `stat` says of a package (1) and of a module (2).
KINDS = {1: (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0), 2: (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)}


class Pack(io.IOBase):
    """An open pack, which `import` cannot close: opening it takes longer than reading a module."""

    def __init__(self, name: bytes) -> None:
        self.name, self.file = name, open(FOLDER + name, "rb")
        self.readinto = self.file.readinto
        self.index = self.file.read(int.from_bytes(self.file.read(SIZE_BYTES), "little"))

    def ioctl(self, request: int, _: int) -> int:
        return BUFFER_SIZE * (request == BUFFER_SIZE_REQUEST)


class Packs:
    """As much of a file system as `import` asks for."""

    def __init__(self) -> None:
        packs = [name[: -len(SUFFIX)] for name in os.listdir(FOLDER) if name.endswith(SUFFIX)]
        paths = [b"/" + pack.replace(b"firmware", FIRMWARE).replace(b".", b"/") for pack in packs]
        self._folders = tuple(path.decode() for path in paths)
        self._last: Pack | None = None

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        """`import` takes any exception from here for "not found", even that of a Ctrl-C.

        MicroPython raises that one only at a branch or while it reads the flash. So this does
        neither, and leaves it to `open` to say that a module is missing.
        """
        return KINDS[(path in self._folders) + 2 * (path.endswith(".mpy") & (path.rfind("/") > 0))]

    def open(self, path: str, mode: str) -> Pack:
        """The pack itself, at the module's first byte: MicroPython stops reading at its last."""
        folder, _, module = path.encode().rpartition(b"/")
        name = folder[1:].replace(FIRMWARE, b"firmware").replace(b"/", b".") + SUFFIX
        if self._last and self._last.name != name:
            self._last.file.close()
            self._last = None
        try:
            pack = self._last = self._last or Pack(name)
            at = pack.index.index(b"/" + module + b"=") + len(module) + 2
        except (OSError, ValueError):
            raise ImportError("%s lacks %s" % (name.decode(), module.decode()))
        pack.file.seek(SIZE_BYTES + len(pack.index) + int(pack.index[at : at + DIGITS]))
        return pack


# Left to collect only when the heap is full, loading strews code all over it, between its own
# garbage, and no gap of even 1 KB stays free. So allow no more garbage than there is room to spare.
gc.threshold(max(SOONEST_COLLECTION, gc.mem_free() - A_GAME_NEEDS))
vfs.mount(Packs(), MOUNT)
sys.path[:] = [MOUNT, ".frozen"]  # so no file on the board can hide a built-in module
__path__ = MOUNT + "/" + FIRMWARE.decode()
