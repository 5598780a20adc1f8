"""The list of our files that every build carries, which tells them from anyone else's."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from host_tools.paths import DEVICE_PROGRAM
from host_tools.textfiles import check_format

PATH = f"{DEVICE_PROGRAM}/installed.json"
BOARD = f"{DEVICE_PROGRAM}/board.json"
FORMAT = 1


def digest(content: bytes) -> str:
    """The first 64 bits of SHA-256: ample against accidents, and short on the wire."""
    return hashlib.sha256(content).hexdigest()[:16]


def with_inventory(files: dict[str, bytes]) -> dict[str, bytes]:
    """`files` and the list of them. Applying it twice changes nothing."""
    listed = {path: digest(content) for path, content in files.items() if path != PATH}
    text = json.dumps({"format": FORMAT, "files": listed}, sort_keys=True, separators=(",", ":"))
    return {**files, PATH: text.encode()}


def hiding(paths: Iterable[str]) -> list[str]:
    """The files that MicroPython would load in place of these: it prefers x.py to x.mpy."""
    return [path.removesuffix(".mpy") + ".py" for path in paths if path.endswith(".mpy")]


def parse(content: bytes | None) -> dict[str, str]:
    """Path -> digest. A missing or damaged list claims nothing, so nothing is deleted by it."""
    try:
        table = json.loads(content or b"")
        listed = dict(table["files"])
    except (ValueError, TypeError, KeyError, RecursionError):
        return {}
    check_format(table, f"/{PATH} on the board", FORMAT)
    return listed


def board_config(content: bytes | None) -> dict[str, Any]:
    """What a board was set up as, from the content of its BOARD file. Empty if that is damaged."""
    try:
        config = json.loads(content or b"")
    except (ValueError, RecursionError):
        return {}
    return config if isinstance(config, dict) and "name" in config else {}
