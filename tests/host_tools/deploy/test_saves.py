"""`pocketgames saves backup` and `restore`."""

import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_tools.deploy import connect, saves
from host_tools.errors import UserError
from host_tools.paths import SOURCE
from host_tools.simulator import Handheld
from host_tools.uf2.filesystem import unpack
from tests.host_tools.deploy.stand_in import SAVES, game

FORMAT_1 = Path(__file__).with_name("saves-format-1.zip")
LATER = {"saves/attic.sav": b"a later game", "saves/gumgum.sav": b"not in the backup"}


@pytest.fixture
def backup(tmp_path):
    saves.write_archive(tmp_path / "backup.zip", SAVES)
    return tmp_path / "backup.zip"


def test_a_backup_in_format_1_still_opens():
    assert saves.read_archive(FORMAT_1) == SAVES


@pytest.mark.micropython
def test_saves_move_from_one_board_to_another(stand_in, pocketgames, tmp_path):
    old, new = stand_in(game(1) | SAVES), stand_in()
    assert pocketgames("saves", "backup", tmp_path / "a.zip", "--port", old.port)[0] == 0
    assert pocketgames("saves", "restore", tmp_path / "a.zip", "--port", new.port)[0] == 0
    assert new.files() == SAVES
    assert old.flash() == old.first_flash


@pytest.mark.micropython
def test_a_backup_never_overwrites_a_file(stand_in, pocketgames, backup, monkeypatch):
    monkeypatch.chdir(backup.parent)
    port = stand_in(LATER).port
    assert pocketgames("saves", "backup", backup, "--port", port)[0] == 2
    assert saves.read_archive(backup) == SAVES
    for _ in range(2):
        pocketgames("saves", "backup", "--port", port)
    assert [saves.read_archive(file) for file in Path().glob("pocketgames-*")] == [LATER, LATER]


@pytest.mark.micropython
def test_restoring_loses_nothing_and_can_be_undone(stand_in, pocketgames, backup):
    board, kept = stand_in(LATER), backup.with_name("before-restore.zip")
    assert str(kept) in pocketgames("saves", "restore", backup, "--port", board.port)[1]
    assert board.files() == LATER | SAVES
    pocketgames("saves", "restore", kept, "--port", board.port)
    assert board.files() == SAVES | LATER
    assert saves.read_archive(kept) == LATER


GOING_ON = {
    f"saves/{name}": name.encode()
    for slot in ("attic", "attic-solo")
    for name in (f"{slot}.sav", f"now/{slot}.sav", f"{slot}.moves", f"now/{slot}.sav.1.kept")
}


@pytest.mark.micropython
def test_a_game_is_carried_and_replaced_with_all_its_files(stand_in, pocketgames, backup):
    board = stand_in(GOING_ON | {"saves/attic.sav": SAVES["saves/attic.sav"]})
    before = board.files()
    assert "saves/attic.moves" in pocketgames("saves", "restore", backup, "--port", board.port)[1]
    assert before.keys() - board.files().keys() == {"saves/now/attic.sav", "saves/attic.moves"}
    kept, blank = backup.with_name("before-restore.zip"), stand_in()
    assert pocketgames("saves", "restore", kept, "--port", blank.port)[0] == 0
    assert blank.files() == before


@pytest.mark.micropython
def test_an_old_backups_wins_show_on_a_board_that_has_people_since(stand_in, pocketgames, tmp_path):
    def wins_on(files):
        family = Handheld(files=files).runtime.load("firmware.saves.people").read()
        return [[results.wins for results in person.games.values()] for person in family.people]

    folder = SOURCE / "tests" / "firmware" / "released" / "1"
    old = {f"saves/{file.name}": file.read_bytes() for file in folder.glob("*.sav")}
    fresh = Handheld()
    fresh.runtime.load("firmware.saves.people").read().store()
    later = {saves.PEOPLE: fresh.flash.files[saves.PEOPLE]}
    assert wins_on(old | later) != wins_on(old)
    saves.write_archive(tmp_path / "old.zip", old)
    board = stand_in(later)
    assert pocketgames("saves", "restore", tmp_path / "old.zip", "--port", board.port)[0] == 0
    assert wins_on(board.files()) == wins_on(old)
    assert saves.read_archive(tmp_path / "before-restore.zip") == later


@pytest.mark.micropython
def test_a_backup_without_results_leaves_the_people(stand_in, pocketgames, backup):
    board = stand_in({saves.PEOPLE: b"ours"})
    pocketgames("saves", "restore", backup, "--port", board.port)
    assert board.files() == SAVES | {saves.PEOPLE: b"ours"}


@pytest.mark.micropython
def test_nothing_is_restored_unless_the_former_saves_can_be_kept(stand_in, tmp_path):
    board = stand_in(LATER)
    with pytest.raises(UserError, match="cannot be written"), connect(board.port) as link:
        saves.restore(link, SAVES, tmp_path / "no such folder" / "kept.zip")
    assert board.flash() == board.first_flash


@pytest.mark.micropython
def test_a_restore_cut_at_any_write_is_all_or_nothing(stand_in, pocketgames, backup):
    board = stand_in(game(1) | LATER)
    pocketgames("saves", "restore", backup, "--port", board.port)
    seen = set()
    for flash in board.instants():
        after = stand_in(flash, plugged=False)
        after.power_on()
        found = {p: data for p, data in unpack(after.flash()).items() if p.startswith("saves/")}
        seen.add([LATER, LATER | SAVES].index(found))
    assert seen == {0, 1}


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"saves/a": "1"}, "not made by"),
        ({saves.HEADER: "3"}, "not made by"),
        ({saves.HEADER: '{"format": 2}'}, "format 2 is newer"),
        ({saves.HEADER: '{"format": 1}', "main.py": ""}, "'main.py' is not a save"),
        ({saves.HEADER: '{"format": 1}', "saves/../main.py": ""}, "is not a save"),
        ({saves.HEADER: '{"format": 1}', "saves/a\tb": ""}, "is not a save"),
        ({saves.HEADER: '{"format": 1}', "saves/" + "n" * 300: ""}, "is not a save"),
        ({saves.HEADER: '{"format": 1}', "saves/" + "ü" * 128 + "/a": ""}, "is not a save"),
        ({saves.HEADER: '{"format": 1}', "saves/a": "", "saves/a/b": ""}, "is not a save"),
        ({saves.HEADER: '{"format": 1}', "saves/a": "0" * saves.LIMIT}, "more than a board"),
    ],
)
def test_a_wrong_archive_is_refused_before_a_board_is_sought(
    pocketgames, tmp_path, members, message
):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    status, said = pocketgames("saves", "restore", tmp_path / "a.zip")
    assert status == 2
    assert message in said


@given(st.integers(0, FORMAT_1.stat().st_size - 1), st.integers(1, 255))
def test_a_damaged_archive_is_refused_or_still_whole(tmp_path_factory, at, flip):
    damaged = bytearray(FORMAT_1.read_bytes())
    damaged[at] ^= flip
    file = tmp_path_factory.getbasetemp() / "damaged.zip"
    file.write_bytes(damaged)
    try:
        assert saves.read_archive(file) == SAVES
    except UserError as error:
        assert str(file) in str(error)
