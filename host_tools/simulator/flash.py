"""The board's file system, as a dictionary. As on littlefs, a file changes when it is closed."""

import errno
import io
import os
from collections.abc import Callable
from typing import IO, Any

OS_CALLS = ("stat", "listdir", "mkdir", "rename", "remove")
_FOLDER, _FILE = 0x4000, 0x8000


def _refusal(number: int) -> OSError:
    return OSError(number, os.strerror(number))


class Flash:
    """Stands in for `open` and the `os` module. Paths in `files` have no leading slash."""

    def __init__(self, files: dict[str, bytes] | None = None) -> None:
        self.files = dict(files or {})
        self.is_full = False
        self.on_change: Callable[[], None] = lambda: None
        self._folders = {""}  # those that `files` need not imply

    def open(self, path: str, mode: str = "r") -> IO[Any]:
        name = path.strip("/")
        if "r" in mode and "+" not in mode:
            data = self._content(name)
            return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())
        if "r" not in mode and name not in self.files:
            self._make_way_for(name)
            self.files[name] = b""
        before = self._content(name)
        writer = _Writer(self, name, b"" if "w" in mode else before)
        if "a" in mode:
            writer.seek(0, os.SEEK_END)
        return writer

    def stat(self, path: str) -> tuple[int, ...]:
        name = path.strip("/")
        if self._is_folder(name):
            return (_FOLDER, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        return (_FILE, 0, 0, 0, 0, 0, len(self._content(name)), 0, 0, 0)

    def listdir(self, path: str) -> list[str]:
        name = path.strip("/")
        if not self._is_folder(name):
            raise _refusal(errno.ENOENT)
        prefix = f"{name}/" if name else ""
        inside = (entry for entry in (*self.files, *self._folders) if entry.startswith(prefix))
        return sorted({entry.removeprefix(prefix).partition("/")[0] for entry in inside} - {""})

    def mkdir(self, path: str) -> None:
        name = path.strip("/")
        if name in self.files or self._is_folder(name):
            raise _refusal(errno.EEXIST)
        self._make_way_for(name)
        self._folders.add(name)

    def rename(self, old: str, new: str) -> None:
        self._content(old.strip("/"))
        self._make_way_for(new.strip("/"))
        self.files[new.strip("/")] = self._take(old.strip("/"))
        self.on_change()

    def remove(self, path: str) -> None:
        self._take(path.strip("/"))
        self.on_change()

    def _is_folder(self, name: str) -> bool:
        return name in self._folders or any(path.startswith(name + "/") for path in self.files)

    def _make_way_for(self, name: str) -> None:
        if not self._is_folder(name.rpartition("/")[0]):
            raise _refusal(errno.ENOENT)
        if self._is_folder(name):
            raise _refusal(errno.EISDIR)

    def _content(self, name: str) -> bytes:
        if name not in self.files:
            raise _refusal(errno.ENOENT)
        return self.files[name]

    def _take(self, name: str) -> bytes:
        self._content(name)
        self._folders.add(name.rpartition("/")[0])  # a folder outlasts its last file
        return self.files.pop(name)


class _Writer(io.BytesIO):
    def __init__(self, flash: Flash, name: str, content: bytes) -> None:
        super().__init__(content)
        self._flash, self._name = flash, name

    def write(self, data: Any) -> int:
        if self._flash.is_full:
            raise _refusal(errno.ENOSPC)
        return super().write(data.encode() if isinstance(data, str) else data)

    def flush(self) -> None:
        self._flash.files[self._name] = self.getvalue()
        self._flash.on_change()

    def close(self) -> None:
        if not self.closed:
            self.flush()
        super().close()
