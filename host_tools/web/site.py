"""The page as a folder for a web host, from which a browser installs it."""

import io
import json
from pathlib import Path

from PIL import Image

from host_tools import outputs
from host_tools.boards import Board
from host_tools.errors import UserError
from host_tools.web import document

POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
SCRIPT, STYLE, MANIFEST = "pocketgames.js", "pocketgames.css", "pocketgames.webmanifest"
ICONS = {side: f"pocketgames-{side}.png" for side in (192, 512)}
GROUND = "#14121f"


def write(folder: Path, board: Board, machine: Path | None = None) -> None:
    """Replaces an earlier site, and touches nothing else in the folder."""
    index = folder / "index.html"
    if folder.is_file() or (index.exists() and MANIFEST.encode() not in index.read_bytes()):
        raise UserError(f"{folder}: the site would replace what is there. Name a new folder.")
    for name, content in make(board, machine).items():
        outputs.write(folder / name, content)


def make(board: Board, machine: Path | None = None) -> dict[str, bytes]:
    """Each file by its name. Every address is relative, so any folder of any host will do."""
    style, script = document.style_and_script(board, machine)
    manifest = {
        **{"name": "pocketgames", "start_url": ".", "display": "fullscreen"},
        **{"background_color": GROUND, "theme_color": GROUND},
        "icons": [
            {"src": name, "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
            for side, name in ICONS.items()
        ],
    }
    files = {SCRIPT: script, STYLE: style, MANIFEST: json.dumps(manifest).encode()}
    files |= {name: _icon(side) for side, name in ICONS.items()}
    # With its digest in its address, no cache can hand out an old script for a new page.
    digests = {name: document.digest(files[name]) for name in (SCRIPT, STYLE)}
    address = {name: f"{name}?{digest}" for name, digest in digests.items()}
    files["index.html"] = document.markup(
        board,
        policy=POLICY,
        head=f'<link rel="manifest" href="{MANIFEST}">\n'
        f'<link rel="icon" href="{ICONS[192]}">\n'
        f'<link rel="apple-touch-icon" href="{ICONS[192]}">\n'
        f'<link rel="stylesheet" href="{address[STYLE]}">',
        script=f'<script type="module" src="{address[SCRIPT]}"></script>',
    )
    checked = {address[name]: digest for name, digest in digests.items()}
    release = {
        "name": document.digest(b"".join(files.values())),
        "files": dict.fromkeys(("./", MANIFEST, *ICONS.values()), "") | checked,
    }
    worker = document.bundle("worker.js", f"--define:RELEASE={json.dumps(release)}")
    return files | {"pocketgames-worker.js": worker}


def _icon(side: int) -> bytes:
    packed = io.BytesIO()
    with Image.open(document.PAGE / "icon.png") as icon:
        icon.resize((side, side), Image.Resampling.NEAREST).save(packed, "PNG")
    return packed.getvalue()
