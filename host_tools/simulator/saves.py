"""Keeps the simulator's saves in a folder on the computer, as the board keeps them in flash."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from host_tools.errors import UserError
from host_tools.paths import DEVICE_SAVES
from host_tools.simulator.flash import Flash

LOCK = ".lock"
LARGEST = 1024 * 1024  # a file that no handheld could hold is no save, and is left alone
_PREFIX = f"{DEVICE_SAVES}/"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keep other windows out. The system frees the lock if this process dies."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(folder / LOCK).acquire(timeout=0)
    except filelock.Timeout:
        raise UserError(
            f"Another window is playing with the saves in {folder}, and each would undo the "
            "other's games. Close that window, or give this one its own folder with --saves."
        ) from None
    with held:
        yield


class Folder:
    """`files` is what it holds, by the paths that they have on a board."""

    def __init__(self, path: Path) -> None:
        self._path = path
        path.mkdir(parents=True, exist_ok=True)
        found = [*path.glob("[!.]*"), *path.glob("[!.]*/[!.]*")]
        self.files = {
            _PREFIX + file.relative_to(path).as_posix(): file.read_bytes()
            for file in found
            if file.is_file() and file.stat().st_size <= LARGEST
        }

    def update(self, flash: dict[str, bytes]) -> None:
        """Make it hold the saves of a whole flash. Nothing is deleted before all is written."""
        saves = {name: data for name, data in flash.items() if name.startswith(_PREFIX)}
        for name, data in saves.items():
            if self.files.get(name) != data:
                file = self._path / name.removeprefix(_PREFIX)
                file.parent.mkdir(parents=True, exist_ok=True)
                draft = file.with_name(f".{file.name}.part")
                draft.write_bytes(data)
                draft.replace(file)
                self.files[name] = data
        for name in self.files.keys() - saves.keys():
            (self._path / name.removeprefix(_PREFIX)).unlink(missing_ok=True)
            del self.files[name]


def mirror(flash: Flash, folder: Path) -> None:
    """Fill the flash from the folder, and from now on copy each change back."""
    kept = Folder(folder)
    flash.files.update(kept.files)
    flash.on_change = lambda: kept.update(flash.files)
