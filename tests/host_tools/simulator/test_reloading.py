"""A maker edits a copy of the sources while the window is open."""

import functools
import shutil
import time

import pygame
import pytest
from PIL import Image, ImageOps

from host_tools import machine, paths
from host_tools.build import program
from host_tools.simulator import watcher
from shared_rules.game import PERSON
from shared_rules.match import Match
from tests.firmware import table
from tests.host_tools.simulator.desk import Desk

NOTICED_MS = 800


@pytest.fixture
def sources(tmp_path, monkeypatch):
    for folder in ("sprites", *program.PACKAGES):
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(paths.SOURCE / folder, tmp_path / folder, ignore=ignored)
    compile_copy = functools.partial(program.compile_assets, tmp_path / "sprites")
    monkeypatch.setattr(program, "compile_assets", compile_copy)
    monkeypatch.setattr(paths, "SOURCE", tmp_path)
    monkeypatch.setattr(paths, "SPRITES", tmp_path / "sprites")
    yield tmp_path
    program.program.cache_clear()


def replace(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def continued(folder, game_id, options, moves, **more):
    match = Match(game_id, [PERSON, PERSON], 1, options)
    for _ in range(moves):
        match.play(match.game.legal_moves()[0])
    desk = Desk(folder / "saves", files=table.save_of(match), **more)
    desk.keys(pygame.K_RETURN)
    table.wait_for_a_choice(desk.handheld)
    return desk, match


def test_a_sprite_changes_in_the_same_game_and_a_mistake_closes_nothing(sources, capsys):
    desk, match = continued(sources, "attic", {}, 2)
    first = desk.handheld
    words = sources / "firmware/menus/words.toml"
    replace(words, "\n[", "\n[[[")
    desk.wait(NOTICED_MS)
    assert "words.toml" in desk.window.build_error and "words.toml" in capsys.readouterr().err
    assert desk.screenshot().getpixel((1, 1)) != desk.screenshot().getpixel((1, 200))
    before = desk.handheld.image()
    desk.keys(pygame.K_ESCAPE)  # the pause menu, which the old program has yet to load
    assert desk.handheld is first and not table.is_playing(first) and not desk.device.error

    replace(words, "\n[[[", "\n[")
    with Image.open(sources / "sprites/attic/junk.png") as sheet:
        ImageOps.flip(sheet.convert("RGBA")).save(sources / "sprites/attic/junk.png")
    desk.wait(NOTICED_MS)
    table.wait_for_a_choice(desk.handheld)
    assert not desk.window.build_error
    assert desk.screenshot().getpixel((1, 1)) == desk.screenshot().getpixel((1, 200))
    assert desk.handheld.screen.game.pack() == match.game.pack()
    floor = (20, 60, 100, 140)
    assert desk.handheld.image().crop(floor) != before.crop(floor)


def test_a_text_changes_on_the_same_menu_and_a_crash_waits_for_its_cure(sources):
    desk = Desk(sources / "saves")
    desk.keys(pygame.K_UP, pygame.K_RETURN)
    before = desk.handheld.image()
    replace(sources / "firmware/menus/words.toml", '"Language"', '"Tongue"')
    desk.wait(NOTICED_MS)
    assert desk.handheld.screen_name == "menus.settings" and desk.handheld.image() != before

    desk.handheld.screen.tick = lambda ms: 1 // 0
    desk.wait(64)
    assert "ZeroDivisionError" in desk.device.error and desk.device.has_crashed
    assert b"ZeroDivisionError" in (sources / "saves/crash.log").read_bytes()
    desk.keys(pygame.K_RETURN)
    assert not desk.device.error and desk.handheld.screen_name == "menus.title"


def test_the_game_moves_to_the_edited_machine(tmp_path):
    mine = tmp_path / "mine.toml"
    shutil.copy(machine.SHIPPED["starter"], mine)
    desk, match = continued(
        tmp_path, "gumgum", {"machine": machine.compile_file(mine)}, 3, machine=mine
    )
    replace(mine, 'colour = "green"', 'colour = "red"')
    desk.wait(NOTICED_MS)
    game = desk.handheld.screen.game
    assert game.machine == machine.compile_file(mine) != match.game.machine
    assert game.pack() == match.game.pack()
    assert "3 of 3 moves" in desk.window.note


def looks(has_changed):
    """What ten looks say, which gives the system ample time to tell of a change."""
    return [time.sleep(0.01) or has_changed() for _ in range(10)]


def test_a_change_is_told_once_and_only_when_the_editor_has_finished(tmp_path):
    watch = watcher.Watcher(tmp_path)
    (tmp_path / ".a.png.swp").write_text("an editor's own")
    assert not any(looks(watch.has_changed))
    for content in ("half", "the whole"):
        (tmp_path / "a.png").write_text(content)
        time.sleep(0.05)
        assert not watch.has_changed()
    assert sum(looks(watch.has_changed)) == 1
    (tmp_path / "a.png").unlink()
    assert sum(looks(watch.has_changed)) == 1


def test_a_machine_that_is_saved_by_replacing_it_stays_watched_and_its_neighbours_do_not(sources):
    mine, draft = sources / "mine.toml", sources / "draft.toml"
    mine.write_text("first")
    watch = watcher.Sources(mine)
    for content in ("second", "third"):
        draft.write_text(content)
        assert not any(looks(watch.have_changed))
        draft.replace(mine)
        assert sum(looks(watch.have_changed)) == 1
