"""Every command that writes a file, when it cannot or should not."""

import io
import json
import os
import shutil
from pathlib import Path

import pytest

from host_tools import machine, paths
from host_tools.cli import main

COMMANDS = {
    "preview": ["sprites", "preview", "cup.png", "-o"],
    "sheet": ["sprites", "sheet", "-o"],
    "build": ["sprites", "build", "-o"],
    "uf2": ["uf2", "--board", "board.toml", "--machine", "machine.toml", "-o"],
    "gif": ["replay", "record.json", "--gif"],
    "machine": ["machine", "new"],
    "backup": ["saves", "backup", "--port", "nowhere/port"],
}


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("host_tools.uf2.make", lambda *arguments: b"image")
    shutil.copy(paths.SPRITES / "common" / "cup.png", "cup.png")
    shutil.copy(paths.BOARDS / "picosystem.toml", "board.toml")
    shutil.copy(machine.PRINTED_FILE, "machine.toml")
    record = {"format": 1, "game": "attic", "players": 2, "moves": []}
    Path("record.json").write_text(json.dumps(record))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_path_that_cannot_be_written_is_named(command, capsys):
    output = str(Path("cup.png", "out"))
    assert main([*COMMANDS[command], output]) == 2
    assert capsys.readouterr().err.startswith(f"pocketgames: {output}: cannot be written")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["preview", "uf2", "gif"])
def test_a_full_disk_is_explained(command, capsys):
    assert main([*COMMANDS[command], "/dev/full"]) == 2
    assert "/dev/full: cannot be written (No space left on device). Make room" in (
        capsys.readouterr().err
    )


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("preview", "cup.png"),
        ("uf2", "board.toml"),
        ("uf2", "machine.toml"),
        ("gif", "record.json"),
    ],
)
def test_no_output_replaces_an_input(command, name, capsys):
    before = Path(name).read_bytes()
    assert main([*COMMANDS[command], os.path.abspath(name)]) == 2
    assert "would replace the original" in capsys.readouterr().err
    assert Path(name).read_bytes() == before


def test_any_other_refusal_by_the_system_has_a_cure(capsys):
    assert main(["play", "--frames", "1", "--saves", "cup.png"]) == 2
    assert "A file stands where a folder is needed" in capsys.readouterr().err


def test_a_console_that_lacks_a_letter_still_gets_the_message(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr("sys.stdout", console)
    assert main([*COMMANDS["preview"], "кубок.png"]) == 0
    assert console.buffer.getvalue().startswith(rb"Wrote \u043a")
