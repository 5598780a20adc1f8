"""Finds real MicroPython for the desktop."""

import os
import shutil

from host_tools.paths import cache_dir


def find() -> str | None:
    """The one that MICROPYTHON names, the one in the cache, or the one on the PATH."""
    cached = cache_dir() / "micropython" / "bin" / "micropython"
    return shutil.which(os.environ.get("MICROPYTHON") or cached) or shutil.which("micropython")


def install_command() -> str:
    return f"micromamba create -y -p {cache_dir() / 'micropython'} -c conda-forge micropython"
