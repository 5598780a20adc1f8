"""Installed outside the checkout, from a wheel and from a git URL, the commands still work.

These tests fetch the dependencies from the package index, so `make test` leaves them to CI.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from host_tools import boards
from host_tools.paths import SOURCE
from host_tools.uf2.official import official_image
from host_tools.web import site
from tests.chip.serial_port import serve

emulator = pytest.importorskip("host_tools.emulator", reason="TIER 3 SKIPPED: needs rp2040py")
Chip = emulator.Chip
pytestmark = [pytest.mark.packaging, pytest.mark.chip]

# A hook's GIT_DIR, or a PYTHONPATH, would lead back to the checkout.
CLEAN = {name: text for name, text in os.environ.items() if not name.startswith(("GIT_", "PYTHON"))}
AS_ON_WINDOWS = {
    "GIT_CONFIG_COUNT": "1",
    "GIT_CONFIG_KEY_0": "core.autocrlf",
    "GIT_CONFIG_VALUE_0": "true",
}


def run(*words, cwd, **environment):
    done = subprocess.run(words, cwd=cwd, env=CLEAN | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def commit(tmp_path_factory):
    """A repository whose only commit is the work tree as it stands, without ignored files."""
    folder = tmp_path_factory.mktemp("repository")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=SOURCE)
    for name in names.split("\0"):
        if (SOURCE / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(SOURCE / name, folder / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Snapshot", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def reference_uf2(commit, tmp_path_factory):
    output = tmp_path_factory.mktemp("reference") / "games.uf2"
    run(sys.executable, "-B", "-m", "host_tools", "uf2", "-o", output, cwd=commit)
    return output.read_bytes()


@pytest.fixture(scope="module", params=["wheel", "git"])
def pocketgames(request, commit, tmp_path_factory):
    """Runs the command from a fresh environment, in a folder with an awkward name."""
    home = tmp_path_factory.mktemp(request.param) / "Jürgen's games"
    home.mkdir()
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--outdir", home, cwd=commit)  # by way of the sdist
        (source,) = home.glob("*.whl")
    else:
        source = f"git+{commit.as_uri()}"
    environment = home.parent / "my environment"
    venv.create(environment, with_pip=True)
    scripts = environment / ("Scripts" if sys.platform == "win32" else "bin")
    run(scripts / "python", "-m", "pip", "install", source, cwd=home, **AS_ON_WINDOWS)
    where = run(scripts / "python", "-c", "import firmware; print(firmware.__file__)", cwd=home)
    assert Path(where.strip()).resolve().is_relative_to(environment.resolve())
    return lambda *words: run(scripts / "pocketgames", *words, cwd=home)


def test_the_boards_come_along_and_play_runs_without_a_crash(pocketgames, tmp_path):
    offered = pocketgames("play", "--help")
    assert [name for name in boards.names() if name not in offered] == []
    pocketgames("play", "--frames", "10", "--saves", tmp_path)
    assert not list(tmp_path.rglob("crash.log"))


def test_the_same_commit_gives_the_same_uf2(pocketgames, reference_uf2, tmp_path):
    pocketgames("uf2", "-o", tmp_path / "games.uf2")
    assert (tmp_path / "games.uf2").read_bytes() == reference_uf2


def test_the_site_is_made_whole(pocketgames, tmp_path):
    pocketgames("web", "--site", tmp_path / "games")
    made = {path.name for path in (tmp_path / "games").iterdir()}
    assert made == site.make(boards.load()).keys()


def test_deploy_installs_what_the_uf2_holds(pocketgames, reference_uf2):
    chip = Chip(boards.load(), official_image().read_bytes(), usb=True)
    with serve(chip, tcp=True) as port:
        pocketgames("deploy", "--port", port)
    assert chip.files() == Chip(boards.load(), reference_uf2).files()
    chip.run_until(lambda: chip.backlight and chip.bursts)
    assert not chip.faults
