"""What a released page left in a browser's storage. The file is never regenerated."""

import json
from pathlib import Path

import pytest

from host_tools.deploy.saves import read_archive
from host_tools.paths import SOURCE
from tests.firmware.table import resumed

pytestmark = pytest.mark.browser

FOLDER = SOURCE / "tests/firmware/released/2"
NAMES = ("settings.sav", "people.sav", "attic.sav", "now/attic.sav", "attic.moves")


def test_storage_of_format_1_opens_whole_and_its_game_goes_on(open_tab):
    items = (FOLDER / "page-storage.json").read_text()
    tab = open_tab(items=json.loads(items))
    assert tab.message() is None
    tab.page.locator("#saves").tap()  # the page now speaks the stored language
    with tab.page.expect_download() as download:
        tab.page.locator("#answers button").first.tap()
    files = read_archive(Path(download.value.path()))
    assert files == {f"saves/{name}": (FOLDER / name).read_bytes() for name in NAMES}

    tab.page.keyboard.press("Escape")
    moves = json.loads((FOLDER / "expected.json").read_text())["saves"]["attic"]["moves"]
    for _ in range(4):  # past the tips, to a move
        tab.tap("confirm", "right")
        tab.wait(1500)
    played = list(resumed(tab.stored(), "attic").moves())
    assert played[: len(moves)] == moves and len(played) > len(moves)
