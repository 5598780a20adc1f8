"""Puts the page together: its markup, style and script, with MicroPython and the program inside."""

import base64
import io
import json
import re
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from host_tools import npm, paths
from host_tools.boards import Board
from host_tools.build.program import program
from host_tools.deploy import saves, transaction
from host_tools.errors import UserError
from host_tools.simulator import controls
from host_tools.web import flash

PAGE = Path(__file__).parent / "page"
MICROPYTHON = ("@micropython/micropython-webassembly-pyscript", "1.27.0")
FFLATE = ("fflate", "0.8.4")
ESBUILD = ("esbuild", "0.28.2")
BROWSERS = "chrome93,firefox98,safari15.4"  # the oldest that the page is written for
_ONLY_UNDER_NODE = ("fs", "module", "path", "url", "crypto")  # imports of MicroPython's


def make(board: Board, machine: Path | None = None) -> bytes:
    """The whole page. The same sources give the same bytes."""
    npm.node()  # before the build, so that its lack is told at once
    board = controls.with_speaker(board)
    files, loops = flash.files_and_loops(board, machine)
    files["micropython.wasm"] = (npm.package(*MICROPYTHON) / "micropython.wasm").read_bytes()
    parts = {
        "style": _bundle("style.css"),
        "script": _script(loops),
        # Nothing in a board's name or labels can then end the element that holds them.
        "settings": json.dumps(_settings(board)).replace("<", "\\u003c"),
        "files": base64.b64encode(_zipped(files)).decode(),
    }
    markup = (PAGE / "index.html").read_text(encoding="utf-8")
    return re.sub(r"/\* insert (\w+) \*/", lambda place: parts[place[1]], markup).encode()


def _settings(board: Board) -> dict[str, Any]:
    return {
        "board": board.device_config(),
        "buttons": {action: b._asdict() for action, b in controls.fitted(board).items()},
        "corners": controls.corners(board),
        "nearest": controls.nearest(board),
        "letters": controls.letters(board),
        "languages": list(program().assets.languages),
        "archive": {
            "format": saves.FORMAT,
            "header": saves.HEADER,
            "limit": saves.LIMIT,
            "longestName": transaction.LONGEST_NAME,
            "folder": paths.DEVICE_SAVES,
        },
    }


def _texts() -> dict[str, dict[str, str]]:
    """The page's own words in each language, named as a script names things."""
    return {
        code: {re.sub("_(.)", lambda gap: gap[1].upper(), key): text for key, text in texts.items()}
        for code, texts in program().assets.page_texts.items()
    }


def _zipped(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # with no date
    return packed.getvalue()


def _script(loops: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        generated = Path(folder, "viper-loops.js")
        generated.write_text(loops, encoding="utf-8")
        texts = Path(folder, "texts.json")
        texts.write_text(json.dumps(_texts()), encoding="utf-8")
        return _bundle(
            "main.js",
            f"--alias:page-texts={texts}",
            f"--alias:viper-loops={generated}",
            f"--alias:micropython={npm.package(*MICROPYTHON) / 'micropython.mjs'}",
            f"--alias:fflate={npm.package(*FFLATE) / 'esm' / 'browser.js'}",
            *(f"--external:{module}" for module in _ONLY_UNDER_NODE),
        )


def _bundle(entry: str, *options: str) -> str:
    command = [npm.node(), str(npm.package(*ESBUILD) / "bin" / "esbuild"), entry, *options]
    command += ["--bundle", "--minify", "--format=esm", f"--target={BROWSERS}", "--log-level=error"]
    done = subprocess.run(command, cwd=PAGE, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise UserError(f"{PAGE / entry} cannot be bundled. Correct it:\n{done.stderr}")
    return done.stdout.strip()
