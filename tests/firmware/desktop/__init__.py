"""Runs the scripts in this folder on MicroPython for the desktop."""

import ast
import itertools
import json
import platform
import subprocess
from pathlib import Path

import pytest

from host_tools import boards, paths
from host_tools.bench import scenarios
from host_tools.build.files import compile_module
from host_tools.build.program import data_files, program, screens, source_path, sources
from host_tools.simulator.runtime import STANDINS
from shared_rules.registry import GAMES

HERE = Path(__file__).parent


def install(folder, board, saves=None):
    """The built program as on a board, but for its assembly. `saves` go on the scripts' flash."""
    if platform.machine() not in ("x86_64", "AMD64"):
        pytest.skip("SKIPPED: MicroPython for the desktop runs viper code only on x86-64")
    files = data_files(boards.load(board)) | (saves or {})
    for name in ("machine", "rp2", "time"):
        files[f"standins/standin_{name}.py"] = (STANDINS / f"{name}.py").read_bytes()
    twin = (STANDINS / "thumb.py").read_text().replace("-> None", "-> object")
    for module, source in (program().modules | {"firmware.drivers.thumb": twin}).items():
        path = source_path(module).relative_to(paths.SOURCE)
        files[f"pocketgames/{path.with_suffix('.mpy')}"] = compile_module(source, str(path), "x64")
    # The rest of main.py undoes another project's boot.py, and would undo the rig.
    main = ast.parse(source_path("firmware.main").read_bytes()).body
    finish = next(node for node in main if getattr(node, "name", "") == "finish_deploy")
    files["standins/standin_main.py"] = ast.unparse(finish).encode()
    files["saves.json"] = json.dumps([name.removeprefix("saves/") for name in saves or ()]).encode()
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def install_with_plan(folder, board):
    """With the large family, the way to each menu, and some options for each game."""
    install(folder, board, scenarios.large_family())
    options = {game: [scenarios.varied(game, number) for number in range(4)] for game in GAMES}
    plan = {"ways": list(scenarios.ways().items()), "options": options, "places": sorted(places())}
    (folder / "plan.json").write_text(json.dumps(plan))


def places():
    """Every module with a SCREEN, and the states of one that the menus offer as their own."""
    kinds = {f"{game}.play tutorial" for game in GAMES} | {"menus.title languages"}
    for game, kind in itertools.product(GAMES, ("solo", "together")):
        kinds |= {f"{game}.play {kind}"} if getattr(scenarios.entry_of(game), kind) else set()
    return set(screens(sources())) | kinds


def run(micropython, folder, script, *arguments):
    command = [micropython, "-X", "heapsize=4M", HERE / script, folder, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, cwd=HERE)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr
    return result.stdout
