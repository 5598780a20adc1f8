"""Packages from npm, each pinned by its name and kept in the cache. None is in the project."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from host_tools.errors import UserError
from host_tools.paths import cache_dir


def node(program: str = "node") -> str:
    """The path of Node.js, or of a program that comes with it."""
    if path := shutil.which(program):
        return path
    raise UserError(
        f"This needs Node.js and npm, and `{program}` was not found. Install Node.js 18 or later "
        "from https://nodejs.org, or with `apt install nodejs npm` or `brew install node`."
    )


def package(name: str, version: str) -> Path:
    """The folder of that package, which is downloaded if the cache lacks it."""
    home = cache_dir() / "npm" / f"{name.replace('/', '+')}@{version}"
    if not (home / "node_modules" / name).is_dir():
        _install(f"{name}@{version}", home)
    return home / "node_modules" / name


def _install(pin: str, home: Path) -> None:
    command = [node("npm"), "install", pin, "--ignore-scripts", "--no-package-lock"]
    command += ["--no-audit", "--no-fund", "--loglevel=error", "--prefix"]
    home.parent.mkdir(parents=True, exist_ok=True)
    # Made beside its place and then renamed, so that the cache never holds half a package.
    with tempfile.TemporaryDirectory(dir=home.parent) as draft:
        done = subprocess.run([*command, draft], capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise UserError(
                f"npm could not fetch {pin}. It needs the network once; check that, and that "
                f"Node.js is 18 or later. npm said:\n{done.stderr.strip()}"
            )
        try:
            Path(draft).rename(home)
        except OSError:
            if not home.is_dir():  # or else another process was quicker
                raise
