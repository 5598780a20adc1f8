"""What MicroPython finds in the browser: the built program and its stand-ins, as a ROM."""

from pathlib import Path

from mpremote.romfs import VfsRomWriter

from host_tools import paths
from host_tools.boards import Board
from host_tools.build.files import compile_module
from host_tools.build.program import data_files, program, source_path
from host_tools.simulator import runtime
from host_tools.web import viper

STANDINS = Path(__file__).parent / "standins"
_BUILT_IN = ("__init__", "framebuf")  # MicroPython brings its own


def rom_and_loops(board: Board, machine: Path | None) -> tuple[bytes, str]:
    """The file system's image, and the JavaScript module of the loops that were taken out of it."""
    modules = dict(program().modules)
    texts = {"rig": Path(__file__).with_name("rig.py").read_text(encoding="utf-8")}
    for path in [*sorted(runtime.STANDINS.glob("*.py")), *sorted(STANDINS.glob("*.py"))]:
        if f"firmware.drivers.{path.stem}" in modules:
            modules[f"firmware.drivers.{path.stem}"] = path.read_text(encoding="utf-8")
        elif path.stem not in _BUILT_IN:  # the page's own come last, and so prevail
            texts[f"standins/{path.stem}"] = path.read_text(encoding="utf-8")
    modules, loops = viper.translate(modules)
    for module, source in modules.items():
        texts[source_path(module).relative_to(paths.SOURCE).with_suffix("").as_posix()] = source
    files = {f"{path}.mpy": compile_module(text, path) for path, text in texts.items()}
    files |= {Path(path).name: data for path, data in data_files(board, machine).items()}
    rom = VfsRomWriter()
    _add(rom, files)
    return bytes(rom.finalise()), loops


def _add(rom: VfsRomWriter, files: dict[str, bytes], folder: str = "") -> None:
    inside = [path.removeprefix(folder) for path in files if path.startswith(folder)]
    for name in sorted({path.partition("/")[0] for path in inside}):
        if name in inside:
            rom.mkfile(name, files[folder + name])
        else:
            rom.opendir(name)
            _add(rom, files, f"{folder}{name}/")
            rom.closedir()
