"""A computer with an empty cache, no network, no browser, no Node.js and no MicroPython."""

import os
import subprocess
import sys

import pytest

from host_tools import desktop_micropython
from host_tools.paths import SOURCE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="its installers are shell scripts")

# Makes the program in the folder after -p, as an installer would.
INSTALLER = """#!/bin/sh
echo "$@" >> "$0.log"
while [ "$1" != -p ]; do shift; done
/bin/mkdir -p "$2/bin" && /bin/cp "$0" "$2/bin/micropython"
"""
OFFLINE = """
import socket, sys, pytest
def refuse(*_, **__):
    raise OSError("no network")
socket.getaddrinfo = refuse
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", *sys.argv[1:]]))
"""


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("POCKETGAMES_CACHE", str(tmp_path / "my cache"))
    for name in ("MICROPYTHON", "CHROMIUM"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "bin"


def add(program, text):
    program.write_text(text)
    program.chmod(0o755)


def python(*words):
    done = subprocess.run([sys.executable, *words], cwd=SOURCE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("installer", ["micromamba", "mamba", "conda"])
def test_micropython_is_installed_once_by_whichever_installer_works(programs, tmp_path, installer):
    add(programs / "micromamba", "#!/bin/sh\nexit 1")
    add(programs / installer, INSTALLER)
    for _ in range(2):
        desktop_micropython.install()
    assert desktop_micropython.find() == str(tmp_path / "my cache/micropython/bin/micropython")
    (asked,) = (programs / f"{installer}.log").read_text().splitlines()
    assert asked.endswith("-c conda-forge micropython")


def test_with_no_installer_make_test_goes_on():
    python("-m", "host_tools.desktop_micropython")
    assert desktop_micropython.find() is None


def test_play_works(tmp_path):
    python("-m", "host_tools", "play", "--frames", "3", "--saves", tmp_path / "saves")


def test_whatever_is_skipped_says_how_to_get_it():
    files = (
        "host_tools/deploy/test_power_cuts.py",
        "chip/test_deploy.py",
        "host_tools/web/test_saves.py",
    )
    said = python("-c", OFFLINE, *(f"tests/{file}" for file in files))
    assert desktop_micropython.CURE in said
    assert "Install Node.js" in said
    assert "without a C compiler: apt install gcc" in said or "Download it yourself" in said
