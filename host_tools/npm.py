"""Packages from npm, each pinned by its name and kept in the cache. None is in the project."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from host_tools.errors import UserError
from host_tools.paths import cache_dir

OLDEST_NODE = 18
_GET_NODE = (
    f"Install Node.js {OLDEST_NODE} or later from https://nodejs.org, "
    "or with `apt install nodejs npm` or `brew install node`."
)


def node() -> str:
    """The path of Node.js."""
    return _program("node")


def package(name: str, version: str) -> Path:
    """The folder of that package, which is downloaded if the cache lacks it."""
    home = cache_dir() / "npm" / f"{name.replace('/', '+')}@{version}"
    folder = home / "node_modules" / name
    if not folder.is_dir():
        _install(f"{name}@{version}", home)
    return folder


def _program(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise UserError(f"This needs Node.js and npm, and `{name}` was not found. {_GET_NODE}")
    return path


def _install(pin: str, home: Path) -> None:
    node()
    command = [_program("npm"), "install", pin, "--ignore-scripts", "--no-package-lock"]
    command += ["--no-audit", "--no-fund", "--loglevel=error"]
    home.parent.mkdir(parents=True, exist_ok=True)
    # Made beside its place and then renamed, so that the cache never holds half a package.
    with tempfile.TemporaryDirectory(dir=home.parent) as beside:
        draft = Path(beside, "draft")
        draft.mkdir()
        done = subprocess.run(
            [*command, "--prefix", str(draft)], capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            raise UserError(
                f"npm could not fetch {pin}. It needs the network once; check that, and that "
                f"Node.js is {OLDEST_NODE} or later. npm said:\n{done.stderr.strip()}"
            )
        try:
            draft.rename(home)
        except OSError:
            if not home.is_dir():  # or else another process was quicker
                raise
