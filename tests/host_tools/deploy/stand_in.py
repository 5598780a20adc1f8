"""A fast board for tests: real MicroPython on real littlefs, behind a pseudo-terminal."""

import ast
import functools
import io
import json
import os
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import mpy_cross
import pytest

from host_tools.paths import SOURCE
from host_tools.uf2 import filesystem
from host_tools.uf2.blocks import SECTOR

FIRMWARE = Path(__file__).with_name("stand_in_firmware.py")
MAIN = (Path(__file__).parents[3] / "firmware" / "main.py").read_bytes()
COMMITS = {2: "6b74fbe", 3: "ff48a7b"}  # of releases; the first is 9e457de
SAVES = {"saves/attic.sav": bytes(range(256)), "saves/settings.sav": b"\x01de"}


def release_1(folder):
    """From the first release: its build ("flash"), or each handheld's board.json ("boards")."""
    with zipfile.ZipFile(Path(__file__).with_name("release-1.zip")) as archive:
        names = [name for name in archive.namelist() if name.startswith(f"{folder}/")]
        return {name.partition("/")[2]: archive.read(name) for name in names}


@functools.cache
def build_of(commit):
    """A later release's build, which is too large to keep here, made from its own sources."""
    archive = shutil.which("git") and subprocess.run(
        ["git", "archive", "--format=zip", commit], cwd=SOURCE, capture_output=True
    )
    if not archive or archive.returncode:
        pytest.skip("SKIPPED: needs git and the project's history: git fetch --unshallow")
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
        code = "from host_tools import boards, build; print(build.build(boards.load()))"
        return ast.literal_eval(
            subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True)
        )


def released_saves(number):
    folder = SOURCE / "tests" / "firmware" / "released" / str(number)
    files = (file for file in folder.rglob("*") if file.suffix in (".sav", ".moves"))
    return {f"saves/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in files}


def released(number):
    """What that release's deploy put on a board, and what a family then saved with it."""
    return release_1("flash") if number == 1 else build_of(COMMITS[number]), released_saves(number)


@functools.cache
def compiled(source):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "x.py").write_text(source)
        assert mpy_cross.run("x.py", cwd=folder).wait() == 0
        return (Path(folder) / "x.mpy").read_bytes()


def game(version, then="", first="", screen="firmware.menus.title"):
    """A tiny build that prints the version of each of its parts, as `banner` does.

    From 1 to 2, a module becomes a package, a package a module, and main.py changes.
    """
    start = (
        "from firmware import grows, shrinks\n"
        "def run():\n"
        "    assets = open('/pocketgames/assets.bin', 'rb').read(1)[0]\n"
        f"    print('game', {version}, grows.V, shrinks.V, assets)\n"
        f"    {first}\n"
        f"    print('pocketgames shows {screen}')\n"
        f"    {then}\n"
    )
    parts = ("grows", "shrinks/__init__") if version == 1 else ("grows/__init__", "shrinks")
    return {
        "main.py": MAIN + b"# %d\n" % version,
        "pocketgames/firmware/__init__.mpy": compiled(""),
        "pocketgames/firmware/boot/start.mpy": compiled(start),
        **{f"pocketgames/firmware/{part}.mpy": compiled(f"V = {version}") for part in parts},
        "pocketgames/assets.bin": bytes([version]) + random.Random(version).randbytes(4500),
    }


def banner(version):
    return f"game {version} {version} {version} {version}"


def flash_with(files, sectors=64):
    flash = bytearray(b"\xff" * SECTOR * sectors)
    for at, sector in filesystem.pack(files, len(flash)).items():
        flash[at : at + SECTOR] = sector
    return bytes(flash)


class StandIn:
    """`settings`: name, version, machine, mpy, radio, heap, cut_after (writes), at_repl."""

    def __init__(self, micropython, folder, flash, **settings):
        self.first_flash = flash
        self._log = folder / "log"
        self._log.write_bytes(b"")
        (folder / "flash").write_bytes(flash)
        self._command = [micropython, FIRMWARE, folder / "flash", self._log, json.dumps(settings)]
        self._process = None

    def power_on(self):
        """Start with no host, and return what was printed."""
        done = subprocess.run(self._command, input=b"", capture_output=True, check=True, timeout=30)
        return done.stdout.decode().removesuffix(">>> ").partition("pocketgames shows")[0].strip()

    def plug_in(self):
        import tty

        board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        self.port = os.ttyname(self._host_end)
        self._process = subprocess.Popen(self._command, stdin=board_end, stdout=board_end)
        os.close(board_end)
        return self

    def unplug(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            os.close(self._host_end)
            self._process = None

    def writes(self):
        log, at = self._log.read_bytes(), 0
        while at < len(log):
            address, length = struct.unpack_from("<II", log, at)
            at += 8 + length
            yield address, log[at - length : at]

    def instants(self):
        """The flash half way through each write so far, and after it."""
        flash = bytearray(self.first_flash)
        for address, data in self.writes():
            for part in (data[: len(data) // 2], data):
                flash[address : address + len(part)] = part
                yield bytes(flash)

    def flash(self):
        flash = bytearray(self.first_flash)
        for address, data in self.writes():
            flash[address : address + len(data)] = data
        return bytes(flash)

    def files(self):
        return filesystem.unpack(self.flash())
