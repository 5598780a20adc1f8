"""Finds real MicroPython for the desktop. Run with `-m`, this installs it if it can."""

import asyncio
import os
import shutil

from host_tools.paths import cache_dir

CHANNEL = "conda-forge"
CURE = (
    "`make test` installs MicroPython for the desktop from conda-forge, which needs the network. "
    "Or install version 1.25 or later yourself, and name it with MICROPYTHON=/its/path."
)


def find() -> str | None:
    """The one that MICROPYTHON names, the one in the cache, or the one on the PATH."""
    cached = str(cache_dir() / "micropython" / "bin" / "micropython")
    return shutil.which(os.environ.get("MICROPYTHON") or cached) or shutil.which("micropython")


async def _download() -> None:
    import rattler  # conda's installer as a library, which not every computer has a wheel for

    downloads, system = cache_dir() / "conda", rattler.VirtualPackage.detect()
    gateway = rattler.Gateway(cache_dir=downloads)
    found = await rattler.solve([CHANNEL], ["micropython>=1.25"], gateway, virtual_packages=system)
    await rattler.install(found, cache_dir() / "micropython", downloads, show_progress=False)


def install() -> None:
    """Into the cache. A failure stops nothing: the tests that need it skip."""
    if not find():
        print("Installing MicroPython for the desktop.", flush=True)
        try:
            asyncio.run(_download())
        except Exception as error:  # rattler's errors have no common base
            print(f"That failed, so the tests that need it will be skipped: {error}")


if __name__ == "__main__":
    install()
