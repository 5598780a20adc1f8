import io
import json
import random
import zipfile
from pathlib import Path

import pytest

from host_tools.deploy import saves as archives
from host_tools.errors import UserError
from shared_rules.game import EXPERT, PERSON
from shared_rules.match import Match
from tests.firmware import table

pytestmark = pytest.mark.browser

KEY = "localStorage['pocketgames.saves']"
RELEASED = Path(__file__).parent.parent / "deploy" / "saves-format-1.zip"
ROBOTS = table.save_of(Match("attic", [EXPERT, EXPERT], 1, {})) | table.settings_of(pace=2)
PEOPLE = table.save_of(Match("attic", [PERSON, PERSON], 2, {}))
BLOCKING = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); } });"""
FILLING = """for (let size = 1 << 22, n = 0; size; n++) {
  try { localStorage[`other ${n}`] = "x".repeat(size); } catch { size >>= 1; }
}"""


def zipped(files, /, **header):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(archives.HEADER, json.dumps({"format": 1, "files": len(files)} | header))
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def offer(tab, content, name="saves.zip"):
    file = {"name": name, "mimeType": "application/zip", "buffer": content}
    tab.page.locator("#picker").set_input_files(file)
    tab.page.locator("dialog[open]").get_by_text(name, exact=True).wait_for()


def downloaded(tab, button):
    with tab.page.expect_download() as download:
        tab.choose(button)
    return archives.read_archive(Path(download.value.path()))


def play_on(tab):
    tab.wait(0)
    tab.tap("confirm")
    tab.wait(6000)


def moves_in(files):
    return table.resumed(files, "attic").match.moves_played()


def test_saves_move_between_the_page_and_the_archive_of_a_handheld(open_tab, tmp_path):
    tab = open_tab()
    archives.write_archive(tmp_path / "backup.zip", ROBOTS | {"saves/für dich.txt": b""})
    tab.choose("Saved games")
    with tab.page.expect_file_chooser() as chooser:
        tab.choose("Load saved games")
    chooser.value.set_files(tmp_path / "backup.zip")
    tab.page.get_by_text("in place of yours").wait_for()
    tab.choose("Load saved games")
    play_on(tab)
    played = tab.stored()
    assert moves_in(played) > 0 and "saves/für dich.txt" in played
    tab.choose("Saved games")
    assert downloaded(tab, "Download saved games") == played

    offer(tab, RELEASED.read_bytes())
    tab.choose("Cancel")
    assert tab.stored() == played
    offer(tab, RELEASED.read_bytes())
    tab.choose("Load saved games")
    assert tab.stored()["saves/attic.sav"] == archives.read_archive(RELEASED)["saves/attic.sav"]
    assert not {"saves/für dich.txt", "saves/now/attic.sav"} & tab.stored().keys()


def test_loading_is_exact_and_each_former_state_can_be_brought_back(open_tab):
    mine = ROBOTS | {"saves/note.txt": b"mine"}
    tab = open_tab(saves=mine)
    offer(tab, zipped(PEOPLE))
    assert "will go:\n\nDon't feed the monsters! (" in tab.message()
    for theirs in (PEOPLE | {"saves/cautious.sav": b""}, table.settings_of()):
        offer(tab, zipped(theirs), "theirs.zip")
        tab.choose("Load saved games")
        assert tab.stored() == {name: data for name, data in theirs.items() if data}
    tab.reload()
    for expected in (mine, PEOPLE):  # the newest copy comes first
        tab.choose("Saved games")
        tab.page.get_by_role("button", name="Bring back").nth(1).tap()
        tab.choose("Load saved games")
        assert tab.stored() == expected


def test_a_backup_that_was_unpacked_and_zipped_again_loads(open_tab):
    tab = open_tab()
    litter = ("__MACOSX/backup/._saves", "backup/.DS_Store", "backup/saves/Thumbs.db")
    for stroke, saves in (("/", PEOPLE), ("\\", ROBOTS)):
        packed = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(zipped(saves))) as old, zipfile.ZipFile(packed, "w") as new:
            files = {f"backup/{name}": old.read(name) for name in old.namelist()}
            for name, content in (dict.fromkeys(("backup/", *litter), b"") | files).items():
                new.writestr(name.replace("/", stroke), content)
        offer(tab, packed.getvalue())
        tab.choose("Load saved games")
        assert tab.stored() == saves


def test_with_no_room_for_a_copy_nothing_is_replaced_unasked(open_tab):
    tab = open_tab(saves=ROBOTS)
    tab.page.evaluate(FILLING)
    offer(tab, zipped(PEOPLE))
    tab.choose("Load saved games")
    assert "cannot keep a copy" in tab.message()
    assert downloaded(tab, "Download saved games") == tab.stored() == ROBOTS
    tab.choose("Replace them")
    assert tab.stored() == PEOPLE


def test_a_bad_archive_gives_a_message_and_changes_nothing(open_tab, tmp_path):
    good = zipped(PEOPLE)
    bad = {
        "empty": (b"", "damaged"),
        "text": (b"no zip file at all, whatever its name says", "damaged"),
        "cut": (good[:-30], "damaged"),
        "short": (zipped(PEOPLE, files=2), "damaged"),
        "formatless": (zipped(PEOPLE, format="1"), "damaged"),
        "newer": (zipped(PEOPLE, format=archives.FORMAT + 1), "newer"),
        "large": (zipped({"saves/a": bytes(archives.LIMIT + 1)}), "more than"),
        "program": (zipped({"pocketgames/assets.bin": b""}), "damaged"),
        "upwards": (zipped({"saves/../main.py": b""}), "damaged"),
        "long": (zipped({"saves/" + "a" * 300: b""}), "damaged"),
        "folder": (zipped(PEOPLE | {"saves/attic.sav/a": b""}), "damaged"),
        "<img src=x>": (zipped({"saves/a\n": b""}), "damaged"),
    }
    tab = open_tab(saves=ROBOTS)
    for name, (content, reason) in bad.items():
        offer(tab, content, name)
        assert reason in tab.message() and "unchanged" in tab.message(), name
    assert tab.page.locator("img").count() == 0

    dice = random.Random(1)
    for trial in range(15):  # what the command refuses for a changed byte, the page refuses
        damaged = bytearray(good)
        damaged[dice.randrange(len(good))] ^= 1 << dice.randrange(8)
        offer(tab, bytes(damaged), f"{trial}.zip")
        if "unchanged" not in tab.message():
            (tmp_path / "a.zip").write_bytes(damaged)
            try:
                assert archives.read_archive(tmp_path / "a.zip") == PEOPLE
            except UserError as error:
                pytest.fail(f"the page accepts trial {trial}: {error}")
    tab.page.keyboard.press("Escape")
    tab.choose("Saved games")
    assert downloaded(tab, "Download saved games") == tab.stored() == ROBOTS


@pytest.mark.parametrize("is_warned", [True, False])
def test_a_second_tab_cannot_undo_the_first(open_tab, is_warned):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation());"
    first = open_tab(saves=ROBOTS)
    second = open_tab(beside=first, script="" if is_warned else deaf)
    play_on(first)
    first.wait(6000)
    ahead = first.stored()
    second.page.wait_for_function(
        f"(item) => {KEY} === item", arg=first.page.evaluate(KEY), polling=20
    )
    if not is_warned:  # as in a tab that slept through it: its own first save finds out
        play_on(second)
    second.page.get_by_text("another tab").wait_for()
    second.page.keyboard.press("Escape")
    second.wait(6000)
    assert second.stored() == ahead
    second.choose("Go on here")
    play_on(second)
    assert moves_in(second.stored()) > moves_in(ahead)
    first.page.get_by_text("another tab").wait_for()


def test_with_blocked_storage_it_says_so_and_plays_and_downloads(open_tab):
    tab = open_tab(script=BLOCKING, is_own=True)
    assert "does not let the page save" in tab.message()
    offer(tab, zipped(ROBOTS))
    tab.choose("Load saved games")
    tab.page.get_by_text("does not let the page save").wait_for()
    tab.choose("Back to the game")
    play_on(tab)
    assert tab.message() is None
    tab.choose("Saved games")
    assert moves_in(downloaded(tab, "Download saved games")) > 0


def test_with_full_storage_the_old_saves_stay_and_the_new_wait_for_room(open_tab):
    tab = open_tab(saves=ROBOTS)
    tab.page.evaluate(FILLING)
    play_on(tab)
    assert "is full" in tab.message() and tab.stored() == ROBOTS
    tab.choose("Back to the game")
    tab.wait(6000)
    tab.choose("Saved games")
    assert moves_in(downloaded(tab, "Download saved games")) > 0
    tab.page.evaluate("localStorage.removeItem('other 0')")
    tab.wait(6000)
    assert moves_in(tab.stored()) > 1 and tab.page.locator(".troubled").count() == 0


@pytest.mark.parametrize(
    ("item", "told", "kept_as"),
    [
        ('{"format": 1, "fil', "set aside", "pocketgames.saves.1.kept"),
        ('{"format": 2}', "newer page", "pocketgames.saves"),
    ],
)
def test_saves_that_the_page_cannot_read_are_kept(open_tab, item, told, kept_as):
    tab = open_tab(items={"pocketgames.saves": item})
    assert told in tab.message()
    tab.choose("Back to the game")
    tab.tap("down", "confirm")  # a language, which is saved
    assert tab.page.evaluate(f"localStorage['{kept_as}']") == item
