"""An error in the program: the log, the screen, and a save that would crash for ever."""

import re

import pytest

from host_tools.build.program import build_name, sources
from host_tools.simulator import Handheld
from tests.firmware.table import new_game, play, settings_of

LOG = "saves/crash.log"


def crash(handheld, error):
    """As `start.run` answers an error."""
    try:
        raise error
    except Exception:
        slot = handheld.runtime.load("firmware.boot.start").make_room(handheld.app)
        handheld.runtime.load("firmware.boot.crash").report(error, handheld.app.display, slot)


def test_an_error_is_shown_and_logged_with_its_build_and_the_log_stays_small(picture):
    handheld = Handheld(files=settings_of(language=1)).power_on()
    for number in range(12):
        crash(handheld, IndexError(f"fault {number}"))
    log = handheld.flash.files[LOG].decode()
    assert log.startswith(f"== pocketgames {build_name(sources())}\nTraceback")
    assert log.endswith("IndexError: fault 11\n")
    assert log.count("Traceback") == log.count("== pocketgames") > 2
    assert len(log) <= 2048
    picture("crash_de", handheld.image())


def test_one_very_long_report_keeps_its_build_and_its_end():
    handheld = Handheld().power_on()
    crash(handheld, ValueError("long " * 1000 + "end"))
    log = handheld.flash.files[LOG].decode()
    assert re.fullmatch(r"== pocketgames \S+\n.*end\n", log) and len(log) == 2048


def test_the_builds_name_changes_with_any_line():
    moved = sources() | {"firmware.app": "\n" + sources()["firmware.app"]}
    assert build_name(moved) != build_name(sources())


def test_a_missing_module_asks_for_a_deploy(picture):
    handheld = Handheld().power_on()
    crash(handheld, ImportError("no module named 'firmware.app'"))
    picture("incomplete_en", handheld.image())


def crash_and_continue(handheld, error):
    crash(handheld, error)
    handheld.restart()
    handheld.settle()
    handheld.press("confirm")


def kept(handheld):
    return sorted(name for name in handheld.flash.files if name.endswith(".kept"))


def test_a_save_that_crashes_twice_at_the_same_place_is_set_aside(picture):
    handheld = new_game("attic")
    for move in (13, 14, 4):  # with a move between them, errors cost nobody their game
        play(handheld, move)
        crash_and_continue(handheld, MemoryError())
        assert handheld.screen_name == "attic.play"
    crash(handheld, MemoryError())
    picture("crashed_twice_en", handheld.image())
    assert kept(handheld) == ["saves/attic.sav.1.kept", "saves/now/attic.sav.1.kept"]
    crash_and_continue(handheld, MemoryError())
    assert handheld.screen_name == "menus.shelf"


@pytest.mark.parametrize("cause", ["a missing module", "damaged art", "the title"])
def test_an_error_that_is_not_the_saves_fault_leaves_it_alone(cause):
    handheld = new_game("attic")
    for _ in range(3):
        error = {
            "a missing module": ImportError(),
            "damaged art": handheld.runtime.load("firmware.graphics.assets").Damaged(),
            "the title": KeyError(),
        }[cause]
        if cause == "the title":
            handheld.app.start("menus.title")
        crash_and_continue(handheld, error)
    assert (handheld.screen_name, kept(handheld)) == ("attic.play", [])


def test_ctrl_c_is_never_swallowed():
    def interrupt(ms):
        if handheld.panel.awake:
            handheld.clock.on_sleep = None
            raise KeyboardInterrupt

    handheld = Handheld()
    handheld.clock.on_sleep = interrupt
    with pytest.raises(KeyboardInterrupt):
        handheld.runtime.load("firmware.boot.start").run()
    assert LOG not in handheld.flash.files
    assert not handheld.machine.handlers
