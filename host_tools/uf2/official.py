"""The official MicroPython images: downloaded once, checked against a pinned hash, and cached."""

import hashlib
import http.client
import os
import ssl
import urllib.error
import urllib.request
import uuid
from pathlib import Path

import certifi

from host_tools.errors import UserError
from host_tools.paths import cache_dir
from host_tools.uf2 import picos
from host_tools.uf2.picos import Release

SITE = "https://micropython.org/resources/firmware/"

_SIZE_LIMIT = 4 * 1024 * 1024
_TIMEOUT_S = 20


def official_image(pico: str = picos.DEFAULT) -> Path:
    return fetch(picos.named(pico).release)


def cached(release: Release) -> Path | None:
    """The path of the image, if it is on this computer and whole."""
    path = cache_dir() / release.file
    return path if path.is_file() and _matches(path.read_bytes(), release) else None


def fetch(release: Release) -> Path:
    """The path of the cached image. A missing or damaged one is downloaded first."""
    if found := cached(release):
        return found
    url, path = SITE + release.file, cache_dir() / release.file
    cure = f"Download it yourself and save it as {path}."
    try:
        data = _download(url)
    except (OSError, http.client.HTTPException) as error:
        raise UserError(f"could not download {url} ({error}). {cure}") from None
    if not _matches(data, release):
        raise UserError(f"what came from {url} does not have the expected SHA-256. {cure}")
    _write_atomically(path, data)
    return path


def _download(url: str) -> bytes:
    """Trusting the system's certificates, which know a company's proxy, or else certifi's.

    Python from python.org has none on macOS. The two are not merged, since one expired
    certificate in Windows' store can spoil a chain that certifi alone would accept.
    """
    try:
        return _get(url, ssl.create_default_context())
    except urllib.error.URLError as error:
        if not isinstance(error.reason, ssl.SSLCertVerificationError):
            raise
    except ssl.SSLError:
        pass  # the system's store cannot even be read
    return _get(url, ssl.create_default_context(cafile=certifi.where()))


def _get(url: str, context: ssl.SSLContext) -> bytes:
    with urllib.request.urlopen(url, timeout=_TIMEOUT_S, context=context) as response:
        return response.read(_SIZE_LIMIT)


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


def _matches(data: bytes, release: Release) -> bool:
    return hashlib.sha256(data).hexdigest() == release.sha256
