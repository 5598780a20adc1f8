"""`pocketgames deploy` as its user sees it, over a serial port and through a BOOTSEL drive."""

import errno
import io
import json
import sys

import pytest

from host_tools import boards
from host_tools.deploy import bootsel, connection, inventory, startup
from host_tools.deploy.inventory import with_inventory
from tests.host_tools.deploy.stand_in import SAVES, game, release_1

pytestmark = pytest.mark.micropython


def image_of(files, pico="pico"):
    return repr((pico, sorted(files.items()))).encode()


@pytest.fixture(autouse=True)
def no_download(monkeypatch):
    monkeypatch.setattr("host_tools.uf2.make", image_of)


def test_it_finds_the_board_shows_progress_and_uses_one_connection(
    computer, stand_in, deploy, monkeypatch
):
    opened, transport = [], connection.Repl
    monkeypatch.setattr(connection, "Repl", lambda p, s: opened.append(p) or transport(p, s))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    board = stand_in({"main.py": b"pass", "boot.py": b"pass"})
    computer.add_port(board.port)
    status, said = deploy(game(1))
    assert (status, opened) == (0, [board.port])
    for words in ("100%", "verified 7 of 7 files", "kept as /main.py.bak", "/boot.py is not ours"):
        assert words in said
    assert "Nothing to copy" in deploy(game(1))[1]


def test_with_no_board_it_exits_with_advice(deploy):
    status, said = deploy(game(1))
    assert status == 2
    assert "No board found" in said


def test_a_game_that_fails_to_start_is_reported(stand_in, deploy):
    status, said = deploy(game(1, first="1 / 0"), "--port", stand_in().port)
    assert status == 2
    assert "stopped as it started" in said
    assert "ZeroDivisionError" in said


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (game(1, first="return"), "did not reach its title"),
        (game(1, first="while True: __import__('time').sleep(1)"), "did not reach its title"),
        (game(1, screen="firmware.menus.selftest"), "a button is held down"),
    ],
)
def test_without_the_title_there_is_no_success(stand_in, deploy, monkeypatch, build, words):
    monkeypatch.setattr(startup, "WATCH_SECONDS", 0.3)
    status, said = deploy(build, "--port", stand_in().port)
    assert status == 2
    assert words in said


def test_forgetting_the_board_option_does_not_rewire_the_handheld(stand_in, deploy):
    config = json.dumps(boards.load("picosystem").device_config()).encode()
    board = stand_in(with_inventory(game(1) | {inventory.BOARD: config}))
    status, said = deploy(game(2), "--port", board.port)
    assert status == 2
    assert "`--board picosystem` to keep that" in said
    assert board.flash() == board.first_flash
    assert deploy(game(2), "--port", board.port, "--board", boards.DEFAULT)[0] == 0


@pytest.mark.parametrize("copied", [boards.DEFAULT, "picosystem"])
def test_nor_does_it_undo_an_edited_copy_that_kept_its_name(stand_in, deploy, copied):
    config = json.dumps(boards.load(copied).device_config() | {"cs": 1}).encode()
    board = stand_in(with_inventory(game(1) | {inventory.BOARD: config}))
    status, said = deploy(game(2), "--port", board.port)
    assert status == 2
    assert "`--board YOUR_FILE` to keep that" in said


def test_an_earlier_releases_registers_are_no_other_wiring(stand_in, deploy):
    config = json.dumps(boards.load().device_config() | {"registers": []}).encode()
    board = stand_in(with_inventory(game(1) | {inventory.BOARD: config}))
    assert deploy(game(2), "--port", board.port)[0] == 0


@pytest.mark.parametrize("name", release_1("boards"))
def test_each_handheld_of_the_first_release_is_recognised(stand_in, deploy, name):
    key = name.removesuffix(".json")
    board = stand_in(with_inventory(game(1) | {inventory.BOARD: release_1("boards")[name]}))
    status, said = deploy(game(2), "--port", board.port)
    assert status == 0 if key == boards.DEFAULT else f"`--board {key}` to keep that" in said


@pytest.fixture
def radio_pin(tmp_path):
    wiring = boards.locate(boards.DEFAULT).read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(wiring.replace("backlight = 13", "backlight = 25"), "utf-8")
    return tmp_path / "mine.toml"


@pytest.mark.parametrize(
    ("settings", "option", "status"),
    [({"radio": True}, (), 2), ({}, ("--pico", "pico_w"), 2), ({}, (), 0)],
)
def test_a_pin_of_the_radio_is_refused_on_a_w(
    stand_in, deploy, radio_pin, settings, option, status
):
    port = stand_in(**settings).port
    found, said = deploy(game(1), "--port", port, "--board", radio_pin, *option)
    assert (found, "radio" in said) == (status, bool(status))


def test_a_flash_too_small_for_two_games_is_updated_on_request(stand_in, deploy):
    old, new = (game(n) | {"pocketgames/art.bin": bytes([n]) * 110_000} for n in (1, 2))
    kept = SAVES | {"pocketgames/notes.txt": b"mine"}
    board = stand_in(with_inventory(old) | kept)
    status, said = deploy(new, "--port", board.port)
    assert (status, board.flash()) == (2, board.first_flash)
    assert "--make-room" in said
    assert deploy(new, "--port", board.port, "--make-room")[0] == 0
    assert board.files() == with_inventory(new) | kept


@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("\n", 2)])
def test_at_a_terminal_it_asks_whether_to_make_room(stand_in, deploy, monkeypatch, answer, status):
    old, new = (game(n) | {"pocketgames/art.bin": bytes([n]) * 110_000} for n in (1, 2))
    board, terminal = stand_in(with_inventory(old)), io.StringIO(answer)
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    assert deploy(new, "--port", board.port)[0] == status
    assert board.files() == with_inventory(old if status else new)


@pytest.mark.parametrize(("heap", "is_told"), [(184_944, True), (184_960, False)])
def test_less_heap_than_was_proven_is_told_with_its_cure(
    stand_in, deploy, pocketgames, heap, is_told
):
    port = stand_in(heap=heap, radio=True).port
    for status, said in (deploy(game(1), "--port", port), pocketgames("doctor", "--port", port)):
        assert status == 0
        assert ("184,944 bytes of heap" in said, "RPI_PICO_W-" in said) == (is_told, is_told)


@pytest.mark.parametrize("chip", ["RP2040", "RP2350"])
def test_a_new_micropython_is_never_said_to_keep_an_rp2350s_files(stand_in, deploy, chip):
    port = stand_in(machine=f"Pico with {chip}", version=(1, 24, 0)).port
    said = deploy(game(1), "--port", port)[1]
    assert "first run `pocketgames saves backup`" in said
    assert ("keeps the files" in said, "A2 overwrites" in said) == (
        chip == "RP2040",
        chip == "RP2350",
    )


PICO_2 = {"machine": "Raspberry Pi Pico2 with RP2350", "version": (1, 26, 1), "mpy": 7942}


def test_a_pico_2_is_deployed_to_unless_another_chip_was_named(stand_in, deploy):
    board = stand_in(**PICO_2)
    status, said = deploy(game(1), "--port", board.port, "--pico", "pico_w")
    assert (status, board.flash()) == (2, board.first_flash)
    assert "--pico pico2" in said
    assert deploy(game(1), "--port", board.port)[0] == 0


class Closed(io.StringIO):
    def write(self, text):
        raise BrokenPipeError


@pytest.mark.parametrize("stream", [Closed(), None])
def test_a_closed_output_does_not_stop_a_deploy(stand_in, deploy, monkeypatch, stream):
    board = stand_in()
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", stream)
        patch.setattr("sys.stderr", stream)
        assert deploy(game(1), "--port", board.port)[0] == 0
    assert board.files() == with_inventory(game(1))


@pytest.fixture
def boot_rom(computer, monkeypatch):
    """A drive that vanishes after the copy, to come back as `port` if that is given."""

    def make(port=None, error=None, board_id="RPI-RP2"):
        drive, copy = computer.add_drive(board_id=board_id), bootsel._copy

        def copy_and_restart(image, target):
            copy(image, target)
            (drive / "INFO_UF2.TXT").unlink()
            if port:
                computer.add_port(port)
            if error:
                raise OSError(error, "as the system puts it")

        monkeypatch.setattr(bootsel, "_copy", copy_and_restart)
        return drive

    return make


@pytest.mark.parametrize("answer", ["", "\n", "n\n", "yesterday\n"])
def test_bootsel_asks_first_and_takes_only_yes(computer, deploy, monkeypatch, answer):
    drive = computer.add_drive()
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    status, said = deploy(game(1))
    assert status == 2
    assert "erases all its files" in said
    assert [file.name for file in drive.iterdir()] == ["INFO_UF2.TXT"]


@pytest.mark.parametrize("error", [None, errno.EIO])
def test_bootsel_gets_the_uf2_and_is_then_checked(stand_in, boot_rom, deploy, monkeypatch, error):
    drive = boot_rom(stand_in(with_inventory(game(1))).port, error)
    monkeypatch.setattr("sys.stdin", io.StringIO(" Y\n"))
    status, said = deploy(game(1))
    assert status == 0
    assert (drive / "pocketgames.uf2").read_bytes() == image_of(with_inventory(game(1)))
    assert "Nothing to copy" in said


def test_a_flashed_board_that_cannot_be_checked_is_no_success(computer, boot_rom, deploy):
    boot_rom(str(computer.folder / "missing"))
    status, said = deploy(game(1), "--yes")
    assert status == 2
    assert "is copied, but deploy could not check" in said


@pytest.mark.parametrize(
    ("error", "words"),
    [(None, "could not check"), (errno.EIO, "did not finish"), (errno.EACCES, "may not")],
)
def test_a_board_that_does_not_come_back(boot_rom, deploy, error, words):
    boot_rom(error=error)
    status, said = deploy(game(1), "--yes")
    assert status == 2
    assert words in said


def test_a_drive_that_ignores_the_file_is_a_failure(computer, deploy):
    computer.add_drive()
    status, said = deploy(game(1), "--yes")
    assert status == 2
    assert "did not restart" in said


@pytest.mark.parametrize(
    ("board_id", "option", "pico"),
    [
        ("RPI-RP2", (), "pico"),
        ("RPI-RP2", ("--pico", "pico_w"), "pico_w"),
        ("RP2350", (), "pico2"),
        ("RP2350", ("--pico", "pico2_w"), "pico2_w"),
    ],
)
def test_a_drive_gets_the_micropython_without_a_radio_unless_one_is_named(
    stand_in, boot_rom, deploy, board_id, option, pico
):
    drive = boot_rom(stand_in(with_inventory(game(1))).port, board_id=board_id)
    status, said = deploy(game(1), "--yes", *option)
    assert status == 0
    assert (drive / "pocketgames.uf2").read_bytes() == image_of(with_inventory(game(1)), pico)
    assert (f"--pico {pico}_w" in said) == (not option)


def test_a_drive_that_may_be_a_w_is_warned_of_radio_pins(computer, deploy, radio_pin, monkeypatch):
    computer.add_drive()
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    assert "A Pico W will not do" in deploy(game(1), "--board", radio_pin)[1]


def test_a_drive_of_another_chip_than_was_named_is_refused_even_with_yes(computer, deploy):
    drive = computer.add_drive("RP2350", board_id="RP2350")
    status, said = deploy(game(1), "--yes", "--pico", "pico")
    assert status == 2
    assert "--pico pico2" in said
    assert [file.name for file in drive.iterdir()] == ["INFO_UF2.TXT"]
