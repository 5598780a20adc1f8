"""The files that MicroPython finds in the browser: the built program, and its stand-ins."""

from pathlib import Path

from host_tools import paths
from host_tools.boards import Board
from host_tools.build.program import data_files, program, source_path
from host_tools.simulator import runtime
from host_tools.web import viper

STANDINS = Path(__file__).parent / "standins"
_BUILT_IN = ("__init__", "framebuf")  # MicroPython brings its own


def files_and_loops(board: Board, machine: Path | None) -> tuple[dict[str, bytes], str]:
    """Each file by its path, and the JavaScript module of the loops that were taken out of them."""
    modules = dict(program().modules)
    texts = {"lib/rig.py": Path(__file__).with_name("rig.py").read_text(encoding="utf-8")}
    for path in [*sorted(runtime.STANDINS.glob("*.py")), *sorted(STANDINS.glob("*.py"))]:
        if f"firmware.drivers.{path.stem}" in modules:
            modules[f"firmware.drivers.{path.stem}"] = path.read_text(encoding="utf-8")
        elif path.stem not in _BUILT_IN:  # the page's own come last, and so prevail
            texts[f"lib/standins/{path.name}"] = path.read_text(encoding="utf-8")
    modules, loops = viper.translate(modules)
    for module, source in modules.items():
        name = source_path(module).relative_to(paths.SOURCE).as_posix()
        texts[f"{paths.DEVICE_PROGRAM}/{name}"] = source
    files = {name: text.encode() for name, text in texts.items()}
    return files | data_files(board, machine), loops
