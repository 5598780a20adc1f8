"""Power cuts, and the wrap of the millisecond counter, under the shipped firmware."""

import random

import pytest

from host_tools import boards
from host_tools.build import build
from host_tools.simulator import Handheld
from shared_rules import registry
from shared_rules.game import EASY, EXPERT, NORMAL, PERSON
from shared_rules.match import Match
from tests.firmware.table import SHORTEST, presses_for, save_of, settings_of

pytest.importorskip("rp2040py", reason="TIER 3 SKIPPED: needs rp2040py")
from host_tools.bench import tours
from host_tools.bench.session import Session

pytestmark = pytest.mark.chip

WRAP_MS = 2**30


def cut_power_again_and_again(game_id, cuts, seed):
    """Computers play, so the host knows every save that the chip may hold."""
    dice, board = random.Random(seed), boards.load()
    match = Match(game_id, [EXPERT, NORMAL, EASY, EXPERT], seed, {})
    session = Session(board, build(board) | save_of(match) | settings_of(pace=2))
    chip, saves = session.chip, [save_of(match)]
    while match.game.to_move() >= 0:
        *_, move = match.think()
        match.play(move)
        saves.append(save_of(match))
    saved = inside_a_write = 0
    for _ in range(cuts):
        tours.resume(session)
        assert tours.moves_made(session) == saved
        if dice.random() < 0.4:
            chip.run(dice.uniform(0, 1500))
        else:  # writes are a small share of the time, and all of the risk
            last = len(chip.flash_writes) + dice.randint(1, 5)
            chip.on_flash_write = lambda _, last=last: (
                len(chip.flash_writes) == last and chip.stop()
            )
            chip.run(60_000)
            write = chip.flash_writes[-1]
            chip.run(dice.uniform(0, write.end_ms - write.start_ms))
            inside_a_write += chip.now_ms < write.end_ms
        made = tours.moves_made(session)
        session.power_cycle()
        files = chip.files()
        assert not [name for name in files if name.endswith((".kept", ".log"))]
        found = saves.index({name: files[name] for name in saves[0]})
        assert found in (made - 1, made) and found >= saved
        saved = found
    assert inside_a_write > cuts / 3
    assert saved > cuts / 5
    assert not chip.faults


@pytest.mark.parametrize("game_id", registry.GAMES)
def test_after_a_power_cut_it_goes_on_from_the_last_move_or_the_one_before(game_id):
    cut_power_again_and_again(game_id, cuts=25, seed=1)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(2, 12))
@pytest.mark.parametrize("game_id", registry.GAMES)
def test_five_hundred_power_cuts(game_id, seed):
    cut_power_again_and_again(game_id, cuts=25, seed=seed)


def wrap_in(chip, ms):
    """Leap to that long before the wrap, in steps that `ticks_diff` can still tell the sign of."""
    for quarter in (1, 2, 3, 4):
        chip.set_timer((WRAP_MS * quarter // 4 - ms) * 1000)
        chip.run(50 if quarter < 4 else 0)


@pytest.mark.parametrize("wraps_after_ms", [20, 600])
def test_the_counter_wraps_during_a_press_or_an_animation(wraps_after_ms):
    board = boards.load("picosystem")
    files = save_of(Match("attic", [PERSON, PERSON], 1, SHORTEST["attic"]))
    handheld = Handheld(board, files).power_on()
    handheld.press("confirm")
    presses = presses_for(handheld, handheld.screen.game.legal_moves()[0])
    handheld.press(*presses)

    frames = []
    for wraps in (False, True):
        session = Session(board, build(board) | files)
        tours.resume(session)
        for action in presses[:-1]:
            session.press(action)
        session.chip.settle()
        if wraps:
            wrap_in(session.chip, wraps_after_ms)
        before = len(session.turns)
        session.press(presses[-1])
        session.settle()
        frames.append(len(session.turns) - before)
        session.chip.settle()
        assert session.chip.panel.image() == handheld.image()
        assert session.chip.tones[-1][1] == 0
    assert frames[1] == pytest.approx(frames[0], abs=5)


def test_the_counter_wraps_while_it_sleeps():
    board = boards.load()
    session = Session(board, build(board))
    chip = session.chip
    session.settle()
    title, bright = chip.panel.image(), chip.backlight
    chip.run_until(lambda: chip.backlight < bright, 200_000, step_ms=1000)
    chip.run_until(lambda: not chip.panel.awake, 600_000, step_ms=1000)
    assert chip.backlight == 0
    wrap_in(chip, 500)
    chip.run(1000)
    assert not chip.panel.awake
    chip.press("next")
    chip.settle()
    assert (chip.panel.image(), chip.backlight) == (title, bright)  # the press only woke it
    chip.press("next")
    assert chip.panel.image() != title
    assert not chip.faults
