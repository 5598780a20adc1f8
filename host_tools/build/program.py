"""The handheld's program before it is compiled: what the board and the simulator both run."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path

from host_tools import paths
from host_tools.boards import Board
from host_tools.build.assets import Assets, compile_assets
from host_tools.build.fold import MARKERS_MODULE, Folder, is_empty

PACKAGES = ("firmware", "shared_rules")
_HOST_ONLY = ("main", "notation")  # main.py goes to the board's root, as source


@dataclass(frozen=True)
class Program:
    modules: dict[str, str]  # each dotted name's folded source
    assets: Assets


def source_path(module: str) -> Path:
    path = paths.SOURCE.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@functools.cache
def program() -> Program:
    sources = {}
    for package in PACKAGES:
        for path in sorted((paths.SOURCE / package).rglob("*.py")):
            parts = path.relative_to(paths.SOURCE).with_suffix("").parts
            name = ".".join(parts).removesuffix(".__init__")
            if path.stem not in _HOST_ONLY and name != MARKERS_MODULE:
                sources[name] = path.read_text(encoding="utf-8-sig")
    assets = compile_assets()
    folder = Folder(sources, assets.markers())
    folded = {name: folder.fold(name) for name in sources}
    return Program({name: text for name, text in folded.items() if not is_empty(text)}, assets)


def data_files(board: Board, machine: Path | None = None) -> dict[str, bytes]:
    """What the program reads, by its path on the board."""
    files = {
        "assets.bin": program().assets.pack,
        "board.json": json.dumps(board.device_config(), separators=(",", ":")).encode(),
    }
    if machine is not None:
        from host_tools.machine import compile_file

        files["machine.bin"] = compile_file(machine)
    return {f"{paths.DEVICE_PROGRAM}/{name}": data for name, data in files.items()}
