"""What other projects and failed deploys leave on a board. tests/chip/ has what needs the chip."""

import pytest

from host_tools.deploy import connect, transaction
from host_tools.deploy.inventory import with_inventory
from host_tools.deploy.transaction import JOURNAL, STAGING
from host_tools.errors import UserError
from tests.host_tools.deploy.stand_in import SAVES, banner, game

pytestmark = pytest.mark.micropython

GAME = with_inventory(game(1))
BROKEN = b"raise RuntimeError('not the built-in one')"

HARMLESS = {
    "files that hide built-ins": dict.fromkeys(
        ("os.py", "hashlib/__init__.py", "binascii.py", "network.py", "firmware.py"), BROKEN
    ),
    "names that hide built-ins": {
        "boot.py": b"list = [1]; open = print = repr = len = globals = isinstance = os = sys = 3"
    },
    "a talker": {"boot.py": b"print('\\x04 OK > raw REPL')"},
    "many files": {f"reading-{n:03}.csv": b"1" for n in range(150)},
    "deep folders": {"saves/" + "d/" * 4 + "x": b"1"},
}


@pytest.mark.parametrize("kind", HARMLESS)
def test_leftovers_stay_and_hinder_no_command(stand_in, deploy, pocketgames, tmp_path, kind):
    board = stand_in(HARMLESS[kind] | SAVES)
    status, said = deploy(GAME, "--port", board.port)
    assert status == 0, said
    assert board.files() == GAME | HARMLESS[kind] | SAVES
    report = pocketgames("doctor", "--port", board.port)[1]
    assert "the game shows" in report
    assert "problem" not in report
    assert pocketgames("saves", "backup", tmp_path, "--port", board.port)[0] == 0


@pytest.mark.parametrize(
    ("boot", "reason"),
    [
        (b"import missing", "ends with an error"),
        (b"def (:", "ends with an error"),
        (b"import os\nos.chdir('/app')", "changes the working folder"),
    ],
)
def test_a_boot_py_that_keeps_the_game_from_starting_is_set_aside(stand_in, deploy, boot, reason):
    theirs = {"app/main.py": b"print('theirs')", "boot.py.bak": b"older"}
    board = stand_in(theirs | {"boot.py": boot})
    status, said = deploy(GAME, "--port", board.port)
    assert status == 0, said
    assert reason in said
    assert board.files() == GAME | theirs | {"boot.py.bak2": boot}


THREAD = b"""
import _thread, time
def count(n):
    while True:
        time.sleep(0.002)
        print(n)
_thread.start_new_thread(count, (1,))
"""


def test_a_thread_that_prints_does_not_disturb_a_deploy(stand_in, deploy):
    board = stand_in({"boot.py": THREAD}, at_repl=True)
    status, said = deploy(GAME, "--port", board.port)
    assert status == 0, said
    assert board.files() == GAME | {"boot.py": THREAD}


def test_a_boot_py_that_is_not_to_blame_is_put_back(stand_in, deploy):
    board, broken = stand_in({"boot.py": b"x = 1"}), with_inventory(game(1, first="1 / 0"))
    status, said = deploy(broken, "--port", board.port)
    assert status == 2
    assert "ZeroDivisionError" in said
    assert board.files() == broken | {"boot.py": b"x = 1"}


def test_names_that_are_not_utf_8_stay_and_hinder_no_command(
    stand_in, deploy, pocketgames, tmp_path
):
    board = stand_in(SAVES | {"pocketgames/x": b""})
    odd = [b"/m\xfcller.txt", b"/pocketgames/\xff", b"/saves/\xe4\n.log"]
    with connect(board.port) as link:
        link.evaluate(f"[open(name, 'w').close() for name in {odd}]")
    assert deploy(GAME, "--port", board.port)[0] == 0
    assert r"/saves/\xe4\n.log" in pocketgames("doctor", "--port", board.port)[1]
    status, said = pocketgames("saves", "backup", tmp_path, "--port", board.port)
    assert (status, "left on the board" in said) == (0, True)
    with connect(board.port) as link:
        assert link.evaluate(f"[os.stat(name)[6] for name in {odd}]") == [0, 0, 0]


STUCK = {
    "a name too long": {
        JOURNAL: f"rename\t/{STAGING}/new-0\t/saves/{'n' * 300}".encode(),
        f"{STAGING}/new-0": b"x",
    },
    "onto a folder": {
        JOURNAL: f"rename\t/{STAGING}/new-0\t/saves".encode(),
        f"{STAGING}/new-0": b"",
    },
    "no such step": {JOURNAL: b"explode\t/\n\nrename\t/one"},
    "empty": {JOURNAL: b""},
    "not text": {JOURNAL: b"\xff\xfe\x00"},
    "a folder": {f"{JOURNAL}/a/b": b""},
    "a file for its folder": {STAGING: b""},
}


@pytest.mark.parametrize("kind", STUCK)
def test_no_journal_keeps_the_game_from_starting_or_a_deploy_from_running(stand_in, deploy, kind):
    files = GAME | SAVES | STUCK[kind]
    assert stand_in(files, plugged=False).power_on() == banner(1)
    board = stand_in(files, at_repl=True)
    status, said = deploy(game(2), "--port", board.port)
    assert status == 0, said
    assert board.files() == with_inventory(game(2)) | SAVES


@pytest.mark.parametrize("name", ["n" * 300, "a\tb", "a\nremove\t/main.py"])
def test_a_step_that_cannot_work_is_refused_before_the_commit(stand_in, name):
    board = stand_in(GAME)
    with pytest.raises(UserError, match="cannot hold a file"), connect(board.port) as link:
        transaction.commit(link, {}, {f"saves/{name}": b""})
    assert board.flash() == board.first_flash


def test_a_step_that_fails_all_the_same_is_reported_and_leaves_no_journal(stand_in, monkeypatch):
    monkeypatch.setattr(transaction, "LONGEST_NAME", 999)
    board = stand_in(GAME)
    with pytest.raises(UserError, match="refused to change"), connect(board.port) as link:
        transaction.commit(link, {}, {"n" * 300: b""})
    assert board.files() == GAME
