"""What a deploy does to a board's files."""

import bisect
import json
import random
from contextlib import suppress

import pytest

from host_tools import boards
from host_tools.build import build
from host_tools.deploy import connect, delta, inventory, read_file, transaction
from host_tools.deploy.install import install
from host_tools.deploy.inventory import with_inventory
from host_tools.errors import UserError
from tests.host_tools.deploy.stand_in import SAVES, banner, flash_with, game, released
from tests.sweeps import first_then_soak

pytestmark = pytest.mark.micropython

START = "pocketgames/firmware/boot/start"
THEIRS = b"print('their program')\n"


def installed(version):
    return with_inventory(game(version))


def put(board, files):
    with connect(board.port) as link:
        install(link, files)


def test_a_blank_board_gets_exactly_the_build_and_runs_it(stand_in):
    board = stand_in()
    put(board, game(1))
    assert board.files() == installed(1)
    assert stand_in(board.flash(), plugged=False).power_on() == banner(1)


@pytest.mark.parametrize("release", first_then_soak(1, [1, 2, 3]))
def test_each_release_can_be_updated_in_a_pico_ws_flash(stand_in, release):
    """tests/chip/test_deploy.py also starts the game, on a Pico too, in the soak."""
    (old, saves), new = released(release), build(boards.load())
    saves = saves | {"notes.txt": bytes(20_000)}  # as much again as a large family stores
    board = stand_in(flash_with(old | saves, sectors=212), at_repl=True)
    with connect(board.port) as link:
        install(link, new, make_room=True)
    assert board.files() == new | saves


def test_a_second_deploy_does_not_write_to_the_flash(stand_in):
    board = stand_in()
    put(board, game(1))
    flash = board.flash()
    put(board, game(1))
    assert board.flash() == flash


def test_only_what_changed_is_copied(stand_in, capsys):
    board = stand_in(installed(1))
    put(board, game(1) | {"pocketgames/assets.bin": b"\x01"})
    assert "verified 2 of 7 files" in capsys.readouterr().out  # with the inventory


@pytest.mark.parametrize("size", [0, 1, delta.BLOCK, delta.BLOCK + 1, 40_000])
def test_any_bytes_arrive_and_come_back(stand_in, size):
    board, content = stand_in(), (bytes(range(256)) * 200)[:size]
    put(board, {"pocketgames/a b.bin": content})
    assert board.files()["pocketgames/a b.bin"] == content
    assert read_file("/pocketgames/a b.bin", board.port) == content


@pytest.mark.parametrize("path", ["saves/none.json", "saves", "saves/attic.sav/x"])
def test_reading_what_is_not_a_file_gives_none(stand_in, path):
    assert read_file(path, stand_in(SAVES).port) is None


def test_stale_files_of_ours_go_and_saves_and_other_peoples_files_stay(stand_in):
    theirs = SAVES | {
        "boot.py": b"x = 1\n",
        "lib/sensor.py": b"1",
        "pocketgames/notes.txt": b"2",
        "pocketgames/firmware/mine.mpy": b"3",
        "pocketgames/firmware/mine.py": b"4",
    }
    board = stand_in(installed(1) | theirs)
    put(board, game(2))
    assert board.files() == installed(2) | theirs
    assert stand_in(board.flash(), plugged=False).power_on() == banner(2)


def test_an_old_py_of_ours_beside_the_new_mpy_is_removed(stand_in):
    board = stand_in(with_inventory(game(1) | {f"{START}.py": b"def run(): print('old')"}))
    put(board, game(1))
    assert board.files() == installed(1)


def test_a_py_of_unknown_origin_beside_our_mpy_is_moved_aside(stand_in):
    board = stand_in(installed(1) | {f"{START}.py": THEIRS})
    put(board, game(1))
    assert board.files() == installed(1) | {f"{START}.py.bak": THEIRS}


def test_someone_elses_main_is_backed_up_beside_earlier_backups(stand_in):
    earlier = {"main.py.bak": THEIRS.upper(), "main.py.bak2/x": b"a folder"}
    board = stand_in({"main.py": THEIRS} | earlier)
    put(board, game(1))
    assert board.files() == installed(1) | earlier | {"main.py.bak3": THEIRS}


def test_an_edit_to_our_main_is_backed_up_too(stand_in):
    edited = game(1)["main.py"] + b"# mine\n"
    board = stand_in(installed(1) | {"main.py": edited})
    put(board, game(2))
    assert board.files() == installed(2) | {"main.py.bak": edited}


@pytest.mark.parametrize(
    ("obstacle", "kept_as"),
    [
        ("pocketgames", "pocketgames.bak"),
        ("saves", "saves.bak"),
        ("main.py/x", "main.py.bak/x"),
        ("pocketgames/firmware", "pocketgames/firmware.bak"),
        (f"{inventory.PATH}/x", f"{inventory.PATH}.bak/x"),
    ],
)
def test_a_file_where_a_folder_must_be_or_the_reverse_is_moved_aside(stand_in, obstacle, kept_as):
    board = stand_in({obstacle: b"theirs"})
    put(board, game(1))
    assert board.files() == installed(1) | {kept_as: b"theirs"}


@pytest.mark.parametrize("change", ["byte", "longer", "shorter"])
def test_of_a_changed_file_only_what_is_new_is_sent(stand_in, monkeypatch, change):
    sent, encode = [], delta.base64.b64encode
    monkeypatch.setattr(
        delta.base64, "b64encode", lambda block: sent.append(block) or encode(block)
    )
    old = random.Random(1).randbytes(30_000) + bytes(20_000)
    new = old[:9000] + {"byte": b"?", "longer": b"?" * 77, "shorter": b""}[change] + old[9001:]
    board = stand_in(with_inventory(game(1) | {"pocketgames/art.bin": old}))
    put(board, game(1) | {"pocketgames/art.bin": new})
    assert board.files()["pocketgames/art.bin"] == new
    assert 0 < sum(map(len, sent)) < 1.5 * delta.BLOCK


@pytest.mark.parametrize("text", [b"", b"{", b"[]", b'{"files": 3}', b"\xff"])
def test_a_damaged_inventory_is_replaced(stand_in, text):
    board = stand_in(game(1) | {inventory.PATH: text})
    put(board, game(1))
    assert board.files() == installed(1)


def test_an_inventory_cannot_claim_a_save(stand_in):
    board = stand_in(with_inventory(game(1) | SAVES))
    put(board, game(1))
    assert board.files() == installed(1) | SAVES


def test_a_newer_inventory_is_refused(stand_in):
    board = stand_in({inventory.PATH: json.dumps({"format": 2, "files": {}}).encode()})
    with pytest.raises(UserError, match="format 2 is newer"):
        put(board, game(1))


def test_a_full_flash_is_refused_and_its_largest_file_named(stand_in):
    board = stand_in(installed(1) | {"film.raw": bytes(200_000)})
    with pytest.raises(UserError, match=r"too full: \d+ KB are needed.*/film.raw \(195 KB\)"):
        put(board, game(2))
    assert board.flash() == board.first_flash


def test_room_is_not_made_where_there_is_enough(stand_in):
    board = stand_in(installed(1))
    with connect(board.port) as link:
        install(link, game(2), make_room=True)
    assert {stand_in(flash, plugged=False).power_on() for flash in board.instants()} == {
        banner(1),
        banner(2),
    }


def test_making_room_loses_no_edited_file_and_reports_once(stand_in, capsys):
    old, new = (game(n) | {"pocketgames/art.bin": bytes([n]) * 110_000} for n in (1, 2))
    edited = {"pocketgames/assets.bin": b"mine", f"{START}.mpy": b"mine too"}
    board = stand_in(with_inventory(old) | edited)
    with connect(board.port) as link:
        install(link, new, make_room=True)
    assert board.files() == with_inventory(new) | {f"{p}.bak": data for p, data in edited.items()}
    assert capsys.readouterr().out.count("Copied and verified") == 1


@pytest.mark.parametrize("folders", [0, 6])
def test_an_update_is_refused_only_if_it_would_hardly_fit(stand_in, monkeypatch, folders):
    theirs = {f"theirs/{n}/note": b"mine" for n in range(folders)}

    def fits(sectors):
        board = stand_in(installed(1) | theirs)
        new = game(2) | {"pocketgames/art.bin": b"2" * 4080 * sectors}
        with suppress(UserError):
            put(board, new)
        return board.files() == theirs | with_inventory(new), board.flash() == board.first_flash

    too_large = bisect.bisect(range(64), False, key=lambda sectors: not fits(sectors)[0])
    assert fits(too_large) == (False, True)  # refused before anything was written
    monkeypatch.setattr(transaction, "_sectors_needed", lambda *_: -64)
    margin = transaction.SAVING_SECTORS + len(game(2))  # a tiny file counts as a whole sector
    assert fits(too_large + margin) == (False, False)


def test_the_sectors_in_use_are_counted_as_littlefs_takes_them(stand_in):
    sizes = (0, 512, 513, 4096, 4097, 8188, 8189, 12_276, 12_277, 50_000)
    files = {f"{n % 3}/{n % 2}/{size}": bytes(size) for n, size in enumerate(sizes)}
    with connect(stand_in(files).port) as link:
        counted = transaction.PAIR + transaction._sectors_used(link.listing(""))  # with the root
        assert link.free_sectors() == 64 - counted


def test_room_is_made_only_for_a_game_that_then_fits_and_for_nearly_any_that_would(
    stand_in, monkeypatch
):
    old = with_inventory(game(1) | {"pocketgames/art.bin": bytes(150_000)}) | SAVES

    def fits(sectors):
        board, new = stand_in(old), game(2) | {"pocketgames/art.bin": b"2" * 4080 * sectors}
        with suppress(transaction.NoRoom), connect(board.port) as link:
            install(link, new, make_room=True)
        is_whole = board.files() == with_inventory(new) | SAVES
        return is_whole, board.flash() == board.first_flash

    too_large = bisect.bisect(range(64), False, key=lambda sectors: not fits(sectors)[0])
    assert fits(too_large) == (False, True)  # refused before the old game was touched
    monkeypatch.setattr(transaction.NoRoom, "is_cured_by", lambda *_: True)
    assert fits(too_large + transaction.PAIR) == (False, False)


@pytest.mark.parametrize("make_room", [False, True])
def test_room_is_neither_offered_nor_made_where_it_would_not_be_enough(stand_in, make_room):
    board = stand_in(installed(1))
    with pytest.raises(UserError, match="too full") as refusal, connect(board.port) as link:
        install(link, game(2) | {"pocketgames/huge.bin": bytes(300_000)}, make_room)
    assert "--make-room" not in str(refusal.value)
    assert board.flash() == board.first_flash


def test_a_flash_that_fills_up_after_all_is_cleaned_up(stand_in, monkeypatch):
    monkeypatch.setattr(transaction, "_sectors_needed", lambda *_: 0)
    board = stand_in(installed(1))
    with pytest.raises(UserError, match="flash is full"):
        put(board, game(2) | {"pocketgames/huge.bin": bytes(300_000)})
    assert board.files() == installed(1)


def test_a_byte_damaged_on_the_way_is_caught_before_anything_is_replaced(stand_in, monkeypatch):
    encode = delta.base64.b64encode
    monkeypatch.setattr(delta.base64, "b64encode", lambda block: encode(b"?" + block[1:]))
    board = stand_in(installed(1))
    with pytest.raises(UserError, match="hash is wrong"):
        put(board, game(2))
    assert board.files() == installed(1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"machine": "Raspberry Pi Pico2 with RP2350"}, r"1\.25\.0.*too old.*1\.26"),
        ({"machine": "Raspberry Pi Pico2 with RP2350-RISCV", "version": (1, 26, 1)}, "RISC-V"),
        ({"machine": "Custom with RP2350", "version": (1, 26, 1), "mpy": 12038}, "RISC-V"),
        ({"machine": "Generic ESP32 module with ESP32"}, "ESP32.*need an RP2040"),
        ({"version": (1, 24, 1)}, r"1\.24\.1.*too old.*1\.25.*\nTo change MicroPython"),
        ({"name": "circuitpython", "version": (9, 2, 0)}, "circuitpython.*not MicroPython"),
        ({"version": (2, 0, 0), "mpy": 7}, r"2\.0\.0.*does not load \.mpy"),
    ],
)
def test_an_unfit_board_is_named_and_refused_before_any_write(stand_in, settings, message):
    board = stand_in({"main.py": THEIRS}, **settings)
    with pytest.raises(UserError, match=message):
        put(board, game(1))
    assert board.flash() == board.first_flash
