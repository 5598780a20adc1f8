"""The handheld's program before it is compiled: what the board and the simulator both run."""

import functools
import hashlib
import json
import re
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from host_tools import paths
from host_tools.boards import Board
from host_tools.build.assets import Assets, compile_assets
from host_tools.build.fold import MARKERS_MODULE, Folder, Markers, is_empty
from host_tools.build.names import early_names
from host_tools.errors import UserError, suggest
from shared_rules.registry import GAMES

PACKAGES = ("firmware", "shared_rules")
_HOST_ONLY = ("main", "notation")  # main.py goes to the board's root, as source


@dataclass(frozen=True)
class Program:
    modules: dict[str, str]  # each dotted name's folded source
    assets: Assets


def source_path(module: str) -> Path:
    path = paths.SOURCE.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def sources() -> dict[str, str]:
    """The text of each module that is folded, by its dotted name."""
    found = {}
    for package in PACKAGES:
        for path in sorted((paths.SOURCE / package).rglob("*.py")):
            parts = path.relative_to(paths.SOURCE).with_suffix("").parts
            name = ".".join(parts).removesuffix(".__init__")
            if path.stem not in _HOST_ONLY and name != MARKERS_MODULE:
                found[name] = path.read_text(encoding="utf-8-sig")
    return found


def build_name(texts: dict[str, str]) -> str:
    """The version and a digest of the code, which tells whose lines a crash log counts."""
    digest = hashlib.sha256(json.dumps(texts, sort_keys=True).encode()).hexdigest()
    return f"{version('pocketgames')}+{digest[:8]}"


def screens(texts: dict[str, str]) -> list[str]:
    """The names that `App.open` takes."""
    return [
        name.removeprefix("firmware.")
        for name, text in texts.items()
        if re.search(r"^(def |class |from .* import .*)?SCREEN\b", text, re.MULTILINE)
    ]


def markers(texts: dict[str, str], assets: Assets) -> Markers:
    """What stands behind each name of firmware/names.py."""
    known = screens(texts)

    def screen(name: str) -> str:
        if name not in known:
            raise UserError(f"no module '{name}' with a SCREEN. {suggest(name, known)}")
        return name

    return {**assets.markers(), "screen": screen, "build_name": lambda: build_name(texts)}


@functools.cache
def program() -> Program:
    texts, assets = sources(), compile_assets()
    folder = Folder(texts, markers(texts, assets))
    folded = {name: folder.fold(name) for name in texts}
    folded |= {f"firmware.{one}.early_names": early_names(folded, one) for one in GAMES}
    return Program({name: text for name, text in folded.items() if not is_empty(text)}, assets)


def data_files(board: Board, machine: Path | None = None) -> dict[str, bytes]:
    """What the program reads, by its path on the board."""
    files = {
        **program().assets.files,
        "board.json": json.dumps(board.device_config(), separators=(",", ":")).encode(),
    }
    if machine is not None:
        from host_tools.machine import compile_file

        files["machine.bin"] = compile_file(machine)
    return {f"{paths.DEVICE_PROGRAM}/{name}": data for name, data in files.items()}
