"""Finds real MicroPython for the desktop. Run with `-m`, this installs it if it can."""

import os
import shutil
import subprocess

from host_tools.paths import cache_dir

CURE = (
    "`make test` installs MicroPython for the desktop if it finds micromamba, mamba or conda. "
    "Or install version 1.25 or later yourself, and name it with MICROPYTHON=/its/path."
)


def find() -> str | None:
    """The one that MICROPYTHON names, the one in the cache, or the one on the PATH."""
    cached = str(cache_dir() / "micropython" / "bin" / "micropython")
    return shutil.which(os.environ.get("MICROPYTHON") or cached) or shutil.which("micropython")


def install() -> None:
    """Into the cache, from conda-forge. A failure stops nothing: the tests that need it skip."""
    words = ["create", "-y", "-q", "-p", str(cache_dir() / "micropython")]
    for installer in filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))):
        if not find():
            print(f"Installing MicroPython for the desktop with {installer}.", flush=True)
            subprocess.run(
                [installer, *words, "--override-channels", "-c", "conda-forge", "micropython"]
            )


if __name__ == "__main__":
    install()
