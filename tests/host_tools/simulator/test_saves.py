import random

from host_tools import cli
from host_tools.simulator import Handheld, saves
from shared_rules.game import PERSON
from shared_rules.match import Match
from tests.firmware import table


def mirrored(folder):
    handheld = Handheld()
    saves.mirror(handheld.flash, folder)
    handheld.power_on().settle()
    return handheld


def in_folder(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {f"saves/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in files}


def in_flash(handheld):
    return {name: data for name, data in handheld.flash.files.items() if name.startswith("saves/")}


def test_a_game_outlasts_the_window_and_its_save_goes_when_it_ends(tmp_path):
    dice, match = random.Random(1), Match("attic", [PERSON, PERSON], 1, table.SHORTEST["attic"])
    while not match.game.is_over():
        match.play(dice.choice(match.game.legal_moves()))
    *early, last_but_two, last_but_one, last = match.moves
    match = Match("attic", match.seats, match.seed, table.SHORTEST["attic"])
    for move in early:
        match.play(move)
    saves.Folder(tmp_path).update(table.save_of(match) | table.settings_of())

    for moves in ([last_but_two, last_but_one], [last]):
        assert "saves/attic.sav" in in_folder(tmp_path)
        handheld = mirrored(tmp_path)
        handheld.press("confirm")
        table.wait_for_a_choice(handheld)
        for move in moves:
            table.play(handheld, move)
        assert in_folder(tmp_path) == in_flash(handheld)
    table.play_to_the_end(handheld, dice)
    assert in_folder(tmp_path) == in_flash(handheld)
    assert [name for name in in_folder(tmp_path) if name.endswith("attic.sav")] == []


def test_whatever_the_firmware_does_to_a_file_happens_in_the_folder(tmp_path):
    flash = mirrored(tmp_path).flash
    flash.mkdir("/saves")
    flash.mkdir("/saves/now")
    for mode, content in (("wb", b"ab"), ("ab", b"abab"), ("r+b", b"abab")):
        with flash.open("/saves/now/a", mode) as file:
            file.write(b"ab")
        assert in_folder(tmp_path) == {"saves/now/a": content}
    flash.rename("/saves/now/a", "/saves/b")
    assert in_folder(tmp_path) == {"saves/b": b"abab"}
    flash.remove("/saves/b")
    assert in_folder(tmp_path) == {}


def test_a_second_window_on_one_folder_is_told_and_changes_nothing(tmp_path, capsys):
    command = ["play", "--frames", "1", "--saves", str(tmp_path)]
    with saves.claimed(tmp_path):
        before = in_folder(tmp_path)
        assert cli.main(command) == 2
        assert in_folder(tmp_path) == before
    message = capsys.readouterr().err
    assert "Another window" in message and str(tmp_path) in message and "--saves" in message
    assert cli.main(command) == 0
