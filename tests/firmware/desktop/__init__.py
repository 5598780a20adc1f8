"""Runs the scripts in this folder on MicroPython for the desktop."""

import platform
import subprocess
from pathlib import Path

import mpy_cross
import pytest

from host_tools import boards, paths
from host_tools.build.program import data_files, program, source_path
from host_tools.simulator.runtime import STANDINS

HERE = Path(__file__).parent


def install(folder, board, compiled=False):
    """The built program as on a board, with two twins. Compiled, it starts faster."""
    if platform.machine() not in ("x86_64", "AMD64"):
        pytest.skip("SKIPPED: MicroPython for the desktop runs viper code only on x86-64")
    files = data_files(boards.load(board))
    for name in ("machine", "rp2", "time"):
        files[f"standins/standin_{name}.py"] = (STANDINS / f"{name}.py").read_bytes()
    twins = {f"firmware.{n}": (STANDINS / f"{n}.py").read_text() for n in ("thumb", "mapping")}
    sources = program().modules | twins
    for module, source in sources.items():
        path = source_path(module).relative_to(paths.SOURCE)
        files[f"pocketgames/{path}"] = source.replace("-> None", "-> object").encode()
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for path in (folder / "pocketgames").rglob("*.py") if compiled else ():
        name = path.relative_to(folder / "pocketgames").as_posix()
        assert mpy_cross.run("-march=x64", "-s", name, str(path)).wait() == 0
        path.unlink()


def run(micropython, folder, script, *arguments):
    command = [micropython, "-X", "heapsize=4M", HERE / script, folder, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, cwd=HERE)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr
    return result.stdout
