"""`pocketgames doctor`."""

import platform

import pytest

from host_tools.deploy import inventory
from tests.host_tools.deploy.stand_in import SAVES, flash_with, game, release_1


def test_without_a_board_it_reports_the_computer_and_what_to_try(pocketgames):
    status, said = pocketgames("doctor")
    assert status == 0
    for words in (platform.python_version(), "mpremote", "waveshare_13", "No board found"):
        assert words in said


@pytest.mark.parametrize(("board_id", "words"), [("RPI-RP2", "RP2040"), ("RP2350", "RP2350")])
def test_a_board_in_bootsel_mode(computer, pocketgames, board_id, words):
    computer.add_drive(board_id=board_id)
    said = pocketgames("doctor")[1]
    assert f"{words} in BOOTSEL mode" in said


def test_a_named_port_that_fails_is_an_error(pocketgames, tmp_path):
    assert pocketgames("doctor", "--port", tmp_path / "missing")[0] == 2


HEALTHY = inventory.with_inventory(game(1) | {inventory.BOARD: b'{"name": "Home-made"}'}) | SAVES


@pytest.mark.micropython
@pytest.mark.parametrize(
    ("files", "findings"),
    [
        ({}, ["MicroPython 1.25.0 on Raspberry Pi Pico", "games            not installed"]),
        (HEALTHY, ["all 8 files match", "Home-made", "/saves/attic.sav (256 B)", "game shows"]),
        (HEALTHY | {"saves/crash.log": b"Traceback\nKeyError: \xff7"}, ["KeyError: \ufffd7"]),
        (HEALTHY | {"saves/cautious.sav": b""}, ["keeps the cautious settings"]),
        (HEALTHY | {"pocketgames/assets.bin": b"\x01"}, ["assets.bin is changed"]),
        (HEALTHY | {"pocketgames/firmware/boot/start.py": b""}, ["start.py hides"]),
        (HEALTHY | {".pocketgames-deploy/0": b""}, ["A deploy was cut off"]),
        (HEALTHY | {"boot.py": b"1 / 0"}, ["boot.py ends with an error"]),
        (HEALTHY | {"boot.py": b"import os\nos.chdir('/saves')"}, ["changes the working folder"]),
        ({inventory.PATH: HEALTHY[inventory.PATH]}, ["/main.py is missing"]),
    ],
)
def test_it_reports_on_the_board_and_writes_nothing(stand_in, pocketgames, files, findings):
    board = stand_in(files)
    status, said = pocketgames("doctor", "--port", board.port)
    assert status == 0
    assert [finding for finding in findings if finding not in said] == []
    assert board.flash() == board.first_flash


@pytest.mark.micropython
def test_the_first_release_is_not_expected_to_announce_its_title(stand_in, pocketgames):
    board = stand_in(flash_with(release_1("flash"), 212), at_repl=True)
    said = pocketgames("doctor", "--port", board.port)[1]
    assert "all 73 files match" in said
    assert "\n  start" not in said


@pytest.mark.micropython
def test_an_old_micropython_is_named_and_its_saves_can_be_rescued(stand_in, pocketgames, tmp_path):
    port = stand_in(SAVES, version=(1, 22, 2)).port
    assert "1.22.2" in pocketgames("doctor", "--port", port)[1]
    assert "attic.sav" in pocketgames("saves", "backup", tmp_path, "--port", port)[1]
