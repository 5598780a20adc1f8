"""A computer with an empty cache, no network, no browser, no Node.js and no MicroPython."""

import io
import json
import os
import subprocess
import sys
import tarfile

import pytest

from host_tools import desktop_micropython
from host_tools.paths import SOURCE

pytestmark = pytest.mark.skipif(os.name != "posix", reason="conda-forge has no MicroPython for it")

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


def python(*words):
    done = subprocess.run([sys.executable, *words], cwd=SOURCE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def conda_channel(folder):
    """One that offers a MicroPython of a few bytes."""
    index = {"name": "micropython", "version": "1.29.0", "build": "0", "build_number": 0}
    paths = {"paths_version": 1, "paths": [{"_path": "bin/micropython", "path_type": "hardlink"}]}
    files = {"info/index.json": index, "info/paths.json": paths, "bin/micropython": "a program"}
    name = "micropython-1.29.0-0.tar.bz2"
    (folder / "noarch").mkdir(parents=True)
    (folder / "noarch/repodata.json").write_text(json.dumps({"packages": {name: index}}))
    with tarfile.open(folder / "noarch" / name, "w:bz2") as package:
        for path, content in files.items():
            member, data = tarfile.TarInfo(path), json.dumps(content).encode()
            member.size, member.mode = len(data), 0o755
            package.addfile(member, io.BytesIO(data))
    return folder.as_uri()


def test_micropython_is_installed_once_with_no_other_program(tmp_path, monkeypatch, capsys):
    pytest.importorskip("rattler", reason="SKIPPED: needs pip install py-rattler")
    monkeypatch.setattr(desktop_micropython, "CHANNEL", conda_channel(tmp_path / "channel"))
    for _ in range(2):
        desktop_micropython.install()
    assert capsys.readouterr().out == "Installing MicroPython for the desktop.\n"
    assert desktop_micropython.find() == str(tmp_path / "my cache/micropython/bin/micropython")


def test_make_test_goes_on_if_micropython_cannot_be_fetched(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(desktop_micropython, "CHANNEL", (tmp_path / "nothing").as_uri())
    desktop_micropython.install()
    assert "That failed" in capsys.readouterr().out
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
