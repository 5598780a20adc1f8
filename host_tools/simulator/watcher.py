"""Notices when a file that the program is built from has been saved."""

import os
from collections.abc import Iterable
from pathlib import Path

from host_tools import paths
from host_tools.build.program import PACKAGES, program

_NOT_SOURCES = ("~", ".swp", ".tmp", ".bak", "__pycache__")  # what editors and Python leave

Stamps = dict[str, tuple[int, int]]


class Sources:
    """The pictures, the texts, the code and the maker's machine."""

    def __init__(self, machine: Path | None) -> None:
        self._program = Watcher([paths.SPRITES, *(paths.SOURCE / name for name in PACKAGES)])
        self._machine = Watcher([machine] if machine else [])

    def have_changed(self) -> bool:
        """If so, whatever is built next is built from them as they are."""
        is_program_stale = self._program.has_changed()
        if is_program_stale:
            program.cache_clear()
        return self._machine.has_changed() or is_program_stale


class Watcher:
    def __init__(self, places: Iterable[Path]) -> None:
        self._places = [str(place) for place in places]
        self._built = self._seen = self._stamps()

    def has_changed(self) -> bool:
        """True once for each change, when two looks agree: an editor may still be writing."""
        before, self._seen = self._seen, self._stamps()
        if self._seen != before or self._seen == self._built:
            return False
        self._built = self._seen
        return True

    def _stamps(self) -> Stamps:
        stamps: Stamps = {}
        for place in self._places:
            _stamp(place, stamps)
        return stamps


def _stamp(path: str, stamps: Stamps) -> None:
    try:
        if os.path.isdir(path):
            for name in os.listdir(path):
                if not (name.startswith(".") or name.endswith(_NOT_SOURCES)):
                    _stamp(os.path.join(path, name), stamps)
        else:
            status = os.stat(path)
            stamps[path] = (status.st_mtime_ns, status.st_size)
    except OSError:
        pass  # it is gone, and that is a change too
