"""The board's file system, as a dictionary. As on littlefs, a file changes when it is closed."""

import errno
import io
import os
from collections.abc import Callable
from typing import IO, Any

_FOLDER, _FILE = 0x4000, 0x8000


class Flash:
    """Stands in for `open` and the `os` module. Paths in `files` have no leading slash."""

    def __init__(self, files: dict[str, bytes] | None = None) -> None:
        self.files = dict(files or {})
        self.is_full = False
        self.on_change: Callable[[], None] = lambda: None
        self._folders: set[str] = set()

    def open(self, path: str, mode: str = "r") -> IO[Any]:
        name = path.strip("/")
        if "w" in mode:
            self.stat(name.rpartition("/")[0])
            return _Writer(self, name)
        data = self._content(name)
        return _Reader(data) if "b" in mode else io.StringIO(data.decode())

    def stat(self, path: str) -> tuple[int, ...]:
        name = path.strip("/")
        if not name or name in self._folders or any(f.startswith(name + "/") for f in self.files):
            return (_FOLDER, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        return (_FILE, 0, 0, 0, 0, 0, len(self._content(name)), 0, 0, 0)

    def mkdir(self, path: str) -> None:
        self._folders.add(path.strip("/"))

    def rename(self, old: str, new: str) -> None:
        self._content(old.strip("/"))
        self.files[new.strip("/")] = self.files.pop(old.strip("/"))
        self.on_change()

    def remove(self, path: str) -> None:
        self._content(path.strip("/"))
        del self.files[path.strip("/")]
        self.on_change()

    def _content(self, name: str) -> bytes:
        if name not in self.files:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        return self.files[name]


class _Reader(io.BytesIO):
    def readinto(self, buffer: Any, count: int | None = None) -> int:
        return super().readinto(memoryview(buffer).cast("B")[:count])


class _Writer(io.BytesIO):
    def __init__(self, flash: Flash, name: str) -> None:
        super().__init__()
        self._flash, self._name = flash, name
        flash.files.setdefault(name, b"")

    def write(self, data: Any) -> int:
        if self._flash.is_full:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return super().write(data)

    def close(self) -> None:
        if not self.closed:
            self._flash.files[self._name] = self.getvalue()
        super().close()
