"""The files that MicroPython finds in the browser: the built program, and its stand-ins."""

import re
from pathlib import Path

from host_tools import paths
from host_tools.boards import Board
from host_tools.build.program import data_files, program, source_path
from host_tools.simulator import runtime

STANDINS = Path(__file__).parent / "standins"
_BUILT_IN = ("__init__", "framebuf")  # MicroPython brings its own
# WebAssembly has no native code, so viper functions run as plain Python. The line stays, empty.
_NATIVE = re.compile(r"^ *@micropython\.(viper|native)\b.*$", re.MULTILINE)


def files(board: Board, machine: Path | None) -> dict[str, bytes]:
    sources = dict(program().modules)
    texts = {}
    for path in [*sorted(runtime.STANDINS.glob("*.py")), *sorted(STANDINS.glob("*.py"))]:
        if f"firmware.{path.stem}" in sources:
            sources[f"firmware.{path.stem}"] = path.read_text(encoding="utf-8")
        elif path.stem not in _BUILT_IN:  # the page's own come last, and so prevail
            texts[f"lib/standins/{path.name}"] = path.read_text(encoding="utf-8")
    for module, source in sources.items():
        name = source_path(module).relative_to(paths.SOURCE).as_posix()
        texts[f"{paths.DEVICE_PROGRAM}/{name}"] = source
    texts["lib/rig.py"] = Path(__file__).with_name("rig.py").read_text(encoding="utf-8")
    plain = {name: _NATIVE.sub("", text).encode() for name, text in texts.items()}
    return plain | data_files(board, machine)
