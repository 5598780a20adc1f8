"""Compiles the program with mpy-cross, and gathers every file of a board."""

import functools
import subprocess
import tempfile
from pathlib import Path

from host_tools import needs, paths
from host_tools.boards import Board
from host_tools.build.names import renamed, short_names
from host_tools.build.packs import pack_modules
from host_tools.build.program import data_files, program, source_path
from host_tools.deploy.inventory import with_inventory
from host_tools.errors import UserError

NOT_ON_A_BOARD = ("firmware.ui.pointer", "firmware.ui.narrator")


def build(board: Board, machine: Path | None = None) -> dict[str, bytes]:
    """Each file's path on the board, and its content. The same sources give the same bytes."""
    main = source_path("firmware.main").read_text(encoding="utf-8")  # which undoes CRLF
    modules = {}
    for module, changes in names_on_a_board().items():
        path = source_path(module).relative_to(paths.SOURCE).with_suffix(".mpy")
        code = compile_module(program().modules[module], module)
        modules[path.as_posix()] = renamed(code, changes)
    packs = pack_modules(modules, compile_module("", "firmware"))
    return with_inventory({"main.py": main.encode(), **data_files(board, machine), **packs})


@functools.cache
def names_on_a_board() -> dict[str, dict[str, str]]:
    """Each module that a board gets, and what some of its names become there."""
    modules = program().modules
    return short_names({name: modules[name] for name in modules if name not in NOT_ON_A_BOARD})


@functools.cache
def compile_module(source: str, name: str, processor: str = "armv6m") -> bytes:
    """A .mpy file. Tracebacks show `name`; the module's own costs no heap."""
    with needs.importing("mpy-cross", "Compiling the games for a board"):
        import mpy_cross
    with tempfile.TemporaryDirectory() as folder:
        text, compiled = Path(folder, "module.py"), Path(folder, "module.mpy")
        text.write_bytes(source.encode())
        process = mpy_cross.run(
            *(f"-march={processor}", "-s", name, "-o", str(compiled), str(text)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        output = process.communicate()[0].decode().replace(str(text), name)
        if process.returncode:
            raise UserError(f"MicroPython cannot compile {name}. Correct it:\n{output}")
        return compiled.read_bytes()
