"""Power cuts, and the wrap of the millisecond counter, under the shipped firmware."""

import random
from pathlib import Path

import pytest

from host_tools import boards, uf2
from host_tools.build import build
from host_tools.build.files import compile_module
from host_tools.errors import UserError
from host_tools.simulator import Handheld
from host_tools.uf2 import official, picos
from shared_rules import registry
from shared_rules.game import EASY, EXPERT, NORMAL, PERSON
from shared_rules.match import Match
from tests.firmware.table import SHORTEST, presses_for, resumed, save_of, settings_of

pytest.importorskip("rp2040py", reason="TIER 3 SKIPPED: needs rp2040py")
from host_tools.bench import tours
from host_tools.bench.session import Session
from host_tools.emulator import Chip

pytestmark = pytest.mark.chip

WRAP_MS = 2**30
OPEN_FILE = 1148  # bytes: the most that a game under way asks for at once


def cut_power_again_and_again(game_id, cuts, seed):
    """Computers play, so the host knows every save that the chip may hold."""
    dice, board = random.Random(seed), boards.load()
    match = Match(game_id, [EXPERT, NORMAL, EASY, EXPERT], seed, {})
    session = Session(board, build(board) | save_of(match) | settings_of(pace=2))
    chip, saves = session.chip, [match.pack()]
    while match.game.to_move() >= 0:
        *_, move = match.think()
        match.play(move)
        saves.append(match.pack())
    saved = inside_a_write = 0
    for _ in range(cuts):
        tours.resume(session)
        assert tours.moves_made(session) == saved
        if dice.random() < 0.4:
            chip.run(dice.uniform(0, 1500))
        else:  # writes are a small share of the time, and all of the risk
            last = len(chip.flash_writes) + dice.randint(1, 7)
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
        found = saves.index(resumed(files, game_id).match.pack())
        assert found in (made - 1, made) and found >= saved
        saved = found
    assert inside_a_write > cuts / 3
    assert saved > cuts / 5
    assert not chip.faults


@pytest.mark.parametrize("game_id", registry.GAMES)
def test_after_a_power_cut_it_goes_on_from_the_last_move_or_the_one_before(game_id):
    cut_power_again_and_again(game_id, cuts=12, seed=1)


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


@pytest.mark.parametrize("wraps_after_ms", [20, pytest.param(600, marks=pytest.mark.soak)])
def test_the_counter_wraps_during_a_press_or_an_animation(wraps_after_ms):
    board = boards.load("picosystem")
    files = save_of(Match("attic", [PERSON, PERSON], 1, SHORTEST["attic"]))
    handheld = Handheld(board, files).power_on()
    handheld.press("confirm")
    presses = presses_for(handheld, handheld.screen.game.legal_moves()[0])

    frames = []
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
        assert session.is_playing and session.number("seat") == 1
        assert session.chip.tones[-1][1] == 0
    assert frames[1] == pytest.approx(frames[0], abs=5)


def test_the_counter_wraps_while_it_sleeps():
    board = boards.load()
    session = Session(board, build(board))
    chip = session.chip
    session.settle()
    bright = chip.backlight
    chip.run_until(lambda: chip.backlight < bright, 200_000, step_ms=1000)
    chip.run_until(lambda: not chip.panel.awake, 600_000, step_ms=1000)
    assert chip.backlight == 0
    wrap_in(chip, 500)
    chip.run(1000)
    assert not chip.panel.awake
    for cursor in (0, 1):  # the first press only wakes it
        chip.press("next")
        chip.run(500)
        assert (session.number("cursor"), chip.backlight) == (cursor, bright)
    assert not chip.faults


@pytest.mark.parametrize(
    ("name", "games", "first", "withheld"),
    [
        ("waveshare_13", 2, 0, 0),
        pytest.param("waveshare_13", 200, 0, 0, marks=pytest.mark.soak),
        pytest.param("pico_display_2", 20, 1, 8000, marks=pytest.mark.soak),
    ],
)
def test_games_in_a_row_neither_leak_nor_fragment_a_pico_ws_heap(name, games, first, withheld):
    try:
        base = official.fetch(picos.PICOS["pico_w"].release)
    except UserError as error:
        pytest.skip(f"THE PICO W IS SKIPPED. {error}")
    board = boards.load(name)
    files = build(board)
    driver = compile_module((Path(__file__).parent / "marathon.py").read_text(), "marathon")
    start = f"""sys.path.append("/")
    import marathon
    try:
        marathon.run({games}, {first}, bytearray({withheld}))
    except Exception as error:
        with open("/failed", "w") as file:
            sys.print_exception(error, file)"""
    main = files["main.py"].replace(b"start.run()", start.encode())
    seats = {"0": PERSON, "1": EXPERT, "2": NORMAL, "3": EXPERT}
    files |= settings_of(**{f"{game}.setup": seats | SHORTEST[game] for game in registry.GAMES})
    chip = Chip(board, uf2.make(files | {"main.py": main, "marathon.mpy": driver}, base))
    for _ in range(30 * games):
        chip.run(3000)
        found = chip.files()
        assert not found.get("failed"), found["failed"].decode() + found["heap"].decode()
        lines = found.get("heap", b"").decode().splitlines()
        if len(lines) == games:
            break
    used, largest = zip(*(map(int, line.split()) for line in lines), strict=True)
    print(f"live {min(used)} to {max(used)} B, largest block {min(largest)} to {max(largest)} B")
    assert len(used) == games
    assert min(largest) > (2 * OPEN_FILE if withheld else 4096)
    if games > 100:  # the first games leave their names behind, which MicroPython never frees
        half = games // 2
        assert min(used[half:]) <= min(used[8:half]) + 256
        assert max(largest[half:]) >= max(largest[8:half]) - 2000
