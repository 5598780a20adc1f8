"""The Pico's littlefs, with the settings that MicroPython mounts it with."""

import posixpath
from typing import Any

from host_tools import needs
from host_tools.errors import UserError
from host_tools.uf2.blocks import ERASED, PAGE, SECTOR

with needs.importing("littlefs-python", "Making a UF2"):
    from littlefs import LittleFS, LittleFSError, UserContext

_DISK_VERSION = 0x0002_0001  # MicroPython formats a newer one without warning


class _Flash(UserContext):
    """Blank flash that notes every sector that littlefs looks at."""

    def __init__(self, size: int) -> None:
        super().__init__(buffer=bytearray(ERASED * size))
        self.touched: set[int] = set()

    def read(self, cfg: Any, block: int, off: int, size: int) -> bytearray:
        self.touched.add(block)
        return self.buffer[block * SECTOR + off : block * SECTOR + off + size]

    def erase(self, cfg: Any, block: int) -> int:
        self.touched.add(block)
        return super().erase(cfg, block)


def pack(files: dict[str, bytes], size: int) -> dict[int, bytes]:
    """The sectors to write, by offset, for a file system of `size` bytes that holds `files`.

    They include the blank half of each pair of directory blocks. Left unwritten, it could hold
    a directory from the board's earlier life with a higher revision, which would win.
    """
    flash = _Flash(size)
    volume = _volume(flash)
    try:
        if size < 2 * SECTOR:
            raise LittleFSError(LittleFSError.Error.LFS_ERR_NOSPC)
        volume.format()
        volume.mount()
        for path, content in sorted(files.items()):
            if folder := posixpath.dirname(path):
                volume.makedirs(folder, exist_ok=True)
            with volume.open(path, "wb", buffering=0) as file:
                file.write(content)
    except LittleFSError as error:
        if error.code != LittleFSError.Error.LFS_ERR_NOSPC:
            raise
        raise UserError(
            f"the files ({sum(map(len, files.values())) // 1024} KiB) do not fit this "
            f"MicroPython's file system ({size // 1024} KiB). Use an image with a larger one."
        ) from None
    offsets = (block * SECTOR for block in sorted(flash.touched))
    return {offset: bytes(flash.buffer[offset : offset + SECTOR]) for offset in offsets}


def unpack(flash: bytes) -> dict[str, bytes]:
    """Every file of a file system, by its path. LittleFSError if it does not mount."""
    volume = _volume(UserContext(buffer=bytearray(flash)))
    volume.mount()
    files = {}
    for folder, _, names in volume.walk("/"):
        for path in (posixpath.join(folder, name) for name in names):
            with volume.open(path, "rb") as file:
                files[path.lstrip("/")] = file.read()
    return files


def _volume(context: UserContext) -> Any:
    return LittleFS(
        context,
        mount=False,
        block_size=SECTOR,
        block_count=len(context.buffer) // SECTOR,
        read_size=32,
        prog_size=PAGE,
        cache_size=4 * PAGE,
        lookahead_size=32,
        disk_version=_DISK_VERSION,
    )
