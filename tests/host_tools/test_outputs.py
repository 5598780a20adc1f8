"""Every command that writes a file, when it cannot or should not."""

import io
import json
import os
import shutil
from pathlib import Path

import pytest

from host_tools import machine, paths
from host_tools.cli import main

CACHE = paths.cache_dir()  # before the home folder moves
COMMANDS = {
    "preview": ["sprites", "preview", "cup.png", "-o"],
    "sheet": ["sprites", "sheet", "-o"],
    "build": ["sprites", "build", "-o"],
    "uf2": ["uf2", "--board", "board.toml", "--machine", "machine.toml", "-o"],
    "gif": ["replay", "record.json", "--gif"],
    "machine": ["machine", "new"],
    "show": ["machine", "show", "machine.toml", "-o"],
    "backup": ["saves", "backup", "--port", "nowhere/port"],
}


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("POCKETGAMES_CACHE", str(CACHE))
    monkeypatch.setattr("host_tools.uf2.make", lambda *arguments: b"image")
    shutil.copy(paths.SPRITES / "common" / "cup.png", "cup.png")
    shutil.copy(paths.BOARDS / "picosystem.toml", "board.toml")
    shutil.copy(machine.PRINTED_FILE, "machine.toml")
    record = {"format": 1, "game": "gumgum", "players": 2, "moves": []}
    record["options"] = {"machine": "machine.toml"}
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
        ("gif", "machine.toml"),
        ("show", "machine.toml"),
    ],
)
@pytest.mark.parametrize("spelling", ["absolute", "tilde", "link"])
def test_no_output_replaces_an_input(command, name, spelling, capsys):
    before = Path(name).read_bytes()
    os.link(name, "other")
    output = {"absolute": os.path.abspath(name), "tilde": f"~/{name}", "link": "other"}[spelling]
    assert main([*COMMANDS[command], output]) == 2
    assert "would replace the original" in capsys.readouterr().err
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize(
    ("command", "source"),
    [
        ("sheet", paths.SPRITES / "common" / "font.png"),
        ("build", paths.SPRITES / "manifest.toml"),
        ("build", paths.SOURCE / "firmware" / "ui" / "words.toml"),
        ("uf2", paths.SPRITES / "common" / "font.png"),
        ("uf2", paths.SOURCE / "firmware" / "app.py"),
        ("gif", paths.SPRITES / "common" / "font.png"),
    ],
)
def test_no_output_replaces_a_source_of_the_build(command, source, capsys, monkeypatch):
    opened = Path.open

    def only_to_read(path, mode="r", *arguments, **options):
        assert "r" in mode or path != source  # so that a failure here costs no source
        return opened(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", only_to_read)
    monkeypatch.setattr("host_tools.simulator.film.write_gif", lambda *_: pytest.fail("filmed"))
    assert main([*COMMANDS[command], str(source)]) == 2
    assert "would replace the original" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["preview", "machine", "show", "uf2"])
def test_a_quoted_tilde_is_the_home_folder_and_never_a_new_one(command):
    assert main([*COMMANDS[command], "~/made"]) == 0
    assert Path("made").stat().st_size
    assert not Path("~").exists()


def test_a_folder_that_is_really_called_tilde_can_be_named():
    assert main([*COMMANDS["preview"], "./~/made"]) == 0
    assert Path("~/made").exists()


def test_an_earlier_output_may_be_replaced_and_then_read():
    for _ in range(2):
        assert main([*COMMANDS["preview"], "made.png"]) == 0
        assert main(["sprites", "preview", "made.png", "-o", "again.png"]) == 0


def test_any_other_refusal_by_the_system_has_a_cure(capsys):
    assert main(["play", "--frames", "1", "--saves", "cup.png"]) == 2
    assert "A file stands where a folder is needed" in capsys.readouterr().err


def test_a_console_that_lacks_a_letter_still_gets_the_message(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr("sys.stdout", console)
    assert main([*COMMANDS["preview"], "кубок.png"]) == 0
    assert console.buffer.getvalue().startswith(rb"Wrote \u043a")
