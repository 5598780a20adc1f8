"""Notices when a file that the program is built from has been saved."""

from pathlib import Path
from typing import Any

import watchfiles

from host_tools import paths
from host_tools.build.program import PACKAGES, program

_SOURCES = watchfiles.DefaultFilter(ignore_entity_patterns=[r"^\.", r"(~|\.swp|\.tmp|\.bak)$"])


class Sources:
    """The pictures, the texts, the code and the maker's machine."""

    def __init__(self, machine: Path | None) -> None:
        self._program = Watcher(paths.SPRITES, *(paths.SOURCE / name for name in PACKAGES))
        self._machine = None
        if machine and machine.is_file():
            file = machine.resolve()  # editors save by replacing it, so its folder is watched
            self._machine = Watcher(
                file.parent, watch_filter=lambda _, path: Path(path) == file, recursive=False
            )

    def have_changed(self) -> bool:
        """If so, whatever is built next is built from them as they are."""
        if is_program_stale := self._program.has_changed():
            program.cache_clear()
        return bool(self._machine and self._machine.has_changed()) or is_program_stale


class Watcher:
    def __init__(self, *folders: Path, watch_filter: Any = _SOURCES, **options: Any) -> None:
        options |= {"step": 1, "rust_timeout": 1, "yield_on_timeout": True}  # never wait
        self._looks = watchfiles.watch(*folders, watch_filter=watch_filter, **options)
        self._changes = next(self._looks)  # the first look starts the watch

    def has_changed(self) -> bool:
        """True at the first quiet look after a change: an editor may still be writing."""
        before, self._changes = self._changes, next(self._looks)
        return bool(before) and not self._changes
