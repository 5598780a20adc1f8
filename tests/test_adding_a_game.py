"""Follows docs/adding-a-game.md in a copy of the project, with the game in example_game/."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from host_tools.paths import SOURCE

EXAMPLE = SOURCE / "tests/example_game"

# From the shelf to the last page, with nothing but the buttons.
BY_THE_MENUS = """
import json
from tests.firmware.table import settings_of, switched_on
handheld = switched_on(files=settings_of(language=1))
handheld.press("confirm", "previous", "confirm")
screens = []
while len(screens) < 80 and handheld.screen_name != "setup.again":
    screens.append(handheld.screen_name)
    handheld.run(1500)
    handheld.press("confirm")
record = json.loads(handheld.flash.files["saves/sticks.json"])
print(json.dumps({"screens": screens, "last": handheld.screen_name, "moves": record["moves"]}))
"""


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), count=1)
    assert count
    path.write_text(text, encoding="utf-8")


@pytest.fixture
def project(tmp_path):
    junk = shutil.ignore_patterns("__pycache__", "pictures")
    for folder in ("boards", "firmware", "host_tools", "shared_rules", "sprites", "tests"):
        shutil.copytree(SOURCE / folder, tmp_path / folder, ignore=junk)
    shutil.copy(SOURCE / "pyproject.toml", tmp_path)
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    edit(tmp_path / "shared_rules/registry.py", r"(GAMES = \(.*)\)", r'\1, "sticks")')
    edit(tmp_path / "sprites/manifest.toml", r"(folders = \[.*)\]", r'\1, "sticks"]')
    return tmp_path


def python(project, *arguments):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=project,
        env=os.environ | {"PYTHONPATH": str(project)},
        capture_output=True,
        text=True,
    )


def output(project, *arguments):
    result = python(project, *arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


LOCKED_HEAP = ("-m", "pytest", "-q", "tests/firmware/test_locked_heap.py", "-k", "sticks")


def test_the_example_is_played_by_its_buttons_and_by_robots(project):
    played = json.loads(output(project, "-c", BY_THE_MENUS))
    assert "sticks.play" in played["screens"]
    assert (played["last"], sum(played["moves"])) == ("setup.again", 7)
    selfplay = "selfplay sticks --seats robot8,easy --games 2"
    assert "robot8" in output(project, "-m", "host_tools", *selfplay.split())


@pytest.mark.soak
@pytest.mark.micropython
def test_no_frame_of_the_example_allocates(project):
    assert "1 passed" in output(project, *LOCKED_HEAP)


@pytest.mark.micropython
def test_a_frame_that_allocates_fails_a_test_that_names_the_line(project):
    play = project / "firmware/sticks/play.py"
    edit(play, r"(    def paint\(self\):\n)", r'\1        label = "%d left" % self.shown\n')
    line = play.read_text().split("\n").index('        label = "%d left" % self.shown') + 1
    result = python(project, *LOCKED_HEAP)
    assert result.returncode == 1
    assert f'firmware/sticks/play.py", line {line}, in paint' in result.stdout


def test_the_guide_names_all_that_the_example_supplies():
    guide = (SOURCE / "docs/adding-a-game.md").read_text(encoding="utf-8")
    supplied = {path.name for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".toml")}
    for path in EXAMPLE.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        supplied |= set(re.findall(r"^(GAME|PLAYER|ENTRY|SCREEN) =", source, re.MULTILINE))
        supplied |= set(re.findall(r"^ *def ([a-z]\w*)", source, re.MULTILINE))
    assert {name for name in supplied | {"first"} if f"`{name}" not in guide} == set()
