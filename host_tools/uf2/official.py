"""The official MicroPython image: downloaded once, checked against a pinned hash, and cached."""

import hashlib
import http.client
import os
import urllib.request
import uuid
from pathlib import Path

from host_tools.errors import UserError
from host_tools.paths import cache_dir

URL = "https://micropython.org/resources/firmware/RPI_PICO-20250415-v1.25.0.uf2"
SHA256 = "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864"

_SIZE_LIMIT = 4 * 1024 * 1024
_TIMEOUT_S = 20


def official_image() -> Path:
    """The path of the cached image. A missing or damaged one is downloaded first."""
    path = cache_dir() / URL.rpartition("/")[2]
    if path.is_file() and _is_official(path.read_bytes()):
        return path
    cure = f"Download it yourself and save it as {path}."
    try:
        with urllib.request.urlopen(URL, timeout=_TIMEOUT_S) as response:
            data = response.read(_SIZE_LIMIT)
    except (OSError, http.client.HTTPException) as error:
        raise UserError(f"could not download {URL} ({error}). {cure}") from None
    if not _is_official(data):
        raise UserError(f"what came from {URL} does not have the expected SHA-256. {cure}")
    _write_atomically(path, data)
    return path


def _write_atomically(path: Path, data: bytes) -> None:
    """Leave the old file or the whole new one, even if two programs write it at once."""
    draft = path.with_name(f"{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        os.replace(draft, path)
    except OSError as error:
        raise UserError(
            f"{path}: cannot be written ({error.strerror}). "
            "Set POCKETGAMES_CACHE to a folder that you may write to."
        ) from None
    finally:
        if draft.exists():
            draft.unlink()


def _is_official(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == SHA256
