"""A robot from a user's file, starting from the one in the manual."""

import re

import pytest

from host_tools import paths
from host_tools.cli import main

MANUAL = (paths.SOURCE / "docs" / "computer-players.md").read_text(encoding="utf-8")
ROBOT = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def seat(tmp_path, capsys, monkeypatch):
    def run(source, rival="robot1", encoding="utf-8"):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "My_robot.py").write_bytes(source.encode(encoding))
        words = f"selfplay attic --seats My_robot.py,{rival} --games 20 --alternate"
        return main(words.split()), *capsys.readouterr()

    return run


def test_the_manuals_robot_beats_robot1_and_loses_to_robot8(seat):
    def rate(rival):
        status, out, _ = seat(ROBOT, rival)
        assert status == 0
        return float(re.search(r"My_robot\.py +\d+ +([\d.]+)% +\+/-", out)[1])

    assert len(ROBOT.splitlines()) <= 20
    assert rate("robot1") > 80 > 50 > rate("robot8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_plays_the_same_however_it_was_saved(seat, encoding):
    assert seat(ROBOT.replace("\n", "\r\n"), encoding=encoding) == seat(ROBOT)


@pytest.mark.parametrize(
    ("right", "wrong", "blamed", "cause"),
    [
        ("import REVEAL", "import REVEL", "REVEL", "ImportError"),
        ("== REVEAL:", "== REVEAL", "== REVEAL", "SyntaxError"),
        ("[0] * 25", "[0] * cells", "cells", "NameError"),
        ("[cell] = snacks + 1", "[cell + 25] = 1", "+ 25", "IndexError"),
        ("self.game.legal_moves()", "self.game.apply(99)", "99", "illegal move"),
        ("yield min(", "return min(", "def think", "must yield"),
        ("yield min(", "yield 25 + min(", "def think", "legal moves are"),
        ("yield min(", "while True: yield -1 or min(", "def think", "does not end"),
    ],
)
def test_an_error_names_the_users_line(seat, right, wrong, blamed, cause):
    source = ROBOT.replace(right, wrong)
    status, out, err = seat(source)
    assert (status, out) == (2, "")
    assert cause in err
    assert blamed in source.splitlines()[int(re.search(r"My_robot\.py, line (\d+)", err)[1]) - 1]


@pytest.mark.parametrize(("right", "cause"), [("PLAYER", "PLAYER ="), ("observe", "no method")])
def test_what_is_missing_is_named(seat, right, cause):
    status, _, err = seat(ROBOT.replace(right, "other"))
    assert status == 2
    assert cause in err
