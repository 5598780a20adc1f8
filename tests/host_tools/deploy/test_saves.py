"""`pocketgames saves backup` and `restore`."""

import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_tools.deploy import saves
from host_tools.errors import UserError
from tests.host_tools.deploy.stand_in import SAVES, game, release_1, released_saves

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


OTHERS = {
    "another family": LATER | {"saves/people.sav": b"Oma", "saves/now/attic.sav": b"moves"},
    "no saves": {},
    "more than the backup": SAVES | {"saves/attic.moves": b"1", "saves/.DS_Store": b"2"},
}


@pytest.mark.micropython
@pytest.mark.parametrize("former", OTHERS.values(), ids=OTHERS)
def test_a_restore_is_exact_and_so_is_its_undoing(stand_in, pocketgames, backup, former):
    not_saves = {"notes.txt": b"mine", saves.CAUTIOUS: b""}
    board, kept = stand_in(former | not_saves), backup.with_name("before-restore.zip")
    assert str(kept) in pocketgames("saves", "restore", backup, "--port", board.port)[1]
    assert board.files() == SAVES | not_saves
    assert "already" in pocketgames("saves", "restore", backup, "--port", board.port)[1]
    assert pocketgames("saves", "restore", kept, "--port", board.port)[0] == 0
    assert board.files() == former | not_saves
    assert saves.read_archive(backup.with_name("before-restore-2.zip")) == SAVES


@pytest.mark.micropython
def test_a_display_setting_never_travels(stand_in, pocketgames, tmp_path):
    cautious, blank = SAVES | {saves.CAUTIOUS: b""}, stand_in()
    pocketgames("saves", "backup", tmp_path / "new.zip", "--port", stand_in(cautious).port)
    with zipfile.ZipFile(tmp_path / "new.zip") as archive:
        assert {*archive.namelist()} == {saves.HEADER, *SAVES}
    saves.write_archive(tmp_path / "old.zip", cautious)  # as the last release made them
    assert pocketgames("saves", "restore", tmp_path / "old.zip", "--port", blank.port)[0] == 0
    assert blank.files() == SAVES


@pytest.mark.micropython
@pytest.mark.parametrize(
    ("is_terminal", "answer", "option", "goes_ahead"),
    [
        (True, "y\n", (), True),
        (True, "\n", (), False),
        (True, "", ("--yes",), True),
        (False, "n\n", (), True),
    ],
)
def test_only_a_terminal_is_asked_first(
    stand_in, pocketgames, backup, monkeypatch, is_terminal, answer, option, goes_ahead
):
    board, keyboard = stand_in(LATER), io.StringIO(answer)
    keyboard.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stdin", keyboard)
    status, said = pocketgames("saves", "restore", backup, "--port", board.port, *option)
    assert ("[y/N]" in said) == (is_terminal and not option)
    assert (status, board.files()) == ((0, SAVES) if goes_ahead else (2, LATER))
    assert backup.with_name("before-restore.zip").exists() == goes_ahead


@pytest.mark.micropython
def test_it_names_who_and_what_will_go_before_it_asks(stand_in, pocketgames, tmp_path, monkeypatch):
    saves.write_archive(tmp_path / "first.zip", released_saves(1))
    board = stand_in(released_saves(2))
    monkeypatch.setattr("host_tools.commands.saves.can_ask", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    said = pocketgames("saves", "restore", tmp_path / "first.zip", "--port", board.port)[1]
    going, coming = said.partition("[y/N]")[0].split("The backup brings")
    for name in ("Zoë", "the attic game of Gnome, Blip, Sunny", "the gumgum-solo game of Gnome"):
        assert (name in going, name in coming) == (True, False)
    assert "the gumgum game of" in coming
    assert board.flash() == board.first_flash


@pytest.mark.micropython
def test_nothing_is_restored_unless_the_former_saves_can_be_kept(
    stand_in, pocketgames, backup, monkeypatch
):
    monkeypatch.setattr(saves, "unused", lambda _: backup / "not in a folder.zip")
    board = stand_in(LATER)
    status, said = pocketgames("saves", "restore", backup, "--port", board.port)
    assert (status, "cannot be written" in said, board.flash()) == (2, True, board.first_flash)


def saves_on(board):
    return {path: data for path, data in board.files().items() if path.startswith("saves/")}


@pytest.mark.micropython
@pytest.mark.parametrize(
    "main", [game(1)["main.py"], release_1("flash")["main.py"]], ids=["now", "1.0"]
)
def test_a_restore_cut_at_any_write_is_all_or_nothing(stand_in, pocketgames, backup, main):
    former = OTHERS["another family"]
    board, seen = stand_in({"main.py": main} | former), []
    pocketgames("saves", "restore", backup, "--port", board.port)
    for flash in board.instants():
        after = stand_in(flash, plugged=False)
        after.power_on()
        seen.append([former, SAVES].index(saves_on(after)))
    assert (seen[0], seen[-1], seen) == (0, 1, sorted(seen))


@pytest.mark.micropython
def test_a_backup_of_a_board_that_has_no_game_to_finish_a_restore_is_no_mixture(
    stand_in, pocketgames, backup
):
    board = stand_in(LATER)
    pocketgames("saves", "restore", backup, "--port", board.port)
    cut_off = (stand_in(flash, plugged=False) for flash in board.instants())
    mixed = next(board for board in cut_off if saves_on(board) not in (LATER, SAVES)).plug_in()
    pocketgames("saves", "backup", backup.with_name("b.zip"), "--port", mixed.port)
    assert saves.read_archive(backup.with_name("b.zip")) == SAVES


@pytest.mark.parametrize("folder", ["", "Sicherung für Oma/", "a/saves/"])
@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_backup_that_was_unpacked_and_zipped_again_loads(backup, tmp_path, folder, slash):
    with zipfile.ZipFile(backup) as archive:
        members = {folder + name: archive.read(name) for name in archive.namelist()}
    litter = (".DS_Store", "saves/.DS_Store", "saves/Thumbs.db", "saves/._attic.sav", "saves/")
    members |= {folder + name: b"" for name in litter}
    members |= {f"__MACOSX/{folder}{name}": b"" for name in (f"._{saves.HEADER}", "saves/._x")}

    def zipped():
        with zipfile.ZipFile(tmp_path / "again.zip", "w") as archive:
            for name, content in members.items():
                archive.writestr(name.replace("/", slash), content)
        return tmp_path / "again.zip"

    assert saves.read_archive(zipped()) == SAVES
    del members[f"{folder}saves/attic.sav"]
    with pytest.raises(UserError, match="files were lost"):
        saves.read_archive(zipped())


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
