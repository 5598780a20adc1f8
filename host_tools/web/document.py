"""Puts the page together: its markup, style and script, with MicroPython and the program inside."""

import base64
import hashlib
import json
import re
import subprocess
import tempfile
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
MICROPYTHON = ("@micropython/micropython-webassembly-pyscript", "1.29.0-6")
FFLATE = ("fflate", "0.8.4")
ESBUILD = ("esbuild", "0.28.2")
BROWSERS = "chrome93,firefox98,safari15.4"  # the oldest that the page is written for
_ONLY_UNDER_NODE = ("fs", "path", "url", "crypto", "node:*")  # imports of MicroPython's


def make(board: Board, machine: Path | None = None) -> bytes:
    """The page as one file. The same sources give the same bytes."""
    style, script = style_and_script(board, machine)
    icon = base64.b64encode((PAGE / "icon.png").read_bytes()).decode()
    return markup(
        board,
        # It only keeps the page off the network. Safari 15 knows no 'wasm-unsafe-eval'.
        policy=f"default-src 'none'; script-src '{digest(script)}' 'unsafe-eval'; "
        f"style-src '{digest(style)}'; img-src data:",
        head=f'<link rel="icon" href="data:image/png;base64,{icon}">\n'
        f"<style>{style.decode()}</style>",
        script=f'<script type="module">{script.decode()}</script>',
    )


def digest(content: bytes) -> str:
    """In the form by which a browser checks a script."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def markup(board: Board, **parts: str) -> bytes:
    # Nothing in a board's name or labels can then end the element that holds them.
    parts["settings"] = json.dumps(_settings(board)).replace("<", "\\u003c")
    template = (PAGE / "index.html").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda place: parts[place[1]], template).encode()


def style_and_script(board: Board, machine: Path | None) -> tuple[bytes, bytes]:
    npm.node()  # before the build, so that its lack is told at once
    rom, loops = flash.rom_and_loops(controls.with_speaker(board), machine)
    runtime = npm.package(*MICROPYTHON)
    with tempfile.TemporaryDirectory() as folder:
        modules = {
            "micropython": runtime / "micropython.mjs",
            "micropython-wasm": runtime / "micropython.wasm",
            "fflate": npm.package(*FFLATE) / "esm" / "browser.js",
        }
        for name, content in (
            ("viper-loops.js", loops.encode()),
            ("page-texts.json", json.dumps(_texts()).encode()),
            ("program.rom", rom),
        ):
            modules[Path(name).stem] = Path(folder, name)
            Path(folder, name).write_bytes(content)
        script = bundle(
            "main.js",
            *("--loader:.wasm=base64", "--loader:.rom=base64"),
            *(f"--alias:{name}={path}" for name, path in modules.items()),
            *(f"--external:{module}" for module in _ONLY_UNDER_NODE),
        )
    return bundle("style.css"), script


def bundle(entry: str, *options: str) -> bytes:
    command = [npm.node(), str(npm.package(*ESBUILD) / "bin" / "esbuild"), entry, *options]
    command += ["--bundle", "--minify", "--format=esm", f"--target={BROWSERS}", "--log-level=error"]
    done = subprocess.run(command, cwd=PAGE, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise UserError(f"{PAGE / entry} cannot be bundled. Correct it:\n{done.stderr}")
    return done.stdout.strip().encode()


def _settings(board: Board) -> dict[str, Any]:
    return {
        "board": controls.with_speaker(board).device_config(),
        "buttons": {action: b._asdict() for action, b in controls.fitted(board).items()},
        "corners": controls.corners(board),
        "nearest": controls.nearest(board),
        "letters": controls.letters(board),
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
