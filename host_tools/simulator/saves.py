"""Keeps the simulator's saves in a folder on the computer, as the board keeps them in flash."""

from pathlib import Path

from host_tools.paths import DEVICE_SAVES
from host_tools.simulator.flash import Flash

_PREFIX = f"{DEVICE_SAVES}/"


def mirror(flash: Flash, folder: Path) -> None:
    """Fill the flash from the folder, and from now on copy each change back."""
    folder.mkdir(parents=True, exist_ok=True)
    known = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    flash.files.update({_PREFIX + name: data for name, data in known.items()})

    def copy_back() -> None:
        now = {
            name.removeprefix(_PREFIX): data
            for name, data in flash.files.items()
            if name.startswith(_PREFIX)
        }
        for name, data in now.items():
            if known.get(name) != data:
                draft = folder / f"{name}.part"
                draft.write_bytes(data)
                draft.replace(folder / name)
        for name in known.keys() - now.keys():
            (folder / name).unlink(missing_ok=True)
        known.clear()
        known.update(now)

    flash.on_change = copy_back
