"""Power cuts, and the wrap of the millisecond counter, under the shipped firmware."""

import json
import random

import pytest

from host_tools import boards, uf2
from host_tools.build import build
from host_tools.paths import SOURCE
from host_tools.simulator import Handheld
from host_tools.uf2.blocks import FLASH_START
from shared_rules import registry
from shared_rules.game import EASY, EXPERT, NORMAL, PERSON
from shared_rules.match import Match
from tests.firmware.family import PLAYERS
from tests.firmware.table import SHORTEST, presses_for, resumed, save_of
from tests.host_tools.deploy.stand_in import released_saves

pytest.importorskip("rp2040py", reason="TIER 3 SKIPPED: needs rp2040py")
from host_tools.bench import scenarios, tours
from host_tools.bench.session import Session
from host_tools.emulator import Chip
from tests.chip.pico_w import NEWER_FOR_A_PICO, NEWEST, OLDEST, fetched, on_a_tight_pico_w

pytestmark = pytest.mark.chip

WRAP_MS = 2**30
FLASH_SIZE = 2**21


def cut_power_again_and_again(game_id, cuts, seed):
    """Computers play, so the host knows every save that the chip may hold."""
    dice = random.Random(seed)
    match = Match(game_id, [EXPERT, NORMAL, EASY, EXPERT], seed, {})
    session = on_a_tight_pico_w(scenarios.saved(match), NEWEST if seed % 2 else OLDEST)
    session.is_fast_forward = True
    chip, saves = session.chip, [match.pack()]
    while match.game.to_move() >= 0:
        *_, move = match.think()
        match.play(move)
        saves.append(match.pack())
    saved = inside_a_write = 0
    for _ in range(cuts):
        tours.resume(session)
        assert session.turns[-1].moves == max(saved - 1, 0)  # it shows the last one again
        if dice.random() < 0.4:
            chip.run(dice.uniform(0, 500))
        else:  # writes are a small share of the time, and all of the risk
            last = len(chip.flash_writes) + dice.randint(1, 7)
            chip.on_flash_write = lambda _, last=last: (
                len(chip.flash_writes) == last and chip.stop()
            )
            chip.run(60_000)
            write = chip.flash_writes[-1]
            chip.run(dice.uniform(0, write.end_ms - write.start_ms))
            inside_a_write += chip.now_ms < write.end_ms
        made = session.turns[-1].moves
        session.power_cycle()
        files = chip.files()
        assert not [name for name in files if name.endswith((".kept", ".log"))]
        found = saves.index(resumed(files, game_id).match.pack())
        assert found in (max(made, saved), made + 1) and found >= saved  # as the last frame began
        saved = found
    assert inside_a_write > cuts / 3
    assert saved > cuts / 5
    assert not chip.faults


def test_after_a_power_cut_it_goes_on_from_the_last_move_or_the_one_before():
    cut_power_again_and_again("attic", cuts=4, seed=1)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(2, 4))
@pytest.mark.parametrize("game_id", registry.GAMES)
def test_a_hundred_power_cuts(game_id, seed):
    cut_power_again_and_again(game_id, cuts=25, seed=seed)


def people_and_settings(files):
    saves = {name: data for name, data in files.items() if name.startswith("saves/")}
    handheld = Handheld(files=saves).power_on()
    family = handheld.runtime.load("firmware.saves.people").read(pytest.fail)
    return [person.as_stored() for person in family.people], handheld.app.settings.read()


@pytest.mark.soak
@pytest.mark.parametrize(("number", "release"), [(1, OLDEST), (2, NEWEST), (3, NEWEST)])
def test_a_releases_files_open_whole_through_a_cut_in_any_write(number, release):
    """Each write is cut half way. tests/firmware/test_survival.py has more tears, but no chip."""
    saves = released_saves(number)
    expected = json.loads((SOURCE / f"tests/firmware/released/{number}/expected.json").read_text())
    session = on_a_tight_pico_w(saves, release)
    chip, writes = session.chip, []
    chip.on_flash_write = lambda write: writes.append((write, chip.read(FLASH_START, FLASH_SIZE)))
    session.settle()
    session.choose(PLAYERS)
    session.press("back")
    for slot in expected["saves"]:
        tours.resume(session, slot)
        tours.go_home(session)
    chip.on_flash_write = None
    assert writes or number == 3  # its formats are today's

    flashes = [flash for _, flash in writes] + [chip.read(FLASH_START, FLASH_SIZE)]
    middles = [write.offset + write.size // 2 for write, _ in writes] + [0]
    for middle, before, after in zip(middles, flashes, flashes[1:] + flashes[-1:], strict=True):
        session.power_cycle()
        chip.mcu.flash[:FLASH_SIZE] = after[:middle] + before[middle:]
        assert session.next_frame().screen == "menus.title"
        files = chip.files()
        assert not [name for name in files if name.endswith((".kept", ".log"))]
        assert people_and_settings(files) == people_and_settings(saves)
        for slot, wanted in expected["saves"].items():
            assert list(resumed(files, slot).moves()) == wanted["moves"]
    print(len(writes), "cuts")


def wrap_in(chip, ms):
    """Leap to that long before the wrap, in steps that `ticks_diff` can still tell the sign of."""
    for quarter in (1, 2, 3, 4):
        chip.set_timer((WRAP_MS * quarter // 4 - ms) * 1000)
        chip.run(50 if quarter < 4 else 0)


@pytest.mark.soak
@pytest.mark.parametrize("wraps_after_ms", [20, 600])
def test_the_counter_wraps_during_a_press_or_an_animation(wraps_after_ms):
    board = boards.load("picosystem")
    files = save_of(Match("attic", [PERSON, PERSON], 1, SHORTEST["attic"]))
    handheld = Handheld(board, files).power_on()
    handheld.press("confirm")
    presses = presses_for(handheld, handheld.screen.game.legal_moves()[0])

    frames, pictures = [], []
    for wraps in (False, True):
        session = Session(board, build(board) | files)
        tours.resume(session)
        session.settle()
        for action in presses[:-1]:
            session.press(action)
        session.settle()
        if wraps:
            wrap_in(session.chip, wraps_after_ms)
        before = len(session.turns)
        session.press(presses[-1])
        session.settle()
        frames.append(len(session.turns) - before)
        pictures.append(session.chip.panel.image())
        assert session.is_playing and session.number("seat") == 1
        assert session.chip.tones[-1][1] == 0
    assert frames[1] == pytest.approx(frames[0], abs=5)
    assert pictures[1] == pictures[0]


def test_the_counter_wraps_while_it_sleeps():
    board = boards.load()
    session = Session(board, build(board))
    chip = session.chip
    session.settle()
    bright = chip.backlight
    session.inspector.set_number(session.app()["power"], "unattended_ms", 179_000)
    chip.run_until(lambda: not chip.panel.awake, step_ms=100)
    assert chip.backlight == 0
    wrap_in(chip, 500)
    chip.run(1000)
    assert not chip.panel.awake
    for cursor in (0, 1):  # the first press only wakes it
        chip.press("next")
        chip.run(500)
        assert (session.number("cursor"), chip.backlight) == (cursor, bright)
    assert not chip.faults


def test_a_cut_inside_a_rename_hides_no_saved_move_on_micropython_1_27():
    """There `now/` stays hidden until the next write, which main.py makes at every start."""
    board = boards.load()
    names = (
        "attic.sav",
        "attic.moves",
        "gumgum.sav",
        "people.sav",
        "settings.sav",
        "now/attic.sav",
    )
    saves = {f"saves/{name}": bytes(480) for name in names}  # too many for one block of the folder
    probe = b"""
    from firmware.saves import storage
    if storage.exists("renaming"):
        print("found", storage.exists("now/attic.sav"))
    else:
        storage.replace("renaming", ())
        storage.replace("attic.sav", (b"new",))
"""
    main = build(board)["main.py"].replace(b"start.run()", probe.strip())
    image = uf2.make(build(board) | saves | {"main.py": main}, fetched(NEWER_FOR_A_PICO))
    whole = Chip(board, image)
    whole.run(1500)
    for last in range(len(whole.flash_writes) - 2, len(whole.flash_writes) + 1):
        chip = Chip(board, image, usb=True)
        chip.on_flash_write = lambda _: len(chip.flash_writes) == last and chip.stop()  # noqa: B023
        chip.run(1500)
        chip.power_cycle()
        chip.on_flash_write = None
        chip.run_until(lambda: b"found" in chip.output and b"e\r" in chip.output, step_ms=100)  # noqa: B023
        assert b"found True" in chip.output
