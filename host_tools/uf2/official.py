"""The official MicroPython images: downloaded once, checked against a pinned hash, and cached."""

from pathlib import Path

import pooch
import truststore

from host_tools.errors import UserError
from host_tools.paths import cache_dir
from host_tools.uf2 import picos

SITE = "https://micropython.org/resources/firmware/"


def official_image(pico: str = picos.DEFAULT) -> Path:
    return fetch(picos.PICOS[pico].release)


def fetch(release: picos.Release) -> Path:
    """The path of the cached image. A missing or damaged one is downloaded first."""
    url, path = SITE + release.file, cache_dir() / release.file
    truststore.inject_into_ssl()  # the system's certificates know a company's proxy
    try:
        return Path(pooch.retrieve(url, release.sha256, path.name, path.parent))
    except (OSError, ValueError) as error:
        raise UserError(
            f"could not download {url} ({error}). Download it yourself and save it as {path}. "
            "POCKETGAMES_CACHE moves that folder."
        ) from None
