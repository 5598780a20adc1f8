"""Finds real MicroPython for the desktop."""

import os
import shlex
import shutil

from host_tools.paths import cache_dir


def find() -> str | None:
    """The one that MICROPYTHON names, the one in the cache, or the one on the PATH."""
    cached = cache_dir() / "micropython" / "bin" / "micropython"
    return shutil.which(os.environ.get("MICROPYTHON") or cached) or shutil.which("micropython")


def install_command() -> str:
    folder = shlex.quote(str(cache_dir() / "micropython"))
    return f"micromamba create -y -p {folder} -c conda-forge micropython"
