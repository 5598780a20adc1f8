"""The files that a maker wrote for a release, or that its deploy left, mean what they meant then.

Each `expected.json` and `machine.bin` is what that release made of them. None is ever regenerated.
"""

import json
import shutil
import string

import pytest

from host_tools import boards, machine, records, sprites
from host_tools.build import words
from host_tools.deploy import inventory
from host_tools.paths import SOURCE
from shared_rules.gumgum import tables, validation
from tests.host_tools.deploy.stand_in import StandIn, banner, flash_with, game, release_1

RELEASED = SOURCE / "tests/firmware/released"
FONT = {letter: [1] * 4 for letter in string.printable + "ü"}


@pytest.fixture(params=sorted(RELEASED.glob("*/sources")), ids=lambda path: path.parent.name)
def folder(request):
    return request.param


def expected_in(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def test_a_board_file_gives_the_same_wiring(folder):
    expected, board = expected_in(folder), boards.load(folder / "board.toml")
    config = board.device_config()
    assert {key: config[key] for key in expected["board"]} == expected["board"]
    assert board.pico == expected.get("pico")


def test_a_board_file_of_format_1_gets_what_the_first_releases_firmware_always_used():
    board = boards.load(RELEASED / "1/sources/board.toml")
    assert (board.controller, board.spi_mode, board.backlight_hz) == ("st7789", 3, 20_000)


def test_a_machine_file_gives_the_same_tables(folder):
    compiled = (folder / "machine.bin").read_bytes()
    assert validation.is_machine(compiled)
    assert machine.compile_file(folder / "machine.toml") == compiled


def test_tables_of_format_2_are_read_and_played_as_they_were():
    folder = RELEASED / "2/sources"
    compiled = (folder / "machine.bin").read_bytes()
    assert list(tables.meter(compiled, "fast")) == [0, 1, 3, 5, 7, 10, 14]
    assert list(tables.meter(compiled, "slow")) == [0, 1, 1, 3, 5, 7, 9]
    assert list(tables.inspections(compiled)) == [1, 3, 2, 4, 5, 6, 1, 6]
    assert list(tables.route(compiled, 9)) == [120, 186, 228, 186, 228, 104]
    assert json.loads((folder / "game.json").read_text())["options"]["machine"] == compiled.hex()
    *_, last = records.replay(records.load(folder / "game.json"))
    assert last["position"] == expected_in(folder)["position"]


def test_a_sprite_manifest_gives_the_same_frames_palette_and_font(folder, capsys):
    expected, art = expected_in(folder), sprites.load(folder / "sprites")
    warnings = capsys.readouterr().err.splitlines()
    assert expected["sheets"] == {
        name: [one.width, one.height, [frame.hex() for frame in one.frames], list(one.names)]
        for name, one in art.sheets.items()
    }
    assert [bytes(colour).hex() for colour in art.palettes["things"]] == expected["palette"]
    assert art.font == expected["font"]
    assert len(warnings) == (folder.parent.name == "1")  # format 1 takes a GIF's first frame only


def test_words_and_languages_give_the_same_lines(folder):
    loaded = words.load(folder / "firmware", FONT)
    assert expected_in(folder)["words"] == {
        one.code: {
            "name": one.name,
            "texts": dict(zip(loaded.places, loaded.shown(one), strict=True)),
        }
        for one in loaded.languages
    }


@pytest.mark.parametrize(("release", "kept"), [("2", 300), ("3", 390)])
def test_a_whole_language_of_a_release_builds_with_todays_words(tmp_path, release, kept):
    """As a maker's own language. The first release had no such files."""
    for path in SOURCE.glob("firmware/*/words.toml"):
        (tmp_path / path.parent.name).mkdir()
        shutil.copy(path, tmp_path / path.parent.name)
    (tmp_path / "languages").mkdir()
    shutil.copy(RELEASED / release / "french.toml", tmp_path / "languages/fr.toml")
    loaded = words.load(tmp_path, sprites.load().font)
    french = loaded.languages[-1]
    assert french.name == "Français" and len(french.texts) > kept
    assert all(loaded.shown(french))  # the rest is English


def test_the_first_releases_inventory_names_each_of_its_files_with_todays_digest():
    files = release_1("flash")
    listed = inventory.parse(files.pop(inventory.PATH))
    assert listed == {path: inventory.digest(content) for path, content in files.items()}


@pytest.mark.micropython
def test_a_journal_of_the_first_release_is_carried_out_at_power_on(micropython, tmp_path):
    build = game(1)
    cut_off = {
        ".pocketgames-deploy/journal-1": (RELEASED / "1/journal-1").read_bytes(),
        ".pocketgames-deploy/new-1": b"one",
        ".pocketgames-deploy/new-2": b"restored",
        "pocketgames/old/gone.bin": b"stale",
        "saves/attic.sav": b"replaced",
    }
    board = StandIn(micropython, tmp_path, flash_with(build | cut_off))
    assert board.power_on() == banner(1)
    new = {"pocketgames/new/one.bin": b"one", "saves/attic.sav": b"restored"}
    assert board.files() == build | new
