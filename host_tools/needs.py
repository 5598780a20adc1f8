"""The packages that only a board needs, and that some computers have no wheel for.

Run with `-m` by a new environment's Python, this installs the checkout with all that playing
needs, and with as many of those packages as it can. So it imports no other package.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import requires
from pathlib import Path

from host_tools.errors import UserError

SOURCE = Path(__file__).resolve().parent.parent
EMULATOR_CURE = f'Run: "{sys.executable}" -m pip install rp2040py==0.3.6'


@contextmanager
def importing(package: str, purpose: str) -> Iterator[None]:
    """Around the import of such a package: turns its absence into advice."""
    try:
        yield
    except ImportError:
        listed = (line.partition(";")[0].strip() for line in requires("pocketgames") or ())
        pinned = next((line for line in listed if line.startswith(package)), package)
        raise UserError(
            f'{purpose} needs the package {package}. Install it with `"{sys.executable}" -m pip '
            f'install "{pinned}"`. If pip has no build for this computer, take a 64-bit Python '
            "3.11 to 3.14 (on Windows, the x64 one), or run `pocketgames uf2` on another computer "
            "and drag its file onto the board."
        ) from None


def install() -> int:
    project = tomllib.loads((SOURCE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for_a_board = project["optional-dependencies"]["board"]
    to_play = [line for line in project["dependencies"] if line.split(";")[0] not in for_a_board]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    for words in (to_play, ["--no-deps", "--editable", str(SOURCE)]):
        if status := subprocess.run([*pip, *words]).returncode:
            return status
    for package in for_a_board:
        if subprocess.run([*pip, package], capture_output=True).returncode:
            print(f"{package} could not be installed here. Playing does not need it.")
    return 0


if __name__ == "__main__":
    sys.exit(install())
